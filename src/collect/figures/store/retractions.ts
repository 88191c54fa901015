// A retracted figure leaves the `figures` table, so that no reader of it, and no pruning, has to know of retractions.

import { and, desc, eq, getTableColumns, gt, gte, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import { atomically, type Database, listOf } from "../../../platform/store/database.ts";
import type { Agent, WithAgentName } from "../../../registry/agent.ts";
import { ORIGINS } from "../../origins.ts";
import type { Figure } from "../model.ts";
import type { Retraction } from "../retraction.ts";
import { figures, retractions } from "../tables.ts";
import { insertFigures, lastOtherFigure } from "./figures.ts";

type Reading = Pick<Figure, "agent" | "signal" | "observed_at" | "value">;

const { removed: _removed, ...COLUMNS } = getTableColumns(retractions);

export function selectRetractions(db: Database) {
  return db.select(COLUMNS).from(retractions);
}

function atTimeOf({ agent, signal, observed_at }: Reading): SQL | undefined {
  return and(eq(figures.agent, agent), eq(figures.signal, signal), eq(figures.observed_at, observed_at));
}

function hasValueOf({ value }: Pick<Reading, "value">): SQL {
  return sql`(${figures.value} is ${value})`;
}

/** A row of `figures` as JSON, for an undo to put back. */
const STORED_ROW = sql.raw(
  `json_object(${Object.values(getTableColumns(figures))
    .map(({ name, dataType }) => `'${name}', ${dataType === "json" ? `json(${name})` : name}`)
    .join(", ")})`,
);

/** Moves the rows to `retractions`, one retraction for each time, and returns those. It is one batch, however many they are. */
async function retractRows(
  db: Database,
  which: SQL | undefined,
  { reason, dispute }: Pick<Retraction, "reason" | "dispute">,
  now: number,
): Promise<number[]> {
  // With one min() in a select, SQLite takes the other columns from the row that holds the minimum.
  const readings = sql`select *, json_group_array(${STORED_ROW}) removed, min(instr(${ORIGINS.join()}, origin))
    from ${figures} where ${which} group by observed_at`;
  const [added] = await db.batch([
    db
      .insert(retractions)
      .select(
        sql`select null, agent, signal, observed_at, value, source_url, origin, removed, ${reason}, ${dispute}, ${now}, null, null, null
          from (${readings}) order by observed_at`,
      )
      .returning({ id: retractions.id }),
    db.delete(figures).where(which),
  ]);
  return added.map(({ id }) => id);
}

/** Returns the retraction's id, or nothing if the figure has just been retracted by another request. */
export async function retractFigure(
  db: Database,
  figure: Reading,
  reason: string,
  now: number,
): Promise<number | undefined> {
  return (await retractRows(db, and(atTimeOf(figure), hasValueOf(figure)), { reason, dispute: null }, now))[0];
}

/**
 * Retracts a reading with the others that would keep its value in force: every later one of that value, and the unbroken
 * run of it that leads up to the reading. Returns the new retractions' ids.
 */
export async function retractValue(
  db: Database,
  agent: Agent,
  reading: Omit<Reading, "agent">,
  why: Pick<Retraction, "reason" | "dispute">,
  now: number,
): Promise<number[]> {
  const other = await lastOtherFigure(db, agent, reading);
  const isSince = other && or(gt(figures.observed_at, other.observed_at), eq(figures.observed_at, reading.observed_at));
  const inSeries = and(eq(figures.agent, agent.slug), eq(figures.signal, reading.signal));
  return retractRows(db, and(inSeries, hasValueOf(reading), isSince), why, now);
}

/** The retraction, and any that the same decision made with it: other readings of its value, and a result's figure. */
function madeWith({ id }: Retraction): SQL {
  const decision = sql.raw("agent, value, reason, dispute, retracted_at");
  const { agent, value, reason, dispute, retracted_at } = retractions;
  return sql`(${agent}, ${value}, ${reason}, ${dispute}, ${retracted_at}) is (select ${decision} from retractions made where made.id = ${id})`;
}

/** A time that an undo would give a value, and for which another has been stored since. */
export async function correctedTime(db: Database, retraction: Retraction): Promise<number | undefined> {
  const isCorrection = and(
    eq(figures.agent, retraction.agent),
    eq(figures.signal, retractions.signal),
    eq(figures.observed_at, retractions.observed_at),
    sql`${figures.value} is not ${retractions.value}`,
    gte(figures.stored_at, retractions.retracted_at),
  );
  const found = await db
    .select({ at: retractions.observed_at })
    .from(retractions)
    .innerJoin(figures, isCorrection)
    .where(madeWith(retraction))
    .get();
  return found?.at;
}

/** Puts the rows back under `retraction.agent`, which is the slug that their agent has now. */
export async function undoRetraction(db: Database, retraction: Retraction, reason: string, now: number): Promise<void> {
  const standing = and(madeWith(retraction), isNull(retractions.undone_at));
  const stored = await db.select({ removed: retractions.removed }).from(retractions).where(standing);
  // The value comes from the retraction, because SQLite rounds a fraction that it writes as JSON.
  const { agent, value } = retraction;
  const rows = stored.flatMap(({ removed }) => removed.map((row) => ({ ...row, agent, value })));
  await atomically(db, [
    ...insertFigures(db, rows),
    db.update(retractions).set({ undone_at: now, undone_reason: reason }).where(standing),
  ]);
}

/** Those that a dispute led to, and any other of its reading, undone or not; the oldest first. */
export function retractionsOfDispute(
  db: Database,
  dispute: number,
  agent: WithAgentName,
  { signal, observed_at, value }: Omit<Reading, "agent">,
): Promise<Retraction[]> {
  const isIt = and(areOf(agent), eq(retractions.observed_at, observed_at), sql`${retractions.value} is ${value}`);
  return selectRetractions(db)
    .where(and(eq(retractions.signal, signal), isNull(retractions.result), or(eq(retractions.dispute, dispute), isIt)))
    .orderBy(retractions.id);
}

export function retractionById(db: Database, id: number): Promise<Retraction | undefined> {
  return selectRetractions(db).where(eq(retractions.id, id)).get();
}

function areOf({ slug, former_slugs }: WithAgentName): SQL {
  return inArray(retractions.agent, listOf([slug, ...former_slugs]));
}

/** Those that stand for one time in one of the agent's series. */
export function retractionsAt(
  db: Database,
  agent: WithAgentName,
  { signal, observed_at }: Pick<Reading, "signal" | "observed_at">,
): Promise<Retraction[]> {
  const isThen = and(eq(retractions.signal, signal), eq(retractions.observed_at, observed_at));
  return selectRetractions(db).where(
    and(areOf(agent), isThen, isNull(retractions.undone_at), isNull(retractions.result)),
  );
}

/** The newest first, with those that were undone. */
export function listRetractions(
  db: Database,
  { agent, limit, offset }: { agent?: WithAgentName | undefined; limit: number; offset: number },
): Promise<Retraction[]> {
  return selectRetractions(db)
    .where(agent && areOf(agent))
    .orderBy(desc(retractions.id))
    .limit(limit)
    .offset(offset);
}
