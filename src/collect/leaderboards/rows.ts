// What every leaderboard's reader shares: rows are read one at a time, so that an odd one spoils no other.
import * as z from "zod";
import { describeIssues } from "../../lib/errors.ts";
import { Day } from "../../lib/fields.ts";
import { SourceFailure } from "../../platform/upstream.ts";
import { distinctEntries } from "../results/identity.ts";
import { PublishedEntry } from "../results/model.ts";

/** Text on one line, with no spaces around it. */
export const Name = z
  .string()
  .transform((text) => text.replace(/\s+/g, " ").trim())
  .pipe(z.string().min(1));

/** A detail that a result can do without: null where it is absent or odd. */
export function orNull<T>(schema: z.ZodType<T>): z.ZodType<T | null> {
  return schema.nullable().catch(null);
}

/** The day at the start of a date or a time. */
export const LeadingDay = z
  .string()
  .transform((text) => text.trim().slice(0, 10))
  .pipe(Day);

export function percentOf(share: number): number {
  return Number((share * 100).toFixed(2));
}

/** Publishers write 0 for a cost that they did not measure. */
export function costPerTask(usd: number | null, tasks: number | null = 1): number | null {
  return usd && tasks && usd > 0 ? Number((usd / tasks).toFixed(4)) || null : null;
}

/** Undefined, which no schema of a row takes, where the text cannot be parsed. */
export function parsedOrUndefined(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/**
 * `toEntry` gives null for a row that is left out on purpose. A row that cannot be read is skipped; when half of them
 * cannot, the format has changed.
 */
export function entriesFrom<Row>(
  leaderboard: string,
  rows: readonly unknown[],
  schema: z.ZodType<Row>,
  toEntry: (row: Row) => PublishedEntry | null,
): PublishedEntry[] {
  const reader = schema.transform(toEntry).pipe(PublishedEntry.nullable());
  const outcomes = rows.map((row) => reader.safeParse(row));
  const entries = outcomes.flatMap(({ data }) => data ?? []);
  const faults = outcomes.flatMap(({ error }) => error ?? []);
  if (faults[0] && faults.length >= entries.length) {
    const [reason] = describeIssues(faults[0]);
    throw new SourceFailure(
      `${leaderboard} has ${faults.length} of ${rows.length} rows in an unexpected shape (${reason})`,
    );
  }
  if (entries.length === 0) throw new SourceFailure(`${leaderboard} came back empty`);
  if (entries.length > 1 && entries.every(({ score }) => score === 0))
    throw new SourceFailure(`every score on ${leaderboard} fell to zero`);
  return distinctEntries(entries);
}
