// After generating a migration, add WITHOUT ROWID to new tables of small rows: Drizzle cannot, and it halves the writes.

import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Agent } from "../domain/agent.ts";
import type { FigureDetail, Origin } from "../domain/figure.ts";
import type { Hold, Outcome } from "../domain/jobs.ts";
import type { Signal } from "../domain/signals.ts";
import type { ToolStanding } from "../editions/arena-shapes.ts";
import type { EditionHeader, Standing } from "../editions/shapes.ts";

export const agents = sqliteTable("agents", {
  slug: text().primaryKey(),
  entry: text({ mode: "json" }).$type<Agent>().notNull(),
});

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

export const runs = sqliteTable(
  "runs",
  {
    id: text().primaryKey(),
    collector: text().notNull(),
    started_at: integer().notNull(),
    /** These three are null while the run is under way. */
    finished_at: integer(),
    outcome: text().$type<Outcome>(),
    message: text(),
  },
  (table) => [index("runs_by_collector").on(table.collector, table.started_at)],
);

/** A collector's cursor: when it last tried each of its probes on each agent. */
export const visits = sqliteTable(
  "visits",
  {
    collector: text().notNull(),
    probe: text().notNull(),
    agent: text().notNull(),
    tried_at: integer().notNull(),
    succeeded_at: integer(),
    /** How far a probe that reads posts has got. */
    cursor: text({ mode: "json" }).$type<{ identifier: string; position: unknown }>(),
  },
  (table) => [primaryKey({ columns: [table.collector, table.probe, table.agent] })],
);

export const editions = sqliteTable(
  "editions",
  {
    id: text().primaryKey(),
    as_of: integer().notNull(),
    published_at: integer().notNull(),
    content_hash: text().notNull(),
    /** These two tell the gate that the maintainer has changed the registry, or the method or the starter data. */
    registry_hash: text().notNull().default(""),
    setup_hash: text().notNull().default(""),
    /** When a rollback went back past it. It can still be read by its id, and its scores are left out of histories. */
    withdrawn_at: integer(),
    /** Null once its standings have left D1. */
    header: text({ mode: "json" }).$type<EditionHeader>(),
  },
  (table) => [index("editions_by_publication").on(table.published_at)],
);

/** The agents, then the tools. Recent editions only; R2 holds them all. */
export const standings = sqliteTable(
  "standings",
  {
    edition_id: text().notNull(),
    position: integer().notNull(),
    standing: text({ mode: "json" }).$type<Standing | ToolStanding>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.edition_id, table.position] })],
);

/** Each subject's score in the last edition of each day. */
export const dailyScores = sqliteTable(
  "daily_scores",
  {
    subject: text().notNull(),
    board: text().$type<"pulse" | "panel">().notNull(),
    day: text().notNull(),
    as_of: integer().notNull(),
    edition_id: text().notNull(),
    score: real(),
    rank: integer(),
  },
  (table) => [primaryKey({ columns: [table.subject, table.board, table.day] })],
);

/** One row, which names the served edition. */
export const pointer = sqliteTable("pointer", {
  id: integer().primaryKey(),
  edition_id: text(),
  /** That of the publish or rollback which last moved the pointer. It only grows. */
  sequence: integer().notNull(),
  last_issued: integer().notNull(),
  hold: text({ mode: "json" }).$type<Hold>(),
  /** When a publish last ran to its end, whatever it decided. */
  checked_at: integer(),
});
