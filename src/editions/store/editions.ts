// Editions in D1: the list of them all, the standings of the recent ones, and each day's scores.

import {
  and,
  between,
  desc,
  eq,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  lte,
  min,
  ne,
  not,
  notInArray,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import { chunked } from "../../lib/collections.ts";
import { CLOCK_SKEW_MS, DAY, isoDay } from "../../lib/time.ts";
import {
  atomically,
  type Database,
  incoming,
  openDatabase,
  type Statement,
  type StoreBindings,
  selectsOf,
} from "../../platform/store/database.ts";
import type { Board } from "../board.ts";
import { type Edition, type EditionHeader, fromStored, type ToolRecord } from "../model.ts";
import { boardsOf } from "../recipe.ts";
import { STANDINGS_PER_PAGE } from "../snapshot/edition-pages.ts";
import { dailyScores, editions, pointer, standings } from "../tables.ts";
import { getEdition, storedPages } from "./files.ts";

export type EditionRow = typeof editions.$inferSelect;
export type PublishedEdition = Edition & { published_at: number };

/** Older ones are read from R2, which always gets an edition first. */
const EDITIONS_KEPT_IN_D1 = 24;
const STANDINGS_PER_BATCH = 50;
/** Each takes three of a statement's 100 parameters. */
const STANDINGS_PER_STATEMENT = 25;

/** True for a daily score whose edition a rollback has withdrawn. The row is kept, and no history shows it. */
const IS_WITHDRAWN = sql`exists (select 1 from editions withdrawn
  where withdrawn.id = daily_scores.edition_id and withdrawn.withdrawn_at is not null)`;

export async function servedEditionId(db: Database): Promise<string | null> {
  const [row] = await db.select({ id: pointer.edition_id }).from(pointer);
  return row?.id ?? null;
}

export async function servedEditionRow(db: Database): Promise<EditionRow | undefined> {
  const [row] = await db
    .select()
    .from(editions)
    .where(inArray(editions.id, db.select({ id: pointer.edition_id }).from(pointer)));
  return row;
}

/** Of the editions that stand, the one about the latest time. One that is published about the past does not replace it. */
export function latestEditionRow(db: Database, now: number): Promise<EditionRow | undefined> {
  return db
    .select()
    .from(editions)
    .where(and(isNull(editions.withdrawn_at), lte(editions.as_of, now + CLOCK_SKEW_MS)))
    .orderBy(desc(editions.as_of), desc(editions.published_at))
    .limit(1)
    .get();
}

/** Takes out of the feeds and the history any edition that release 0.1.0 let be published about the future. */
export function withdrawFutureEditions(db: Database, now: number): Statement {
  return db
    .update(editions)
    .set({ withdrawn_at: now })
    .where(and(gt(editions.as_of, now + CLOCK_SKEW_MS), isNull(editions.withdrawn_at)));
}

export async function firstPublication(db: Database): Promise<number | null> {
  const [row] = await db.select({ at: min(editions.published_at) }).from(editions);
  return row?.at ?? null;
}

/**
 * Returns the statements that put the edition in D1, for a batch in which its row exists. A large edition would not fit
 * in memory as one batch, so most of its standings are written now. They are read only once its header is set, which
 * happens only if all are there.
 */
export async function keepInD1(db: Database, { standings: agents, tools, ...header }: Edition): Promise<Statement[]> {
  const { id } = header;
  const rows = [...agents, ...tools].map((standing, position) => ({ edition_id: id, position, standing }));
  const insert = (some: typeof rows): Statement[] =>
    chunked(some, STANDINGS_PER_STATEMENT).map((values) => db.insert(standings).values(values).onConflictDoNothing());
  const [first = [], ...rest] = chunked(rows, STANDINGS_PER_BATCH);
  for (const some of rest) await atomically(db, insert(some));
  const isWhole = sql`(select count(*) from standings where edition_id = ${id}) = ${rows.length}`;
  return [
    ...insert(first),
    db
      .update(editions)
      .set({ header })
      .where(and(eq(editions.id, id), isWhole)),
  ];
}

/** Takes the oldest standings out of D1, but never the served edition's, and those that a failed publish left. */
export function evictFromD1(db: Database): Statement[] {
  const oldest = db
    .select({ id: editions.id })
    .from(editions)
    .where(isNotNull(editions.header))
    .orderBy(desc(editions.published_at), desc(editions.id))
    .limit(5)
    .offset(EDITIONS_KEPT_IN_D1);
  const served = db.select({ id: sql<string>`coalesce(${pointer.edition_id}, '')` }).from(pointer);
  const kept = db.select({ id: editions.id }).from(editions).where(isNotNull(editions.header));
  return [
    db
      .update(editions)
      .set({ header: null })
      .where(and(inArray(editions.id, oldest), notInArray(editions.id, served))),
    db.delete(standings).where(notInArray(standings.edition_id, kept)),
  ];
}

/** Makes the edition's scores those of its day, if it is the one served. */
export function recordDailyScores(db: Database, boards: readonly Board[], edition: Edition): Statement[] {
  const as_of = Date.parse(edition.as_of);
  const day = { day: isoDay(as_of), as_of, edition_id: edition.id };
  const rows = boardsOf(edition, boards).flatMap(({ id, dailyScore }) =>
    dailyScore
      ? edition.standings.map((agent) => ({ ...day, board: id, subject: agent.slug, ...dailyScore(agent) }))
      : [],
  );
  return selectsOf(dailyScores, rows).map((select) =>
    db
      .insert(dailyScores)
      .select(sql`${select} and (select edition_id from pointer) = ${edition.id}`)
      .onConflictDoUpdate({
        target: [dailyScores.subject, dailyScores.board, dailyScores.day],
        set: { as_of, edition_id: edition.id, score: incoming(dailyScores.score), rank: incoming(dailyScores.rank) },
        setWhere: or(lte(dailyScores.as_of, as_of), IS_WITHDRAWN) as SQL,
      }),
  );
}

export function fromRows(
  header: EditionHeader,
  rows: readonly Pick<typeof standings.$inferSelect, "standing">[],
): Edition {
  const subjects = rows.map(({ standing }) => standing);
  return fromStored({
    ...header,
    standings: subjects.filter((subject) => "figures" in subject),
    tools: subjects.filter((subject) => "surfaces" in subject),
  });
}

function pageFrom(db: Database, id: string, first: number) {
  return db
    .select({ standing: standings.standing })
    .from(standings)
    .where(and(eq(standings.edition_id, id), between(standings.position, first, first + STANDINGS_PER_PAGE - 1)))
    .orderBy(standings.position);
}

/** Read a page at a time, since a large edition and its text do not fit in a Worker together. */
export async function loadEdition(env: StoreBindings, id: string): Promise<PublishedEdition | undefined> {
  const db = openDatabase(env);
  const [[row], [stored], rows] = await db.batch([
    db.select().from(editions).where(eq(editions.id, id)),
    db.select({ count: sql<number>`count(*)` }).from(standings).where(eq(standings.edition_id, id)),
    pageFrom(db, id, 0),
  ]);
  if (!row) return undefined;
  const total = row.header ? (stored?.count ?? 0) : 0;
  for (let position = STANDINGS_PER_PAGE; position < total; position += STANDINGS_PER_PAGE)
    rows.push(...(await pageFrom(db, id, position)));
  // A publish may have taken it out of D1 meanwhile.
  const edition = row.header && rows.length === total ? fromRows(row.header, rows) : await getEdition(env.BUCKET, id);
  return edition && { ...edition, published_at: row.published_at };
}

/** An edition, a few standings at a time. The last page has the tools. There are none if it is not to be found. */
export async function* editionPages(env: StoreBindings, id: string): AsyncGenerator<Edition> {
  const db = openDatabase(env);
  const count = sql<number>`(select count(*) from standings where edition_id = ${id})`;
  const row = await db.select({ header: editions.header, count }).from(editions).where(eq(editions.id, id)).get();
  if (!row?.header) return yield* row ? storedPages(env.BUCKET, id) : [];
  const tools: ToolRecord[] = [];
  for (let first = 0; first < row.count; first += STANDINGS_PER_PAGE) {
    const rows = await pageFrom(db, id, first);
    if (rows.length === 0) throw new Error(`Edition ${id} left D1 while it was being read.`);
    const page = fromRows(row.header, rows);
    tools.push(...page.tools);
    yield { ...page, tools: [] };
  }
  yield fromStored({ ...row.header, standings: [], tools });
}

/** The most recently published first. */
export function listEditions(
  db: Database,
  limit: number,
  offset: number,
): Promise<Pick<EditionRow, "id" | "as_of" | "published_at" | "withdrawn_at">[]> {
  const { id, as_of, published_at, withdrawn_at } = editions;
  return db
    .select({ id, as_of, published_at, withdrawn_at })
    .from(editions)
    .orderBy(desc(published_at), desc(id))
    .limit(limit)
    .offset(offset);
}

export function scoreHistory(
  db: Database,
  subject: string,
  before: string,
): Promise<(typeof dailyScores.$inferSelect)[]> {
  return db
    .select()
    .from(dailyScores)
    .where(and(eq(dailyScores.subject, subject), lt(dailyScores.day, before), not(IS_WITHDRAWN)))
    .orderBy(dailyScores.day);
}

/** Each subject's rank on a board in the last edition of a day. Those that had none are left out. */
export async function ranksOn(
  db: Database,
  board: Board["id"],
  day: string,
  subjects: readonly string[],
): Promise<Map<string, number>> {
  const { subject, rank } = dailyScores;
  const isAsked = sql`${subject} in (select value from json_each(${JSON.stringify(subjects)}))`;
  const rows = await db
    .select({ subject, rank })
    .from(dailyScores)
    .where(and(isAsked, eq(dailyScores.board, board), eq(dailyScores.day, day), not(IS_WITHDRAWN)));
  return new Map(rows.flatMap((row) => (row.rank === null ? [] : [[row.subject, row.rank]])));
}

export interface EditionStamp {
  id: string;
  as_of: number;
}

const STAMP = { id: editions.id, as_of: editions.as_of };
/** One that a rollback has withdrawn can be named by its id, and is never found or offered. */
const STANDS = isNull(editions.withdrawn_at);

/** Those of `ids` that exist, in the order of the times that they are about, then of their publication, then as given. */
export async function inOrderOfTime(db: Database, ids: readonly string[]): Promise<string[]> {
  const { id, as_of, published_at } = editions;
  const rows = await db.select({ id, as_of, published_at }).from(editions).where(inArray(id, ids));
  return rows
    .sort((a, b) => a.as_of - b.as_of || a.published_at - b.published_at || ids.indexOf(a.id) - ids.indexOf(b.id))
    .map((row) => row.id);
}

/** When a rollback went back past it; null while it stands. */
export async function withdrawnAt(db: Database, id: string): Promise<number | null> {
  const [row] = await db.select({ at: editions.withdrawn_at }).from(editions).where(eq(editions.id, id));
  return row?.at ?? null;
}

/** The last edition that was published before this one, is not dated after it, and differs from it in more than `as_of`. */
export async function previousEditionId(db: Database, id: string): Promise<string | undefined> {
  const [row] = await db
    .select(STAMP)
    .from(editions)
    .where(
      and(
        STANDS,
        lt(editions.published_at, sql`(select published_at from editions where id = ${id})`),
        lte(editions.as_of, sql`(select as_of from editions where id = ${id})`),
        ne(editions.content_hash, sql`(select content_hash from editions where id = ${id})`),
      ),
    )
    .orderBy(desc(editions.published_at))
    .limit(1);
  return row?.id;
}

/** The latest edition as of the end of the day that begins at `midnight`. */
export async function editionOn(db: Database, midnight: number): Promise<EditionStamp | undefined> {
  const [row] = await db
    .select(STAMP)
    .from(editions)
    .where(and(STANDS, lt(editions.as_of, midnight + DAY)))
    .orderBy(desc(editions.as_of), desc(editions.published_at))
    .limit(1);
  return row;
}

export async function editionIdOn(db: Database, midnight: number): Promise<string | undefined> {
  return (await editionOn(db, midnight))?.id;
}

/** The editions published last, and the last of each recent day. Some are in both. */
export async function editionChoices(db: Database, most: { recent: number; days: number }): Promise<EditionStamp[]> {
  const day = sql`${editions.as_of} / ${sql.raw(String(DAY))}`;
  const lists = await db.batch([
    db.select(STAMP).from(editions).where(STANDS).orderBy(desc(editions.published_at)).limit(most.recent),
    // Beside max(), SQLite takes the other columns from the row that has the maximum.
    db
      .select({ id: editions.id, as_of: sql<number>`max(${editions.as_of})` })
      .from(editions)
      .where(STANDS)
      .groupBy(day)
      .orderBy(desc(day))
      .limit(most.days),
  ]);
  return lists.flat();
}
