// How far a score and a rank could be from what is shown.
import { type Contender, ranksInRounds, ranksUnder, TIE_SCALE } from "../../../editions/ranking.ts";
import { clamp, keysOf, recordOf, sum } from "../../../lib/collections.ts";
import { fnv1a } from "../../../lib/hash.ts";
import {
  bootstrapMeans,
  bootstrapMeansInShares,
  type Shares,
  type Stratum,
} from "../../../lib/statistics/bootstrap.ts";
import { percentileInterval, type Range } from "../../../lib/statistics/quantiles.ts";
import { FACTORS, type Factor, type Weights } from "../../../platform/weights.ts";
import { neutralWeight } from "../../../sentiment/score/voices.ts";
import type { PulseMethod, PulseRules } from "../method.ts";
import { linesOf, weigh, weightOf } from "./formula.ts";
import { type Measurements, sentimentValue } from "./terms.ts";

export interface Measurable extends Contender {
  measurements: Measurements;
  sample: Sample | null;
}

export interface Uncertainty {
  intervals: { sentiment: Range | null; score: Range | null; rank: Range | null };
  rank_range: Range | null;
}

/** Moves some factors' weights, and the others in proportion to make up for it. No weight leaves 0 to 1. */
export function shiftWeights(weights: Weights, changes: Partial<Weights>): Weights {
  const others = FACTORS.filter((factor) => changes[factor] === undefined);
  const target = (factor: Factor): number => clamp(weights[factor] + (changes[factor] ?? 0));
  const taken = sum(keysOf(changes).map(target));
  const rest = sum(others.map((factor) => weights[factor]));
  return recordOf(FACTORS, (factor) =>
    others.includes(factor)
      ? clamp(1 - taken) * (rest > 0 ? weights[factor] / rest : 1 / others.length)
      : target(factor) / Math.max(1, taken),
  );
}

export function shiftWeight(weights: Weights, moved: Factor, by: number): Weights {
  return shiftWeights(weights, { [moved]: by });
}

export interface Resampled {
  terms: Float64Array;
  scores: Float64Array;
}

/** The texts or voices behind an agent's sentiment term. */
interface Texts {
  strata: readonly Stratum[];
  shares?: Shares | undefined;
}

/** An agent's sentiment term and score in each resample of its texts. The slug is the seed. */
export function resampleTexts(
  { slug, score, term, strata, shares }: { slug: string; score: number; term: number } & Texts,
  method: PulseMethod,
): Resampled {
  const drawing = [strata, method.texts.bootstrap.resamples, fnv1a(slug), neutralWeight(method.voices)] as const;
  const means = shares ? bootstrapMeansInShares(...drawing, shares) : bootstrapMeans(...drawing);
  const [terms, scores, weight] = [means, new Float64Array(means.length), weightOf("sentiment", method)];
  for (let round = 0; round < means.length; round++) {
    const drawn = sentimentValue(means[round] as number, method);
    terms[round] = drawn;
    scores[round] = clamp(score + weight * (drawn - term));
  }
  return { terms, scores };
}

/** As little of an agent's resamples as it takes to rank each, since every agent's are held at once. */
interface Sample {
  sentiment: Range;
  score: Range;
  /** Times `TIE_SCALE`, which is as finely as scores are ranked. */
  scores: Uint32Array;
}

export function sampleOf(
  { slug, score, measurements: { sentiment } }: Pick<Measurable, "slug" | "score" | "measurements">,
  texts: Texts,
  method: PulseMethod,
): Sample | null {
  if (!sentiment || score === null) return null;
  const { terms, scores } = resampleTexts({ ...texts, slug, score, term: sentiment.value }, method);
  const ends = percentileInterval(terms, method.texts.bootstrap.confidence);
  // A score never falls as its term rises, so the same resamples are at the ends of both.
  const scoreAt = (term: number): number => scores[terms.indexOf(term)] as number;
  const scaled = new Uint32Array(scores.length);
  for (let round = 0; round < scores.length; round++) scaled[round] = Math.round((scores[round] as number) * TIE_SCALE);
  return { sentiment: ends, score: { low: scoreAt(ends.low), high: scoreAt(ends.high) }, scores: scaled };
}

/** In the order of `agents`. The intervals cover the sampling of posts only; an agent with none can still be overtaken. */
export function uncertaintyOf(agents: readonly Measurable[], method: PulseRules): Uncertainty[] {
  const { resamples, confidence } = method.texts.bootstrap;
  const ranksFor = ranksUnder(agents);
  const samples = agents.map(({ sample }) => sample?.scores);
  const sampledRanks = samples.some(Boolean) ? ranksInRounds(agents, samples, resamples) : [];

  const shifted = FACTORS.flatMap((factor) =>
    [1, -1].map((sign) => shiftWeight(method.weights, factor, sign * method.weight_shift)),
  );
  const lines = agents.map(({ measurements }) => linesOf((term) => measurements[term]?.value ?? null, method));
  const weightedRanks = [method.weights, ...shifted].map((weights) =>
    ranksFor(lines.map((own) => weigh(own, weights).score)),
  );

  return agents.map(({ sample }, index) => {
    const [isRanked, sampled] = [Boolean(weightedRanks[0]?.[index]), sampledRanks[index]];
    const weighted = new Uint32Array(weightedRanks.map((ranks) => ranks[index] ?? 0).filter(Boolean));
    return {
      intervals: {
        sentiment: sample?.sentiment ?? null,
        score: sample?.score ?? null,
        rank: sampled ? percentileInterval(sampled, confidence) : null,
      },
      rank_range: isRanked ? percentileInterval(weighted, 1) : null,
    };
  });
}
