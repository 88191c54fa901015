import * as z from "zod";
import { type Service, SourceFailure } from "../../../platform/upstream.ts";
import { leaderboardProbe, type Row } from "../../leaderboards/best-entry.ts";
import { LeadingDay, orNull } from "../../leaderboards/rows.ts";
import { Count, conforming, json, type Source } from "../../source.ts";

const DATASET = "gaia-benchmark/results_public";
const PAGE_LENGTH = 100;

const service: Service = { name: "datasets-server.huggingface.co", limits: [{ requests: 1, seconds: 2 }] };

/** Here `model` is the agent's name, and `model_family` its language model. */
const Page = z.object({
  num_rows_total: Count,
  rows: z.array(z.object({ row: z.looseObject({ model: z.unknown() }) })),
});
const Result = z.object({
  score: z.number().min(0).max(1),
  model_family: z.string().nullish(),
  date: orNull(LeadingDay),
});

function entry(row: unknown): ReturnType<Row["read"]> {
  const { score, model_family, date } = conforming(Result, row, service.name);
  return {
    // The rounding takes off the noise of multiplying: 0.58 × 100 is 57.99999999999999.
    score: Number((score * 100).toPrecision(15)),
    model: model_family?.slice(0, 500) || null,
    entry_date: date,
    self_reported: null,
  };
}

const testSplit = leaderboardProbe({
  benchmark: "gaia",
  signal: "gaia",
  page: `https://huggingface.co/datasets/${DATASET}`,
  async load({ send }) {
    const rows: Row[] = [];
    for (let total = 1; rows.length < total; ) {
      const url = `https://${service.name}/rows?dataset=${DATASET}&config=2023&split=test&offset=${rows.length}&length=${PAGE_LENGTH}`;
      const page = await send({ service, url }, json(Page));
      total = page.num_rows_total;
      if (page.rows.length === 0 && rows.length < total)
        throw new SourceFailure(`${service.name} stopped after ${rows.length} of ${total} rows`);
      rows.push(...page.rows.map(({ row }) => ({ name: String(row.model), read: () => entry(row) })));
    }
    return { rows };
  },
});

export const gaia: Source = {
  id: "gaia",
  summary: "The GAIA leaderboard's test split",
  cron: "35 4 * * *",
  sendsNoNames: true,
  terms: "Submitters type their own names, so write a rule only for an entry that you have checked.",
  probes: () => [testSplit],
};
