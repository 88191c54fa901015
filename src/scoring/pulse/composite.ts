import { recordOf } from "../../domain/collections.ts";
import { FACTORS, type Factor } from "../../domain/weights.ts";
import { type PulseMethod, TERMS, type Term } from "./method.ts";
import { clamp } from "./terms.ts";

export interface Composite {
  score: number | null;
  factors: Record<Factor, number | null>;
  /** The summed weight of the terms that are not missing. */
  coverage: number;
  /** The score with every missing term at 0, and at 1. */
  bounds: { low: number; high: number };
}

export type Weighed = Omit<Composite, "factors">;

export type Weighting = Pick<PulseMethod, "weights" | "terms">;

export function weightOf(term: Term, { weights, terms }: Weighting): number {
  return weights[terms[term].factor] * terms[term].share;
}

/** The part of `combine` that depends on the weights, for many agents at once. Values are in the order of `TERMS`. */
export function weigher(weighting: Weighting): (values: readonly (number | null)[]) => Weighed {
  const weights = TERMS.map((term) => weightOf(term, weighting));
  const priors = TERMS.map((term) => weighting.terms[term].when_missing);
  return (values) => {
    let score = 0;
    let coverage = 0;
    let low = 0;
    let unknown = 0;
    for (let place = 0; place < weights.length; place++) {
      const weight = weights[place] as number;
      const value = values[place] ?? null;
      score += weight * (value ?? (priors[place] as number));
      if (value === null) {
        unknown += weight;
      } else {
        coverage += weight;
        low += weight * value;
      }
    }
    // The clamps only absorb rounding: nine weights can add up to a hair over 1.
    return {
      score: coverage > 0 ? clamp(score) : null,
      coverage: clamp(coverage),
      bounds: { low: clamp(low), high: clamp(low + unknown) },
    };
  };
}

/** Combines an agent's terms, where null is a missing one. */
export function combine(valueFor: (term: Term) => number | null, weighting: Weighting): Composite {
  const { score, coverage, bounds } = weigher(weighting)(TERMS.map((term) => valueFor(term)));
  const sums = recordOf(FACTORS, () => 0);
  for (const term of TERMS) {
    const { factor, share, when_missing } = weighting.terms[term];
    sums[factor] += share * (valueFor(term) ?? when_missing);
  }
  const factors = recordOf(FACTORS, (factor) => (score === null ? null : clamp(sums[factor])));
  return { score, factors, coverage, bounds };
}
