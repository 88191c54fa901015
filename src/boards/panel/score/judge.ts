// The ruling, where no language model gives one. It changes no number.

import * as z from "zod";
import { keysOf, onceEach } from "../../../lib/collections.ts";
import type { PanelMethod } from "../method.ts";
import { overallOf, type Ratings, RULINGS, type Ruling } from "../review.ts";
import type { Dossier } from "./dossier.ts";
import { boardScore, consensusOf, rulingFor } from "./formulas.ts";
import { firedRules, fires, type Rule, ratingsFrom } from "./rubric.ts";

/** A finding that no score outweighs. */
export interface Limit extends Pick<Rule, "id" | "when" | "because"> {
  at_best: Ruling;
  condition: string;
}

export const Grounds = z.object({
  score: z.number().describe("What the thresholds were applied to: its own, or that with an open licence if better"),
  spread: z.number(),
  limits: z.array(z.string()).describe("The ids of the method's limits that apply to it"),
  known: z.number().describe("The share of the facts that rules read which have a source"),
  could_not_tell: z.boolean().describe("Trial only for want of facts, and not for a finding against it"),
});
export type Grounds = z.infer<typeof Grounds>;

export interface Hearing {
  dossier: Dossier;
  /** In the order of the method's scorers. */
  critics: readonly Ratings[];
  adoption: number | null;
  facts: number;
}

/** Figures and the status are left out: they are not a maker's to publish. */
const factsRead = onceEach(({ scorers }: PanelMethod) => {
  const paths = scorers.flatMap(({ rubric }) => Object.values(rubric).flat()).flatMap(({ when }) => keysOf(when));
  return [...new Set(paths)].filter((path) => path !== "status" && !path.startsWith("figures."));
});

const OPEN_LICENCES = ["permissive", "copyleft"];

/**
 * For each open licence, each critic's mean, moved by what its rubric would give for that licence. That serves for a
 * model's reviews too.
 */
function withOpenLicences({ dossier, critics }: Hearing, { scorers, start }: PanelMethod): number[][] {
  const byRubrics = (facts: Dossier): number[] =>
    scorers.map(({ rubric }) => overallOf(ratingsFrom(firedRules(rubric, facts), start)));
  const asItIs = byRubrics(dossier);
  return OPEN_LICENCES.map((value) =>
    byRubrics({ ...dossier, "license.kind": { value, source_url: null, observed_at: null } }).map(
      (open, seat) => overallOf(critics[seat] as Ratings) - (asItIs[seat] as number) + open,
    ),
  );
}

const harshness = (ruling: Ruling): number => RULINGS.indexOf(ruling);

/** There are no grounds under a method that has only the thresholds. */
export function judge(hearing: Hearing, method: PanelMethod): { ruling: Ruling; grounds?: Grounds } {
  const { dossier, critics, adoption, facts } = hearing;
  const ruleOn = (overalls: readonly number[]): { ruling: Ruling; score: number; spread: number } => {
    const { panel, spread } = consensusOf(overalls);
    const score = boardScore(panel, adoption, facts, method);
    return { ruling: rulingFor(score, spread, method), score, spread };
  };
  const own = ruleOn(critics.map(overallOf));
  if (!method.judge) return { ruling: own.ruling };

  const {
    ruling: earned,
    score,
    spread,
  } = withOpenLicences(hearing, method)
    .map(ruleOn)
    .reduce((best, other) => (harshness(other.ruling) < harshness(best.ruling) ? other : best), own);
  const known = factsRead(method).filter((path) => dossier[path]).length / factsRead(method).length;
  const isThin = known < method.judge.thin_below;
  const limits = method.judge.limits.filter((limit) => fires(limit, dossier));
  const findings = limits.map(({ at_best }) => harshness(at_best));
  const ruling = RULINGS[
    Math.max(harshness(isThin && earned === "avoid" ? "trial_only" : earned), ...findings)
  ] as Ruling;
  const could_not_tell = isThin && ruling === "trial_only" && !findings.includes(harshness(ruling));
  return { ruling, grounds: { score, spread, limits: limits.map(({ id }) => id), known, could_not_tell } };
}

export function limitsIn(grounds: Grounds | null | undefined, method: PanelMethod): Limit[] {
  return method.judge?.limits.filter(({ id }) => grounds?.limits.includes(id)) ?? [];
}
