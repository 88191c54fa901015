import { integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Origin } from "../origins.ts";

function resultColumns() {
  return {
    id: text().notNull(),
    benchmark: text().notNull(),
    version: text(),
    /** Only where an import named it, by the slug that it had then. */
    agent: text(),
    entry: text(),
    model: text(),
    score: real().notNull(),
    tasks: integer(),
    cost_usd: real(),
    date: text(),
    observed_at: integer().notNull(),
    self_reported: integer({ mode: "boolean" }),
    source_url: text().notNull(),
    stored_at: integer().notNull(),
  };
}

/** Each origin keeps its own copy of a result, so that none overwrites another's, whichever comes first. */
export const results = sqliteTable(
  "results",
  { ...resultColumns(), origin: text().$type<Origin>().notNull(), collector: text() },
  (table) => [primaryKey({ columns: [table.id, table.origin] })],
);

/** The parts of an import, until one statement makes them results. */
export const stagedResults = sqliteTable(
  "staged_results",
  { ...resultColumns(), import_id: text().notNull(), line: integer().notNull() },
  (table) => [primaryKey({ columns: [table.import_id, table.line] })],
);
