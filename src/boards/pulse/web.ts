import type { Edition } from "../../editions/model.ts";
import {
  type AgentView,
  agentView,
  COMMON_COLUMNS,
  EVERY_GROUP,
  FILTERS,
  groupsOf,
} from "../../editions/web/board-view.ts";
import { agentIn } from "../../editions/web/edition.ts";
import { type Column, highestFirst } from "../../editions/web/sorting.ts";
import { onceEach, recordOf } from "../../lib/collections.ts";
import { isAmong, type Query } from "../../platform/web/lists.ts";
import { FACTORS, parseWeights, type Weights } from "../../platform/weights.ts";
import { type PulsePlace, type PulseRank, pulseBoard, pulsePlaces, pulseRanks } from "./items.ts";
import type { PulseItem } from "./model.ts";
import { type Composite, isPrior } from "./score/formula.ts";

type Sortable = Composite & Pick<PulseItem, "slug" | "name" | "rank">;

export const PULSE_COLUMNS: Record<string, Column<Sortable>> = {
  ...COMMON_COLUMNS,
  ...recordOf(FACTORS, (factor) =>
    highestFirst<Sortable>(({ slug, factors }, edition) =>
      isPrior(factor, agentIn(edition, slug).pulse.terms) ? null : factors[factor],
    ),
  ),
  coverage: highestFirst(({ coverage }) => coverage),
  bounds: highestFirst(({ bounds }) => bounds.low),
};

export function weightsOf(query: Query): Weights | undefined {
  return query.weights && parseWeights(query.weights.join());
}

export function pulseView(query: Query, edition: Edition): AgentView<PulseItem> {
  return agentView<PulseItem>(query, edition, pulseBoard(edition, weightsOf(query)), PULSE_COLUMNS);
}

const firstGroup = onceEach(({ catalogue, standings }: Edition) =>
  catalogue.groups.find((group) => standings.some((agent) => agent.group === group && agent.pulse.rank !== null)),
);

/** The front page opens on the first group that ranks anyone. An address with a filter and no group searches them all. */
export function groupShown(query: Query, edition: Edition): string {
  const given = (name: string): string => query[name]?.filter(Boolean).join() ?? "";
  return given("group") || (["view", ...FILTERS].some(given) ? undefined : firstGroup(edition)) || EVERY_GROUP;
}

export interface FrontView extends AgentView<PulseRank> {
  /** Undefined for the edition's own. */
  weights: Weights | undefined;
  /** The whole board, and those of it who are in the groups shown. */
  all: PulseRank[];
  rivals: PulseRank[];
  /** How many pass the filters in the other groups. */
  elsewhere: number;
}

export function frontView(query: Query, edition: Edition): FrontView {
  const [weights, groups] = [weightsOf(query), groupsOf(query, edition)];
  const [all, ungrouped] = [pulseRanks(edition, weights), { ...query, group: undefined }];
  // Only a sort needs every agent's score. The page works out those of the rows that it shows.
  const found = query.sort
    ? agentView<PulsePlace>(ungrouped, edition, pulsePlaces(edition, weights, all), PULSE_COLUMNS)
    : agentView<PulseRank>(ungrouped, edition, all, { rank: COMMON_COLUMNS.rank });
  const isShown = ({ group }: PulseRank): boolean => isAmong(groups, group);
  const items = found.items.filter(isShown);
  const elsewhere = found.items.length < all.length ? found.items.length - items.length : 0;
  return { ...found, items, groups, weights, all, rivals: all.filter(isShown), elsewhere };
}
