import * as z from "zod";
import { Experiment, loadExperiments } from "../../leaderboards/agent-evals.ts";
import { percentOf } from "../../leaderboards/rows.ts";
import type { PublishedEntry } from "../../results/model.ts";
import type { ResultSource, RunContext } from "../../source.ts";

const BOARD = { benchmark: "nuxt-evals", repository: "nuxt/nuxt-evals" };

const Row = Experiment.extend({ passAt1: z.number() });

/** A task's `success` counts later tries too, so the score is the published share that passed at the first. */
function load(run: RunContext): Promise<PublishedEntry[]> {
  return loadExperiments(run, BOARD, Row, ({ passAt1 }) => percentOf(passAt1));
}

export const nuxtEvals: ResultSource = {
  kind: "results",
  id: "nuxt-evals",
  summary: "The Nuxt evals",
  cron: "18 5 * * *",
  load,
};
