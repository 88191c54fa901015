import type { Edition, Standing } from "../../editions/model.ts";
import { groupRanks, type Placing, placingOf, placingsUnder } from "../../editions/ranking.ts";
import { listing } from "../../editions/receipt.ts";
import { onceEach, sum } from "../../lib/collections.ts";
import { FACTORS, type Weights } from "../../platform/weights.ts";
import { STARTER_CAVEAT } from "../../sentiment/model.ts";
import { pulseRules } from "./method.ts";
import { type PulseItem, termIn } from "./model.ts";
import { type Composite, type Line, linesOf, weigh } from "./score/formula.ts";

const NOT_RESAMPLED = { intervals: { sentiment: null, score: null, rank: null }, rank_range: null };

function rowOf(standing: Standing): PulseItem {
  const { terms: _terms, other_method, ...published } = standing.pulse;
  if (!other_method) return { ...listing(standing), ...published };
  const both = [published, other_method].map(({ method, score, rank }) => [method, { score, rank }]);
  return { ...listing(standing), ...published, by_method: Object.fromEntries(both) };
}

const publishedRows = onceEach(({ standings }: Edition) => standings.map(rowOf));

/** What no choice of weights changes. `values` and `isCovered` have each agent's four factors in turn. */
const unweighted = onceEach((edition: Edition) => {
  const { standings } = edition;
  const method = pulseRules(edition);
  const lines = standings.map(({ pulse }) => linesOf((term) => termIn(pulse, term).value, method));
  const factors = lines.flatMap((own) => FACTORS.map((factor) => own.filter((line) => line.factor === factor)));
  return {
    lines,
    values: Float64Array.from(factors, (its) => sum(its.map(({ share, scored_as }) => share * scored_as))),
    isCovered: factors.map((its) => its.some(({ covers }) => covers > 0)),
    placingsFor: placingsUnder(publishedRows(edition)),
  };
});

/**
 * A score is the weighted sum of its factors, so ranking the board takes four products for each agent. The sum can differ
 * from `weigh`'s in its last bits, far below what a rank sees, so it is never shown.
 */
function scoresToRankBy(edition: Edition, weights: Weights): (number | null)[] {
  const { lines, values, isCovered } = unweighted(edition);
  const shares = FACTORS.map((factor) => weights[factor]);
  return lines.map((_, agent) => {
    let [score, hasEvidence, at] = [0, false, agent * shares.length];
    for (const share of shares) {
      score += share * (values[at] as number);
      hasEvidence ||= share > 0 && isCovered[at] === true;
      at++;
    }
    return hasEvidence ? score : null;
  });
}

/** As much of a row as it takes to filter and order it. `index` is that of its standing in the edition. */
export interface PulseRank extends Placing, Pick<Standing, "slug" | "name" | "group"> {
  index: number;
  group_rank: number | null;
}

export interface PulsePlace extends PulseRank, Composite {}

function ranked({ standings }: Edition, placings: (Placing & { index: number })[]): PulseRank[] {
  const ranks = placings.map(({ index, rank, category_rank, unranked }): PulseRank => {
    const { slug, name, group } = standings[index] as Standing;
    return { index, slug, name, group, rank, category_rank, unranked, group_rank: null };
  });
  for (const [at, rank] of groupRanks(ranks).entries()) (ranks[at] as PulseRank).group_rank = rank;
  return ranks;
}

const publishedRanks = onceEach((edition: Edition) =>
  ranked(
    edition,
    edition.standings.map(({ pulse }, index) => ({ ...placingOf(pulse), index })),
  ),
);

/** Every agent in the board's order: as published, or ranked again under other weights. */
export function pulseRanks(edition: Edition, weights?: Weights): PulseRank[] {
  if (!weights) return publishedRanks(edition);
  return ranked(edition, unweighted(edition).placingsFor(scoresToRankBy(edition, weights)));
}

export function compositeOf(edition: Edition, weights: Weights | undefined, { index }: PulseRank): Composite {
  if (weights) return weigh(unweighted(edition).lines[index] as Line[], weights);
  const { score, factors, coverage, bounds } = (edition.standings[index] as Standing).pulse;
  return { score, factors, coverage, bounds };
}

/** With their scores: every agent, or only `ranks`, which were found under the same weights. */
export function pulsePlaces(
  edition: Edition,
  weights?: Weights,
  ranks: readonly PulseRank[] = pulseRanks(edition, weights),
): PulsePlace[] {
  return ranks.map((own) => ({ ...own, ...compositeOf(edition, weights, own) }));
}

/** The same, as whole rows. With `only`, those agents' alone. */
export function pulseBoard(edition: Edition, weights?: Weights, only?: readonly string[]): PulseItem[] {
  const isWanted = ({ slug }: { slug: string }): boolean => !only || only.includes(slug);
  const rows = publishedRows(edition);
  if (!weights) return rows.filter(isWanted);
  return pulseRanks(edition, weights)
    .filter(isWanted)
    .map((own) => {
      const row = { ...(rows[own.index] as PulseItem) };
      if ("group_rank" in row) row.group_rank = own.group_rank;
      return Object.assign(row, placingOf(own), compositeOf(edition, weights, own), NOT_RESAMPLED);
    });
}

export function starterCaveat(items: readonly PulseItem[]): string | undefined {
  const usesStarter = items.some(({ sentiment_pool }) => sentiment_pool === "starter");
  return usesStarter ? `Some sentiment is from starter mentions. ${STARTER_CAVEAT}` : undefined;
}
