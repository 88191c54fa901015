// Does Pulse put agents in the order in which developers say that they use them?

import * as z from "zod";
import { scoresWithout, underMethod } from "../../../boards/pulse/score/two-methods.ts";
import type { Edition } from "../../../editions/model.ts";
import { figureIn } from "../../../editions/receipt.ts";
import { recordOf } from "../../../lib/collections.ts";
import { fixed } from "../../../lib/format.ts";
import { averageRanks, spearmanInterval } from "../../../lib/statistics/correlation.ts";
import { counted, listed } from "../../../lib/wording.ts";
import { METHOD_NAMES, type MethodName } from "../../../platform/weights.ts";
import { AnalysedBoard, largestBy, subject, withP } from "../analyses/claims.ts";
import {
  type Column,
  Correlation,
  figureColumn,
  figureOf,
  isRanked,
  Pairing,
  type Ranked,
} from "../analyses/columns.ts";
import { PAPER_LIMITS } from "../paper.ts";

/** Its agents do one kind of work, so their counts of users can be compared. */
const GROUP = "Development";
const [SIGNAL, TERM] = ["survey_users", "survey"];

/** Where the words for a coefficient change. */
const [MODERATE, CLOSE] = [0.4, 0.7];

const Agreement = Correlation.pick({ n: true, coefficient: true, p: true, reason: true }).extend({
  interval: z.object({ low: z.number(), high: z.number() }).nullable().describe("An approximate 95% interval"),
});
type Agreement = z.infer<typeof Agreement>;

const Method = z.enum(METHOD_NAMES);
const ByMethod = z.record(Method, Agreement);

const Sample = z.object({
  group: z.string().nullable().describe("Null for every group together"),
  methods: ByMethod.describe(
    "Spearman's ρ, each over the agents that the method ranks and can score without the survey",
  ),
  on_shared_agents: ByMethod.describe("The same over the agents that both methods have"),
});
type Sample = z.infer<typeof Sample>;

const Surveyed = AnalysedBoard.extend({
  group: z.string().nullable(),
  users: z.number(),
  scores: z
    .record(Method, z.number().nullable())
    .describe("With the survey's term left out. Null where it is unranked, or nothing else is known of it."),
});
type Surveyed = z.infer<typeof Surveyed>;

export const Survey = z.object({
  sources: z.array(z.string()).describe("Where the counts were published"),
  samples: z.array(Sample),
  agents: z.array(Surveyed).describe("Those that the survey asked about, the most used first"),
  sentences: z.array(z.string()).describe("What the numbers show"),
});
export type Survey = z.infer<typeof Survey>;

const among = (group: string | null): string => (group ? `In the ${group} group` : "Among all agents");
const theMethod = (name: MethodName): string => `the ${name}'s method`;

function agreementOf(agents: Ranked[], scores: Map<string, number | null>, group: string | null): Agreement {
  const score: Column = {
    label: "the score",
    read({ slug }) {
      const value = scores.get(slug) ?? null;
      return value === null ? null : { value, basis: "measured" };
    },
  };
  const description = "ranked agents with a survey figure and other evidence";
  const sample = { agents: agents.filter((agent) => group === null || agent.group === group), description };
  const { n, coefficient, p, reason } = new Pairing(
    sample,
    score,
    figureColumn("the survey's count", SIGNAL),
  ).spearman();
  return { n, coefficient, p, reason, interval: coefficient === null ? null : spearmanInterval(coefficient, n) };
}

function finding(name: MethodName, agreement: Agreement): string {
  const { n, coefficient, p, reason } = agreement;
  if (coefficient === null || p === null) return `${theMethod(name)} cannot be tested, because ${reason}`;
  const strength = coefficient < MODERATE ? "weakly" : coefficient < CLOSE ? "moderately" : "closely";
  const direction = coefficient > 0 ? `agrees ${strength} with` : "runs against";
  const verdict =
    p < PAPER_LIMITS.significance ? `${direction} the survey` : "shows no more agreement than chance could";
  return `${theMethod(name)} ${verdict} (${withP(agreement)}, n = ${n})`;
}

/** Of the same agents, since a method can look better for leaving the hard ones out. */
function comparison({ methods, on_shared_agents: { board, paper } }: Sample): string[] {
  if (board.coefficient === null || paper.coefficient === null || !board.interval || !paper.interval) return [];
  const [ours, theirs] = [fixed(board.coefficient), fixed(paper.coefficient)];
  const differ = METHOD_NAMES.some((name) => methods[name].n !== board.n);
  const shared = `The methods can score different agents; on the ${board.n} that both have, ρ is ${ours} by the board's and ${theirs} by the paper's.`;
  const overlap = board.interval.low <= paper.interval.high && paper.interval.low <= board.interval.high;
  const ahead = `The ${board.coefficient > paper.coefficient ? "board" : "paper"}'s method is ahead`;
  const lead = overlap ? `${ahead}, but the two intervals overlap.` : `${ahead}, and the two intervals are apart.`;
  return [...(differ ? [shared] : []), ours === theirs ? "Neither method is ahead." : lead];
}

function sampleSentences(sample: Sample): string {
  const { board, paper } = sample.methods;
  const findings =
    board.reason !== null && board.reason === paper.reason
      ? `agreement cannot be computed, because ${board.reason}`
      : METHOD_NAMES.map((name) => finding(name, sample.methods[name])).join(", and ");
  return [`${among(sample.group)}, ${findings}.`, ...comparison(sample)].join(" ");
}

/** The agents of the group that the board's method places furthest below and above their use. */
function widestGaps(agents: readonly Surveyed[]): string[] {
  const scored = agents.flatMap(({ name, group, users, scores: { board } }) =>
    group === GROUP && board !== null ? { name, users, score: board } : [],
  );
  const [byUse, byScore] = (["users", "score"] as const).map((key) => averageRanks(scored.map((each) => -each[key])));
  const placed = scored.map(({ name }, index) => ({ name, use: byUse?.[index] ?? 0, score: byScore?.[index] ?? 0 }));
  const gaps = [1, -1].flatMap((sign) => {
    const agent = largestBy(placed, ({ use, score }) => sign * (score - use));
    return agent && agent.use !== agent.score
      ? `${agent.name} (place ${agent.use} by use, ${agent.score} by score)`
      : [];
  });
  if (gaps.length === 0) return [];
  return [
    `Of the ${counted(scored.length, `${GROUP} agent`)}, the board's method is furthest from the survey on ${listed(gaps)}.`,
  ];
}

const NO_SURVEY = `Agreement cannot be computed: no agent has a survey figure in this edition. Counts are imported as the signal ${SIGNAL}.`;
const USE_IS_NOT_QUALITY =
  "Use is not quality. A survey also measures price, age and what employers buy, and it counts only the agents that it named. Downloads and installs stay in the score, and are counts of use too.";

export function survey(edition: Edition): Survey {
  const ranked = recordOf(METHOD_NAMES, (name) => underMethod(edition, name).standings.filter(isRanked));
  const scores = recordOf(METHOD_NAMES, (name) => {
    const all = scoresWithout(edition, name, TERM);
    return new Map(ranked[name].map(({ slug }) => [slug, all.get(slug) ?? null]));
  });
  const scoresOf = (slug: string): Surveyed["scores"] =>
    recordOf(METHOD_NAMES, (name) => scores[name].get(slug) ?? null);
  const isShared = ({ slug }: Ranked): boolean => !Object.values(scoresOf(slug)).includes(null);
  const samples = [GROUP, null].map((group) => ({
    group,
    methods: recordOf(METHOD_NAMES, (name) => agreementOf(ranked[name], scores[name], group)),
    on_shared_agents: recordOf(METHOD_NAMES, (name) => agreementOf(ranked[name].filter(isShared), scores[name], group)),
  }));
  // In one method's order, so that equal counts fall alike whichever is the default.
  const agents = underMethod(edition, "paper")
    .standings.flatMap((agent) => {
      const users = figureOf(agent, SIGNAL);
      return users === null ? [] : { ...subject(agent), group: agent.group, users, scores: scoresOf(agent.slug) };
    })
    .sort((a, b) => b.users - a.users);
  const sources = [...new Set(edition.standings.flatMap((agent) => figureIn(agent, SIGNAL).source_url ?? []))].sort();
  if (agents.length === 0) return { sources, samples, agents, sentences: [NO_SURVEY] };
  const gaps = samples[0]?.methods.board.reason === null ? widestGaps(agents) : [];
  return { sources, samples, agents, sentences: [...samples.map(sampleSentences), ...gaps, USE_IS_NOT_QUALITY] };
}
