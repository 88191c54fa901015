import * as z from "zod";
import { pageOf, readFile } from "../../leaderboards/repository.ts";
import { entriesFrom, LeadingDay, Name, orNull, percentOf } from "../../leaderboards/rows.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { Count, json, type ResultSource, type RunContext } from "../../source.ts";

const repository = "microsoft/BC-Bench";
/** Its other categories are not scored by the share of tasks that pass. */
const CATEGORIES = ["bug-fix", "test-generation"];

const Setup = z.object({
  agent_name: Name,
  agent_version: orNull(Name),
  model: Name,
  benchmark_version: Name,
  /** Instructions, skills or MCP servers that were added to the agent. */
  experiment: z.record(z.string(), z.unknown()).nullish(),
});
type Setup = z.infer<typeof Setup>;

const File = z.object({ runs: z.array(orNull(Setup.extend({ date: LeadingDay }))), aggregate: z.array(z.unknown()) });

/** The mean of one setup's runs. */
const Aggregate = Setup.extend({ average: z.number(), total: Count });

function isPlain({ experiment }: Setup): boolean {
  return !Object.values(experiment ?? {}).some(Boolean);
}

function nameOf({ benchmark_version, agent_name, agent_version, model }: Setup): string {
  return keyOf(benchmark_version, agent_name, agent_version, model);
}

async function loadCategory(run: RunContext, category: string): Promise<PublishedEntry[]> {
  const path = `docs/_data/${category}.json`;
  const { runs, aggregate } = await readFile(run, { repository, path }, json(File));
  return entriesFrom(`BC-Bench's ${category}`, aggregate, Aggregate, (row) => {
    if (!isPlain(row)) return null;
    const dates = runs.flatMap((one) => (one && isPlain(one) && nameOf(one) === nameOf(row) ? one.date : []));
    return {
      benchmark: "bc-bench",
      version: `${category} ${row.benchmark_version}`,
      key: keyOf(row.agent_name, row.model),
      entry: row.agent_name,
      model: row.model,
      score: percentOf(row.average),
      tasks: row.total,
      cost_usd: null,
      date: dates.sort().at(-1) ?? null,
      // Microsoft runs every entry, and owns GitHub.
      self_reported: row.agent_name.startsWith("GitHub Copilot"),
      source_url: pageOf(repository, path),
    };
  });
}

async function load(run: RunContext): Promise<PublishedEntry[]> {
  const entries: PublishedEntry[] = [];
  for (const category of CATEGORIES) entries.push(...(await loadCategory(run, category)));
  return entries;
}

export const bcBench: ResultSource = {
  kind: "results",
  id: "bc-bench",
  summary: "Microsoft's BC-Bench",
  cron: "21 5 * * *",
  load,
};
