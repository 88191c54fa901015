import { and, count, eq, lt, or, sql } from "drizzle-orm";
import { quote, refusal } from "../../../lib/errors.ts";
import { DATE_GRACE_MS, DAY, isoTime } from "../../../lib/time.ts";
import {
  atomically,
  type Database,
  requireAllRows,
  type Statement,
  selectsOf,
} from "../../../platform/store/database.ts";
import type { ImportCommit, ImportReport } from "../../imports.ts";
import type { FigureRow } from "../model.ts";
import { emptiedDays, figures, stagedFigures } from "../tables.ts";
import { isRetracted } from "./figures.ts";

interface Problem {
  line: number;
  agent: string;
  signal: string;
  observed_at: number;
  kind: "unknown agent" | "future" | "future entry" | "clash in file" | "clash with board";
  /** The line that it clashes with, or the date of its entry. */
  other: number | string | null;
}

export async function stageFigures(
  db: Database,
  importId: string,
  rows: readonly FigureRow[],
  now: number,
): Promise<void> {
  const staged = rows.map((row) => ({ ...row, import_id: importId, stored_at: now }));
  await atomically(
    db,
    selectsOf(stagedFigures, staged).map((select) => db.insert(stagedFigures).select(select).onConflictDoNothing()),
  );
}

const SAME_TIME = "(other.agent, other.signal, other.observed_at) = (s.agent, s.signal, s.observed_at)";

/** Rows of import ?1 that get it refused. Starter figures (?2) may be of agents that a maintainer has removed. */
const PROBLEMS = `
  select min(line) line, agent, signal, observed_at, 'unknown agent' kind, null other from staged_figures
    where import_id = ?1 and ?2 = 'import' and agent not in (select slug from agents) group by agent
  union all
  select line, agent, signal, observed_at, 'future', null from staged_figures
    where import_id = ?1 and ?2 = 'import' and observed_at > stored_at + ${DATE_GRACE_MS}
  union all
  select line, agent, signal, observed_at, 'future entry', entry.value->>'entry_date'
    from staged_figures, json_each(detail, '$.entries') entry where import_id = ?1 and ?2 = 'import'
    and entry.value->>'entry_date' > date((stored_at + ${DATE_GRACE_MS}) / 1000, 'unixepoch')
  union all
  select s.line, s.agent, s.signal, s.observed_at, 'clash in file', other.line from staged_figures s
    cross join staged_figures other on other.import_id = ?1 and ${SAME_TIME} and other.line = (
      select min(line) from staged_figures other where other.import_id = ?1 and ${SAME_TIME})
    where s.import_id = ?1 and other.value is not s.value
  union all
  select s.line, s.agent, s.signal, s.observed_at, 'clash with board', null from staged_figures s
    where s.import_id = ?1 and ?2 = 'import'
    and exists (select 1 from figures other where ${SAME_TIME} and other.value is not s.value)`;

const ACCEPTED = `not exists (${PROBLEMS})`;

// Where one value comes with two receipts, the one that sorts first stays, so that order of arrival never shows.
const INSERT = `
  insert into figures (agent, signal, observed_at, value, source_url, identifier, detail, stored_at, origin)
  select agent, signal, observed_at, value, source_url, identifier, detail, ?3, ?2 from staged_figures
    where import_id = ?1 and ${ACCEPTED}
  on conflict do update set source_url = excluded.source_url, detail = excluded.detail
    where (excluded.detail is null, excluded.source_url, coalesce(excluded.detail, ''))
      < (figures.detail is null, figures.source_url, coalesce(figures.detail, ''))`;

const NEW_FIGURES = `
  select count(*) added from (select 1 from staged_figures s where import_id = ?1
    and not exists (select 1 from figures other where ${SAME_TIME}) group by agent, signal, observed_at)`;

function describe({ line, agent, signal, observed_at, kind, other }: Problem, unit: string): string {
  if (kind === "unknown agent")
    return `${unit} ${line}: the board has no agent ${quote(agent)}; import its registry entry first`;
  if (kind === "future") return `${unit} ${line}: observed_at: ${isoTime(observed_at)} is in the future`;
  if (kind === "future entry") return `${unit} ${line}: entry_date: ${other} is in the future`;
  const where = kind === "clash in file" ? `${unit} ${other} gives` : "the board already has";
  return `${unit} ${line}: ${where} another value for ${agent}'s ${signal} at ${isoTime(observed_at)}`;
}

/** Checks an import and makes it visible in one batch, so that no other import can slip in between. */
export async function commitFigures(
  db: Database,
  importId: string,
  { rows, origin, unit }: ImportCommit,
  now: number,
): Promise<ImportReport> {
  const [staged] = await db.select({ rows: count() }).from(stagedFigures).where(eq(stagedFigures.import_id, importId));
  requireAllRows(staged?.rows, rows);

  // Drizzle's batch cannot carry raw statements with parameters.
  const d1 = db.$client;
  const [retracted, problems, , fresh] = await d1.batch([
    d1.prepare(`delete from staged_figures where import_id = ?1 and ${isRetracted("staged_figures")}`).bind(importId),
    d1.prepare(`select * from (${PROBLEMS}) order by line limit 1000`).bind(importId, origin),
    d1
      .prepare(`delete from figures where ?2 = 'starter' and origin = 'starter' and ${ACCEPTED}`)
      .bind(importId, origin),
    d1.prepare(NEW_FIGURES).bind(importId),
    d1.prepare(INSERT).bind(importId, origin, now),
  ]);
  await db
    .delete(stagedFigures)
    .where(sql`${eq(stagedFigures.import_id, importId)} or ${lt(stagedFigures.stored_at, now - DAY)}`);

  const refused = (problems?.results ?? []) as Problem[];
  if (refused.length > 0)
    throw refusal(
      "The file",
      refused.map((problem) => describe(problem, unit)),
    );
  const leftOut = retracted?.meta.changes ?? 0;
  return { ...(fresh?.results[0] as ImportReport), ...(leftOut > 0 && { retracted: leftOut }) };
}

/**
 * Makes the staged rows all that the workbook has. A row that is as it was keeps its time of storage, by which past
 * editions tell what they knew.
 */
export async function replacingWorkbookFigures(
  db: Database,
  importId: string,
  rows: number,
  now: number,
): Promise<Statement[]> {
  const isOurs = eq(stagedFigures.import_id, importId);
  requireAllRows(await db.$count(stagedFigures, isOurs), rows);
  const isGone = and(
    eq(figures.origin, "workbook"),
    sql`not exists (select 1 from staged_figures s where s.import_id = ${importId}
      and (s.agent, s.signal, s.observed_at) = (figures.agent, figures.signal, figures.observed_at)
      and (s.value, s.source_url, s.detail) is (figures.value, figures.source_url, figures.detail))`,
  );
  return [
    db
      .insert(emptiedDays)
      .select(sql`select distinct observed_at - observed_at % ${DAY}, ${now} from figures where ${isGone}`)
      .onConflictDoUpdate({ target: emptiedDays.day, set: { removed_at: now } }),
    db.delete(figures).where(isGone),
    db
      .insert(figures)
      .select(
        sql`select agent, signal, observed_at, value, source_url, identifier, detail, ${now}, 'workbook', null
          from staged_figures where ${isOurs} and not ${sql.raw(isRetracted("staged_figures"))} order by source_url`,
      )
      .onConflictDoNothing(),
    db.delete(stagedFigures).where(or(isOurs, lt(stagedFigures.stored_at, now - DAY))),
  ];
}
