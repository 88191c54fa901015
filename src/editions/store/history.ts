// The daily history: what it reads from D1, and its pieces in R2, which an index lists in order.

import { and, eq, gte, isNull, lt, or, sql } from "drizzle-orm";
import { emptiedDays, retractions } from "../../collect/figures/tables.ts";
import { ORIGINS } from "../../collect/origins.ts";
import { chunked } from "../../lib/collections.ts";
import { hashed, sha256 } from "../../lib/hash.ts";
import { DAY, isoDay, MINUTE } from "../../lib/time.ts";
import { HISTORY_INDEX_KEY, HISTORY_PIECES } from "../../platform/bucket-keys.ts";
import { putObject } from "../../platform/store/bucket.ts";
import type { Database } from "../../platform/store/database.ts";
import type { Agent } from "../../registry/agent.ts";
import { CATALOGUE } from "../../registry/catalogue.ts";
import { identifiersFor, storedSignals } from "../../registry/signals.ts";
import {
  HISTORY_FILES,
  HISTORY_FORMAT,
  type HistoryFile,
  type HistoryIndex,
  type Piece,
  piecesOf,
} from "../history/plan.ts";
import type { DailyFigure } from "../history/rows.ts";
import { editions } from "../tables.ts";
import type { StoredFile } from "./files.ts";

const AGENTS_PER_QUERY = 250;
const ONE_DAY = sql.raw(String(DAY));

export interface Period {
  start: number;
  /** The first moment after it. */
  end: number;
}

/** A job dates its rows before it commits them, and may run for 15 minutes. */
const LATE_COMMITS_MS = 20 * MINUTE;

/**
 * The days whose figures may have been stored, removed, retracted or put back since `since`, with how many are new. The index
 * `figures_by_storage` keeps this from reading the whole table.
 */
export async function figuresChanged(db: Database, since: number): Promise<Map<string, number>> {
  const from = since - LATE_COMMITS_MS;
  const retracted = db
    .select({ observed_at: retractions.observed_at, at: retractions.retracted_at })
    .from(retractions)
    .where(or(gte(retractions.retracted_at, from), gte(retractions.undone_at, from)));
  const rows = await db.all<{ day: number; added: number }>(
    sql`select observed_at / ${ONE_DAY} day, sum(stored_at >= ${since}) added
      from (select observed_at, stored_at from figures where stored_at >= ${from} union all select * from ${retracted}
        union all select day, 0 from ${emptiedDays} where removed_at >= ${from})
      group by 1`,
  );
  return new Map(rows.map(({ day, added }) => [isoDay(day * DAY), added]));
}

/** The days of the editions that may have been published, withdrawn or served again since `since`, when `then` was. */
export async function editionDaysChanged(db: Database, since: number, then: string): Promise<string[]> {
  const from = since - LATE_COMMITS_MS;
  const lastServed = db.select({ at: editions.published_at }).from(editions).where(eq(editions.id, then));
  const rows = await db
    .selectDistinct({ day: sql<number>`${editions.as_of} / ${ONE_DAY}` })
    .from(editions)
    .where(
      or(gte(editions.published_at, from), gte(editions.published_at, lastServed), gte(editions.withdrawn_at, from)),
    );
  return rows.map(({ day }) => isoDay(day * DAY));
}

/** Changes with an edition's registry, methods, catalogue and starter data, any of which can change past days' rows. */
export async function basisOf(db: Database, id: string): Promise<string> {
  const { registry_hash, setup_hash } = editions;
  const row = await db.select({ registry_hash, setup_hash }).from(editions).where(eq(editions.id, id)).get();
  return (await sha256(JSON.stringify(row ?? null))).slice(0, 16);
}

/** The id of each day's last edition, of those that no rollback has withdrawn. */
export async function dailyEditions(db: Database, { start, end }: Period): Promise<string[]> {
  const rows = await db
    .select({ id: editions.id, as_of: editions.as_of })
    .from(editions)
    .where(and(gte(editions.as_of, start), lt(editions.as_of, end), isNull(editions.withdrawn_at)))
    .orderBy(editions.as_of, editions.published_at);
  return [...new Map(rows.map(({ id, as_of }) => [isoDay(as_of), id])).values()];
}

/** Each day's last figure of every agent and signal, among those that an edition would count. */
export async function dailyFigures(
  db: Database,
  agents: readonly Agent[],
  period: Period,
  catalogue = CATALOGUE,
): Promise<DailyFigure[]> {
  const found: DailyFigure[][] = [];
  for (const some of chunked(agents, AGENTS_PER_QUERY)) {
    const series = some.flatMap((agent) =>
      storedSignals(catalogue).map((each) => [agent.slug, each.id, identifiersFor(agent, each)]),
    );
    // With one max() in a select, SQLite takes the other columns from the row that holds the maximum.
    found.push(
      await db.all<DailyFigure>(sql`select f.agent, f.signal, f.value, f.observed_at, f.source_url,
          max(f.observed_at * 100 - instr(${ORIGINS.join()}, f.origin)) precedence
        from json_each(${JSON.stringify(series)}) series cross join figures f
        where f.agent = series.value->>0 and f.signal = series.value->>1
          and f.observed_at >= ${period.start} and f.observed_at < ${period.end}
          and (f.identifier is null or f.identifier in (select value from json_each(series.value->2)))
        group by series.key, f.observed_at / ${ONE_DAY}`),
    );
  }
  return found.flat();
}

const KEYS_PER_DELETE = 1000;

export interface StoredIndex {
  index: HistoryIndex;
  etag: string;
}

export async function getHistoryIndex(bucket: R2Bucket): Promise<StoredIndex | undefined> {
  const object = await bucket.get(HISTORY_INDEX_KEY);
  if (!object) return undefined;
  const index = await object.json<HistoryIndex>();
  if (index.format !== HISTORY_FORMAT)
    throw new Error(`${HISTORY_INDEX_KEY} has format ${index.format}, and this release reads ${HISTORY_FORMAT}.`);
  return { index, etag: object.etag };
}

/** Returns false, and writes nothing, if another publish has replaced `previous` in the meantime. */
export async function putHistoryIndex(
  bucket: R2Bucket,
  index: HistoryIndex,
  previous: StoredIndex | undefined,
): Promise<boolean> {
  const onlyIf = previous ? { etagMatches: previous.etag } : { etagDoesNotMatch: "*" };
  const httpMetadata = { contentType: "application/json" };
  return (await putObject(bucket, HISTORY_INDEX_KEY, JSON.stringify(index), { onlyIf, httpMetadata })) !== null;
}

/** Writes nothing if the content is that of `before`, and is still there. */
export async function putPiece(
  bucket: R2Bucket,
  content: string | Uint8Array<ArrayBuffer>,
  before: Piece | undefined,
): Promise<Piece> {
  const { body, sha256 } = await hashed(content);
  const isStored = sha256 === before?.sha256 && (await bucket.head(HISTORY_PIECES + sha256));
  if (!isStored) await putObject(bucket, HISTORY_PIECES + sha256, body, { sha256 });
  return { sha256, bytes: body.length };
}

/** The layout of each Parquet piece, by its hash. */
export async function getLayouts(bucket: R2Bucket, { layouts }: HistoryIndex): Promise<Record<string, string>> {
  return (await (await bucket.get(HISTORY_PIECES + layouts.sha256))?.json<Record<string, string>>()) ?? {};
}

export async function historyFile(index: HistoryIndex, file: HistoryFile): Promise<StoredFile> {
  const pieces = piecesOf(index, file).map(({ sha256, bytes }) => ({ key: HISTORY_PIECES + sha256, bytes }));
  return { tag: await sha256(pieces.map(({ key }) => key).join()), pieces };
}

/** Deletes the pieces that were stored before `storedBefore` and that none of the indexes lists. */
export async function deleteUnusedPieces(
  bucket: R2Bucket,
  indexes: readonly HistoryIndex[],
  storedBefore: number,
): Promise<void> {
  const listed = indexes.flatMap((index) => [index.layouts, ...HISTORY_FILES.flatMap((file) => piecesOf(index, file))]);
  const used = new Set(listed.map(({ sha256 }) => HISTORY_PIECES + sha256));
  const unused: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await bucket.list({ prefix: HISTORY_PIECES, cursor });
    for (const { key, uploaded } of page.objects)
      if (!used.has(key) && uploaded.getTime() < storedBefore) unused.push(key);
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
  for (const keys of chunked(unused, KEYS_PER_DELETE)) await bucket.delete(keys);
}
