// What a board says so that its changes can be explained. A change is taken in two steps: first the later method is
// applied to the earlier evidence, then the evidence is replaced.

import * as z from "zod";
import { anyId, CATALOGUE, type Catalogue, idsOf } from "../registry/catalogue.ts";
import type { Edition, Standing } from "./model.ts";
import type { Outline } from "./outline.ts";
import type { Contender } from "./ranking.ts";
import { Placing, Receipt } from "./receipt.ts";

export const TermValue = z.object({
  value: z.number().nullable().describe("On the board's own scale; null where it is missing"),
  input: z.number().nullable().describe("The quantity that the formula was given"),
  contribution: z.number(),
});
export type TermValue = z.infer<typeof TermValue>;

export function termValueOf({ value, input, contribution }: TermValue): TermValue {
  return { value, input, contribution };
}

export const SourceFigure = Receipt.pick({ value: true, observed_at: true, source_url: true }).extend({
  signal: anyId(idsOf(CATALOGUE.signals)),
});
export type SourceFigure = z.infer<typeof SourceFigure>;

export function sourceFigureOf({ value, observed_at, source_url, signal }: SourceFigure): SourceFigure {
  return { value, observed_at, source_url, signal };
}

export const Reason = z.object({ text: z.string(), source_url: z.string().nullable() });
export type Reason = z.infer<typeof Reason>;

export const Position = Placing.pick({ rank: true, unranked: true }).extend({
  score: z.number().nullable(),
  verdict: z.string().nullable().describe("Its verdict, on a board that gives one"),
  published_by: z.string().optional().describe("Whose result it is, where it is not this board's"),
});
export type Position = z.infer<typeof Position>;

export function positionOf({ rank, unranked, score, verdict, published_by }: Position): Position {
  return { rank, unranked, score, verdict, ...(published_by !== undefined && { published_by }) };
}

/** One subject in one ranking, in one edition. The contributions of its terms add up to its score. */
export interface TrackedScore extends Position, Contender {
  terms: Record<string, TermValue & { figures?: SourceFigure[] }>;
}

/** What the later method makes of the earlier evidence. */
export interface Rescored extends Pick<Position, "score" | "verdict"> {
  contributions: Record<string, number>;
}

/** One subject's way from the earlier edition to the later. An end is undefined where it is not listed. */
export interface Track {
  from: TrackedScore | undefined;
  /** Undefined where the method is the same. */
  rescored: Rescored | undefined;
  to: TrackedScore | undefined;
  /** By term: the rules or facts behind its change, where its reading does not say. */
  reasons?: Record<string, Reason[]> | undefined;
  /** The rules that turned its verdict, in sentences. */
  verdictReasons?: string[] | undefined;
}

/** Everyone who competes for the same ranks. */
export interface TrackedRanking {
  /** Which of the board's rankings it is, such as one of Arena's surfaces. Null on a board that has only one. */
  part: string | null;
  tracks: Track[];
}

/** Feeds keep their entries, so the words are also asked of terms and verdicts that an earlier release stored. */
export interface BoardChanges {
  /** Asked only of two editions that both have the board. */
  rankings(before: Outline, after: Edition): TrackedRanking[];
  /** The ids that its rankings use today, besides the catalogue's terms. The API's description lists them. */
  ids?: { parts?: readonly string[]; terms?: readonly string[]; verdicts?: readonly string[] };
  partLabel?(part: string): string;
  /** The top of its scale, against which a move's size is judged. */
  fullScore: number;
  /** The terms that move with others' evidence, and not its own. */
  othersTerms?: readonly string[];
  formatScore(score: number | null): string;
  /** The decimals of a change of score. */
  decimals: number;
  termLabel(term: string, catalogue: Catalogue): string;
  /** A term's evidence, with its unit. Null for a term that rests on none, such as rounding. */
  termReading(term: string, value: TermValue): string | null;
  /** What the board calls a verdict, and the labels of those that do not read as they are stored. */
  verdict?: { noun: string; labels?: Record<string, string> };
}

export interface Pair<From, To = From> {
  from: From | undefined;
  to: To | undefined;
}

type Slugs = Pick<Standing, "slug" | "former_slugs">;

/** Follows renames, whichever of the two editions is the older. */
export function pairUp<From extends Slugs, To extends Slugs>(
  before: readonly From[],
  after: readonly To[],
): Pair<From, To>[] {
  const unclaimed = new Map(before.map((subject) => [subject.slug, subject]));
  const claim = (subject: From | undefined): From | undefined => {
    if (subject) unclaimed.delete(subject.slug);
    return subject;
  };
  const pairs = after.map((to) => ({ from: claim(unclaimed.get(to.slug)), to }));
  for (const pair of pairs) {
    pair.from ??= claim(
      unclaimed
        .values()
        .find(({ slug, former_slugs }) => pair.to.former_slugs.includes(slug) || former_slugs.includes(pair.to.slug)),
    );
  }
  return [...pairs, ...unclaimed.values().map((from) => ({ from, to: undefined }))];
}
