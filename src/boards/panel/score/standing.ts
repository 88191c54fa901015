import type { Evidence } from "../../../collect/figures/evidence.ts";
import type { Scored, Scoring } from "../../../editions/board.ts";
import type { Inputs } from "../../../editions/inputs.ts";
import { type Placing, placingOf, rank, type Unscored } from "../../../editions/ranking.ts";
import { receipt } from "../../../editions/receipt.ts";
import { recordOf } from "../../../lib/collections.ts";
import type { Agent } from "../../../registry/agent.ts";
import { countedGroups, isVerified } from "../../../registry/facts.ts";
import { type PulseRules, pulseRules } from "../../pulse/method.ts";
import { ADOPTION_SIGNALS, type PanelMethod } from "../method.ts";
import type { CriticBias, CriticReview, PanelStanding } from "../model.ts";
import { type CommunityTally, DIMENSIONS, overallOf, Ratings, Written, type WrittenPanel } from "../review.ts";
import { type Dossier, dossierFigures, dossierOf, freshFigures } from "./dossier.ts";
import {
  adoptionCount,
  biasOf,
  boardScore,
  conditionsFor,
  consensusOf,
  factsScore,
  type Opinion,
  signalScore,
} from "./formulas.ts";
import { judge, limitsIn } from "./judge.ts";
import { firedRules, ratingsFrom } from "./rubric.ts";

export const PANEL_RANKING: Unscored<{ adoption_signals: { github_stars: { count: number } | null } }> = {
  reason: () => "no_panel",
  weight: ({ adoption_signals }) => adoption_signals.github_stars?.count ?? null,
};

interface PanelCase {
  agent: Pick<Agent, "facts" | "verified" | "status">;
  evidence: Evidence;
  written: WrittenPanel | undefined;
  community: CommunityTally | undefined;
}

type Adoption = Pick<PanelStanding, "adoption" | "adoption_signal" | "adoption_signals">;

function adoptionOf(evidence: Evidence, pulse: PulseRules, panel: PanelMethod, asOf: number): Adoption {
  const signals = recordOf(ADOPTION_SIGNALS, (signal) => {
    const found = adoptionCount(evidence, signal, pulse);
    if (!found) return null;
    const { count, derived, figure } = found;
    const score = signalScore(count, panel.adoption[signal]);
    return { count, score, derived, figure: { signal: figure.signal, ...receipt(figure, pulse, asOf) } };
  });
  const [best] = ADOPTION_SIGNALS.flatMap((signal) => (signals[signal] ? { signal, ...signals[signal] } : [])).sort(
    (a, b) => b.score - a.score,
  );
  return { adoption: best?.score ?? null, adoption_signal: best?.signal ?? null, adoption_signals: signals };
}

/** A model's panel is taken whole or not at all. */
function hear(
  dossier: Dossier,
  written: WrittenPanel | undefined,
  method: PanelMethod,
): { opinion: Opinion; review: CriticReview }[] {
  const byModel = method.scorers.map(({ id }) => written?.reviews.find(({ critic }) => critic === id));
  return method.scorers.map(({ id, name, rubric }, seat) => {
    const own = byModel.includes(undefined) ? undefined : byModel[seat];
    const fired = firedRules(rubric, dossier);
    const ratings = own ? Ratings.parse(own) : ratingsFrom(fired, method.start);
    const review = {
      id,
      ...ratings,
      overall: overallOf(ratings),
      fired: own ? null : recordOf(DIMENSIONS, (dimension) => fired[dimension].map((rule) => rule.id)),
      written: own ? Written.parse(own) : null,
    };
    return { opinion: { name, fired, ...ratings }, review };
  });
}

async function scoreAgent(
  { agent, evidence, written, community }: PanelCase,
  inputs: Inputs,
  asOf: number,
): Promise<Omit<PanelStanding, keyof Placing>> {
  const [method, pulse] = [inputs.methods.panel, pulseRules(inputs)];
  const [sourced, verified, figures] = [
    countedGroups(agent.facts),
    await isVerified(agent),
    freshFigures(dossierFigures(evidence, pulse), method.fresh_days, asOf),
  ];
  const measured = {
    ...adoptionOf(evidence, pulse, method, asOf),
    facts: factsScore(sourced.length, verified, method),
    sourced_groups: sourced,
    verified,
    dossier_figures: figures,
    community: community ? { score: overallOf(community), count: community.count } : null,
    community_ratings: community ? Ratings.parse(community) : null,
  };
  if (sourced.length < method.least_groups) {
    const none = recordOf(["score", "panel", "spread", "ruling", "reviewed_by", "one_liner", "judgement"], () => null);
    return {
      ...none,
      ...measured,
      ...(method.judge && { grounds: null }),
      conditions: [],
      critics: [],
      models: [],
      fallback: false,
    };
  }

  const dossier = dossierOf(agent, figures);
  const heard = hear(dossier, written, method);
  const critics = heard.map(({ review }) => review);
  const { panel, spread } = consensusOf(critics.map(overallOf));
  const score = boardScore(panel, measured.adoption, measured.facts, method);
  const models = [...new Set(critics.flatMap((review) => review.written?.model ?? []))];
  const { one_liner = null, judgement = null } = (models.length > 0 && written) || {};
  const { ruling, grounds = null } = judgement
    ? { ruling: judgement.ruling }
    : judge({ ...measured, dossier, critics }, method);
  const opinions = heard.map(({ opinion }) => opinion);
  const asked = [
    ...limitsIn(grounds, method).map(({ condition }) => condition),
    ...conditionsFor(opinions, sourced, method),
  ];
  return {
    score,
    panel,
    spread,
    ...measured,
    fallback: measured.adoption === null,
    ruling,
    ...(method.judge && { grounds }),
    conditions: judgement?.conditions ?? (ruling === "adopt" ? [] : [...new Set(asked)]),
    critics,
    reviewed_by: models.length > 0 ? "model" : "rubric",
    models,
    one_liner,
    judgement: judgement && Written.parse(judgement),
  };
}

function criticBiases(
  rows: readonly { facts: Agent["facts"]; critics: CriticReview[] }[],
  { scorers }: PanelMethod,
): CriticBias[] {
  return scorers.map(({ id }) => ({
    id,
    ...biasOf(
      rows.flatMap(({ facts, critics }) =>
        critics.filter((review) => review.id === id).map(({ overall }) => ({ facts, overall })),
      ),
    ),
  }));
}

export async function scorePanel({ inputs, standings, evidenceOf, asOf }: Scoring): Promise<Scored> {
  const writtenOf = Map.groupBy(inputs.panels, ({ agent }) => agent);
  const communityOf = Map.groupBy(inputs.community, ({ agent }) => agent);
  const rows = await Promise.all(
    standings.map(async (agent) => {
      const { slug, name, category, status, facts } = agent;
      const [written, community] = [writtenOf.get(slug)?.[0], communityOf.get(slug)?.[0]];
      const part = await scoreAgent({ agent, evidence: evidenceOf(slug), written, community }, inputs, asOf);
      const { score, adoption_signals, critics } = part;
      return { slug, name, category, status, facts, score, adoption_signals, critics, part };
    }),
  );
  const parts = rank(rows, PANEL_RANKING).map((row): [string, PanelStanding] => [
    row.slug,
    { ...placingOf(row), ...row.part },
  ]);
  return { agents: new Map(parts), header: { bias: criticBiases(rows, inputs.methods.panel) } };
}
