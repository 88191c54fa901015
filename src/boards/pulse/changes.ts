// How an agent's Pulse score changed between two editions.

import { Evidence } from "../../collect/figures/evidence.ts";
import type { Figure } from "../../collect/figures/model.ts";
import type { Edition, Standing } from "../../editions/model.ts";
import { type AgentOutline, type Outline, whole } from "../../editions/outline.ts";
import { listing } from "../../editions/receipt.ts";
import { type BoardChanges, pairUp, type Rescored, type TrackedScore, termValueOf } from "../../editions/track.ts";
import { formatScore } from "../../lib/format.ts";
import { canonicalJson } from "../../lib/hash.ts";
import { numericValue } from "../../registry/signals.ts";
import { nameOf, type PulseRules, pulseRules, type Term, termsOf } from "./method.ts";
import { NO_READING, termIn } from "./model.ts";
import { combine, receiptLines } from "./score/formula.ts";
import { capabilityOf, measureTerms } from "./score/terms.ts";
import { underMethod } from "./score/two-methods.ts";
import { inputInWords, lineLabel, pulledFactor } from "./words.ts";

function tracked(agent: AgentOutline, terms: TrackedScore["terms"]): TrackedScore {
  const { rank, unranked, score } = agent.pulse;
  return { ...listing(agent), rank, unranked, score, verdict: null, terms };
}

/** Only the later end says which figures a term rests on. */
function valuesOf({ pulse }: AgentOutline): TrackedScore["terms"] {
  return Object.fromEntries(Object.entries(pulse.terms).map(([term, line]) => [term, termValueOf(line)]));
}

/** The figures in force, read back from the receipts. The close rate's pair can be older than either count's latest. */
export function evidenceOf({ slug, figures, pulse }: Standing): Evidence {
  const receipts = [
    ...Object.entries(figures).map(([signal, receipt]) => ({ signal, ...receipt })),
    ...termIn(pulse, "close_rate").figures,
  ];
  return new Evidence(
    receipts.flatMap(({ signal, value, observed_at, source_url, origin }): Figure[] => {
      if (!observed_at || !source_url || !origin) return [];
      const figure = { agent: slug, signal, source_url, origin, detail: null };
      return [{ ...figure, value: numericValue(value), observed_at: Date.parse(observed_at) }];
    }),
  );
}

/**
 * An edition has the mean of its texts and not the texts, so a new way of weighing them shows only on the same posts.
 * Between texts and voices, the whole difference is put down to the method.
 */
function meanSentiment(
  from: Standing,
  to: Standing | undefined,
  earlier: PulseRules,
  later: PulseRules,
): number | null {
  const posts = ({ sentiment }: Standing): string =>
    sentiment ? [sentiment.pool, sentiment.texts + sentiment.left_out, sentiment.last].join() : "";
  const reading = ({ texts, voices }: PulseRules): string => canonicalJson([texts, voices ?? null]);
  const isByMethod =
    to &&
    from.sentiment &&
    (!earlier.voices !== !later.voices || (posts(from) === posts(to) && reading(earlier) !== reading(later)));
  return (isByMethod ? to : from).sentiment?.mean ?? null;
}

function rescorer(before: Outline, after: Edition): (slug: string, to: Standing | undefined) => Rescored | undefined {
  const later = pulseRules(after);
  const scoring = (rules: PulseRules): string =>
    canonicalJson({ ...rules, other: null, catalogue: termsOf(rules).map(({ id, signals }) => [id, signals]) });
  if (scoring(pulseRules(before)) === scoring(later)) return () => undefined;
  const seen = underMethod(whole(before), nameOf(later));
  const [earlier, standings] = [pulseRules(seen), new Map(seen.standings.map((its) => [its.slug, its]))];
  return (slug, to) => {
    const from = standings.get(slug) as Standing;
    // An edition from before there were ratings has none to apply the method to, so the first ones come with it.
    const rating = capabilityOf(earlier.reads_capability ? from : (to ?? from));
    const measured = measureTerms(evidenceOf(from), meanSentiment(from, to, earlier, later), later, rating);
    const valueFor = (term: Term): number | null => measured[term]?.value ?? null;
    const lines = Object.entries(receiptLines((term) => ({ ...NO_READING, value: valueFor(term) }), later));
    return {
      score: combine(valueFor, later).score,
      verdict: null,
      contributions: Object.fromEntries(lines.map(([line, { contribution }]) => [line, contribution])),
    };
  };
}

export const PULSE_CHANGES: BoardChanges = {
  rankings(before, after) {
    const rescore = rescorer(before, after);
    const tracks = pairUp(before.standings, after.standings).map(({ from, to }) => ({
      from: from && tracked(from, valuesOf(from)),
      rescored: from && rescore(from.slug, to),
      to: to && tracked(to, to.pulse.terms),
    }));
    return [{ part: null, tracks }];
  },
  fullScore: 1,
  formatScore,
  decimals: 3,
  termLabel: lineLabel,
  termReading: (term, { value, input }) =>
    pulledFactor(term) ? null : value === null ? "missing" : inputInWords(term, input ?? 0),
};
