// Copying the registry and the starter data into a board, for `start`, `deploy` and `load` alike.

import { join, resolve } from "node:path";
import { starterResults } from "../../../boards/arena/model.ts";
import { starterAdvisories } from "../../../collect/advisories/starter.ts";
import { starterFigures } from "../../../collect/figures/starter.ts";
import { readStarterResults } from "../../../collect/results/read.ts";
import { publish } from "../../../editions/command/publish.ts";
import type { PublishReport } from "../../../editions/publication.ts";
import { canonicalJson, sha256 } from "../../../lib/hash.ts";
import { counted, listed } from "../../../lib/wording.ts";
import type { BoardConnection } from "../../../platform/command/board-connection.ts";
import { readText } from "../../../platform/command/files.ts";
import type { Loaded } from "../../../platform/loaded.ts";
import { subjectsCounted } from "../../../platform/subject.ts";
import { type Catalogue, idsOf } from "../../../registry/catalogue.ts";
import {
  BUNDLED_REGISTRY,
  readRegistry,
  refuseFutureFacts,
  type WholeRegistry,
} from "../../../registry/command/files.ts";
import { readStarterMentions } from "../../../sentiment/starter.ts";
import { importFigures, importResults, importWithRegistry } from "../../imports/command.ts";
import { NO_ROWS, readRegistryAndRows, type WorkbookRows } from "../../imports/workbook/command.ts";

export interface ContentOptions {
  registry?: string | undefined;
  starter: boolean;
}

export interface Content {
  registry: WholeRegistry;
  rows: WorkbookRows;
  /** `default` is the bundled list when no option asked for it. */
  list: "own" | "bundled" | "default";
  withStarter: boolean;
  subject: Catalogue["subject"];
}

/** The bundled agents that are of one of the board's categories. A board on another subject gets none, and no tools. */
function bundledFor({ categories, groups }: Catalogue): WholeRegistry {
  const { agents, tools } = readRegistry(BUNDLED_REGISTRY);
  const fitting = agents
    .filter(({ category }) => idsOf(categories).includes(category))
    .map((agent) => ({ ...agent, group: groups.find((group) => group === agent.group) ?? null }));
  return { agents: fitting, tools: fitting.length > 0 ? tools : [] };
}

export function readContent({ registry: path, starter }: ContentOptions, catalogue: Catalogue): Content {
  const { subject } = catalogue;
  if (path === undefined) {
    const registry = bundledFor(catalogue);
    const withStarter = starter && registry.agents.length > 0;
    return { registry, rows: NO_ROWS, list: starter ? "default" : "bundled", withStarter, subject };
  }
  const list = resolve(path) === BUNDLED_REGISTRY ? "bundled" : "own";
  const { registry, rows } = readRegistryAndRows(path, catalogue);
  return { registry, rows, list, withStarter: false, subject };
}

export function describeContent({
  registry: { agents, tools },
  rows: { figures, results },
  withStarter,
  subject,
}: Content): string {
  const rows =
    figures.length + results.length > 0 ? [counted(figures.length, "figure"), counted(results.length, "result")] : [];
  const all = listed([subjectsCounted(agents.length, subject), counted(tools.length, "tool"), ...rows]);
  return `${all}, ${withStarter ? "with the" : "with no"} starter data`;
}

export const KEPT_OWN_REGISTRY =
  "The board keeps its own list. Give --registry PATH to load changes, or --no-starter for the bundled list.";

/** Remembers what was copied in: a local board's data folder, or a deployed board itself. */
interface LoadRecord {
  loaded(): Loaded;
  saveLoaded(loaded: Loaded): void;
}

interface Difference<T> {
  hashes: Record<string, string>;
  changed: T[];
  removed: string[];
}

async function since<T extends { slug: string }>(
  loaded: Record<string, string>,
  entries: readonly T[],
): Promise<Difference<T>> {
  const hashes = new Map(
    await Promise.all(entries.map(async (entry) => [entry.slug, await sha256(canonicalJson(entry))] as const)),
  );
  return {
    hashes: Object.fromEntries(hashes),
    changed: entries.filter(({ slug }) => hashes.get(slug) !== loaded[slug]),
    removed: Object.keys(loaded).filter((slug) => !hashes.has(slug)),
  };
}

/** The same wherever in their sheets the rows stand. */
async function hashOfRows({ figures, results }: WorkbookRows): Promise<string | null> {
  const rows = [...figures, ...results].map(({ line: _, ...row }) => canonicalJson(row));
  return rows.length > 0 ? sha256(rows.sort().join()) : null;
}

/** Copies into the board what has changed in the registry's files since the last time. */
async function seedRegistry(
  board: BoardConnection,
  record: LoadRecord,
  { registry, rows, list }: Content,
): Promise<void> {
  const [loaded, workbook] = [record.loaded(), await hashOfRows(rows)];
  const [agents, tools] = [await since(loaded.agents, registry.agents), await since(loaded.tools, registry.tools)];
  const isSameList = [agents, tools].every(({ changed, removed }) => changed.length + removed.length === 0);
  // A workbook's rows are sent every time: that undoes no import, and a restore may have brought older ones back.
  if (isSameList && workbook === null && loaded.workbook === null) return;
  if (list === "own") refuseFutureFacts(agents.changed, "The registry");
  const change = { agents: agents.changed, remove: agents.removed, tools: tools.changed, remove_tools: tools.removed };
  await importWithRegistry(board, change, rows);
  record.saveLoaded({ ...loaded, agents: agents.hashes, tools: tools.hashes, workbook });
}

/** Puts the bundled figures, advisories, results, mentions and Arena results in, or takes them out. What was imported or collected is not touched. */
async function seedStarter(board: BoardConnection, record: LoadRecord, isWanted: boolean): Promise<void> {
  const read = (name: string): string => (isWanted ? readText(join(BUNDLED_REGISTRY, "starter", name)) : "");
  const [figures, entries, mentions] = [read("figures.csv"), read("benchmark-entries.csv"), read("mentions.csv")];
  const [results, arena, advisories] = [read("results.csv"), read("arena.json"), read("advisories.json")];
  const starter = await sha256(figures + entries + mentions + arena + results + advisories);
  if (starter === record.loaded().starter) return;
  const asStarter = { origin: "starter", unit: "line" } as const;
  await importFigures(
    board,
    isWanted ? [...starterFigures(figures, entries), ...starterAdvisories(advisories)] : [],
    asStarter,
  );
  await importResults(board, isWanted ? readStarterResults(results) : [], asStarter);
  await board.call("starter-mentions", readStarterMentions(mentions));
  await board.call("starter-results", isWanted ? starterResults(arena) : []);
  record.saveLoaded({ ...record.loaded(), starter });
}

/** The record does not know of a list that came by `restore` or `import registry --replace`, and can itself be lost. */
async function hasAnotherList(board: BoardConnection, loaded: Loaded, { agents }: WholeRegistry): Promise<boolean> {
  const listed = new Set(await board.call<string[]>("listed-agents"));
  const recorded = Object.keys(loaded.agents);
  const expected = recorded.length > 0 ? recorded : agents.map(({ slug }) => slug);
  return listed.size > 0 && expected.filter((slug) => listed.has(slug)).length < expected.length / 2;
}

/** `edited` says that a workbook's figures or results changed. */
export type Seeded = "loaded" | "edited" | "kept";

/** As the schedule publishes, so that it undoes no rollback. What the maintainer typed is no accident for the gate to hold. */
export function publishAfter(board: BoardConnection, seeded: Seeded): Promise<PublishReport> {
  return publish(board, { only_if_changed: true, ...(seeded === "edited" && { is_edited: true }) });
}

/** A forgotten `--registry` must not put the bundled list in the place of a board's own, so that one is `kept`. */
export async function seed(board: BoardConnection, record: LoadRecord, content: Content): Promise<Seeded> {
  const [loaded, own_registry] = [record.loaded(), content.list === "own"];
  const wasOwn = loaded.own_registry;
  if (content.list === "default" && wasOwn) return "kept";
  if (content.list === "default" && (await hasAnotherList(board, loaded, content.registry))) {
    record.saveLoaded({ ...loaded, agents: {}, tools: {}, own_registry: true });
    return "kept";
  }
  await seedRegistry(board, record, content);
  if (wasOwn !== own_registry) record.saveLoaded({ ...record.loaded(), own_registry });
  await seedStarter(board, record, content.withStarter);
  return record.loaded().workbook === loaded.workbook ? "loaded" : "edited";
}

/** R2 takes one write a second to a key, so a deployed board's record is stored once, with as much as was done. */
export async function seedDeployed(board: BoardConnection, content: Content): Promise<Seeded> {
  const before = await board.call<Loaded>("loaded");
  let loaded = before;
  const saveLoaded = (next: Loaded): void => {
    loaded = next;
  };
  try {
    return await seed(board, { loaded: () => loaded, saveLoaded }, content);
  } finally {
    if (loaded !== before) await board.call("loaded", loaded);
  }
}
