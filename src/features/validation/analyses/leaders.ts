// Figures 2, 4 and 5, and Table 4: who is at the top, which factor puts each of them there, and who leads each category?

import * as z from "zod";
import { mean, recordOf } from "../../../lib/collections.ts";
import { fixed } from "../../../lib/format.ts";
import { counted, listed } from "../../../lib/wording.ts";
import { FACTORS, type Weights } from "../../../platform/weights.ts";
import { anyId, CATALOGUE, type Catalogue, idsOf, labelOf } from "../../../registry/catalogue.ts";
import { PAPER_DESIGN, PAPER_LEADERS } from "../paper.ts";
import { AnalysedBoard, Analysis, type JudgedClaim, judged, largestBy, subject, uncomputable } from "./claims.ts";
import { Basis, basisOf, FEWEST_AGENTS, type Ranked, tooFew } from "./columns.ts";

/** Less than this above the mean is rounding. */
const LEAST_LIFT = 1e-9;

const Leader = AnalysedBoard.extend({
  rank: z.int(),
  score: z.number(),
  group: anyId(CATALOGUE.groups).nullable(),
  contributions: z.record(z.enum(FACTORS), z.number()).describe("Weight × factor; the four add up to the score"),
  bases: z.record(z.enum(FACTORS), Basis),
  lifted_by: z
    .enum(FACTORS)
    .nullable()
    .describe("The factor, priors apart, whose contribution is furthest above its mean over the ranked agents"),
});
type Leader = z.infer<typeof Leader>;

export const Top = Analysis.extend({ agents: z.array(Leader) });
export type Top = z.infer<typeof Top>;

/** "7 by adoption", for each of the kinds that occurs. */
function counts<Kind>(kinds: readonly Kind[], values: readonly (Kind | null)[], preposition: string): string[] {
  return kinds.flatMap((kind) => {
    const { length } = values.filter((value) => value === kind);
    return length > 0 ? `${length} ${preposition} ${kind}` : [];
  });
}

function spansGroups(leaders: readonly Leader[], agents: readonly Ranked[], catalogue: Catalogue): JudgedClaim {
  const { top } = PAPER_DESIGN;
  const claim = {
    id: "top_spans_groups",
    source: "Figure 2",
    claim: `The top ${top} draws on most of the functional groups`,
    paper: "its caption names agents of 4 of 5 groups",
  };
  const n = leaders.length;
  if (agents.length <= top) return uncomputable(claim, n, tooFew(top + 1, "ranked agents", agents.length));
  const groups = catalogue.groups.filter((group) => agents.some((agent) => agent.group === group));
  if (groups.length < 2) return uncomputable(claim, n, tooFew(2, "groups", groups.length));
  const present = counts(
    groups,
    leaders.map(({ group }) => group),
    "in",
  );
  return judged(claim, {
    n,
    holds: present.length > groups.length / 2,
    ours: `${present.length} of ${groups.length} groups`,
    because: `it has ${listed(present) || "no agent with a group"}`,
  });
}

function liftedDifferently(leaders: readonly Leader[]): JudgedClaim {
  const { decomposed } = PAPER_DESIGN;
  const claim = {
    id: "lifted_differently",
    source: "Figure 4",
    claim: `Not all of the top ${decomposed} owe their place to the same factor`,
    paper: "3 factors",
  };
  const lifts = leaders.slice(0, decomposed).map(({ lifted_by }) => lifted_by);
  const n = lifts.length;
  if (n < FEWEST_AGENTS) return uncomputable(claim, n, tooFew(FEWEST_AGENTS, "ranked agents", n));
  const lifting = counts(FACTORS, lifts, "by");
  if (lifting.length === 0) return uncomputable(claim, n, "none of them is above the mean in a measured factor");
  return judged(claim, {
    n,
    holds: lifting.length > 1,
    ours: counted(lifting.length, "factor"),
    because: `they are lifted above the board's mean, ${listed(lifting)}`,
  });
}

export function top(agents: readonly Ranked[], weights: Weights, catalogue: Catalogue): Top {
  const usual = recordOf(FACTORS, (factor) => weights[factor] * mean(agents.map(({ pulse }) => pulse.factors[factor])));
  const leaders = agents.slice(0, PAPER_DESIGN.top).map((agent): Leader => {
    const { rank, score, factors } = agent.pulse;
    const contributions = recordOf(FACTORS, (factor) => weights[factor] * factors[factor]);
    const bases = recordOf(FACTORS, (factor) => basisOf(agent, [factor]));
    const lift = recordOf(FACTORS, (factor) => contributions[factor] - usual[factor]);
    const lifting = FACTORS.filter((factor) => bases[factor] !== "prior" && lift[factor] > LEAST_LIFT);
    const lifted_by = largestBy(lifting, (factor) => lift[factor]) ?? null;
    return { ...subject(agent), rank, score, group: agent.group, contributions, bases, lifted_by };
  });
  return {
    n: leaders.length,
    findings: [spansGroups(leaders, agents, catalogue), liftedDifferently(leaders)],
    agents: leaders,
  };
}

export const Categories = Analysis.extend({
  categories: z.array(
    z.object({
      category: anyId(idsOf(CATALOGUE.categories)),
      n: z.int(),
      leaders: z.array(
        AnalysedBoard.extend({ rank: z.int(), score: z.number(), factors: z.record(z.enum(FACTORS), z.number()) }),
      ),
      paper: AnalysedBoard.extend({ score: z.number().nullable() }).nullable(),
    }),
  ),
});
export type Categories = z.infer<typeof Categories>;

function sameLeader(agents: readonly Ranked[], category: string, catalogue: Catalogue): JudgedClaim[] {
  const paper = PAPER_LEADERS[category];
  if (!paper) return [];
  const claim = {
    id: `leads_${category}`,
    source: paper.score === null ? "Figure 5" : "Table 4",
    claim: `${paper.name} leads the ${labelOf(catalogue.categories, category)} category`,
    paper: paper.score === null ? paper.name : `${paper.name}, ${paper.score}`,
  };
  const members = agents.filter((agent) => agent.category === category);
  const [n, leader] = [members.length, members[0]];
  const theirs = agents.find(({ slug }) => slug === paper.slug);
  if (!theirs) return [uncomputable(claim, n, `${paper.name} is not ranked on this board`)];
  if (!leader || theirs.category !== category) {
    const reason = `an agent has one category here, and that of ${paper.name} is ${labelOf(catalogue.categories, theirs.category)}`;
    return [uncomputable(claim, n, reason)];
  }
  if (n === 1) return [uncomputable(claim, n, `${paper.name} is the only ranked agent in it`)];
  return [
    judged(claim, {
      n,
      holds: leader === theirs,
      ours: `${leader.name}, ${fixed(leader.pulse.score, 3)}`,
      because: `${paper.name} is number ${theirs.pulse.category_rank} of ${n}, with ${fixed(theirs.pulse.score, 3)}`,
    }),
  ];
}

export function categories(agents: readonly Ranked[], catalogue: Catalogue): Categories {
  return {
    n: agents.length,
    findings: idsOf(catalogue.categories).flatMap((category) => sameLeader(agents, category, catalogue)),
    categories: idsOf(catalogue.categories).flatMap((category) => {
      const members = agents.filter((agent) => agent.category === category);
      const leaders = members.slice(0, PAPER_DESIGN.each_category).map((agent) => {
        const { rank, score, factors } = agent.pulse;
        return { ...subject(agent), rank, score, factors };
      });
      return members.length > 0 ? { category, n: members.length, leaders, paper: PAPER_LEADERS[category] ?? null } : [];
    }),
  };
}
