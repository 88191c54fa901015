import { pulseBoard } from "../../boards/pulse/items.ts";
import { nameOf, type PulseRules, pulseRules, termsOf } from "../../boards/pulse/method.ts";
import { termIn } from "../../boards/pulse/model.ts";
import { combine, receiptLines, scoreWith, weightOf } from "../../boards/pulse/score/formula.ts";
import { inputFor } from "../../boards/pulse/score/terms.ts";
import type { Edition, Standing } from "../../editions/model.ts";
import { figureIn, listing } from "../../editions/receipt.ts";
import { onceEach, recordOf, sum } from "../../lib/collections.ts";
import { InputError, quote } from "../../lib/errors.ts";
import { FACTORS, type Factor, normaliseWeights, type Weights } from "../../platform/weights.ts";
import { idsOf } from "../../registry/catalogue.ts";
import {
  ComparedAgent,
  ComparedPanel,
  type Comparison,
  type DecisionBrief,
  DOUBTS,
  type Doubt,
  type Duel,
  type Flip,
  type Reversal,
  type SharedEvidence,
  VERDICTS,
} from "./model.ts";

type Pulse = ComparedAgent["pulse"];
type Terms = Pick<Pulse, "terms">;

function sharedEvidence(agents: readonly Terms[], method: PulseRules): SharedEvidence {
  const terms = idsOf(termsOf(method)).filter((term) =>
    agents.every((its) => termIn(its, term).value !== null && termIn(its, term).weight > 0),
  );
  return { terms, coverage: sum(terms.map((term) => weightOf(term, method))) };
}

function sharedScore(its: Terms, { terms, coverage }: SharedEvidence, method: PulseRules): number | null {
  return coverage > 0
    ? sum(terms.map((term) => weightOf(term, method) * termIn(its, term).scored_as)) / coverage
    : null;
}

// The smallest change of weights that puts the rival ahead. The margin is linear in the weights, so the cheapest way to
// spend it is to feed the rival's best factor from the leader's best, and when that is empty from the next.

/** Scores closer than this tie. */
export const TIE = 1e-9;

/** How far past the tie to go: to the next tenth of a point where that is enough, else as far as it takes. */
const STEPS = [1e-3, 1e-2, 1e-1, 1];
/** An agent whose evidence has no weight left has no score, so an emptied factor may have to keep this much. */
const SLIVER = 1e-9;

function transfer(weights: Weights, donors: readonly Factor[], to: Factor, amount: number, keep = 0): Weights {
  const moved = { ...weights };
  let owed = amount;
  for (const donor of donors) {
    const given = Math.min(owed, Math.max(0, moved[donor] - keep));
    moved[donor] -= given;
    moved[to] += given;
    owed -= given;
  }
  return moved;
}

function smallestFlip(leader: Pulse, rival: Pulse, method: PulseRules): Flip | null {
  const { weights } = method;
  const lead = recordOf(FACTORS, (factor) => (leader.factors[factor] ?? 0) - (rival.factors[factor] ?? 0));
  const donors = FACTORS.toSorted((a, b) => lead[b] - lead[a]);
  const to = donors.pop() as Factor;
  let margin = sum(FACTORS.map((factor) => weights[factor] * lead[factor]));
  if (margin < TIE || lead[to] > -TIE) return null;

  const from: Factor[] = [];
  let moved = 0;
  for (const donor of donors.filter((factor) => weights[factor] > 0)) {
    const rate = lead[donor] - lead[to];
    from.push(donor);
    moved += Math.min(weights[donor], margin / rate);
    margin -= weights[donor] * rate;
    if (margin <= 0) break;
  }

  const rivalLeads = (candidate: Weights): boolean => {
    const weighting = { ...method, weights: normaliseWeights(candidate) };
    const scoreOf = (pulse: Pulse): number | null => combine((term) => termIn(pulse, term).value, weighting).score;
    return (scoreOf(rival) ?? Number.NaN) - (scoreOf(leader) ?? Number.NaN) > TIE;
  };
  const past = STEPS.flatMap((step) =>
    [0, SLIVER].map((keep) => transfer(weights, donors, to, (Math.floor(moved / step + 1e-3) + 1) * step, keep)),
  )
    .map((candidate) => recordOf(FACTORS, (factor) => Number(candidate[factor].toFixed(12))))
    .find(rivalLeads);
  return past ? { moved, from, to, tie_weights: transfer(weights, donors, to, moved), weights: past } : null;
}

/** The rival's missing terms that could make up the margin, and the leader's whose prior could give it away. */
function reversalsOf(leader: ComparedAgent, rival: ComparedAgent, margin: number, method: PulseRules): Reversal[] {
  const found = [rival, leader].flatMap(({ slug, pulse }) => {
    const mustRise = slug === rival.slug;
    return idsOf(termsOf(method)).flatMap((term) => {
      if (termIn(pulse, term).state !== "missing") return [];
      const scoreAt = (value: number | null): number =>
        scoreWith((each) => (each === term ? value : termIn(pulse, each).value), method);
      const [now, low, high] = [scoreAt(null), scoreAt(0), scoreAt(1)];
      if ((mustRise ? high - now : now - low) <= margin + TIE) return [];
      const value = (now + (mustRise ? margin : -margin) - low) / (high - low);
      // Recency is the one term that falls as its figure rises.
      const when = mustRise === (term === "recency") ? "below" : "above";
      const reversal: Reversal = { agent: slug, term, value, input: inputFor(term, value, method), when };
      return { reversal, reach: margin / (high - low) };
    });
  });
  return found.sort((a, b) => a.reach - b.reach).map(({ reversal }) => reversal);
}

/** The score at one end of its sentiment term's 95% interval, which holds under any weights. */
function sampled({ pulse }: ComparedAgent, end: "low" | "high"): number {
  const { weight, scored_as } = termIn(pulse, "sentiment");
  return (pulse.score ?? 0) + weight * ((pulse.intervals.sentiment?.[end] ?? scored_as) - scored_as);
}

function duelOf(leader: ComparedAgent, rival: ComparedAgent, method: PulseRules): Duel {
  const [ours, theirs] = [leader.pulse, rival.pulse];
  const margin = (leader.pulse.score ?? 0) - (rival.pulse.score ?? 0);
  const shared = sharedEvidence([ours, theirs], method);
  const [onOurs, onTheirs] = [sharedScore(ours, shared, method), sharedScore(theirs, shared, method)];
  const sharedMargin = onOurs === null || onTheirs === null ? null : onOurs - onTheirs;

  const isTie = margin < TIE;
  const overlap = !isTie && leader.pulse.bounds.low - rival.pulse.bounds.high < TIE;
  const holds: Record<Doubt, boolean> = {
    tie: isTie,
    bounds_overlap: overlap,
    nothing_shared: overlap && sharedMargin === null,
    shared_disagrees: overlap && sharedMargin !== null && sharedMargin < TIE,
    sampling: !isTie && sampled(leader, "low") - sampled(rival, "high") < TIE,
  };
  const doubts = DOUBTS.filter((doubt) => holds[doubt]);
  return {
    rival: rival.slug,
    margin,
    gaps: Object.keys(ours.terms)
      .map((term) => ({
        term,
        gap: termIn(ours, term).contribution - termIn(theirs, term).contribution,
        both_measured: termIn(ours, term).value !== null && termIn(theirs, term).value !== null,
      }))
      .sort((a, b) => b.gap - a.gap),
    shared: { ...shared, margin: sharedMargin },
    flip: smallestFlip(leader.pulse, rival.pulse, method),
    reversals: isTie ? [] : reversalsOf(leader, rival, margin, method),
    verdict: doubts.some((doubt) => doubt !== "bounds_overlap") ? "inseparable" : overlap ? "leaning" : "separated",
    doubts,
  };
}

/** Those who have a rank. An agent that is discontinued is no choice, whatever it scores. */
function bestFirst(agents: readonly ComparedAgent[], board: "pulse" | "panel"): ComparedAgent[] {
  return agents
    .filter((agent) => (agent[board]?.rank ?? null) !== null)
    .sort((a, b) => (a[board]?.rank ?? 0) - (b[board]?.rank ?? 0));
}

/** `method` holds the weights that the agents were scored under. */
function briefOf(agents: readonly ComparedAgent[], method: PulseRules): DecisionBrief {
  const [leader, ...rivals] = bestFirst(agents, "pulse");
  const duels = leader ? rivals.map((rival) => duelOf(leader, rival, method)) : [];
  const [first, second] = bestFirst(agents, "panel");
  const leadsPanel = first && second && (first.panel?.score ?? 0) - (second.panel?.score ?? 0) >= TIE;
  return {
    leader: leader && duels.length > 0 ? leader.slug : null,
    verdict: VERDICTS.findLast((verdict) => duels.some((duel) => duel.verdict === verdict)) ?? "inseparable",
    duels,
    unscored: agents.filter(({ pulse }) => pulse.score === null).map(({ slug }) => slug),
    ...(agents.some(({ panel }) => panel) && { panel_leader: leadsPanel ? first.slug : null }),
  };
}

export const COMPARED = { fewest: 2, most: 4 };

const PulseScore = ComparedAgent.shape.pulse.omit({ terms: true });
const panelOf = onceEach(({ panel }: Standing) => ComparedPanel.parse(panel));

function chosen({ standings }: Edition, slugs: readonly string[]): Standing[] {
  const unique = [...new Set(slugs)];
  if (unique.length < COMPARED.fewest || unique.length > COMPARED.most)
    throw new InputError(`agents: name ${COMPARED.fewest} to ${COMPARED.most} different agents, not ${unique.length}`);
  return unique.map((slug) => {
    const standing = standings.find((candidate) => candidate.slug === slug);
    if (!standing) throw new InputError(`agents: there is no agent ${quote(slug)} on this board`);
    return standing;
  });
}

function reweighted({ pulse }: Standing, method: PulseRules): Terms {
  return { terms: receiptLines((term) => pulse.terms[term], method) };
}

/** Scores and ranks are the board's own under the same weights. */
export function compareAgents(edition: Edition, slugs: readonly string[], weights?: Weights): Comparison {
  const standings = chosen(edition, slugs);
  const method = { ...pulseRules(edition), ...(weights && { weights }) };
  const board = pulseBoard(edition, weights, slugs);
  const shared = sharedEvidence(
    standings.map((standing) => reweighted(standing, method)),
    method,
  );
  const benchmarks = idsOf(
    edition.catalogue.signals.filter(
      ({ id, benchmark }) => benchmark && standings.some((standing) => figureIn(standing, id).state !== "missing"),
    ),
  );

  const agents = standings.map((standing) => {
    const [row, { terms }] = [board.find(({ slug }) => slug === standing.slug), reweighted(standing, method)];
    // The sentiment term's own interval does not depend on the weights.
    const intervals = { ...row?.intervals, sentiment: standing.pulse.intervals.sentiment };
    return {
      ...listing(standing),
      pulse: { ...PulseScore.parse({ ...row, intervals }), terms },
      shared_score: sharedScore({ terms }, shared, method),
      ...(standing.capability && { capability: standing.capability }),
      ...(edition.methods.panel && { panel: panelOf(standing) }),
      facts: standing.facts,
      benchmarks: recordOf(benchmarks, (signal) => figureIn(standing, signal)),
    };
  });
  return { method: nameOf(method), weights: method.weights, agents, shared, brief: briefOf(agents, method) };
}
