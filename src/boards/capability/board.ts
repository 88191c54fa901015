import { resultsToFreeze } from "../../collect/results/store/results.ts";
import type { Board } from "../../editions/board.ts";
import { agentsInBoth, type Gauge, type Novelty } from "../../editions/gate.ts";
import { agentHistory } from "../../editions/history/rows.ts";
import { sortedBy } from "../../editions/inputs.ts";
import type { Edition } from "../../editions/model.ts";
import type { Outline } from "../../editions/outline.ts";
import { AGENT_FIELDS, type Field, PLACING_FIELDS } from "../../editions/snapshot/board-tables.ts";
import { idsOf } from "../../registry/catalogue.ts";
import { CAPABILITY_CHANGES, ownEvidence } from "./changes.ts";
import { capabilityBoard, ratingOf } from "./items.ts";
import { CAPABILITY_METHOD } from "./method.ts";
import type { CapabilityItem } from "./model.ts";
import { capabilityRoster } from "./roster.ts";
import { ownBenchmarkFigures } from "./score/own-benchmarks.ts";
import { scoreCapability } from "./score/standing.ts";

const FIELDS: Field[] = [
  ...AGENT_FIELDS,
  ["family", "text", "The family of benchmarks; each is rated and ranked by itself"],
  ...PLACING_FIELDS,
  ["score", "number", "What it is ranked on, which is low"],
  ["rating", "number", "The score expected of it on the family’s reference benchmark, in percent; an estimate"],
  ["low", "number", "The low end of the rating’s 90% interval"],
  ["high", "number", "The high end of the rating’s 90% interval"],
  ["model", "text", "The model that it stands on"],
  ["date", "text", "The day of its latest result with that model"],
  ["results", "integer", "How many of its results count"],
  ["benchmarks", "integer", "How many benchmarks those are on"],
];

/** Many falling at once is a fault, whatever the cause. An agent that moves on its own new results is news. */
function gauges(served: Outline, next: Edition, novelty: Novelty): Gauge[] {
  const pairs = agentsInBoth(served, next, novelty);
  return (served.fits ?? []).flatMap(({ family }): Gauge[] => {
    const moves = pairs.map(([was, is]) => ({
      slug: was.slug,
      before: ratingOf(was, family)?.low ?? null,
      after: ratingOf(is, family)?.low ?? null,
      isOwn: ownEvidence(was, family) !== ownEvidence(is, family),
    }));
    const scale = { subject: "agent", top: 100, decimals: 1 } as const;
    return [
      { ...scale, moves, fall: { of: `Capability in ${family}`, by: 15 } },
      { ...scale, moves: moves.filter(({ isOwn }) => !isOwn), ranking: `The ranking by capability in ${family}` },
    ];
  });
}

export const CAPABILITY: Board<CapabilityItem> = {
  id: "capability",
  label: "Capability",
  subject: "agent",

  method: () => CAPABILITY_METHOD,
  inputs: [
    {
      name: "results",
      about: "Every benchmark result in force, of the listed agents and of other systems",
      // Results outlive their benchmark's place in the settings, and count again when it is back.
      content: ({ results = [], catalogue }) => {
        const known = new Set(idsOf(catalogue.benchmarks));
        return sortedBy(
          results.filter(({ benchmark }) => known.has(benchmark)),
          ({ id }) => [id],
        );
      },
      gather: ({ db, inputs, asOf }) => resultsToFreeze(db, inputs.agents, asOf, inputs.catalogue),
    },
  ],
  figuresFrom: ownBenchmarkFigures,
  score: scoreCapability,
  ageing: () => [],
  gauges,

  items: capabilityBoard,
  roster: capabilityRoster,
  table: { row: "One row for each rated agent and family", key: ["slug", "family"], fields: () => FIELDS },
  sources: ({ result_sources = [] }) => result_sources,

  history: agentHistory({
    capability_rating: (agent) => ratingOf(agent)?.rating ?? null,
    capability_low: (agent) => ratingOf(agent)?.low ?? null,
    capability_rank: (agent) => ratingOf(agent)?.rank ?? null,
  }),
  dailyScore: (agent) => ({ score: ratingOf(agent)?.low ?? null, rank: ratingOf(agent)?.rank ?? null }),

  changes: CAPABILITY_CHANGES,
  web: {
    badge: () => import("./pages/badge.ts"),
    face: () => import("./pages/face.ts"),
    site: () => import("./routes.ts"),
  },
};
