// How an agent's Panel score changed between two editions.

import type { Methods, Standing } from "../../editions/model.ts";
import { type AgentOutline, type Outline, whole } from "../../editions/outline.ts";
import { listing } from "../../editions/receipt.ts";
import { type BoardChanges, pairUp, type Rescored, type TrackedScore } from "../../editions/track.ts";
import { formatOutOfTen } from "../../lib/format.ts";
import { canonicalJson } from "../../lib/hash.ts";
import { counted } from "../../lib/wording.ts";
import { evidenceOf } from "../pulse/changes.ts";
import { reasonsFor } from "./change-reasons.ts";
import { ADOPTION_SIGNALS, type PanelMethod } from "./method.ts";
import { overallOf, RULING_LABELS, RULINGS } from "./review.ts";
import { dossierOf, freshFigures } from "./score/dossier.ts";
import { adoptionCount, boardScore, consensusOf, factsScore, signalScore } from "./score/formulas.ts";
import { judge } from "./score/judge.ts";
import { firedRules, ratingsFrom } from "./score/rubric.ts";

/** Where adoption is missing, its share goes to the critics' score and stays under this name. */
function contributionsOf(
  panel: number,
  adoption: number | null,
  facts: number,
  { weights }: PanelMethod,
): Record<"panel" | "adoption" | "facts", number> {
  return {
    panel: weights.panel * panel,
    adoption: weights.adoption * (adoption ?? panel),
    facts: weights.facts * facts,
  };
}

function tracked(standing: AgentOutline, method: PanelMethod): TrackedScore {
  const { rank, unranked, score, ruling, panel, adoption, facts, adoption_signal, adoption_signals } = standing.panel;
  const adds = contributionsOf(panel ?? 0, adoption, facts, method);
  const best = adoption_signal && adoption_signals[adoption_signal];
  const terms = {
    panel: { value: panel, input: null, contribution: adds.panel },
    adoption: {
      value: adoption,
      input: best?.count ?? null,
      contribution: adds.adoption,
      figures: best ? [best.figure] : [],
    },
    facts: { value: facts, input: standing.panel.sourced_groups.length, contribution: adds.facts },
  };
  return { ...listing(standing), rank, unranked, score, verdict: ruling, terms };
}

/** Critics who are read by another model, or by a model in place of the rubric, are a change of method. */
function hasNewReviewers(from: AgentOutline, to: Standing | undefined): to is Standing {
  return to !== undefined && to.panel.panel !== null && from.panel.models.join() !== to.panel.models.join();
}

function rescorer(
  before: Outline,
  { panel: later, pulse }: Methods,
): (from: AgentOutline, to: Standing | undefined) => Rescored | undefined {
  const { methods: earlier, as_of } = before;
  // Panel borrows one constant from Pulse, to turn a month of downloads into a week.
  const isSame = canonicalJson([earlier.panel, earlier.pulse.days_in]) === canonicalJson([later, pulse.days_in]);
  const standings = new Map(isSame ? [] : whole(before).standings.map((agent) => [agent.slug, agent]));
  const adoptionOf = (from: AgentOutline): number | null => {
    const standing = standings.get(from.slug);
    if (!standing) return from.panel.adoption;
    const evidence = evidenceOf(standing);
    const signals = ADOPTION_SIGNALS.flatMap((signal) => {
      const found = adoptionCount(evidence, signal, pulse);
      return found ? signalScore(found.count, later.adoption[signal]) : [];
    });
    return signals.length > 0 ? Math.max(...signals) : null;
  };
  return (from, to) => {
    const reviewed = (hasNewReviewers(from, to) ? to : from).panel;
    if (from.panel.score === null || (isSame && reviewed === from.panel)) return undefined;
    const { dossier_figures, sourced_groups, verified } = from.panel;
    const dossier = dossierOf(from, freshFigures(dossier_figures, later.fresh_days, Date.parse(as_of)));
    const critics =
      reviewed.reviewed_by === "model"
        ? reviewed.critics
        : later.scorers.map(({ rubric }) => ratingsFrom(firedRules(rubric, dossier), later.start));
    const { panel } = consensusOf(critics.map(overallOf));
    const adoption = adoptionOf(from);
    const facts = factsScore(sourced_groups.length, verified, later);
    const score = boardScore(panel, adoption, facts, later);
    return {
      score,
      verdict: reviewed.judgement ? reviewed.ruling : judge({ dossier, critics, adoption, facts }, later).ruling,
      contributions: contributionsOf(panel, adoption, facts, later),
    };
  };
}

const TERM_LABELS: Record<string, string> = { panel: "Critics", adoption: "Adoption", facts: "Facts" };

export const PANEL_CHANGES: BoardChanges = {
  rankings(before, after) {
    const rescore = rescorer(before, after.methods);
    const tracks = pairUp(before.standings, after.standings).map(({ from, to }) => ({
      from: from && tracked(from, before.methods.panel),
      rescored: from && rescore(from, to),
      to: to && tracked(to, after.methods.panel),
      ...(from && to && reasonsFor({ agent: from, edition: before }, { agent: to, edition: after })),
    }));
    return [{ part: null, tracks }];
  },
  ids: { terms: Object.keys(TERM_LABELS), verdicts: RULINGS },
  fullScore: 10,
  formatScore: formatOutOfTen,
  decimals: 2,
  termLabel: (term) => TERM_LABELS[term] ?? term,
  termReading(term, { value, input }) {
    if (value === null) return "missing";
    return formatOutOfTen(value) + (term === "facts" ? ` for ${counted(input ?? 0, "group")}` : "");
  },
  verdict: { noun: "ruling", labels: RULING_LABELS },
};
