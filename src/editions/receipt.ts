// A figure's receipt, and the other shapes that more than one board uses.

import * as z from "zod";
import { ageInDays, type Evidence, isMeasured, type Measured } from "../collect/figures/evidence.ts";
import { type Checklist, FigureDetail, shareOf } from "../collect/figures/model.ts";
import { ORIGINS } from "../collect/origins.ts";
import { recordOf } from "../lib/collections.ts";
import { DAY, HOUR, isoTime } from "../lib/time.ts";
import { AnyAgent } from "../registry/agent.ts";
import { byId, CATALOGUE, type Catalogue, idsOf, SignalId, signalOf } from "../registry/catalogue.ts";
import { publishedValue, type Signal } from "../registry/signals.ts";
import type { TextMethod, VoiceMethod } from "../sentiment/method.ts";
import type { Standing } from "./model.ts";
import { UNRANKED_REASONS } from "./ranking.ts";

export const Time = z.iso.datetime();
export const State = z.enum(["measured", "stale", "missing"]);
export type State = z.infer<typeof State>;

export function statesIn(dated: Record<string, { state: State }>): string {
  return Object.values(dated)
    .map(({ state }) => state)
    .join();
}

export const FigureValue = z.union([z.number(), Time]).nullable();

export const Receipt = z.object({
  value: FigureValue,
  observed_at: Time.nullable(),
  source_url: z.string().nullable(),
  state: State,
  origin: z.enum(ORIGINS).optional(),
  ...FigureDetail.omit({ advisories: true }).shape,
});
export type Receipt = z.infer<typeof Receipt>;

export const SignalReceipt = Receipt.extend({ signal: SignalId });
export const Receipts = byId(idsOf(CATALOGUE.signals), Receipt);

const { slug, name, provider, description, group, category, status } = AnyAgent.shape;
export const Listing = z.object({
  slug,
  name,
  provider: provider.unwrap(),
  description,
  group: group.unwrap(),
  category,
  status: status.unwrap(),
});
export type Listing = z.infer<typeof Listing>;

export function listing({ slug, name, provider, description, group, category, status }: Listing): Listing {
  return { slug, name, provider, description, group, category, status };
}

export const Placing = z.object({
  rank: z.int().nullable(),
  category_rank: z.int().nullable(),
  unranked: z.enum(UNRANKED_REASONS).nullable(),
});

/** How figures and posts are read, whichever board reads them. */
export interface EvidenceRules {
  days_in: { week: number; month: number };
  recent_release_days: number;
  stale: { cadences: number; at_least_hours: number };
  texts: TextMethod;
  /** Without these, sentiment is the mean of texts. */
  voices?: VoiceMethod | null;
}

/** Stars gained a day since the reading nearest to a week earlier. Readings under a day apart are too noisy. */
function starVelocity(evidence: Evidence, rules: EvidenceRules): Measured | undefined {
  const now = evidence.current("github_stars");
  if (!now) return undefined;
  const daysBefore = ({ observed_at }: Measured): number => (now.observed_at - observed_at) / DAY;
  const offTarget = (figure: Measured): number => Math.abs(daysBefore(figure) - rules.days_in.week);
  const [then] = evidence
    .series("github_stars")
    .filter(isMeasured)
    .filter((figure) => daysBefore(figure) >= 1)
    .sort((a, b) => offTarget(a) - offTarget(b));
  if (!then) return undefined;
  return {
    ...now,
    signal: "github_star_velocity",
    value: (now.value - then.value) / daysBefore(then),
    detail: { period: { start: isoTime(then.observed_at), end: isoTime(now.observed_at) } },
  };
}

/** The repository's checks, with the release and the publisher added where we know of them. */
function enterpriseReadiness(evidence: Evidence, rules: EvidenceRules): Measured | undefined {
  const governance = evidence.current("github_governance");
  if (!governance?.detail?.checks) return undefined;
  const checks: Checklist = { ...governance.detail.checks };
  const [release] = evidence.series("github_last_release");
  if (release) checks.recent_release = isMeasured(release) && ageInDays(release) <= rules.recent_release_days;
  const publisher = evidence.current("vscode_verified_publisher");
  if (publisher) checks.verified_publisher = publisher.value === 1;
  return { ...governance, signal: "enterprise_readiness", value: shareOf(checks), detail: { checks } };
}

/** Signals that are shown and not scored, worked out from the figures that were collected. */
function deriveFigures(evidence: Evidence, rules: EvidenceRules): Measured[] {
  return [starVelocity(evidence, rules), enterpriseReadiness(evidence, rules)].filter(isMeasured);
}

const MISSING: Receipt = { value: null, observed_at: null, source_url: null, state: "missing" };

/** A signal that the agent's edition does not have is missing. */
export function figureIn({ figures }: Pick<Standing, "figures">, signal: Signal): Receipt {
  return figures[signal] ?? MISSING;
}

export function receipt(
  figure: Measured,
  { stale, catalogue }: EvidenceRules & { catalogue: Catalogue },
  asOf: number,
): Receipt {
  const signal = signalOf(catalogue, figure.signal);
  const freshHours = Math.max(stale.cadences * signal.cadence_hours, stale.at_least_hours);
  return {
    value: publishedValue(signal, figure.value),
    observed_at: isoTime(figure.observed_at),
    source_url: figure.source_url,
    state: asOf - figure.observed_at > freshHours * HOUR ? "stale" : "measured",
    origin: figure.origin,
  };
}

export function figureReceipts(
  evidence: Evidence,
  rules: EvidenceRules & { catalogue: Catalogue },
  asOf: number,
): Standing["figures"] {
  const derived = deriveFigures(evidence, rules);
  return recordOf(idsOf(rules.catalogue.signals), (signal) => {
    const figure = evidence.current(signal) ?? derived.find((candidate) => candidate.signal === signal);
    // A standing lists its advisories once, by themselves.
    const { advisories: _, ...detail } = figure?.detail ?? {};
    return figure ? { ...receipt(figure, rules, asOf), ...detail } : MISSING;
  });
}
