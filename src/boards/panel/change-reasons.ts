// The rules, facts and figures behind a change in each term of an agent's Panel score.

import type { EditionHeader } from "../../editions/model.ts";
import type { AgentOutline } from "../../editions/outline.ts";
import type { Reason, Track } from "../../editions/track.ts";
import { keysOf } from "../../lib/collections.ts";
import { formatChange, formatDecimal, formatOutOfTen, formatShare } from "../../lib/format.ts";
import { counted, listed, wholeNumber } from "../../lib/wording.ts";
import { type Catalogue, labelOf } from "../../registry/catalogue.ts";
import type { PanelMethod } from "./method.ts";
import type { PanelStanding } from "./model.ts";
import { DIMENSION_INFO, DIMENSIONS, type Dimension, RULING_LABELS } from "./review.ts";
import { type Dossier, type DossierPath, dossierOf } from "./score/dossier.ts";
import { SLACK } from "./score/formulas.ts";
import { type Limit, limitsIn } from "./score/judge.ts";
import type { Rule } from "./score/rubric.ts";
import { FACT_WORDS, factLabel, GROUP_LABELS } from "./words.ts";

/** An agent in one of the two editions. */
interface End {
  agent: AgentOutline;
  edition: EditionHeader;
}

interface Firing {
  critic: string;
  dimension: Dimension;
  rule: Rule;
}

/** A new rubric can change dozens of one agent's rules. */
const RULES_NAMED = 4;

const unsourced = (text: string): Reason => ({ text, source_url: null });

function firings({ critics }: PanelStanding, { scorers }: PanelMethod): Map<string, Firing> {
  const all = scorers.flatMap(({ id, name, rubric }) => {
    const fired = critics.find((review) => review.id === id)?.fired;
    return DIMENSIONS.flatMap((dimension) =>
      rubric[dimension]
        .filter((rule) => fired?.[dimension].includes(rule.id))
        .map((rule) => [`${id} ${dimension} ${rule.id}`, { critic: name, dimension, rule }] as const),
    );
  });
  return new Map(all);
}

function factInWords(path: DossierPath, dossier: Dossier): string {
  const value = dossier[path]?.value;
  if (value === undefined) return "unknown";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return listed([value].flat().map((word) => FACT_WORDS[word] ?? word));
  if (path === "figures.close_rate") return formatShare(value);
  return Number.isInteger(value) ? wholeNumber(value) : formatDecimal(value, 2);
}

/** The rules whose points came, went or changed, the weightiest first. */
function ruleReasons(from: End, to: End): Reason[] {
  const [was, is] = [
    firings(from.agent.panel, from.edition.methods.panel),
    firings(to.agent.panel, to.edition.methods.panel),
  ];
  const dossierAt = ({ agent }: End): Dossier => dossierOf(agent, agent.panel.dossier_figures);
  const [earlier, later] = [dossierAt(from), dossierAt(to)];
  const changed = [...new Map([...was, ...is])]
    .map(([key, firing]) => ({ ...firing, before: was.get(key)?.rule.points ?? 0, now: is.get(key)?.rule.points ?? 0 }))
    .filter(({ before, now }) => before !== now)
    .sort((a, b) => Math.abs(b.now - b.before) - Math.abs(a.now - a.before));
  const named = changed.slice(0, RULES_NAMED).map(({ critic, dimension, rule, before, now }): Reason => {
    const points = (given: number): string => formatChange(given, Number.isInteger(given) ? 0 : 1);
    const counts =
      before && now
        ? `counts ${points(now)}, not ${points(before)},`
        : now
          ? `now counts ${points(now)}`
          : `no longer counts ${points(before)}`;
    const facts = keysOf({ ...rule.when, ...rule.unless }).filter(
      (path) => factInWords(path, earlier) !== factInWords(path, later),
    );
    const sentences = [
      `${critic} ${counts} on ${DIMENSION_INFO[dimension].label.toLowerCase()}: “${rule.because}”`,
      ...facts.map((path) => `${factLabel(path)}: was ${factInWords(path, earlier)}, now ${factInWords(path, later)}.`),
    ];
    return { text: sentences.join(" "), source_url: (facts[0] && later[facts[0]]?.source_url) ?? null };
  });
  const rest = changed.length - named.length;
  return rest > 0 ? [...named, unsourced(`The points of ${counted(rest, "more rule")} changed too.`)] : named;
}

/** A language model's reviews fire no rules. */
function reviewReasons({ agent: { panel: was } }: End, { agent: { panel: is }, edition }: End): Reason[] {
  const moved = edition.methods.panel.scorers.flatMap(({ id, name }) => {
    const [before, now] = [was, is].map(({ critics }) => critics.find((review) => review.id === id)?.overall ?? null);
    return before === now
      ? []
      : `${name} goes from ${formatOutOfTen(before ?? null)} to ${formatOutOfTen(now ?? null)}`;
  });
  const reviewer = is.reviewed_by === "model" ? listed(is.models) : "the rubrics";
  return moved.length > 0 ? [unsourced(`Reviewed again, by ${reviewer}: ${listed(moved)}.`)] : [];
}

function adoptionReasons(was: PanelStanding, is: PanelStanding, { signals }: Catalogue): Reason[] {
  if (is.adoption === null && was.adoption === null)
    return [unsourced("It has no adoption figure, so that share follows the critics.")];
  return [...new Set([is.adoption_signal, was.adoption_signal])].flatMap((signal) => {
    if (!signal) return [];
    const [before, now] = [was, is].map(({ adoption_signals }) => {
      const found = adoption_signals[signal];
      return found ? wholeNumber(found.count) : "missing";
    });
    const text = `${labelOf(signals, signal)}: was ${before}, now ${now}.`;
    return before === now ? [] : { text, source_url: is.adoption_signals[signal]?.figure.source_url ?? null };
  });
}

function factsReasons(was: PanelStanding, is: PanelStanding): Reason[] {
  const onlyIn = (one: PanelStanding, other: PanelStanding): string =>
    listed(
      one.sourced_groups
        .filter((group) => !other.sourced_groups.includes(group))
        .map((group) => GROUP_LABELS[group].toLowerCase()),
    );
  const [gained, lost] = [onlyIn(is, was), onlyIn(was, is)];
  return [
    gained && `Now sourced: ${gained}.`,
    lost && `No longer sourced: ${lost}.`,
    was.verified !== is.verified && `Its facts are ${is.verified ? "now" : "no longer"} verified by a person.`,
  ].flatMap((text) => (text ? unsourced(text) : []));
}

const THRESHOLDS = { adopt_from: "adopt", conditions_from: "adopt_with_conditions", trial_from: "trial_only" } as const;

/** Each test that a ruling rests on, by an id that holds across editions, in the words for how it came out. */
function rulingTests({ agent: { panel }, edition: { methods } }: End): Map<string, { met: boolean; text: string }> {
  const { ruling } = methods.panel;
  const { score, spread } = panel.grounds ?? panel;
  const counts = score === panel.score ? "Its score" : "With an open licence, its score";
  const tests = keysOf(THRESHOLDS).map((key) => {
    const met = (score ?? 0) + SLACK >= ruling[key];
    const asked = `the ${ruling[key]} that ${RULING_LABELS[THRESHOLDS[key]]} asks for`;
    return [key, { met, text: `${counts} ${met ? "reaches" : "is under"} ${asked}.` }] as const;
  });
  const agreed = (spread ?? 0) + SLACK < ruling.agreed_below;
  const apart = `Its critics are ${formatOutOfTen(spread)} apart, and Adopt asks for under ${ruling.agreed_below}.`;
  const isThin = panel.grounds?.could_not_tell === true;
  return new Map<string, { met: boolean; text: string }>([
    ...tests,
    ["agreed", { met: agreed, text: apart }],
    ["known", { met: !isThin, text: `${isThin ? "Too little" : "Enough"} is now known of it to tell.` }],
  ]);
}

function rulingReasons(from: End, to: End): string[] {
  const [was, is] = [from.agent.panel, to.agent.panel];
  if (!was.ruling || !is.ruling || was.ruling === is.ruling) return [];
  if (is.judgement) return [`The ruling is by ${is.judgement.model}.`];
  const limitsAt = ({ agent, edition }: End): Limit[] => limitsIn(agent.panel.grounds, edition.methods.panel);
  const onlyAt = (one: End, other: End): Limit[] =>
    limitsAt(one).filter(({ id }) => !limitsAt(other).some((limit) => limit.id === id));
  const earlier = rulingTests(from);
  const isAboutAdopt = [was.ruling, is.ruling].includes("adopt");
  return [
    ...onlyAt(to, from).map(({ at_best, because }) => `A limit holds it to ${RULING_LABELS[at_best]}: “${because}”`),
    ...onlyAt(from, to).map(({ because }) => `This limit no longer holds: “${because}”`),
    ...[...rulingTests(to)]
      .filter(([id, { met }]) => earlier.get(id)?.met !== met && (id !== "agreed" || isAboutAdopt))
      .map(([, { text }]) => text),
  ];
}

export function reasonsFor(from: End, to: End): Pick<Track, "reasons" | "verdictReasons"> {
  const [was, is] = [from.agent.panel, to.agent.panel];
  const isByRubric = was.reviewed_by === "rubric" && is.reviewed_by === "rubric";
  const reasons = {
    panel: was.panel === is.panel ? [] : isByRubric ? ruleReasons(from, to) : reviewReasons(from, to),
    adoption: adoptionReasons(was, is, to.edition.catalogue),
    facts: factsReasons(was, is),
  };
  return { reasons, verdictReasons: rulingReasons(from, to) };
}
