// What the daily history reads from D1.
import { and, eq, gte, isNull, lt, or, sql } from "drizzle-orm";
import type { Agent } from "../domain/agent.ts";
import { chunked } from "../domain/collections.ts";
import { ORIGINS } from "../domain/figure.ts";
import { identifiersFor, STORED_SIGNALS } from "../domain/signals.ts";
import { DAY, isoDay, MINUTE } from "../domain/time.ts";
import type { DailyFigure } from "../editions/history/rows.ts";
import { retractions } from "./admin-schema.ts";
import type { Database } from "./database.ts";
import { editions } from "./schema.ts";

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
 * The days whose figures may have been stored, retracted or put back since `since`, with how many are new. The index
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
      from (select observed_at, stored_at from figures where stored_at >= ${from} union all select * from ${retracted})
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
export async function dailyFigures(db: Database, agents: readonly Agent[], period: Period): Promise<DailyFigure[]> {
  const found: DailyFigure[][] = [];
  for (const some of chunked(agents, AGENTS_PER_QUERY)) {
    const series = some.flatMap((agent) =>
      STORED_SIGNALS.map((each) => [agent.slug, each, identifiersFor(agent, each)]),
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
