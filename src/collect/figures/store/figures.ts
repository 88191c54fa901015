import { and, eq, type SQL, sql } from "drizzle-orm";
import { chunked } from "../../../lib/collections.ts";
import { DAY } from "../../../lib/time.ts";
import { type Database, incoming, type Statement, selectsOf } from "../../../platform/store/database.ts";
import type { Agent } from "../../../registry/agent.ts";
import { CATALOGUE, idsOf, type SignalEntry } from "../../../registry/catalogue.ts";
import { identifiersFor, recordedSignal, type Signal, storedSignals } from "../../../registry/signals.ts";
import { ORIGINS } from "../../origins.ts";
import type { Figure } from "../model.ts";
import { figures } from "../tables.ts";

export type StoredFigure = typeof figures.$inferSelect;

const AGENTS_PER_QUERY = 250;

export function insertFigures(db: Database, rows: readonly StoredFigure[]): Statement[] {
  return selectsOf(figures, rows).map((select) => db.insert(figures).select(select).onConflictDoNothing());
}

/** The row `alias` is in the series `wanted`, under an identifier that the registry still stands by. */
function counts(alias: string): SQL {
  return sql.raw(`${alias}.agent = wanted.agent and ${alias}.signal = wanted.signal and
    (${alias}.identifier is null or ${alias}.identifier in (select value from json_each(wanted.identifiers)))`);
}

/** The time of the newest figure in the series `wanted` that meets `condition`. It is one seek in the primary key. */
function newest(condition: SQL): SQL {
  return sql`(select n.observed_at from figures n where ${counts("n")} and ${condition} order by n.observed_at desc limit 1)`;
}

/** Runs `query(wanted)`, where `wanted` is a table of every agent and signal, with the identifiers that count. */
async function selectFigures(
  db: Database,
  agents: readonly Agent[],
  signals: readonly Pick<SignalEntry, "id" | "field" | "benchmark">[],
  query: (wanted: SQL) => SQL,
): Promise<Figure[]> {
  const found: Figure[][] = [];
  for (const some of chunked(agents, AGENTS_PER_QUERY)) {
    const series = some.flatMap((agent) =>
      signals.map((signal) => [agent.slug, signal.id, identifiersFor(agent, signal)]),
    );
    const wanted = sql`(select value->>0 agent, value->>1 signal, value->2 identifiers from json_each(${JSON.stringify(series)})) wanted`;
    const rows = await db.all<Omit<Figure, "detail"> & { detail: string | null }>(
      sql`select f.agent, f.signal, f.value, f.observed_at, f.source_url, f.origin, f.detail from ${query(wanted)}`,
    );
    found.push(rows.map((row) => ({ ...row, detail: JSON.parse(row.detail ?? "null") })));
  }
  return found.flat();
}

/** Of rows that share a series and a time, the one whose origin wins. */
const WINS_ITS_TIME = sql`not exists (select 1 from figures rival where ${counts("rival")} and rival.observed_at = f.observed_at
  and instr(${ORIGINS.join()}, rival.origin) < instr(${ORIGINS.join()}, f.origin))`;

/** The figures at the given times, each of which is an expression over the series `wanted`. */
function figuresAt(
  db: Database,
  agents: readonly Agent[],
  signals: readonly Signal[],
  times: SQL[],
): Promise<Figure[]> {
  return selectFigures(
    db,
    agents,
    signals.map((signal) => recordedSignal(signal)),
    (wanted) => sql`${wanted} cross join figures f
      where ${counts("f")} and f.observed_at in (${sql.join(times, sql`, `)}) and ${WINS_ITS_TIME}`,
  );
}

export function figuresInForce(
  db: Database,
  agents: readonly Agent[],
  signals: readonly Signal[],
  asOf: number,
): Promise<Figure[]> {
  return figuresAt(db, agents, signals, [newest(sql`n.observed_at <= ${asOf}`)]);
}

/**
 * What an edition freezes: the figures in force, the latest pair of issue counts, and the star counts on either side of
 * `velocityDays` before the newest.
 */
export async function figuresToFreeze(
  db: Database,
  agents: readonly Agent[],
  asOf: number,
  velocityDays: number,
  catalogue = CATALOGUE,
): Promise<Figure[]> {
  const inForce = newest(sql`n.observed_at <= ${asOf}`);
  // The subquery inside `paired` looks at the other issue signal, so it cannot use counts().
  const paired = newest(sql`n.observed_at <= ${asOf} and exists (select 1 from figures other where other.agent = n.agent
    and other.signal = iif(n.signal = 'github_issues_open', 'github_issues_closed', 'github_issues_open')
    and other.observed_at = n.observed_at
    and (other.identifier is null or other.identifier in (select value from json_each(wanted.identifiers))))`);
  const target = sql`${inForce} - ${velocityDays * DAY}`;
  const justBefore = newest(sql`n.value is not null and n.observed_at <= ${target}`);
  const justAfter = sql`(select later.observed_at from figures later where ${counts("later")} and later.value is not null
    and later.observed_at between ${target} and ${asOf} order by later.observed_at limit 1)`;

  const issues: Signal[] = ["github_issues_open", "github_issues_closed"];
  const plain = idsOf(storedSignals(catalogue)).filter(
    (signal) => signal !== "github_stars" && !issues.includes(signal),
  );
  const found = await Promise.all([
    figuresAt(db, agents, plain, [inForce]),
    figuresAt(db, agents, issues, [inForce, paired]),
    figuresAt(db, agents, ["github_stars"], [inForce, justBefore, justAfter]),
  ]);
  return found.flat();
}

/** An agent's last figure of each day and signal, among those that were stored by `storedBy`; oldest first. */
export function figureHistory(
  db: Database,
  agent: Agent,
  signals: readonly SignalEntry[],
  asOf: number,
  storedBy: number,
): Promise<Figure[]> {
  return selectFigures(
    db,
    [agent],
    signals,
    // With one max() in a select, SQLite takes the other columns from the row that holds the maximum.
    (
      wanted,
    ) => sql`(select f.agent, f.signal, f.value, max(f.observed_at) observed_at, f.source_url, f.origin, null detail
      from ${wanted} cross join figures f
      where ${counts("f")} and f.observed_at <= ${asOf} and f.stored_at <= ${storedBy} and ${WINS_ITS_TIME}
      group by f.signal, f.observed_at / ${sql.raw(String(DAY))}) f order by f.observed_at`,
  );
}

/** The newest figures of one series, the newest first. */
export function latestFigures(
  db: Database,
  agent: Agent,
  signal: Signal,
  { limit, offset }: { limit: number; offset: number },
): Promise<Figure[]> {
  return selectFigures(
    db,
    [agent],
    [recordedSignal(signal)],
    (wanted) => sql`${wanted} cross join figures f
      where ${counts("f")} and ${WINS_ITS_TIME} order by f.observed_at desc limit ${limit} offset ${offset}`,
  );
}

/** The series' newest figure up to `reading`'s time that has another value. */
export async function lastOtherFigure(
  db: Database,
  agent: Agent,
  { signal, observed_at, value }: Pick<Figure, "signal" | "observed_at" | "value">,
): Promise<Figure | undefined> {
  const [found] = await selectFigures(
    db,
    [agent],
    [recordedSignal(signal)],
    (wanted) => sql`${wanted} cross join figures f where ${counts("f")} and ${WINS_ITS_TIME}
      and f.observed_at <= ${observed_at} and f.value is not ${value} order by f.observed_at desc limit 1`,
  );
  return found;
}

/** The row `alias` is a reading that stands retracted, under any slug that its agent has or had. */
export function isRetracted(alias: string): string {
  const names = (slug: string): string =>
    `(a.slug = ${slug} or ${slug} in (select value from json_each(a.entry, '$.former_slugs')))`;
  return `exists (select 1 from retractions r where r.undone_at is null and r.result is null
    and r.signal = ${alias}.signal and r.observed_at = ${alias}.observed_at and r.value is ${alias}.value
    and (r.agent = ${alias}.agent or exists (select 1 from agents a where ${names("r.agent")} and ${names(`${alias}.agent`)})))`;
}

/**
 * Stores one run's figures. A count that is dated by its period can be read again: a revised count, or one under a
 * corrected identifier, replaces the first, and a retracted one stays out.
 */
export function storeReadings(db: Database, rows: readonly StoredFigure[]): Statement[] {
  const [first] = rows;
  if (!first) return [];
  const { agent, signal, observed_at, origin, value, source_url, identifier, detail, stored_at, run_id } = figures;
  const revised = Object.entries({ value, source_url, identifier, detail, stored_at, run_id });
  const upserts = selectsOf(figures, rows).map((select) =>
    db
      .insert(figures)
      .select(select)
      .onConflictDoUpdate({
        target: [agent, signal, observed_at, origin],
        set: Object.fromEntries(revised.map(([name, column]) => [name, incoming(column)])),
        setWhere: sql`(${value} is not ${incoming(value)} or ${identifier} is not ${incoming(identifier)})
          and not ${sql.raw(isRetracted("excluded"))}`,
      }),
  );
  if (rows.every((row) => !row.detail?.period)) return upserts;
  const isOurs = and(eq(stored_at, first.stored_at), eq(origin, "collector"));
  return [...upserts, db.delete(figures).where(and(isOurs, sql.raw(isRetracted("figures"))))];
}

/** The collector run that stored a figure. Run ids stay out of editions, so this is looked up. */
export async function runBehind(
  db: Database,
  { agent, signal, observed_at }: Pick<Figure, "agent" | "signal" | "observed_at">,
): Promise<string | null> {
  const [row] = await db
    .select({ id: figures.run_id })
    .from(figures)
    .where(
      and(
        eq(figures.agent, agent),
        eq(figures.signal, signal),
        eq(figures.observed_at, observed_at),
        eq(figures.origin, "collector"),
      ),
    );
  return row?.id ?? null;
}
