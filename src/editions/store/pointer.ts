// Every write to the pointer. Each is one conditional statement in a batch, so publishers need no lock.

import { and, eq, gt, gte, inArray, isNull, lt, lte, or, sql } from "drizzle-orm";
import { atomically, type Database, type Statement } from "../../platform/store/database.ts";
import type { Board } from "../board.ts";
import type { Edition } from "../model.ts";
import type { Hold } from "../publication.ts";
import { boardsOf } from "../recipe.ts";
import { editions, pointer } from "../tables.ts";
import {
  type EditionRow,
  evictFromD1,
  keepInD1,
  type PublishedEdition,
  recordDailyScores,
  withdrawFutureEditions,
} from "./editions.ts";
import { dropRosters, keepRoster } from "./excerpts.ts";

export type Pointer = typeof pointer.$inferSelect;
type EditionHashes = Pick<EditionRow, "content_hash" | "registry_hash" | "setup_hash">;

const NEXT_SEQUENCE = sql`${pointer.last_issued} + 1`;

export async function readPointer(db: Database): Promise<Pointer | undefined> {
  const [row] = await db.select().from(pointer);
  return row;
}

/** The served edition, and a number that changes with every publish, rollback and restore. */
export async function pointerPosition(db: Database): Promise<{ id: string | null; sequence: number }> {
  const [row] = await db.select({ id: pointer.edition_id, sequence: pointer.sequence }).from(pointer);
  return row ?? { id: null, sequence: 0 };
}

/** Taken when a publish starts, with the hold that stands. The pointer accepts only a higher one than it last did. */
export async function takeSequence(db: Database): Promise<{ sequence: number; hold: Hold | null }> {
  const { last_issued, hold } = await db
    .insert(pointer)
    .values({ id: 1, sequence: 0, last_issued: 1 })
    .onConflictDoUpdate({ target: pointer.id, set: { last_issued: NEXT_SEQUENCE } })
    .returning()
    .get();
  return { sequence: last_issued, hold };
}

interface Serving {
  sequence: number;
  hashes: EditionHashes;
  now: number;
  /** The holds that this publish may end. Any other, even one placed while it ran, keeps the pointer where it is. */
  ends: Hold["by"][];
}

/** The batch that makes the standings readable and moves the pointer, unless a later publish or a hold has come first. */
export async function servingBatch(
  db: Database,
  boards: readonly Board[],
  edition: Edition,
  { sequence, hashes, now, ends }: Serving,
): Promise<Statement[]> {
  const { id } = edition;
  const isFree = or(isNull(pointer.hold), inArray(sql`${pointer.hold}->>'by'`, ends));
  const hasMoved = sql`(select sequence from pointer) = ${sequence}`;
  return [
    db
      .update(pointer)
      .set({ edition_id: id, sequence, hold: null, checked_at: now })
      .where(and(lt(pointer.sequence, sequence), isFree)),
    db
      .insert(editions)
      .values({ id, as_of: Date.parse(edition.as_of), published_at: now, ...hashes })
      .onConflictDoUpdate({ target: editions.id, set: { published_at: now, withdrawn_at: null }, setWhere: hasMoved }),
    ...(await keepInD1(db, edition)),
    ...keepRoster(db, boards, edition),
    ...recordDailyScores(db, boards, edition),
    ...boardsOf(edition, boards).flatMap((board) => board.record?.(db, edition, now) ?? []),
    withdrawFutureEditions(db, now),
    ...evictFromD1(db),
    dropRosters(db),
  ];
}

/**
 * Holds scheduled editions, unless the edition that the gate compared with is no longer served. It leaves the sequence
 * alone, so that a maintainer's publish which is under way still lands. Returns the hold that stands.
 */
export async function placeHold(db: Database, hold: Hold, comparedWith: string): Promise<Hold | null> {
  const [row] = await db
    .update(pointer)
    .set({ hold: sql`coalesce(${pointer.hold}, ${JSON.stringify(hold)})` })
    .where(eq(pointer.edition_id, comparedWith))
    .returning();
  return row?.hold ?? null;
}

export async function noteChecked(db: Database, now: number): Promise<void> {
  await db.update(pointer).set({ checked_at: now });
}

/**
 * Serves a stored edition again and withdraws its successors. The sequence is taken in the same statement as the hold
 * is placed, so every publish has either begun before it, and loses, or sees the hold.
 */
export async function serveAgain(
  db: Database,
  boards: readonly Board[],
  { published_at, ...edition }: PublishedEdition,
  hold: Hold,
): Promise<void> {
  const withdrawnWithIt = sql`(select withdrawn_at from editions target where target.id = ${edition.id})`;
  // One that was published later about an earlier day filled in the past, and is no successor.
  const isSuccessor = and(gt(editions.published_at, published_at), gte(editions.as_of, Date.parse(edition.as_of)));
  await atomically(db, [
    db.update(pointer).set({ edition_id: edition.id, sequence: NEXT_SEQUENCE, last_issued: NEXT_SEQUENCE, hold }),
    // Going forward again undoes the rollback that went past this edition, as far as this edition.
    db
      .update(editions)
      .set({ withdrawn_at: null })
      .where(and(lte(editions.published_at, published_at), eq(editions.withdrawn_at, withdrawnWithIt))),
    db
      .update(editions)
      .set({ withdrawn_at: Date.parse(hold.since) })
      .where(and(isSuccessor, isNull(editions.withdrawn_at))),
    ...(await keepInD1(db, edition)),
    ...keepRoster(db, boards, edition),
    ...recordDailyScores(db, boards, edition),
  ]);
}
