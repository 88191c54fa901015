import * as z from "zod";
import { pageOf, readFile } from "../../leaderboards/repository.ts";
import { entriesFrom, LeadingDay, Name, parsedOrUndefined, percentOf } from "../../leaderboards/rows.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { Count, okText, type ResultSource, type RunContext } from "../../source.ts";

const FILE = { repository: "SWE-bench-Live/swe-bench-live.github.io", path: "reports-0605.jsonl" };

const Row = z.object({
  /** "Agent + Model". */
  name: Name,
  set: Name,
  total: Count,
  date: LeadingDay,
  /** Older rows list the tasks. */
  resolved: z.union([Count, z.array(z.string()).transform(({ length }) => length)]),
});

function toEntry({ name, set, total, date, resolved }: z.infer<typeof Row>): PublishedEntry {
  const [entry = name, ...models] = name.split(" + ");
  return {
    benchmark: "swe-bench-live",
    // A set keeps its name as it grows.
    version: `${set} (${total} tasks)`,
    key: keyOf(name, date),
    entry,
    model: models.join(" + ") || null,
    score: percentOf(resolved / total),
    tasks: total,
    cost_usd: null,
    date,
    self_reported: null,
    source_url: pageOf(FILE.repository, FILE.path),
  };
}

async function load(run: RunContext): Promise<PublishedEntry[]> {
  const lines = (await readFile(run, FILE, okText)).split("\n").filter((line) => line.trim() !== "");
  const rows = lines.map((line) => parsedOrUndefined(JSON.parse, line));
  return entriesFrom("SWE-bench-Live", rows, Row, toEntry);
}

export const sweBenchLive: ResultSource = {
  kind: "results",
  id: "swe-bench-live",
  summary: "The SWE-bench-Live leaderboards",
  cron: "3 5 * * *",
  terms: "No licence is stated for the data.",
  load,
};
