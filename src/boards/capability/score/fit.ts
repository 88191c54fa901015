// Separates what the agent, the model and the benchmark each add to a published score.
import { compareText } from "../../../lib/hash.ts";
import { type Estimate, ridge } from "../../../lib/statistics/ridge.ts";
import type { CapabilityMethod } from "../method.ts";

/** Who ran what, each by a key that is equal for the same thing. */
export interface Setup {
  /** A listed agent, or another system. */
  system: string;
  model: string | null;
  /** A benchmark in one version. */
  test: string;
}

export interface Run extends Setup {
  score: number;
  tasks: number | null;
}

/** In percent. */
interface Expectation {
  rating: number;
  low: number;
  high: number;
}

export interface Fit {
  /** The score that a setup is expected to get. */
  expect(setup: Setup): Expectation;
  /** Where one more run of it should land, which is less sure. */
  predict(setup: Setup, tasks: number | null): Expectation;
}

type Kind = "agent" | "model" | "benchmark";

const shareOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** Runs that name no model share one of their system's own. */
function effectsOf({ system, model, test }: Setup): Record<Kind, string> {
  return {
    agent: `agent ${system}`,
    model: model === null ? `unnamed model of ${system}` : `model ${model}`,
    benchmark: `benchmark ${test}`,
  };
}

function noiseAt(share: number, tasks: number, { deviations }: CapabilityMethod): number {
  return 1 / (tasks * share * (1 - share)) + deviations.run ** 2;
}

/** Half a task is added each way, so that 0% and 100% have a logit. */
export function smoothedShare({ score, tasks: given }: Run, method: CapabilityMethod): number {
  const tasks = given ?? method.default_tasks;
  return ((tasks * score) / 100 + 0.5) / (tasks + 1);
}

/** The same runs in any order give the same sums, to the last bit. */
export function inOrder<T extends Run>(runs: readonly T[]): T[] {
  return runs
    .map((run) => ({ run, key: JSON.stringify([run.test, run.system, run.model, run.score, run.tasks]) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ run }) => run);
}

/** `deviations.agent` may be 0, for a fit with no agent term. */
export function fit(runs: readonly Run[], method: CapabilityMethod): Fit {
  const kinds = (["agent", "model", "benchmark"] as const).filter((kind) => method.deviations[kind] > 0);
  const named = inOrder(runs).map((run) => ({ run, names: effectsOf(run) }));
  // Two effects of one kind never meet, so the largest kind goes first, and the rarest within each.
  const effects = kinds
    .map((kind) => [...Map.groupBy(named, ({ names }) => names[kind])].map(([name, own]) => ({ name, kind, own })))
    .sort((a, b) => b.length - a.length)
    .flatMap((ofKind) => ofKind.sort((a, b) => a.own.length - b.own.length));
  const indexes = new Map(effects.map(({ name }, index) => [name, index]));
  const priors = effects.map(({ kind }) => method.deviations[kind] ** 2);
  const observations = named.map(({ run, names }) => {
    const share = smoothedShare(run, method);
    return {
      effects: kinds.map((kind) => indexes.get(names[kind]) as number),
      value: Math.log(share / (1 - share)),
      variance: noiseAt(share, run.tasks ?? method.default_tasks, method),
    };
  });
  const estimateSum = ridge(priors, observations);

  /** What the fit has not seen keeps its prior. */
  const estimate = (setup: Setup): Estimate => {
    const names = effectsOf(setup);
    const { mean, variance } = estimateSum(kinds.flatMap((kind) => indexes.get(names[kind]) ?? []));
    const unseen = kinds.filter((kind) => !indexes.has(names[kind]));
    return { mean, variance: unseen.reduce((total, kind) => total + method.deviations[kind] ** 2, variance) };
  };
  const inPercent = ({ mean, variance }: Estimate): Expectation => {
    const reach = method.interval.z * Math.sqrt(variance);
    return { rating: 100 * shareOf(mean), low: 100 * shareOf(mean - reach), high: 100 * shareOf(mean + reach) };
  };
  return {
    expect: (setup) => inPercent(estimate(setup)),
    predict(setup, tasks) {
      const { mean, variance } = estimate(setup);
      return inPercent({ mean, variance: variance + noiseAt(shareOf(mean), tasks ?? method.default_tasks, method) });
    },
  };
}

/** The runs whose test is linked to the reference through shared systems or models. */
export function linkedTo<T extends Setup>(reference: string, runs: readonly T[]): T[] {
  const links = Map.groupBy(
    runs.flatMap((run) => Object.values(effectsOf(run)).map((name) => ({ name, run }))),
    ({ name }) => name,
  );
  const reached = new Set([effectsOf({ system: "", model: null, test: reference }).benchmark]);
  for (const name of reached)
    for (const { run } of links.get(name) ?? []) for (const next of Object.values(effectsOf(run))) reached.add(next);
  return runs.filter((run) => reached.has(effectsOf(run).benchmark));
}
