// The export that the Next.js and Nuxt evals share. Each new one repeats the last one's runs with a task or two
// changed, so it is no new version: an experiment has one standing result.
import * as z from "zod";
import { keyOf } from "../results/identity.ts";
import type { PublishedEntry } from "../results/model.ts";
import { json, type RunContext } from "../source.ts";
import { pageOf, readFile } from "./repository.ts";
import { costPerTask, entriesFrom, LeadingDay, Name, orNull } from "./rows.ts";

const path = "agent-results.json";

const Export = z.object({
  metadata: z.object({ experiments: z.array(z.looseObject({}).catch({})) }),
  results: z.record(z.string(), z.unknown()),
});

/** One agent with one model. `tasks` is its list in the export's `results`. */
export const Experiment = z.object({
  agentHarness: Name,
  modelName: Name,
  timestamp: orNull(LeadingDay),
  avgCostUsd: orNull(z.number()),
  tasks: z.array(z.object({ result: z.object({ success: z.boolean() }) })).min(1),
});

export async function loadExperiments<Row extends z.infer<typeof Experiment>>(
  run: RunContext,
  { benchmark, repository }: { benchmark: string; repository: string },
  schema: z.ZodType<Row>,
  scoreOf: (experiment: Row) => number | null,
): Promise<PublishedEntry[]> {
  const { metadata, results } = await readFile(run, { repository, path }, json(Export));
  const rows = metadata.experiments.map((experiment) => ({ ...experiment, tasks: results[String(experiment.name)] }));
  return entriesFrom(repository, rows, schema, (experiment) => {
    const score = scoreOf(experiment);
    if (score === null) return null;
    return {
      benchmark,
      version: null,
      key: keyOf(experiment.agentHarness, experiment.modelName),
      entry: experiment.agentHarness,
      model: experiment.modelName,
      score,
      tasks: experiment.tasks.length,
      cost_usd: costPerTask(experiment.avgCostUsd),
      date: experiment.timestamp,
      self_reported: false,
      source_url: pageOf(repository, path),
    };
  });
}
