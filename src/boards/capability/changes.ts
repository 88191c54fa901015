// How a rating changed between two editions. One fit makes them all, so anybody's new result can move each a little.
import type { EditionHeader } from "../../editions/model.ts";
import type { AgentOutline } from "../../editions/outline.ts";
import { listing } from "../../editions/receipt.ts";
import { type BoardChanges, pairUp, type Track, type TrackedScore } from "../../editions/track.ts";
import { canonicalJson } from "../../lib/hash.ts";
import { counted } from "../../lib/wording.ts";
import { ratingOf } from "./items.ts";
import { formatRating } from "./words.ts";

/** Equal while the fit is given the same results of the agent's. */
export function ownEvidence({ capability }: AgentOutline, family: string): string {
  const own = (capability?.results ?? []).filter((result) => result.counts && result.family === family);
  return own
    .map(({ id, score, tasks, model_key }) => [id, score, tasks, model_key].join())
    .sort()
    .join("\n");
}

function tracked(agent: AgentOutline | undefined, family: string): TrackedScore | undefined {
  const rating = agent && ratingOf(agent, family);
  if (!agent || !rating) return undefined;
  const { rank, unranked, low, results } = rating;
  const terms = {
    own_results: { value: low, input: results, contribution: low },
    other_results: { value: null, input: null, contribution: 0 },
  };
  return { ...listing(agent), rank, unranked, score: low, verdict: null, terms };
}

/** An edition does not hold the other systems' results, so a move that has several causes goes whole to the nearest. */
function trackOf(
  was: AgentOutline | undefined,
  is: AgentOutline | undefined,
  family: string,
  isNewMethod: boolean,
): Track {
  const [from, to] = [tracked(was, family), tracked(is, family)];
  if (!was || !is || !from || !to || ownEvidence(was, family) !== ownEvidence(is, family))
    return { from, rescored: undefined, to };
  const [before, after] = [from.score ?? 0, to.score ?? 0];
  const contributions = { own_results: before, other_results: after - before };
  const terms = {
    own_results: { value: after, input: to.terms.own_results?.input ?? null, contribution: before },
    other_results: { value: null, input: null, contribution: after - before },
  };
  return {
    from,
    rescored: isNewMethod ? { score: after, verdict: null, contributions } : undefined,
    to: { ...to, terms },
  };
}

function methodOf({ methods, fits = [] }: EditionHeader, family: string): string {
  return canonicalJson([methods.capability, fits.find((fit) => fit.family === family)?.reference ?? null]);
}

const TERM_LABELS: Record<string, string> = { own_results: "Its own results", other_results: "Others’ results" };

export const CAPABILITY_CHANGES: BoardChanges = {
  rankings(before, after) {
    const pairs = pairUp(before.standings, after.standings);
    const families = new Set([after, before].flatMap(({ fits = [] }) => fits.map(({ family }) => family)));
    return [...families].map((family) => {
      const isNewMethod = methodOf(before, family) !== methodOf(after, family);
      return { part: family, tracks: pairs.map(({ from, to }) => trackOf(from, to, family, isNewMethod)) };
    });
  },
  partLabel: (family) => `(${family})`,
  fullScore: 100,
  othersTerms: ["other_results"],
  formatScore: formatRating,
  decimals: 1,
  termLabel: (term) => TERM_LABELS[term] ?? term,
  termReading: (_term, { input }) => (input === null ? null : counted(input, "result")),
};
