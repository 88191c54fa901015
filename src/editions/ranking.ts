import { compareText } from "../lib/hash.ts";
import type { Status } from "../registry/agent.ts";

export const UNRANKED_REASONS = [
  "discontinued",
  "unidentified",
  "no_evidence",
  "no_panel",
  "no_score",
  "skipped",
] as const;
type Unranked = (typeof UNRANKED_REASONS)[number];

export interface Contender {
  slug: string;
  name: string;
  category: string;
  score: number | null;
  status?: Status;
}

export interface Placing {
  rank: number | null;
  category_rank: number | null;
  unranked: Unranked | null;
}

/** How a board treats those who have no score. */
export interface Unscored<T> {
  reason(contender: T): Unranked;
  /** Orders them, the highest first and null last, before their names do. */
  weight?(contender: T): number | null;
}

const FOR_LACK_OF_EVIDENCE: Unscored<Contender> = { reason: () => "no_evidence" };

/** Scores that are equal to 9 decimals tie. */
export const TIE_SCALE = 1e9;

function retirement({ status }: Contender): Unranked | null {
  return status === "discontinued" || status === "unidentified" ? status : null;
}

function rounded(score: number | null | undefined): number {
  return Math.round((score ?? -1) * TIE_SCALE);
}

function compareScores(a: number | null | undefined, b: number | null | undefined): number {
  return rounded(b) - rounded(a);
}

function compareNames(a: Contender, b: Contender): number {
  return compareText(a.name.toLowerCase(), b.name.toLowerCase()) || compareText(a.slug, b.slug);
}

type Scores = readonly (number | null)[];

/** A score and a place among the names make one whole number, which sorts the best first, and quickly. */
class SortKeys {
  /** The indexes of those who can get a rank. */
  readonly byName: number[];
  readonly #span: number;

  constructor(contenders: readonly Contender[]) {
    this.byName = [...contenders.entries()]
      .filter(([, contender]) => retirement(contender) === null)
      .sort(([, a], [, b]) => compareNames(a, b))
      .map(([index]) => index);
    this.#span = 2 ** Math.ceil(Math.log2(this.byName.length + 1));
  }

  /** `place` is in `byName`, and the score is `rounded`. */
  keyOf(place: number, score: number): number {
    return place - score * this.#span;
  }

  indexOf(key: number): number {
    return this.byName[key - Math.floor(key / this.#span) * this.#span] as number;
  }

  /** Of those who have a score. */
  sorted(scores: Scores): Float64Array {
    const keys = new Float64Array(this.byName.length);
    let count = 0;
    this.byName.forEach((index, place) => {
      if (scores[index] !== null) keys[count++] = this.keyOf(place, rounded(scores[index]));
    });
    return keys.subarray(0, count).sort();
  }
}

/** The indexes of those who get a rank, the best first. */
function orderUnder(contenders: readonly Contender[]): (scores: Scores) => number[] {
  const keys = new SortKeys(contenders);
  return (scores) => Array.from(keys.sorted(scores), (key) => keys.indexOf(key));
}

/**
 * Each contender's rank in each round, or null if it gets none. `samples` have their scores in each round, times
 * `TIE_SCALE`. One that has no sample keeps its own score.
 */
export function ranksInRounds(
  contenders: readonly Contender[],
  samples: readonly (Uint32Array | undefined)[],
  rounds: number,
): (Uint32Array | null)[] {
  const sortKeys = new SortKeys(contenders);
  const field = sortKeys.byName.flatMap((index, place) => {
    const { score } = contenders[index] as Contender;
    return score === null ? [] : { index, place, sample: samples[index], fixed: rounded(score) };
  });
  const ranks = contenders.map((): Uint32Array | null => null);
  for (const { index } of field) ranks[index] = new Uint32Array(rounds);
  const keys = new Float64Array(field.length);
  for (let round = 0; round < rounds; round++) {
    field.forEach(({ place, sample, fixed }, slot) => {
      keys[slot] = sortKeys.keyOf(place, sample ? (sample[round] as number) : fixed);
    });
    keys.sort();
    for (let ahead = 0; ahead < keys.length; ahead++)
      (ranks[sortKeys.indexOf(keys[ahead] as number)] as Uint32Array)[round] = ahead + 1;
  }
  return ranks;
}

/** The rank that one contender would have with another score, while the rest keep `scores`. 0 is no rank. */
export function rankAloneUnder(
  contenders: readonly Contender[],
  scores: Scores,
): (index: number, score: number | null) => number {
  const sortKeys = new SortKeys(contenders);
  const [keys, places] = [sortKeys.sorted(scores), new Map(sortKeys.byName.map((index, place) => [index, place]))];
  return (index, score) => {
    const place = places.get(index);
    if (place === undefined || score === null) return 0;
    const own = sortKeys.keyOf(place, rounded(score));
    let rank = 1;
    for (let ahead = 0; (keys[ahead] as number) < own; ahead++)
      if (sortKeys.indexOf(keys[ahead] as number) !== index) rank++;
    return rank;
  };
}

/** For ranking the same contenders many times over. Scores and ranks are in their order, with 0 for no rank. */
export function ranksUnder(contenders: readonly Contender[]): (scores: Scores) => Uint32Array {
  const orderFor = orderUnder(contenders);
  return (scores) => {
    const ranks = new Uint32Array(contenders.length);
    let place = 0;
    for (const index of orderFor(scores)) ranks[index] = ++place;
    return ranks;
  };
}

/** As `ranksUnder`, for the whole board: each contender's index and placing, in board order with the unranked last. */
export function placingsUnder<T extends Contender>(
  contenders: readonly T[],
  unscored: Unscored<NoInfer<T>> = FOR_LACK_OF_EVIDENCE,
): (scores: Scores) => (Placing & { index: number })[] {
  const orderFor = orderUnder(contenders);
  const categories = [...new Set(contenders.map(({ category }) => category))];
  const categoryOf = contenders.map(({ category }) => categories.indexOf(category));
  const retirements = contenders.map(retirement);
  const at = (index: number): T => contenders[index] as T;
  return (scores) => {
    const rankedIn = categories.map(() => 0);
    const ranked = orderFor(scores).map((index, place) => {
      const category = categoryOf[index] as number;
      rankedIn[category] = (rankedIn[category] as number) + 1;
      return { index, rank: place + 1, category_rank: rankedIn[category], unranked: null };
    });
    const weightOf = (index: number): number | null | undefined =>
      scores[index] === null ? unscored.weight?.(at(index)) : null;
    const rest = [...contenders.keys()]
      .filter((index) => retirements[index] !== null || scores[index] === null)
      .sort(
        (a, b) =>
          compareScores(scores[a], scores[b]) || compareScores(weightOf(a), weightOf(b)) || compareNames(at(a), at(b)),
      )
      .map((index) => ({
        index,
        rank: null,
        category_rank: null,
        unranked: retirements[index] ?? unscored.reason(at(index)),
      }));
    return [...ranked, ...rest];
  };
}

/** Each row's rank within its group, if it has one. The rows are in board order. */
export function groupRanks(rows: readonly { group: string | null; rank: number | null }[]): (number | null)[] {
  const counts = new Map<string, number>();
  return rows.map(({ group, rank }) => {
    if (rank === null || group === null) return null;
    const place = (counts.get(group) ?? 0) + 1;
    counts.set(group, place);
    return place;
  });
}

export function placingOf({ rank, category_rank, unranked }: Placing): Placing {
  return { rank, category_rank, unranked };
}

/** Copies of the contenders in board order, each with its placing. No rank is shared. */
export function rank<T extends Contender>(contenders: readonly T[], unscored?: Unscored<NoInfer<T>>): (T & Placing)[] {
  const placings = placingsUnder(contenders, unscored)(contenders.map(({ score }) => score));
  return placings.map(({ index, ...placing }) => ({ ...(contenders[index] as T), ...placing }));
}

export const UNRANKED_LABELS: Record<Unranked, string> = {
  discontinued: "discontinued",
  unidentified: "unidentified",
  no_evidence: "no evidence",
  no_panel: "not reviewed",
  no_score: "awaiting evaluation",
  skipped: "skipped",
};
