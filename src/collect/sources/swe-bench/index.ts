import * as z from "zod";
import { SourceFailure } from "../../../platform/upstream.ts";
import { pageOf, readFile } from "../../leaderboards/repository.ts";
import { costPerTask, entriesFrom, LeadingDay, Name, orNull } from "../../leaderboards/rows.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { json, type ResultSource, type RunContext } from "../../source.ts";

const FILE = { repository: "SWE-bench/swe-bench.github.io", path: "data/leaderboards.json", commit: "master" };
/** The file's "bash-only" board repeats rows of Verified. */
const BOARDS = ["Verified", "Lite", "Test", "Multimodal"];
const PAGE = pageOf(FILE.repository, FILE.path, FILE.commit);
const MODEL_TAG = "Model: ";

const File = z.object({ leaderboards: z.array(z.object({ name: z.string(), results: z.array(z.unknown()) })) });

const Row = z.object({
  folder: orNull(Name),
  name: Name,
  agent: orNull(Name),
  model_display: orNull(Name),
  resolved: z.number(),
  instance_cost: orNull(z.number()),
  date: orNull(LeadingDay),
  checked: z.unknown().optional(),
  tags: orNull(z.array(z.string())),
});

function toEntry(version: string, row: z.infer<typeof Row>): PublishedEntry | null {
  const { name, agent, checked } = row;
  // Where `agent` names the system, `name` may hold only the model. Rules are written for "Agent + Model".
  const entry = agent && !name.toLowerCase().includes(agent.toLowerCase()) ? `${agent} + ${name}` : name;
  // The retrieval baselines are one call to a model, and no agent.
  if (entry.startsWith("RAG + ")) return null;
  const models = (row.tags ?? []).filter((tag) => tag.startsWith(MODEL_TAG)).map((tag) => tag.slice(MODEL_TAG.length));
  return {
    benchmark: "swe-bench",
    version,
    key: row.folder ? keyOf(row.folder) : keyOf(entry, row.date),
    entry,
    model: models.join(" + ").trim() || row.model_display,
    score: row.resolved,
    tasks: null,
    cost_usd: costPerTask(row.instance_cost),
    date: row.date,
    // `checked` can be a sentence that starts with "false"; only the boolean means that the maintainers checked it.
    self_reported: checked === null || checked === undefined ? null : checked !== true,
    source_url: PAGE,
  };
}

async function load(run: RunContext): Promise<PublishedEntry[]> {
  const { leaderboards } = await readFile(run, FILE, json(File));
  if (!leaderboards.some(({ name }) => name === "Verified"))
    throw new SourceFailure("the file has no leaderboard named Verified");
  return leaderboards
    .filter(({ name, results }) => name === "Verified" || (BOARDS.includes(name) && results.length > 0))
    .flatMap(({ name, results }) => entriesFrom(`SWE-bench ${name}`, results, Row, (row) => toEntry(name, row)));
}

export const sweBench: ResultSource = {
  kind: "results",
  id: "swe-bench",
  summary: "SWE-bench's Verified, Lite, Test and Multimodal leaderboards",
  cron: "30 4 * * *",
  terms: "The data is CC BY-NC 4.0: switch this off on a commercial board.",
  load,
  figure: { signal: "swe_bench_verified", page: PAGE },
};
