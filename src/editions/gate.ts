// Decides whether a scheduled edition differs too much from the served one to go out unseen.

import type { Figure } from "../collect/figures/model.ts";
import { sum } from "../lib/collections.ts";
import { formatShare } from "../lib/format.ts";
import { counted, listed } from "../lib/wording.ts";
import { DOWNLOAD_SIGNALS, type Signal } from "../registry/signals.ts";
import type { Board } from "./board.ts";
import type { Edition, Standing } from "./model.ts";
import type { AgentOutline, Outline } from "./outline.ts";
import { figureIn } from "./receipt.ts";
import { boardsOf } from "./recipe.ts";

const GATE_LIMITS = {
  /** One agent or a small source going missing costs less; losing GitHub or the posts costs more. */
  coverage_lost: 0.25,
  /** Halfway to a shuffle, which reverses half of all pairs. */
  pairs_reversed: 0.25,
  /** On a board of a few agents, one overtaking two others is ordinary news. */
  fewest_pairs: 3,
  /** Near ties change places all the time, so a pair counts only if the gap between its scores moved this far. */
  gap_moved: 0.01,
  /** The top is few of a long board's pairs, so it is judged apart: half of this many, each overtaken by this many. */
  leaders: 10,
  /** Where a gauge watches for falls, this share of the subjects may fall or lose their number at once. */
  subjects_fallen: 0.25,
  /** One or two that fall are news about them, unless they are the whole board. */
  fewest_fallen: 3,
} as const;

/** One subject's number in the served edition and in the next. */
export interface Move {
  slug: string;
  /** Null where it has none, or is unranked. */
  before: number | null;
  after: number | null;
  /** Where the gauge has terms: the weight of those that it had, and of each that it no longer has. */
  coverage?: number;
  lost?: Record<string, number>;
}

/** One of a board's numbers, for each subject whose change does not rest on first results, and what to look for in it. */
export interface Gauge {
  subject: Board["subject"];
  /** The highest that it can be, and the decimals that the board shows. */
  top: number;
  decimals: number;
  moves: Move[];
  /** The terms that it is made of, to look for lost coverage. */
  terms?: readonly string[];
  /** What the number is called, and the loss that counts as a fall, to look for many falling at once. */
  fall?: { of: string; by: number };
  /** What its ranking is called, to look for that being upended. */
  ranking?: string;
}

/** What is new in the evidence, and so no reason to hold an edition. */
export interface Novelty {
  /** The next edition's figures. Its receipts do not say who found a thing to be gone. */
  figures: readonly Figure[];
  /** A collector of posts has only just begun. Its backfill moves every agent's mean, and the window with it. */
  hasNewPostSource: boolean;
}

type Ranked = Move & { before: number; after: number };

const NAMED = 3;

function whyCollapsed({ moves, terms = [] }: Gauge): string | null {
  const losses = terms
    .map((term) => {
      const weights = moves.flatMap(({ lost }) => lost?.[term] ?? []);
      return { term, agents: weights.length, weight: sum(weights) };
    })
    .filter(({ weight }) => weight > 0);
  const share = sum(losses.map(({ weight }) => weight)) / sum(moves.map(({ coverage = 0 }) => coverage));
  if (losses.length === 0 || share <= GATE_LIMITS.coverage_lost) return null;
  const largest = losses
    .sort((a, b) => b.weight - a.weight)
    .slice(0, NAMED)
    .map(({ term, agents }) => `${term.replace("_", " ")} for ${counted(agents, "agent")}`);
  return `Coverage collapsed: ${formatShare(share)} of the evidence is gone (the limit is ${formatShare(GATE_LIMITS.coverage_lost)}), chiefly ${listed(largest)}.`;
}

function isOvertaken(ahead: Ranked, behind: Ranked, { top }: Gauge): boolean {
  const lead = ahead.before - behind.before;
  const deficit = behind.after - ahead.after;
  return lead > 0 && deficit > 0 && lead + deficit > GATE_LIMITS.gap_moved * top;
}

function largestMoves(ranked: readonly Ranked[], { decimals }: Gauge): string {
  const size = ({ before, after }: Ranked): number => Math.abs(after - before);
  const largest = ranked.filter((agent) => size(agent) > 0).sort((a, b) => size(b) - size(a));
  return listed(
    largest
      .slice(0, NAMED)
      .map(({ slug, before, after }) => `${slug} from ${before.toFixed(decimals)} to ${after.toFixed(decimals)}`),
  );
}

function whyUpended(gauge: Gauge): string | null {
  const { moves, ranking, subject } = gauge;
  if (!ranking) return null;
  const { pairs_reversed, fewest_pairs, leaders } = GATE_LIMITS;
  const ranked = moves
    .filter((agent): agent is Ranked => agent.before !== null && agent.after !== null)
    .sort((a, b) => b.before - a.before);
  const overtakers = ranked.map(
    (agent, place) => ranked.slice(place).filter((other) => isOvertaken(agent, other, gauge)).length,
  );
  const [reversed, pairs] = [sum(overtakers), (ranked.length * (ranked.length - 1)) / 2];
  const toppled = overtakers.slice(0, leaders).filter((count) => count >= leaders).length;
  const finding =
    reversed >= fewest_pairs && reversed > pairs * pairs_reversed
      ? `${formatShare(reversed / pairs)} of all pairs of ${subject}s changed places (the limit is ${formatShare(pairs_reversed)})`
      : toppled >= leaders / 2 &&
        `${toppled} of the top ${leaders} were each overtaken by ${leaders} ${subject}s or more`;
  return finding
    ? `${ranking} was upended: ${finding}. The largest moves in score are ${largestMoves(ranked, gauge)}.`
    : null;
}

/** A fall that every subject shares keeps the order, so it is looked for by itself. */
function whyFallen({ subject, decimals, fall, moves }: Gauge): string | null {
  if (!fall) return null;
  const had = moves.flatMap(({ before, ...move }) => (before === null ? [] : { ...move, before }));
  const fallen = had.filter(({ before, after }) => after === null || before - after >= fall.by);
  const areMany = fallen.length >= GATE_LIMITS.fewest_fallen || (fallen.length > 1 && fallen.length === had.length);
  if (!areMany || fallen.length <= had.length * GATE_LIMITS.subjects_fallen) return null;
  const named = fallen
    .slice(0, NAMED)
    .map(
      ({ slug, before, after }) => `${slug} from ${before.toFixed(decimals)} to ${after?.toFixed(decimals) ?? "none"}`,
    );
  return `${fall.of} collapsed: it is gone or fell by ${fall.by} or more for ${fallen.length} of ${counted(had.length, subject)} (the limit is ${formatShare(GATE_LIMITS.subjects_fallen)}), such as ${listed(named)}.`;
}

/** Why the next edition should be held, or null if it may be served. */
export function whyHold(gauges: readonly Gauge[]): string | null {
  const reasons = gauges.flatMap((gauge) => [whyCollapsed(gauge), whyFallen(gauge) ?? whyUpended(gauge)]);
  return reasons.filter(Boolean).join(" ") || null;
}

/** Those of every board that both editions have. */
export function gaugesBetween(boards: readonly Board[], served: Outline, next: Edition, novelty: Novelty): Gauge[] {
  return boardsOf(next, boardsOf(served, boards)).flatMap((board) => board.gauges(served, next, novelty));
}

// For the boards' gauges.

/** A weekly count takes over from a monthly one. */
function withWeekly(signal: Signal): Signal[] {
  return [signal, ...DOWNLOAD_SIGNALS.filter(({ monthly }) => monthly === signal).map(({ weekly }) => weekly)];
}

export function isFirstCollected(signal: Signal, served: AgentOutline, next: Standing, novelty: Novelty): boolean {
  const isCollected = (read: Signal): boolean =>
    figureIn(next, read).state === "missing"
      ? novelty.figures.some(
          (figure) => figure.signal === read && figure.value === null && figure.origin === "collector",
        )
      : figureIn(next, read).origin === "collector";
  return served.figures[signal]?.origin !== "collector" && withWeekly(signal).some(isCollected);
}

export type AgentPair = [served: AgentOutline, next: Standing, own: Novelty];

export function agentsInBoth(served: Outline, next: Edition, novelty: Novelty): AgentPair[] {
  const nextOf = new Map(next.standings.map((standing) => [standing.slug, standing]));
  const figuresOf = Map.groupBy(novelty.figures, ({ agent }) => agent);
  return served.standings.flatMap((standing): AgentPair[] => {
    const successor = nextOf.get(standing.slug);
    return successor ? [[standing, successor, { ...novelty, figures: figuresOf.get(standing.slug) ?? [] }]] : [];
  });
}
