import * as z from "zod";
import { Listing, Placing, SignalReceipt, State } from "../../editions/receipt.ts";
import { ofBoard } from "../../platform/brand-settings.ts";
import { FACTORS, METHOD_NAMES } from "../../platform/weights.ts";
import { byId, CATALOGUE, idsOf } from "../../registry/catalogue.ts";
import type { Signal } from "../../registry/signals.ts";
import { SentimentSummary } from "../../sentiment/score/summary.ts";
import type { PulseMethod } from "./method.ts";

const Unit = z.number().min(0).max(1);

export const TermReceipt = z.object({
  factor: z.enum(FACTORS),
  state: State,
  value: Unit.nullable(),
  scored_as: Unit.describe("The value, or the term's prior when it is missing"),
  weight: Unit.describe("In a factor with a pull it depends on which terms are measured, and a missing one has none"),
  contribution: Unit.describe("weight × scored_as; the terms’ contributions add up to the score"),
  input: z.number().nullable().describe("The quantity that the formula was given"),
  derived: z.boolean().describe("The input is a monthly count scaled to a week"),
  estimate: ofBoard(
    "capability",
    z.literal(true).exactOptional().describe("The input is the low end of the agent's capability rating"),
  ),
  figures: z.array(SignalReceipt),
});
export type TermReceipt = z.infer<typeof TermReceipt>;

/** What a term rests on, whatever it weighs. */
export const TermReading = TermReceipt.omit({ factor: true, scored_as: true, weight: true, contribution: true });
export type TermReading = z.infer<typeof TermReading>;

export const NO_READING: TermReading = { state: "missing", value: null, input: null, derived: false, figures: [] };

export function readingOf({ state, value, input, derived, estimate, figures }: TermReading): TermReading {
  return { state, value, input, derived, ...(estimate && { estimate }), figures };
}

const UNWEIGHED: Omit<TermReceipt, "factor"> = { ...NO_READING, scored_as: 0, weight: 0, contribution: 0 };

/** A term that the agent's edition does not have is missing, and has no weight. */
export function termIn<Line>({ terms }: { terms: Record<string, Line> }, term: string): Line | typeof UNWEIGHED {
  return terms[term] ?? UNWEIGHED;
}

const Range = z.object({ low: z.number(), high: z.number() });

/** The editions of release 0.1.0, which are by the paper's method alone, lack the optional fields. */
const PulseScore = z.object({
  method: z.enum(METHOD_NAMES).exactOptional().describe("Absent in an edition that has only the paper's"),
  ...Placing.shape,
  group_rank: z.int().nullable().exactOptional().describe("Its rank within its group"),
  thin: z.boolean().exactOptional().describe("Fewer than two factors have any evidence"),
  score: Unit.nullable(),
  factors: z.record(z.enum(FACTORS), Unit.nullable()),
  coverage: Unit,
  bounds: z.object({ low: Unit, high: Unit }),
  intervals: z
    .object({ sentiment: Range.nullable(), score: Range.nullable(), rank: Range.nullable() })
    .describe(
      "95% bootstrap intervals, which cover the sampling of posts only. Null with no posts, and under custom weights.",
    ),
  rank_range: Range.nullable().describe("The ranks it takes when one factor's weight moves 10 points either way"),
  sentiment_pool: SentimentSummary.shape.pool
    .nullable()
    .describe("`starter` is a bundled archive sample, and not a fair one"),
});

export const PulseItem = Listing.extend({
  ...PulseScore.shape,
  by_method: z
    .partialRecord(z.enum(METHOD_NAMES), PulseScore.pick({ score: true, rank: true }))
    .exactOptional()
    .describe("Its published score and rank by each method"),
});
export type PulseItem = z.infer<typeof PulseItem>;

export const Terms = byId(idsOf(CATALOGUE.terms), TermReceipt).describe(
  "The lines of the receipt. `adoption_pull` and `ecosystem_pull` are the pull toward 0.5, which rests on no evidence.",
);
export type Terms = z.infer<typeof Terms>;

export const PulseStanding = PulseScore.extend({
  terms: Terms,
  other_method: PulseScore.extend({
    readings: z.record(z.string(), TermReading).describe("The terms that it reads otherwise"),
    sentiment: SentimentSummary.partial().describe("The fields of `sentiment` that differ"),
  })
    .exactOptional()
    .describe("Its standing by the edition's other method. Ask with `method` to get that one in full."),
});
export type PulseStanding = z.infer<typeof PulseStanding>;

export interface PulseOutline
  extends Pick<PulseStanding, "rank" | "unranked" | "score" | "coverage" | "sentiment_pool"> {
  terms: Record<string, TermOutline>;
}

interface TermOutline extends Pick<TermReceipt, "state" | "value" | "input" | "contribution" | "estimate"> {
  figures: { signal: Signal }[];
}

export function pulseOutline({ rank, unranked, score, coverage, sentiment_pool, terms }: PulseStanding): PulseOutline {
  const lines = Object.entries(terms).map(([term, { state, value, input, contribution, estimate, figures }]) => [
    term,
    { state, value, input, contribution, estimate, figures: figures.map(({ signal }) => ({ signal })) },
  ]);
  return { rank, unranked, score, coverage, sentiment_pool, terms: Object.fromEntries(lines) };
}

declare module "../../editions/outline.ts" {
  interface AgentOutline {
    pulse: PulseOutline;
  }
}

declare module "../../editions/model.ts" {
  interface Methods {
    pulse: PulseMethod;
  }
  interface Standing {
    pulse: PulseStanding;
  }
}
