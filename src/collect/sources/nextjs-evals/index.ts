import * as z from "zod";
import { Experiment, loadExperiments } from "../../leaderboards/agent-evals.ts";
import { orNull, percentOf } from "../../leaderboards/rows.ts";
import type { PublishedEntry } from "../../results/model.ts";
import type { ResultSource, RunContext } from "../../source.ts";

const BOARD = { benchmark: "nextjs-evals", repository: "vercel/next-evals-oss" };

const Row = Experiment.extend({ docsImpact: orNull(z.object({ baseSuccessRate: z.number() })) });

/** The score is the one without Next.js's docs. An experiment that adds something is named "Model + AGENTS.md". */
function load(run: RunContext): Promise<PublishedEntry[]> {
  return loadExperiments(run, BOARD, Row, ({ modelName, docsImpact, tasks }) => {
    if (modelName.includes(" + ")) return null;
    return docsImpact?.baseSuccessRate ?? percentOf(tasks.filter(({ result }) => result.success).length / tasks.length);
  });
}

export const nextjsEvals: ResultSource = {
  kind: "results",
  id: "nextjs-evals",
  summary: "Vercel's Next.js evals",
  cron: "17 5 * * *",
  load,
};
