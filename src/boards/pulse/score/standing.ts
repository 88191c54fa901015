import type { Scored, Scoring } from "../../../editions/board.ts";
import { groupRanks, placingOf, rank } from "../../../editions/ranking.ts";
import { type PulseRules, pulseRules, swapped } from "../method.ts";
import { combine, isThin, receiptLines } from "./formula.ts";
import { capabilityOf, measureTerms, termReadings } from "./terms.ts";
import { type ByOneMethod, withOther } from "./two-methods.ts";
import { sampleOf, type Uncertainty, uncertaintyOf } from "./uncertainty.ts";

/** By slug, in that method's order. */
function scoreBy(method: PulseRules, { standings, evidenceOf, tally, asOf }: Scoring): Map<string, ByOneMethod> {
  const ranked = rank(
    standings.map((standing) => {
      const { slug, name, category, group, status } = standing;
      const { summary: sentiment = null, strata = [], shares } = tally.of(slug, method.voices) ?? {};
      const measurements = measureTerms(evidenceOf(slug), sentiment?.mean ?? null, method, capabilityOf(standing));
      const composite = combine((term) => measurements[term]?.value ?? null, method);
      const { score } = composite;
      const sample = sampleOf({ slug, score, measurements }, { strata, shares }, method);
      return { slug, name, category, group, status, score, sentiment, sample, measurements, composite };
    }),
  );
  const [uncertainty, inGroup] = [uncertaintyOf(ranked, method), groupRanks(ranked)];
  const parts = ranked.map((row, index): [string, ByOneMethod] => {
    const { sentiment, measurements } = row;
    const readings = termReadings(measurements, sentiment?.last ?? null, method, asOf);
    const terms = receiptLines((term) => readings[term], method);
    const pulse = {
      ...placingOf(row),
      ...(method.name && { method: method.name, group_rank: inGroup[index] ?? null, thin: isThin(terms) }),
      ...row.composite,
      ...(uncertainty[index] as Uncertainty),
      sentiment_pool: (measurements.sentiment && sentiment?.pool) ?? null,
      terms,
    };
    return [row.slug, { pulse, sentiment }];
  });
  return new Map(parts);
}

/** Every agent's part, in the order of the edition's default method. */
export function scorePulse(scoring: Scoring): Scored {
  const method = pulseRules(scoring.inputs);
  const other = swapped(method);
  const [main, second] = [scoreBy(method, scoring), other && scoreBy(other, scoring)];
  return { agents: new Map(main.entries().map(([slug, own]) => [slug, withOther(own, second?.get(slug))])) };
}
