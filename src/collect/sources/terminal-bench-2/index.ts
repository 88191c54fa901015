// Epoch AI's copy of the Terminal-Bench 2.0 leaderboard: one table in the archive of all its benchmark data.
import { parse } from "csv-parse/browser/esm/sync";
import { unzipSync } from "fflate";
import * as z from "zod";
import { looseName } from "../../../lib/collections.ts";
import { MB } from "../../../platform/limits.ts";
import { PassingFailure, type Reply, type Service, SourceFailure } from "../../../platform/upstream.ts";
import { entriesFrom, LeadingDay, Name, orNull, percentOf } from "../../leaderboards/rows.ts";
import { plainModelName } from "../../results/attribution.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { okText, type ResultSource, type RunContext } from "../../source.ts";

const TABLE = "terminalbench_external.csv";
const LARGEST_TABLE_BYTES = 4 * MB;
const TASKS = 89;

const service: Service = { name: "epoch.ai", limits: [{ requests: 1, seconds: 1 }] };
const REQUEST = { service, url: `https://${service.name}/data/benchmark_data.zip`, binary: true };

const Row = z.object({
  Agent: Name,
  /** The leaderboard's name for the model, where `Model version` is Epoch's. Either may be empty. */
  Name: orNull(Name),
  "Model version": orNull(Name),
  "Accuracy mean": Name.transform(Number).pipe(z.number()),
  "Run date": orNull(LeadingDay),
  Source: orNull(Name),
  "Source Link": orNull(Name),
});

function toEntry(row: z.infer<typeof Row>): PublishedEntry | null {
  const cited = /terminal-bench[/ ]v?(\d+(\.\d+)?)/i.exec(`${row["Source Link"]} ${row.Source}`)?.[1];
  if (cited && Number(cited) !== 2) return null;
  const model = row.Name ?? row["Model version"];
  return {
    benchmark: "terminal-bench",
    version: "2.0",
    // The table lists many runs twice, under two ids and two spellings of the model ("grok-4-0709", "Grok 4").
    key: keyOf(looseName(row.Agent), model && plainModelName(model).replace(/-\d{4}$/, ""), row["Run date"]),
    entry: row.Agent,
    model,
    score: percentOf(row["Accuracy mean"]),
    tasks: TASKS,
    cost_usd: null,
    date: row["Run date"],
    self_reported: null,
    source_url: REQUEST.url,
  };
}

function readTable(reply: Reply): string {
  okText(reply);
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(reply.bytes ?? new Uint8Array(), {
      filter: ({ name, originalSize }) => name.split("/").at(-1) === TABLE && originalSize <= LARGEST_TABLE_BYTES,
    });
  } catch {
    throw new PassingFailure(`${reply.host} sent a body that is cut off or is not a zip archive`);
  }
  const [table] = Object.values(files);
  if (!table) throw new SourceFailure(`the archive has no ${TABLE} of up to ${LARGEST_TABLE_BYTES / MB} MB`);
  return new TextDecoder().decode(table);
}

async function load({ send }: RunContext): Promise<PublishedEntry[]> {
  const rows: unknown[] = parse(await send(REQUEST, readTable), {
    columns: true,
    relax_quotes: true,
    skip_records_with_error: true,
  });
  return entriesFrom("Epoch AI's Terminal-Bench table", rows, Row, toEntry);
}

export const terminalBench2: ResultSource = {
  kind: "results",
  id: "terminal-bench-2",
  summary: "Epoch AI's copy of the Terminal-Bench 2.0 leaderboard",
  cron: "0 5 * * *",
  terms: "The data is CC BY 4.0, and is credited to Epoch AI.",
  load,
  figure: { signal: "terminal_bench_2_0", page: REQUEST.url },
};
