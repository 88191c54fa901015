// B.4: which signals are there for how many agents? Unlike the other analyses, it is of every listed agent.

import * as z from "zod";
import { termIn } from "../../../boards/pulse/model.ts";
import type { Standing } from "../../../editions/model.ts";
import { figureIn, Placing } from "../../../editions/receipt.ts";
import { keysOf } from "../../../lib/collections.ts";
import { listed, wholeNumber } from "../../../lib/wording.ts";
import { type Catalogue, SignalId } from "../../../registry/catalogue.ts";
import { PAPER_CLOSED, PAPER_DESIGN, PAPER_N } from "../paper.ts";
import { AnalysedBoard, Analysis, type JudgedClaim, judged, subject, uncomputable } from "./claims.ts";
import { basisOf, figureOf, isRanked } from "./columns.ts";

interface Stratum {
  label: string;
  paper: number | null;
  has(agent: Standing): boolean;
}

/** The paper's four, and then the two factors that it gives no count for. */
export const STRATA = {
  swe_bench: {
    label: "A SWE-bench Verified score",
    paper: PAPER_N.with_swe_bench,
    has: (agent) => figureOf(agent, "swe_bench_verified") !== null,
  },
  repository: {
    label: "A repository's star count",
    paper: PAPER_N.with_repository,
    has: (agent) => figureOf(agent, "github_stars") !== null,
  },
  many_stars: {
    label: `${wholeNumber(PAPER_DESIGN.many_stars)} stars or more`,
    paper: PAPER_N.with_many_stars,
    has: (agent) => (figureOf(agent, "github_stars") ?? 0) >= PAPER_DESIGN.many_stars,
  },
  marketplace: {
    label: "A count of VS Code installs",
    paper: PAPER_N.on_marketplace,
    has: (agent) => figureOf(agent, "vscode_installs") !== null,
  },
  adoption: { label: "Any adoption signal", paper: null, has: (agent) => basisOf(agent, ["adoption"]) !== "prior" },
  sentiment: {
    label: "Enough posts for sentiment",
    paper: null,
    has: ({ pulse }) => termIn(pulse, "sentiment").value !== null,
  },
} satisfies Record<string, Stratum>;

const Counts = z.object({
  agents: z.int().describe("How many listed agents have it, be it 0 or stale"),
  ranked: z.int().describe("How many of those are ranked"),
});

export const Availability = Analysis.extend({
  strata: z.array(
    Counts.extend({
      stratum: z.enum(keysOf(STRATA)),
      paper: z.int().nullable().describe(`Of the paper's ${PAPER_N.all} agents`),
    }),
  ),
  signals: z.array(Counts.extend({ signal: SignalId, stale: z.int() })),
  unranked: z
    .array(AnalysedBoard.extend({ reason: Placing.shape.unranked.unwrap() }))
    .describe("The listed agents that the other analyses leave out"),
});
export type Availability = z.infer<typeof Availability>;

function closedAreUnseen(standings: readonly Standing[]): JudgedClaim {
  const claim = {
    id: "closed_agents_unseen",
    source: "B.4",
    claim: `${listed(Object.values(PAPER_CLOSED))} have no adoption signal`,
    paper: `0 of ${keysOf(PAPER_CLOSED).length} have one`,
  };
  const closed = standings.filter(({ slug }) => Object.hasOwn(PAPER_CLOSED, slug));
  const n = closed.length;
  if (n === 0) return uncomputable(claim, n, "none of them is listed on this board");
  // Before anything is collected, the claim would hold of every agent.
  if (!standings.some(STRATA.adoption.has)) return uncomputable(claim, n, "no agent has an adoption figure yet");
  const seen = closed.filter(STRATA.adoption.has).map(({ name }) => name);
  return judged(claim, {
    n,
    holds: seen.length === 0,
    ours: `${seen.length} of ${n} ${seen.length === 1 ? "has" : "have"} one`,
    because: `stars, downloads or installs are known for ${listed(seen) || "none of those that are listed"}`,
  });
}

function countsOf(having: readonly Standing[]): z.infer<typeof Counts> {
  return { agents: having.length, ranked: having.filter(isRanked).length };
}

export function availability(standings: readonly Standing[], catalogue: Catalogue): Availability {
  return {
    n: standings.length,
    findings: [closedAreUnseen(standings)],
    strata: keysOf(STRATA).map((stratum) => {
      const { has, paper } = STRATA[stratum];
      return { stratum, ...countsOf(standings.filter(has)), paper };
    }),
    signals: catalogue.signals
      .filter(({ ingredient }) => !ingredient)
      .map(({ id: signal }) => {
        const having = standings.filter((agent) => figureIn(agent, signal).state !== "missing");
        const stale = having.filter((agent) => figureIn(agent, signal).state === "stale").length;
        return { signal, ...countsOf(having), stale };
      }),
    unranked: standings.flatMap((agent) =>
      agent.pulse.unranked ? { ...subject(agent), reason: agent.pulse.unranked } : [],
    ),
  };
}
