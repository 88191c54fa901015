// Explains the difference between two editions: whose score and rank moved, by which terms, and from what cause.

import type { Board } from "../../editions/board.ts";
import { rankAloneUnder, ranksUnder } from "../../editions/ranking.ts";
import {
  type Pair,
  pairUp,
  positionOf,
  sourceFigureOf,
  type Track,
  type TrackedRanking,
  type TrackedScore,
  termValueOf,
} from "../../editions/track.ts";
import { sum } from "../../lib/collections.ts";
import { canonicalJson } from "../../lib/hash.ts";
import { isRecord } from "../../platform/file-formats/json.ts";
import {
  type Explanation,
  type MethodChange,
  type Move,
  type Named,
  type Rivals,
  SubjectChange,
  type TermChange,
} from "./model.ts";
import { biggestFirst, hasMoved, isNotable } from "./size.ts";
import type { Entry, Listed, Trace } from "./trace.ts";

/** Longer values are prose or whole rubrics, which are only said to differ. */
const LONGEST_SHOWN = 120;

/** Every constant that differs between two editions' methods, which are kept by board. */
function methodChanges(earlier: unknown, later: unknown, path: string[] = []): MethodChange[] {
  if (isRecord(earlier) && isRecord(later)) {
    const keys = new Set([...Object.keys(earlier), ...Object.keys(later)]);
    return [...keys].flatMap((key) => methodChanges(earlier[key], later[key], [...path, key]));
  }
  if (path.length === 1 && (earlier === undefined || later === undefined))
    return [{ constant: path.join(), from: null, to: null, board: later === undefined ? "removed" : "added" }];
  const [from, to] = [earlier, later].map((value) => (value === undefined ? undefined : canonicalJson(value)));
  const shown = (json: string | undefined): string | null => (json && json.length <= LONGEST_SHOWN ? json : null);
  return from === to ? [] : [{ constant: path.join("."), from: shown(from), to: shown(to) }];
}

// A change of rank in three steps: the later method for everyone, then its own new score, then everyone else's.

const RIVALS_NAMED = 3;

/** Below every rank. */
const UNRANKED = Number.MAX_SAFE_INTEGER;

/** Its rank in each edition, and in the last one that lists it. */
type Rival = Named & Record<"was" | "is" | "last", number>;

function rivalsOf(rivals: Rival[], near: number): Rivals {
  const nearest = rivals.sort((a, b) => Math.abs(a.last - near) - Math.abs(b.last - near)).slice(0, RIVALS_NAMED);
  return { count: rivals.length, nearest: nearest.map(({ slug, name }) => ({ slug, name })) };
}

/** `tracks` are all of one ranking. */
function placesAmong(tracks: readonly Track[]): (track: Track) => Move["places"] {
  const field = tracks.flatMap(({ from, rescored }) => (from ? { from, score: rescored?.score ?? from.score } : []));
  const [contenders, scores] = [field.map(({ from }) => from), field.map(({ score }) => score)];
  const [rescoredRanks, rankAlone] = [ranksUnder(contenders)(scores), rankAloneUnder(contenders, scores)];

  const rivals = tracks.flatMap(({ from, to }): Rival[] => {
    const [last, was, is] = [to ?? from, from?.rank ?? UNRANKED, to?.rank ?? UNRANKED];
    return last ? [{ slug: last.slug, name: last.name, was, is, last: to ? is : was }] : [];
  });

  return ({ from, to }) => {
    if (!from?.rank || !to?.rank) return null;
    const [start, end] = [from.rank, to.rank];
    const index = contenders.indexOf(from);
    const byMethod = rescoredRanks[index] ?? start;
    const alone = to.score === scores[index] ? byMethod : rankAlone(index, to.score);
    const swapped = rivals.filter(({ was, is }) => was < start !== is < end);
    const { passed = [], passed_by = [] } = Object.groupBy(swapped, ({ is }) => (is < end ? "passed_by" : "passed"));
    return {
      total: start - end,
      by_method: start - byMethod,
      by_figures: byMethod - alone,
      by_rivals: alone - end,
      passed: rivalsOf(passed, end),
      passed_by: rivalsOf(passed_by, end),
    };
  };
}

const ABSENT: TrackedScore["terms"][string] = { value: null, input: null, contribution: 0 };

/** A term that only one of the editions has adds nothing in the other, and its coming or going is a change of method. */
function termChanges(from: TrackedScore, { rescored, reasons }: Track, to: TrackedScore): TermChange[] {
  const changes = Object.keys({ ...to.terms, ...from.terms }).flatMap((term): TermChange[] => {
    const [was, is] = [from.terms[term] ?? ABSENT, to.terms[term] ?? ABSENT];
    const between = is === ABSENT ? 0 : (rescored?.contributions[term] ?? was.contribution);
    const [by_method, by_figures] = [between - was.contribution, is.contribution - between];
    if (by_method === 0 && by_figures === 0) return [];
    return [
      {
        term,
        from: termValueOf(was),
        to: termValueOf(is),
        change: { total: is.contribution - was.contribution, by_method, by_figures },
        figures: by_figures === 0 ? [] : (is.figures ?? []).map(sourceFigureOf),
        ...(reasons && { reasons: reasons[term] ?? [] }),
      },
    ];
  });
  return changes.sort((a, b) => Math.abs(b.change.total) - Math.abs(a.change.total));
}

function scoreChange(track: Track): Pick<Move, "change" | "terms"> {
  const { from, to } = track;
  if (!from || !to || from.score === null || to.score === null) return { change: null, terms: [] };
  const terms = termChanges(from, track, to);
  const by = (cause: "by_method" | "by_figures"): number => sum(terms.map(({ change }) => change[cause]));
  return { change: { total: to.score - from.score, by_method: by("by_method"), by_figures: by("by_figures") }, terms };
}

function verdictBy({ from, rescored, to }: Track): Move["verdict_by"] {
  if (!from?.verdict || !to?.verdict || from.verdict === to.verdict) return null;
  return rescored?.verdict === to.verdict ? "method" : "figures";
}

/** Gives a subject's move in one ranking: none if neither edition lists it there. */
function movesIn(board: string, { part: surface, tracks }: TrackedRanking): (subject: Pair<Named>) => Move[] {
  const placesOf = placesAmong(tracks);
  const bySlug = (end: "from" | "to") =>
    new Map(tracks.flatMap((track) => (track[end] ? [[track[end].slug, track]] : [])));
  const [earlier, later] = [bySlug("from"), bySlug("to")];
  return (subject) => {
    const track = (subject.to && later.get(subject.to.slug)) ?? (subject.from && earlier.get(subject.from.slug));
    if (!track) return [];
    const [from = null, to = null] = [track.from, track.to].map((end) => end && positionOf(end));
    const verdict = {
      verdict_by: verdictBy(track),
      ...(track.verdictReasons && { verdict_reasons: track.verdictReasons }),
    };
    return [{ board, surface, from, to, ...scoreChange(track), places: placesOf(track), ...verdict }];
  };
}

/** A subject, by any slug that it has or had in either edition. */
export type Subject = Pick<SubjectChange, "kind" | "slug">;

export function subjectsIn(edition: Listed, kind: Subject["kind"]): Entry[] {
  return kind === "agent" ? edition.standings : edition.tools;
}

export function answersTo({ slug, former_slugs }: Entry, asked: string): boolean {
  return slug === asked || former_slugs.includes(asked);
}

function changeOf(kind: SubjectChange["kind"], { from, to }: Pair<Entry>, moves: Move[]): SubjectChange {
  const { slug, name } = (to ?? from) as Entry;
  return {
    kind,
    slug,
    name,
    listing: from && to ? "kept" : to ? "added" : "removed",
    was: from && (from.slug !== slug || from.name !== name) ? { slug: from.slug, name: from.name } : null,
    notable: moves.some(isNotable),
    moves,
  };
}

/**
 * Every subject that changed, the biggest move first; or just `only`, changed or not. A board that one of the
 * editions lacks is one change of method, and moves nobody.
 */
export function explain(
  boards: readonly Board[],
  { before, after, rankings: all }: Trace,
  only?: Subject,
): Explanation {
  const changesOf = (kind: Subject["kind"]): SubjectChange[] => {
    const rankings = [...all]
      .filter(([{ subject }]) => subject === kind)
      .flatMap(([{ id }, own]) => own.map((ranking) => movesIn(id, ranking)));
    return pairUp(subjectsIn(before, kind), subjectsIn(after, kind))
      .filter(({ from, to }) => !only || [from, to].some((entry) => entry && answersTo(entry, only.slug)))
      .map((pair) =>
        changeOf(
          kind,
          pair,
          rankings.flatMap((movesOf) => movesOf(pair)),
        ),
      );
  };
  const subjects = only
    ? changesOf(only.kind)
    : SubjectChange.shape.kind.options.flatMap(changesOf).filter(({ was, moves }) => was || moves.some(hasMoved));
  return { methods: methodChanges(before.methods, after.methods), subjects: biggestFirst(subjects, boards) };
}
