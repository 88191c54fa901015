import type { Edition, EditionHeader, Standing } from "../../editions/model.ts";
import { rank } from "../../editions/ranking.ts";
import { listing } from "../../editions/receipt.ts";
import { onceEach } from "../../lib/collections.ts";
import { compareText } from "../../lib/hash.ts";
import type { CapabilityItem, Configuration, FamilyFit, Rating } from "./model.ts";

/** In that family, or else in the first one that rates it. */
export function ratingOf({ capability }: Pick<Standing, "capability">, family?: string): Rating | undefined {
  return capability?.ratings.find((rating) => family === undefined || rating.family === family);
}

/** The board's rows: family by family, each in its order. */
export const capabilityBoard = onceEach(({ standings, fits = [] }: Edition): CapabilityItem[] =>
  fits.flatMap(({ family }) =>
    rank(
      standings.flatMap((agent) => {
        const found = ratingOf(agent, family);
        if (!found) return [];
        const { configurations: _, ...summary } = found;
        return { ...listing(agent), ...summary, score: summary.low };
      }),
    ),
  ),
);

type Interval = Pick<Rating, "low" | "high">;

export function areTied(a: Interval, b: Interval): boolean {
  return a.low <= b.high && b.low <= a.high;
}

/** The best and the worst place among `ranked`, which holds it too, that its interval allows. */
export function placesOf(own: Interval, ranked: readonly Interval[]): Interval {
  return {
    low: 1 + ranked.filter(({ low }) => low > own.high).length,
    high: ranked.filter(({ high }) => high >= own.low).length,
  };
}

export function rankedIn(edition: Edition, family: string): CapabilityItem[] {
  return capabilityBoard(edition).filter((item) => item.family === family && item.rank !== null);
}

/** Each configuration that had the highest `low` so far on the day of its first result, the earliest first. */
export function recordsOf({ configurations }: Pick<Rating, "configurations">): Configuration[] {
  const records: Configuration[] = [];
  for (const next of configurations.toSorted((a, b) => compareText(a.first, b.first) || b.low - a.low))
    if (next.low > (records.at(-1)?.low ?? -1)) records.push(next);
  return records;
}

export function fitOf({ fits = [] }: EditionHeader, family: string): FamilyFit | undefined {
  return fits.find((fit) => fit.family === family);
}

/** The families that are rated, and those that are only shown. */
export function familyIds({ catalogue, fits = [] }: EditionHeader): string[] {
  return [...new Set([...catalogue.families.map(({ id }) => id), ...fits.map(({ family }) => family)])];
}
