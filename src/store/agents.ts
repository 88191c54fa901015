import { and, eq, inArray, sql } from "drizzle-orm";
import { Agent, NAMING_FIELDS } from "../domain/agent.ts";
import { sourcedGroups } from "../domain/facts.ts";
import { identifiersFor, SIGNAL_INFO, SIGNALS } from "../domain/signals.ts";
import { type Database, incoming, listOf, type Statement, selectsOf } from "./database.ts";
import { agents, dailyScores, figures } from "./schema.ts";

const allAgents = (db: Database) => db.select().from(agents).orderBy(agents.slug);

/** Parsing fills in the fields that a later release added. */
const parsed = (rows: { entry: unknown }[]): Agent[] => rows.map(({ entry }) => Agent.parse(entry));

const NAMING_PATHS = sql.raw(NAMING_FIELDS.map((field) => `'$.${field}'`).join());
const allNames = (db: Database) =>
  db
    .select({ names: sql<string | null>`group_concat(json_extract(${agents.entry}, ${NAMING_PATHS}))`.as("names") })
    .from(agents);

export async function listAgents(db: Database): Promise<Agent[]> {
  return parsed(await allAgents(db));
}

/** A text that changes whenever an agent's `NAMING_FIELDS` do, and is much quicker to read than the agents. */
export async function agentNames(db: Database): Promise<string> {
  return (await allNames(db))[0]?.names ?? "";
}

/** Both as of one moment. */
export async function listAgentsAndNames(db: Database): Promise<{ agents: Agent[]; names: string }> {
  const [rows, [row]] = await db.batch([allAgents(db), allNames(db)]);
  return { agents: parsed(rows), names: row?.names ?? "" };
}

/** Moves what is stored under a former slug to the new one. Where both have a row, the new slug's stays. */
function followRename(db: Database, former: string, slug: string): Statement[] {
  const figureIsFree = sql`not exists (select 1 from figures kept where kept.agent = ${slug}
    and (kept.signal, kept.observed_at, kept.origin) = (figures.signal, figures.observed_at, figures.origin))`;
  const dayIsFree = sql`not exists (select 1 from daily_scores kept where kept.subject = ${slug}
    and (kept.board, kept.day) = (daily_scores.board, daily_scores.day))`;
  return [
    db
      .update(figures)
      .set({ agent: slug })
      .where(and(eq(figures.agent, former), figureIsFree)),
    db
      .update(dailyScores)
      .set({ subject: slug })
      .where(and(eq(dailyScores.subject, former), dayIsFree)),
  ];
}

export function droppedIdentifiers(stored: readonly Agent[], written: readonly Agent[]): string[] {
  const before = new Map(stored.map((agent) => [agent.slug, agent]));
  return written.flatMap((agent) => {
    const old = before.get(agent.slug);
    const lost = SIGNALS.filter(
      (signal) => old && identifiersFor(old, signal).length > 0 && identifiersFor(agent, signal).length === 0,
    );
    const fields = lost.map((signal) => SIGNAL_INFO[signal].field ?? "benchmark_entries");
    const lostFacts = old && sourcedGroups(old.facts).length > 0 && sourcedGroups(agent.facts).length === 0;
    return [...new Set(fields), ...(lostFacts ? ["facts"] : [])].map((field) => `${agent.slug}: ${field}`);
  });
}

export function writeAgents(db: Database, written: readonly Agent[], removed: readonly string[]): Statement[] {
  return [
    db.delete(agents).where(inArray(agents.slug, listOf(removed))),
    ...selectsOf(
      agents,
      written.map((entry) => ({ slug: entry.slug, entry })),
    ).map((rows) =>
      db
        .insert(agents)
        .select(rows)
        .onConflictDoUpdate({ target: agents.slug, set: { entry: incoming(agents.entry) } }),
    ),
    ...written.flatMap(({ slug, former_slugs }) => former_slugs.flatMap((old) => followRename(db, old, slug))),
  ];
}
