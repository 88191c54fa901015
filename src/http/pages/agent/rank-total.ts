import { CATEGORY_LABELS, type Category } from "../../../domain/agent.ts";
import type { Placing } from "../../../scoring/ranking.ts";
import { UNRANKED_LABELS } from "../../format.ts";

/** A scorecard's rank and its note, on either board. */
export function rankTotal({ rank, category_rank, unranked }: Placing, category: Category): [string, string] {
  return unranked
    ? ["None", UNRANKED_LABELS[unranked]]
    : [`#${rank}`, `overall, #${category_rank} in ${CATEGORY_LABELS[category]}`];
}
