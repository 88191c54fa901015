// What the publish gate watches on Panel.

import {
  type AgentPair,
  agentsInBoth,
  type Gauge,
  isFirstCollected,
  type Move,
  type Novelty,
} from "../../editions/gate.ts";
import type { Edition } from "../../editions/model.ts";
import type { Outline } from "../../editions/outline.ts";
import { restsOnFirstResults } from "../pulse/gate.ts";

/** Only the maintainer changes who writes the reviews: the rubrics, or which model. */
function isComparable([served, next, novelty]: AgentPair): boolean {
  const signals = [served, next].flatMap(({ panel }) => Object.values(panel.adoption_signals));
  return (
    served.panel.rank !== null &&
    served.panel.models.join() === next.panel.models.join() &&
    !signals.some((count) => count && isFirstCollected(count.figure.signal, served, next, novelty)) &&
    !(["close_rate", "recency"] as const).some((term) => restsOnFirstResults(term, served, next, novelty))
  );
}

/** The score falls by a tenth of its scale, and a part of it by a quarter. */
export function panelGauges(served: Outline, next: Edition, novelty: Novelty): Gauge[] {
  const pairs = agentsInBoth(served, next, novelty).filter(isComparable);
  const moves = (field: "score" | "adoption"): Move[] =>
    pairs.map(([was, is]) => ({ slug: was.slug, before: was.panel[field], after: is.panel[field] }));
  const scale = { subject: "agent", top: 10, decimals: 2 } as const;
  return [
    { ...scale, moves: moves("score"), fall: { of: "Panel’s score", by: 1 }, ranking: "The ranking by Panel’s score" },
    { ...scale, moves: moves("adoption"), fall: { of: "Panel’s adoption", by: 2.5 } },
  ];
}
