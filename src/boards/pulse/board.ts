import type { Board } from "../../editions/board.ts";
import { agentHistory } from "../../editions/history/rows.ts";
import { figureIn, statesIn } from "../../editions/receipt.ts";
import {
  AGENT_FIELDS,
  DESCRIPTION_FIELD,
  type Field,
  PLACING_FIELDS,
  rangeFields,
} from "../../editions/snapshot/board-tables.ts";
import { FACTORS, METHOD_NAMES } from "../../platform/weights.ts";
import { numericValue } from "../../registry/signals.ts";
import { PULSE_CHANGES } from "./changes.ts";
import { pulseGauges } from "./gate.ts";
import { pulseBoard, starterCaveat } from "./items.ts";
import { type PulseItem, pulseOutline } from "./model.ts";
import { pulseMethodOf } from "./own-method.ts";
import { pulseRoster } from "./roster.ts";
import { scorePulse } from "./score/standing.ts";
import { underMethod } from "./score/two-methods.ts";

const FIELDS: Field[] = [
  ...AGENT_FIELDS,
  ...PLACING_FIELDS,
  ["score", "number", "The weighted sum of the four factors, from 0 to 1"],
  ...FACTORS.map((factor): Field => [`factors.${factor}`, "number", `The ${factor} factor as scored, priors included`]),
  ["coverage", "number", "The share of the score’s weight that was measured"],
  ...rangeFields("bounds", "number", "what the score could be, were the missing terms measured"),
  ...rangeFields("intervals.sentiment", "number", "the sentiment factor’s 95% bootstrap interval"),
  ...rangeFields("intervals.score", "number", "the score’s 95% bootstrap interval"),
  ...rangeFields("intervals.rank", "number", "the rank’s 95% bootstrap interval"),
  ...rangeFields("rank_range", "integer", "its ranks when one factor’s weight moves either way"),
  ["sentiment_pool", "text", "Whose posts were scored: board, or starter, an archive sample that is not a fair one"],
];

/** Those of an edition that has both methods. */
const LATER_FIELDS: Field[] = [
  DESCRIPTION_FIELD,
  ["method", "text", "The method that the row is by: board or paper"],
  ["group_rank", "integer", "Its place in its group"],
  ["thin", "boolean", "Fewer than two factors have any evidence"],
  ...METHOD_NAMES.flatMap((name): Field[] => [
    [`by_method.${name}.score`, "number", `Its score by the ${name}’s method`],
    [`by_method.${name}.rank`, "integer", `Its rank by the ${name}’s method`],
  ]),
];

export const PULSE: Board<PulseItem> = {
  id: "pulse",
  label: "Pulse",
  subject: "agent",
  lead: {
    evidenceRules: ({ pulse }) => pulse,
    otherMethod: ({ methods }) => methods.pulse.other?.name,
    under: underMethod,
  },

  method: pulseMethodOf,
  inputs: [],
  score: scorePulse,
  ageing: ({ standings }) =>
    standings.map(({ pulse }) => statesIn(pulse.terms) + statesIn(pulse.other_method?.readings ?? {})),
  gauges: pulseGauges,
  outline: ({ pulse }) => pulseOutline(pulse),

  items: (edition) => pulseBoard(edition),
  roster: pulseRoster,
  caveat: starterCaveat,
  table: {
    row: "One row for each agent",
    key: ["slug"],
    fields: ({ methods }) => (methods.pulse.other ? [...FIELDS, ...LATER_FIELDS] : FIELDS),
  },
  sources: ({ standings }) =>
    standings.flatMap(({ pulse }) =>
      Object.values(pulse.terms).flatMap(({ figures }) => figures.map(({ source_url }) => source_url)),
    ),

  history: agentHistory({
    pulse_score: ({ pulse }) => pulse.score,
    pulse_rank: ({ pulse }) => pulse.rank,
    pulse_benchmark: ({ pulse }) => pulse.factors.benchmark,
    pulse_adoption: ({ pulse }) => pulse.factors.adoption,
    pulse_sentiment: ({ pulse }) => pulse.factors.sentiment,
    pulse_ecosystem: ({ pulse }) => pulse.factors.ecosystem,
    pulse_coverage: ({ pulse }) => pulse.coverage,
    sentiment_mean: ({ sentiment }) => sentiment?.mean ?? null,
    sentiment_texts: ({ sentiment }) => sentiment?.texts ?? null,
    github_star_velocity: (agent) => numericValue(figureIn(agent, "github_star_velocity").value),
    enterprise_readiness: (agent) => numericValue(figureIn(agent, "enterprise_readiness").value),
  }),
  dailyScore: ({ pulse: { score, rank } }) => ({ score, rank }),

  changes: PULSE_CHANGES,
  web: {
    badge: () => import("./pages/badge.ts"),
    face: () => import("./pages/face.ts"),
    site: () => import("./routes.ts"),
  },
};
