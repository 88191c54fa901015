import { parse } from "csv-parse/browser/esm/sync";
import { quote } from "../../../lib/errors.ts";
import { PassingFailure, type Reply, type Service, SourceFailure } from "../../../platform/upstream.ts";
import { type Leaderboard, leaderboardProbe, type Row } from "../../leaderboards/best-entry.ts";
import { okText, type Source } from "../../source.ts";

const SHEET = "https://docs.google.com/spreadsheets/d/1M801lEpBbKSNwP-vDBkC_pF7LdyGU1f_ufZb_NWNBZQ";
const [NAME, SCORE, REPORTER] = ["Model", "Success Rate (%)", "Result Source"];

const service: Service = { name: "docs.google.com", limits: [{ requests: 5, seconds: 1 }] };

function entry(month: string, score: string, reporter: string): ReturnType<Row["read"]> {
  if (!/^\d+(\.\d+)?%?$/.test(score)) throw new SourceFailure(`the sheet gives the score ${quote(score)}`);
  const [, mm, yyyy] = /^(\d\d?)\/(\d{4})$/.exec(month) ?? [];
  return {
    score: Number.parseFloat(score),
    model: null,
    entry_date: mm ? `${yyyy}-${mm.padStart(2, "0")}` : null,
    self_reported: /self/i.test(reporter) ? true : null,
  };
}

function readSheet(reply: Reply): Leaderboard {
  const text = okText(reply);
  const cutOff = new PassingFailure(`${reply.host} sent a sheet that is cut off or is not CSV`);
  let table: string[][];
  try {
    table = parse(text, { bom: true, trim: true, relax_column_count: true });
  } catch {
    throw cutOff;
  }
  const [header = [], ...records] = table;
  if (!header.includes(NAME) || !header.includes(SCORE))
    throw new SourceFailure(`the sheet has no "${NAME}" and "${SCORE}" columns`);

  // Results on subsets and the human baseline follow the first blank row.
  const end = records.findIndex((record) => record.every((cell) => cell === ""));
  if (end < 0 && (records.at(-1) ?? header).length < header.length) throw cutOff;
  const rows = records.slice(0, end < 0 ? undefined : end).map((record): Row => {
    const cell = (column: string): string => record[header.indexOf(column)] ?? "";
    return { name: cell(NAME), read: () => entry(record[0] ?? "", cell(SCORE), cell(REPORTER)) };
  });
  return { rows, mayBeCutShort: end < 0 };
}

const sheet = leaderboardProbe({
  benchmark: "webarena",
  signal: "webarena",
  page: SHEET,
  load: ({ send }) => send({ service, url: `${SHEET}/export?format=csv` }, readSheet),
});

export const webarena: Source = {
  id: "webarena",
  summary: "The WebArena leaderboard",
  cron: "40 4 * * *",
  sendsNoNames: true,
  probes: () => [sheet],
};
