import { eq, lt, or, sql } from "drizzle-orm";
import { quote, refusal } from "../../../lib/errors.ts";
import { DATE_GRACE_MS, DAY, isoTime } from "../../../lib/time.ts";
import {
  atomically,
  type Database,
  requireAllRows,
  type Statement,
  selectsOf,
} from "../../../platform/store/database.ts";
import { CATALOGUE, type Catalogue } from "../../../registry/catalogue.ts";
import { listAgents } from "../../../registry/store.ts";
import type { ImportCommit, ImportReport } from "../../imports.ts";
import { resultId } from "../identity.ts";
import { resultsInForce, type Stored } from "../in-force.ts";
import type { ResultRow } from "../model.ts";
import { results, stagedResults } from "../tables.ts";
import { storedResults, whatIsRetracted } from "./results.ts";

export async function stageResults(
  db: Database,
  importId: string,
  rows: readonly ResultRow[],
  now: number,
): Promise<void> {
  const staged = await Promise.all(
    rows.map(async (row) => ({ ...row, id: await resultId(row), import_id: importId, stored_at: now })),
  );
  await atomically(
    db,
    selectsOf(stagedResults, staged).map((select) => db.insert(stagedResults).select(select).onConflictDoNothing()),
  );
}

const COLUMNS =
  "id, benchmark, version, agent, entry, model, score, tasks, cost_usd, date, observed_at, self_reported, source_url";

const receiptOf = (row: string): string =>
  `(${row}.self_reported is null, ${row}.source_url, coalesce(${row}.self_reported, 0), coalesce(${row}.version, ''))`;

// Where one result comes with two receipts, the one that sorts first stays, so that order of arrival never shows.
const INSERT = `
  insert into results (${COLUMNS}, stored_at, origin) select ${COLUMNS}, ?3, ?2 from staged_results where import_id = ?1
  on conflict do update set source_url = excluded.source_url, self_reported = excluded.self_reported, version = excluded.version
    where ${receiptOf("excluded")} < ${receiptOf("results")}`;

type Staged = typeof stagedResults.$inferSelect;

/** Refuses the file, or says what it would add to the results that count. */
async function check(
  db: Database,
  staged: readonly Staged[],
  unit: string,
  now: number,
  catalogue: Catalogue,
): Promise<ImportReport> {
  const agents = await listAgents(db);
  const slugs = new Set(agents.map(({ slug }) => slug));
  const named = Map.groupBy(staged, ({ agent }) => agent);
  const problems = staged.flatMap(({ line, agent, observed_at }) => {
    if (agent !== null && !slugs.has(agent) && named.get(agent)?.[0]?.line === line)
      return `${unit} ${line}: the board has no agent ${quote(agent)}; import its registry entry first, or leave agent empty and name it in entry`;
    return observed_at > now + DATE_GRACE_MS
      ? `${unit} ${line}: observed_at: ${isoTime(observed_at)} is in the future`
      : [];
  });
  if (problems.length > 0) throw refusal("The file", problems);

  const [stored, retracted] = await Promise.all([
    storedResults(db, agents, now + DATE_GRACE_MS, catalogue),
    whatIsRetracted(db, catalogue),
  ]);
  const given = staged.map((row): Stored => ({ ...row, origin: "import" }));
  const count = (rows: Stored[], without = retracted): number => resultsInForce(rows, agents, without).length;
  const leftOut = count(given, { results: [], scores: [] }) - count(given);
  return {
    added: Math.max(0, count([...stored, ...given]) - count(stored)),
    ...(leftOut > 0 && { retracted: leftOut }),
  };
}

/** Makes an import visible in one batch. The bundled results replace all earlier bundled ones. */
export async function commitResults(
  db: Database,
  importId: string,
  { rows, origin, unit }: ImportCommit,
  now: number,
  catalogue = CATALOGUE,
): Promise<ImportReport> {
  const isOurs = eq(stagedResults.import_id, importId);
  try {
    const staged = await db.select().from(stagedResults).where(isOurs).orderBy(stagedResults.line);
    requireAllRows(staged.length, rows);
    const report = origin === "import" ? await check(db, staged, unit, now, catalogue) : { added: rows };
    // Drizzle's batch cannot carry raw statements with parameters.
    const d1 = db.$client;
    await d1.batch([
      d1.prepare("delete from results where ?1 = 'starter' and origin = 'starter'").bind(origin),
      d1.prepare(INSERT).bind(importId, origin, now),
    ]);
    return report;
  } finally {
    await db.delete(stagedResults).where(or(isOurs, lt(stagedResults.stored_at, now - DAY)));
  }
}

/** Makes the staged rows all that the workbook has. */
export async function replacingWorkbookResults(
  db: Database,
  importId: string,
  rows: number,
  now: number,
): Promise<Statement[]> {
  const isOurs = eq(stagedResults.import_id, importId);
  requireAllRows(await db.$count(stagedResults, isOurs), rows);
  return [
    db.delete(results).where(eq(results.origin, "workbook")),
    db
      .insert(results)
      .select(
        sql`select ${sql.raw(COLUMNS)}, ${now}, 'workbook', null from staged_results where ${isOurs}
          order by ${sql.raw(receiptOf("staged_results").slice(1, -1))}`,
      )
      .onConflictDoNothing(),
    db.delete(stagedResults).where(or(isOurs, lt(stagedResults.stored_at, now - DAY))),
  ];
}
