import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Signal } from "../../registry/signals.ts";
import type { Origin } from "../origins.ts";
import type { Result } from "../results/model.ts";
import type { FigureDetail } from "./model.ts";

function figureColumns() {
  return {
    agent: text().notNull(),
    signal: text().$type<Signal>().notNull(),
    observed_at: integer().notNull(),
    value: real(),
    source_url: text().notNull(),
    /** What was measured (a repository, a package, a leaderboard rule), in lower case. Null if nobody said. */
    identifier: text(),
    detail: text({ mode: "json" }).$type<FigureDetail>(),
    stored_at: integer().notNull(),
  };
}

export const figures = sqliteTable(
  "figures",
  { ...figureColumns(), origin: text().$type<Origin>().notNull(), run_id: text() },
  (table) => [
    primaryKey({ columns: [table.agent, table.signal, table.observed_at, table.origin] }),
    index("figures_by_storage").on(table.stored_at),
  ],
);

/** The parts of an import, until one statement makes them figures. */
export const stagedFigures = sqliteTable(
  "staged_figures",
  { ...figureColumns(), import_id: text().notNull(), line: integer().notNull() },
  (table) => [primaryKey({ columns: [table.import_id, table.agent, table.signal, table.observed_at, table.line] })],
);

export const retractions = sqliteTable(
  "retractions",
  {
    id: integer().primaryKey(),
    /** The slug that the agent had at the time. */
    agent: text().notNull(),
    signal: text().$type<Signal>().notNull(),
    observed_at: integer().notNull(),
    value: real(),
    source_url: text().notNull(),
    origin: text().$type<Origin>().notNull(),
    /** The rows that left `figures`, one for each origin that gave this value, for an undo to put back. */
    removed: text({ mode: "json" }).$type<(typeof figures.$inferSelect)[]>().notNull(),
    reason: text().notNull(),
    dispute: integer(),
    retracted_at: integer().notNull(),
    undone_at: integer(),
    undone_reason: text(),
    result: text({ mode: "json" }).$type<Result>(),
  },
  (table) => [index("retractions_by_reading").on(table.signal, table.observed_at)],
);

/** The days that lost a figure when a workbook's row was taken out, for the daily history to write again. */
export const emptiedDays = sqliteTable("emptied_days", {
  /** Its first moment. */
  day: integer().primaryKey(),
  removed_at: integer().notNull(),
});
