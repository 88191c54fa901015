import { and, eq, getTableColumns, inArray, isNull, lte, notExists, notInArray, or, sql } from "drizzle-orm";
import { type Database, incoming, listOf, type Statement, selectsOf } from "../../../platform/store/database.ts";
import { CATALOGUE, type Catalogue } from "../../../registry/catalogue.ts";
import type { BenchmarkEntry } from "../../figures/model.ts";
import { figures, retractions } from "../../figures/tables.ts";
import { OWN_ORIGINS } from "../../origins.ts";
import { resultId } from "../identity.ts";
import { type Listed, type Retracted, resultsInForce, type Stored } from "../in-force.ts";
import { type Result, resultSignals, type StoredResult, timeOfDate } from "../model.ts";
import { results } from "../tables.ts";

const { stored_at: _at, collector: _collector, ...STORED } = getTableColumns(results);

/** Imported benchmark figures stay figures, and are read as results here. Collected and bundled ones only repeat results. */
async function importedFigures(
  db: Database,
  agents: readonly Listed[],
  asOf: number,
  catalogue: Catalogue,
): Promise<Stored[]> {
  const signals = resultSignals(catalogue);
  const { agent, signal, value, source_url, origin } = figures;
  const entry = sql<string | null>`${figures.detail} -> '$.entries[0]'`;
  // A score that is imported every day is one result, so only its first reading is fetched.
  const rows = await db
    .select({ agent, signal, value, source_url, origin, entry, observed_at: sql<number>`min(${figures.observed_at})` })
    .from(figures)
    .where(
      and(
        inArray(figures.agent, listOf(agents.map(({ slug }) => slug))),
        inArray(figures.signal, listOf(Object.keys(signals))),
        inArray(figures.origin, OWN_ORIGINS),
        lte(figures.observed_at, asOf),
      ),
    )
    .groupBy(agent, signal, value, source_url, origin, entry);
  const read = rows.flatMap(({ agent, signal, value, observed_at, source_url, origin, ...row }) => {
    const [of, entry] = [signals[signal], JSON.parse(row.entry ?? "null") as BenchmarkEntry | null];
    if (!of || value === null) return [];
    const date = entry?.entry_date ?? null;
    return {
      ...of,
      agent,
      entry: entry?.name ?? null,
      model: entry?.model ?? null,
      score: value,
      tasks: null,
      cost_usd: null,
      date,
      observed_at: timeOfDate(date, observed_at),
      self_reported: entry?.self_reported ?? null,
      source_url,
      origin,
    };
  });
  return Promise.all(
    read.map(async (row) => ({
      ...row,
      id: await resultId({ ...row, key: null }),
      isFigure: true,
    })),
  );
}

export async function whatIsRetracted(db: Database, catalogue = CATALOGUE): Promise<Retracted> {
  const signals = resultSignals(catalogue);
  const { agent, signal, value, result, undone_at } = retractions;
  const sameValue = and(eq(figures.agent, agent), eq(figures.signal, signal), eq(figures.value, value));
  // One reading of a score may be retracted for its date alone, so the score is out only when no reading of it is left.
  const isLostScore = and(
    inArray(signal, listOf(Object.keys(signals))),
    notExists(db.select({ one: sql`1` }).from(figures).where(sameValue)),
  );
  const rows = await db
    .select({ agent, signal, value, result })
    .from(retractions)
    .where(and(isNull(undone_at), or(sql`${result} is not null`, isLostScore)));
  return {
    results: rows.flatMap((row) => row.result ?? []),
    scores: rows.flatMap((row) => {
      const of = signals[row.signal];
      return of && !row.result && row.value !== null ? { ...of, system: row.agent, score: row.value } : [];
    }),
  };
}

/** Every origin's rows that are dated up to `asOf`, with their copies and the retracted ones. */
export async function storedResults(
  db: Database,
  agents: readonly Listed[],
  asOf: number,
  catalogue: Catalogue,
): Promise<Stored[]> {
  const found = await Promise.all([
    db.select(STORED).from(results).where(lte(results.observed_at, asOf)),
    importedFigures(db, agents, asOf, catalogue),
  ]);
  return found.flat();
}

/** What an edition freezes: every result that counts at `asOf`, of listed agents and of other systems. */
export async function resultsToFreeze(
  db: Database,
  agents: readonly Listed[],
  asOf: number,
  catalogue = CATALOGUE,
): Promise<Result[]> {
  const [rows, retracted] = await Promise.all([
    storedResults(db, agents, asOf, catalogue),
    whatIsRetracted(db, catalogue),
  ]);
  return resultsInForce(rows, agents, retracted);
}

/** What a collector stored before, and the bundled results of its benchmarks. */
export function knownResults(db: Database, collector: string, benchmarks: readonly string[]): Promise<StoredResult[]> {
  const isBundled = and(eq(results.origin, "starter"), inArray(results.benchmark, listOf(benchmarks)));
  return db
    .select(STORED)
    .from(results)
    .where(or(eq(results.collector, collector), isBundled))
    .orderBy(results.id);
}

export function storeCollected(
  db: Database,
  collector: string,
  rows: readonly StoredResult[],
  now: number,
): Statement[] {
  const set = Object.fromEntries(
    Object.entries(getTableColumns(results)).map(([name, column]) => [name, incoming(column)]),
  );
  return selectsOf(
    results,
    rows.map((row) => ({ ...row, collector, stored_at: now })),
  ).map((select) =>
    db
      .insert(results)
      .select(select)
      .onConflictDoUpdate({ target: [results.id, results.origin], set }),
  );
}

/** Their bundled copies go too, or those would count in their place. */
export function dropResults(db: Database, rows: readonly StoredResult[]): Statement {
  return db
    .delete(results)
    .where(and(inArray(results.id, listOf(rows.map(({ id }) => id))), notInArray(results.origin, [...OWN_ORIGINS])));
}
