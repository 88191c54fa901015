// Follows every subject from one edition to another. A large board has room for the later one and a page of the earlier.

import type { Board } from "../../editions/board.ts";
import type { Edition, EditionHeader } from "../../editions/model.ts";
import type { AgentOutline, Outline } from "../../editions/outline.ts";
import { boardsOf } from "../../editions/recipe.ts";
import { pairUp, positionOf, type Track, type TrackedRanking, termValueOf } from "../../editions/track.ts";
import { entryOf } from "../../lib/collections.ts";
import type { Named } from "./model.ts";

export type Entry = Named & { former_slugs: string[] };

/** An edition, or only its header and who it lists. */
export type Listed = EditionHeader & Record<"standings" | "tools", Entry[]>;

/** All that an explanation reads. */
export interface Trace {
  before: Listed;
  after: Listed;
  /** Of each board that both editions have. */
  rankings: Map<Board, TrackedRanking[]>;
}

const inBoth = (boards: readonly Board[], before: Listed, after: Listed): Board[] =>
  boardsOf(after, boardsOf(before, boards));

export function trace(boards: readonly Board[], before: Edition, after: Edition): Trace {
  const rankings = inBoth(boards, before, after).map(
    (board) => [board, board.changes.rankings(before, after)] as const,
  );
  return { before, after, rankings: new Map(rankings) };
}

const entryFor = ({ slug, name, former_slugs }: Entry): Entry => ({ slug, name, former_slugs });

/** Keeps of the earlier end only what an explanation reads, so that the rest of its page can go. */
function pared(track: Track): Track {
  if (!track.from) return track;
  const { slug, name, category, status, terms } = track.from;
  const values = Object.entries(terms).map(([term, line]) => [term, termValueOf(line)]);
  const from = { ...positionOf(track.from), slug, name, category, status, terms: Object.fromEntries(values) };
  return { ...track, from };
}

/** As `trace`, and it holds neither edition. Undefined if there are no pages. */
export async function tracePages(
  boards: readonly Board[],
  pages: AsyncIterable<Outline>,
  after: Edition,
): Promise<Trace | undefined> {
  const unpaired = new Map(after.standings.map((standing) => [standing.slug, standing]));
  const [slugs, formerSlugs] = [new Set(unpaired.keys()), new Set(after.standings.flatMap((its) => its.former_slugs))];
  const mayBeRenamed = ({ slug, former_slugs }: Entry): boolean =>
    !slugs.has(slug) && (formerSlugs.has(slug) || former_slugs.some((former) => slugs.has(former)));

  const tracked = new Map<Board, Map<TrackedRanking["part"], Track[]>>();
  const track = (from: Outline, to: Edition, subjects: Board["subject"][]): void => {
    for (const board of inBoth(boards, from, to).filter(({ subject }) => subjects.includes(subject))) {
      const parts = entryOf(tracked, board, () => new Map());
      for (const { part, tracks } of board.changes.rankings(from, to))
        entryOf(parts, part, () => []).push(...tracks.map(pared));
    }
  };

  const listed: Entry[] = [];
  const renamed: AgentOutline[] = [];
  let last: Outline | undefined;
  for await (const page of pages) {
    listed.push(...page.standings.map(entryFor));
    renamed.push(...page.standings.filter(mayBeRenamed));
    const standings = page.standings.filter((standing) => !mayBeRenamed(standing));
    const successors = standings.flatMap(({ slug }) => unpaired.get(slug) ?? []);
    for (const { slug } of successors) unpaired.delete(slug);
    if (standings.length > 0) track({ ...page, standings }, { ...after, standings: successors }, ["agent"]);
    last = page;
  }
  if (!last) return undefined;
  track({ ...last, standings: renamed }, { ...after, standings: [...unpaired.values()] }, ["agent", "tool"]);

  // The order decides which of two equally near rivals is named, so it is made that of `pairUp`.
  const placesIn = (entries: readonly Entry[], first: number): Map<string | undefined, number> =>
    new Map(entries.map(({ slug }, place) => [slug, first + place]));
  const [later, earlier] = [placesIn(after.standings, 0), placesIn(listed, after.standings.length)];
  const successorOf = new Map(pairUp(listed, after.standings).map(({ from, to }) => [from?.slug, to?.slug]));
  const placeOf = ({ from, to }: Track): number =>
    later.get(to?.slug ?? (from && successorOf.get(from.slug))) ?? earlier.get(from?.slug) ?? 0;
  const rankingsOf = (board: Board): TrackedRanking[] =>
    [...(tracked.get(board) ?? [])].map(([part, tracks]) => ({
      part,
      tracks: board.subject === "agent" ? tracks.sort((a, b) => placeOf(a) - placeOf(b)) : tracks,
    }));
  return {
    before: { ...last, standings: listed },
    after: { ...after, standings: after.standings.map(entryFor) },
    rankings: new Map(inBoth(boards, last, after).map((board) => [board, rankingsOf(board)])),
  };
}
