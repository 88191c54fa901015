// The quantities that are correlated, each with what it rests on.
import * as z from "zod";
import { sum } from "../../domain/collections.ts";
import type { Signal } from "../../domain/signals.ts";
import { FACTORS, type Factor, type Weights } from "../../domain/weights.ts";
import type { Standing } from "../shapes.ts";

/** An agent with a rank, and so with a score and four factors. The correlations are of these alone. */
export type Ranked = Standing & { pulse: { rank: number; score: number; factors: Weights } };

export function isRanked(standing: Standing): standing is Ranked {
  return standing.pulse.rank !== null;
}

export const BASES = ["measured", "partly_prior", "prior"] as const;
export const Basis = z.enum(BASES).describe("A prior is what stands in for missing evidence, be it 0.5 or 0");
export type Basis = z.infer<typeof Basis>;

export interface Reading {
  value: number;
  basis: Basis;
}

export interface Column {
  /** Fits "… is the same for every agent". */
  label: string;
  /** Null leaves the agent out. */
  read(agent: Ranked): Reading | null;
}

export function basisOf({ pulse }: Standing, factors: readonly Factor[]): Basis {
  const terms = Object.values(pulse.terms).filter(({ factor }) => factors.includes(factor));
  const missing = terms.filter(({ value }) => value === null).length;
  return missing === 0 ? "measured" : missing === terms.length ? "prior" : "partly_prior";
}

/** With priors included, so that an agent keeps a score even where all that is known of it has no weight. */
export function scoreUnder({ pulse }: Ranked, weights: Weights): number {
  return sum(FACTORS.map((factor) => weights[factor] * pulse.factors[factor]));
}

export function compositeColumn(label: string, weights: Weights): Column {
  const used = FACTORS.filter((factor) => weights[factor] > 0);
  return { label, read: (agent) => ({ value: scoreUnder(agent, weights), basis: basisOf(agent, used) }) };
}

export function only(factor: Factor): Weights {
  return { benchmark: 0, adoption: 0, sentiment: 0, ecosystem: 0, [factor]: 1 };
}

export function factorColumn(factor: Factor): Column {
  return compositeColumn(`the ${factor} factor`, only(factor));
}

export function figureOf({ figures }: Standing, signal: Signal): number | null {
  const { value } = figures[signal];
  return typeof value === "number" ? value : null;
}

export function figureColumn(label: string, signal: Signal): Column {
  return {
    label,
    read(agent) {
      const value = figureOf(agent, signal);
      return value === null ? null : { value, basis: "measured" };
    },
  };
}

/** Some of the ranked agents. */
export interface Sample {
  agents: Ranked[];
  /** Fits "it takes 5 …". */
  description: string;
}

export function sampleWith(agents: readonly Ranked[], signal: Signal, what: string): Sample {
  const description = `ranked agents with ${what}`;
  return { agents: agents.filter((agent) => figureOf(agent, signal) !== null), description };
}

export function sweBenchSample(agents: readonly Ranked[]): Sample {
  return sampleWith(agents, "swe_bench_verified", "a SWE-bench Verified score");
}
