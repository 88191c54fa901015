// The publisher's record of each day's changes, for the feeds. Each day starts where the one before it ended.

import type { Board } from "../../editions/board.ts";
import type { Edition } from "../../editions/model.ts";
import { outlinePages } from "../../editions/store/outlines.ts";
import { isoDay, MINUTE } from "../../lib/time.ts";
import { openDatabase, type Statement, type StoreBindings } from "../../platform/store/database.ts";
import { explain } from "./explain.ts";
import { type DaySpan, type RecordedDay, recordedDays, replaceDay } from "./store.ts";
import { tracePages } from "./trace.ts";

/** A publish with no `--as-of` gets here within this time of its `as_of`. */
const CURRENT_WITHIN_MS = 15 * MINUTE;

/** Null when the edition is of a time that an entry has already told. `days` come oldest first. */
export function spanEndingAt(days: readonly RecordedDay[], id: string, asOf: number, now: number): DaySpan | null {
  const day = isoDay(asOf);
  // One publish dated in the future must not silence the feeds until then.
  const isCurrent = Math.abs(now - asOf) < CURRENT_WITHIN_MS;
  const told = isCurrent ? days.filter(({ to_as_of }) => to_as_of <= now) : days;
  const covers = (span: DaySpan): boolean => span.to_as_of > asOf && (span.day === day || span.from_as_of <= asOf);
  if (told.some((span) => span.to_id === id || covers(span))) return null;

  const previous = days.findLast((span) => span.day < day);
  const today = days.find((span) => span.day === day && span.from_stands && span.from_as_of <= asOf);
  const end = { day, to_id: id, to_as_of: asOf };
  if (today && !(previous && previous.to_as_of >= today.from_as_of))
    return { ...end, from_id: today.from_id, from_as_of: today.from_as_of };
  return { ...end, from_id: previous?.to_id ?? id, from_as_of: previous?.to_as_of ?? asOf };
}

/** The day's feed entries as of this edition, to be stored in the batch that serves it. The result does not hold the edition. */
export async function changeStatements(
  boards: readonly Board[],
  env: StoreBindings,
  edition: Edition,
  sequence: number,
): Promise<() => Statement[]> {
  const db = openDatabase(env);
  const span = spanEndingAt(await recordedDays(db), edition.id, Date.parse(edition.as_of), Date.now());
  if (!span) return () => [];
  const traced =
    span.from_id !== edition.id && (await tracePages(boards, outlinePages(env, span.from_id, edition), edition));
  if (traced) return () => replaceDay(db, span, explain(boards, traced), sequence);
  const afresh = { ...span, from_id: span.to_id, from_as_of: span.to_as_of };
  return () => replaceDay(db, afresh, { methods: [], subjects: [] }, sequence);
}
