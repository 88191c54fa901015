// What the publish gate watches on Arena.

import type { Gauge, Move } from "../../editions/gate.ts";
import type { Edition } from "../../editions/model.ts";
import type { Outline } from "../../editions/outline.ts";

/** A tool counts once, by its first surface that qualifies. A row that someone else published gives way to first results. */
function movesOf(served: Outline, next: Edition, field: "score" | "discovery"): Move[] {
  const nextOf = new Map(next.tools.map((tool) => [tool.slug, tool.surfaces]));
  return served.tools.flatMap(({ slug, surfaces }) => {
    const row = surfaces.find(
      (row) => row.origin === "board" && row[field] !== null && !(field === "score" && row.provisional),
    );
    const successor = nextOf.get(slug)?.find(({ surface }) => surface === row?.surface);
    return row ? { slug, before: row[field], after: successor?.origin === "board" ? successor[field] : null } : [];
  });
}

/** The score falls by a tenth of its scale, and a part of it by a quarter, which is more than one discovery check. */
export function arenaGauges(served: Outline, next: Edition): Gauge[] {
  const scale = { subject: "tool", top: 100, decimals: 0 } as const;
  const [score, discovery] = [movesOf(served, next, "score"), movesOf(served, next, "discovery")];
  return [
    { ...scale, moves: score, fall: { of: "Arena’s score", by: 10 }, ranking: "The ranking by Arena’s score" },
    { ...scale, moves: discovery, fall: { of: "Arena’s discovery", by: 25 } },
  ];
}
