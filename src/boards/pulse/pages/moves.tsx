// How far each agent has moved in 30 days, from the ranks that the board published then.

import { html } from "hono/html";
import type { FC } from "hono/jsx";
import type { Edition } from "../../../editions/model.ts";
import { groupRanks } from "../../../editions/ranking.ts";
import { editionOn, ranksOn } from "../../../editions/store/editions.ts";
import { DASH, formatDay } from "../../../lib/format.ts";
import { DAY, isoDay } from "../../../lib/time.ts";
import { counted } from "../../../lib/wording.ts";
import type { Link } from "../../../platform/pages/links.ts";
import { type Database, openDatabase } from "../../../platform/store/database.ts";
import { say } from "../../../platform/web/brand.ts";
import { CACHE } from "../../../platform/web/caching.ts";
import type { WebContext } from "../../../platform/web/context.ts";

export const MOVE_DAYS = 30;

export type RankKind = "rank" | "group_rank";

/** The ranks that stood at the end of a day, by slug. A rank in a group is among those who are in it today. */
interface Earlier {
  day: string;
  ranks: Map<string, Record<RankKind, number | null>>;
}

/** The earlier ranks, or a sentence on why there are none. */
export type Past = Earlier | string;

async function readPast(db: Database, { as_of, standings }: Edition): Promise<Past> {
  const day = isoDay(Date.parse(as_of) - MOVE_DAYS * DAY);
  const then = await editionOn(db, Date.parse(day));
  if (!then) return `No move is shown, as this board has no edition from ${MOVE_DAYS} days before.`;
  const published = await ranksOn(
    db,
    "pulse",
    isoDay(then.as_of),
    standings.map(({ slug }) => slug),
  );
  if (published.size === 0) return say`No move is shown, as none of these agents had a rank ${MOVE_DAYS} days before.`;
  const rows = standings
    .flatMap(({ slug, group }) => {
      const rank = published.get(slug);
      return rank === undefined ? [] : { slug, group, rank };
    })
    .sort((a, b) => a.rank - b.rank);
  const inGroup = groupRanks(rows);
  return { day, ranks: new Map(rows.map(({ slug, rank }, at) => [slug, { rank, group_rank: inGroup[at] ?? null }])) };
}

/** Finished values only, as no request may wait on another's promise. They go with the edition when the pointer moves. */
const pasts = new WeakMap<Edition, Past>();

export async function pastOf(c: WebContext, edition: Edition, hasOwnWeights: boolean): Promise<Past> {
  const isAsPublished = !hasOwnWeights && edition === (await c.var.editions.edition(c.env, c.executionCtx, edition.id));
  if (!isAsPublished) return "No move is shown, as past ranks are by the published weights and method.";
  try {
    const past = pasts.get(edition) ?? (await readPast(openDatabase(c.env), edition));
    pasts.set(edition, past);
    return past;
  } catch (error) {
    // While D1 is away the board stays up, and this reply is not kept.
    console.warn(error);
    c.header("Cache-Control", CACHE.live);
    return "No move is shown, as past ranks cannot be read just now.";
  }
}

export function aboutMoves(past: Past): string {
  return typeof past === "string"
    ? past
    : `A move is the places gained or lost since ${formatDay(past.day)}, and links to its causes.`;
}

interface MoveProps {
  slug: string;
  rank: number | null;
  kind: RankKind;
  past: Past;
  link: Link;
}

const NO_MOVE = html`<td class="move absent">${DASH}</td>`;

export const MoveCell: FC<MoveProps> = ({ slug, rank, kind, past, link }) => {
  if (typeof past === "string" || rank === null) return NO_MOVE;
  const before = past.ranks.get(slug)?.[kind] ?? null;
  const gained = before === null ? 0 : before - rank;
  const [look, mark, words] =
    before === null
      ? ["new", "new", "Newly ranked"]
      : gained === 0
        ? ["level", "same", "In the same place"]
        : gained > 0
          ? ["up", `▲ ${gained}`, `Up ${counted(gained, "place")}`]
          : ["down", `▼ ${-gained}`, `Down ${counted(-gained, "place")}`];
  return (
    <td class={`move ${look}`}>
      <a
        href={link("/changes", { agent: slug, from: past.day })}
        aria-label={`${words} in ${MOVE_DAYS} days`}
        rel="nofollow"
      >
        {mark}
      </a>
    </td>
  );
};
