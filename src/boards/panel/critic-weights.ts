// A visitor's own weights for the critics: `critics=ID:WEIGHT,…`.

import { rank } from "../../editions/ranking.ts";
import { sum } from "../../lib/collections.ts";
import { InputError, quote } from "../../lib/errors.ts";
import type { PanelMethod } from "./method.ts";
import type { PanelItem } from "./model.ts";
import { overallOf } from "./review.ts";
import { boardScore } from "./score/formulas.ts";
import { PANEL_RANKING } from "./score/standing.ts";

const HEAVIEST = 100;

export const ABOUT_CRITIC_WEIGHTS = `ID:WEIGHT pairs with commas between, such as auditor:3,tinkerer:0. A weight is from 0 to ${HEAVIEST}, and a critic who is not named weighs 1. The panel score, the score and the ranks follow; spreads and rulings do not.`;

/** One for each scorer, in their order. Undefined where all weigh 1. */
export function parseCriticWeights(text: string, { scorers }: PanelMethod): number[] | undefined {
  const ids = scorers.map(({ id }) => id);
  const refusal = (problem: string): InputError =>
    new InputError(
      `critics: ${problem}. Give ID:WEIGHT pairs with commas between, where ID is one of ${ids.join(", ")}, and WEIGHT is a number from 0 to ${HEAVIEST}.`,
    );
  const given = new Map<string, number>();
  for (const pair of text.split(",").filter((part) => part.trim())) {
    const [id = "", weight = "", ...rest] = pair.split(":").map((part) => part.trim().toLowerCase());
    if (!ids.includes(id)) throw refusal(`${quote(id)} is not a critic who scores`);
    if (given.has(id)) throw refusal(`${id} is named twice`);
    if (rest.length > 0 || !/^(\d+\.?\d*|\.\d+)$/.test(weight) || Number(weight) > HEAVIEST)
      throw refusal(`${quote(pair)} has no weight that can be used`);
    given.set(id, Number(weight));
  }
  const weights = ids.map((id) => given.get(id) ?? 1);
  if (sum(weights) === 0) throw refusal("the weights cannot all be 0");
  return weights.some((weight) => weight !== 1) ? weights : undefined;
}

/** The board with each panel score as a weighted mean, ranked again. */
export function reweighted(items: readonly PanelItem[], weights: readonly number[], method: PanelMethod): PanelItem[] {
  const shares = weights.map((weight) => weight / sum(weights));
  const rescored = items.map((item) => {
    if (item.panel === null) return item;
    const panel = sum(item.critics.map((critic, seat) => overallOf(critic) * (shares[seat] ?? 0)));
    return { ...item, panel, score: boardScore(panel, item.adoption, item.facts, method) };
  });
  return rank(rescored, PANEL_RANKING);
}
