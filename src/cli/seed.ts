// Copying the registry and the starter data into a board, for `start` and `deploy` alike.
import { join, resolve } from "node:path";
import type { Loaded } from "../domain/checkup.ts";
import { canonicalJson, sha256 } from "../domain/hash.ts";
import { starterFigures, starterResults } from "../registry/starter.ts";
import { readStarterMentions } from "../registry/starter-mentions.ts";
import type { BoardClient } from "./board-client.ts";
import { BUNDLED_REGISTRY, readText } from "./files.ts";
import { readRegistry, type WholeRegistry } from "./registry-files.ts";

export interface ContentOptions {
  registry?: string | undefined;
  starter: boolean;
}

export interface Content {
  registry: WholeRegistry;
  /** `default` is the bundled list when no option asked for it. */
  list: "own" | "bundled" | "default";
  withStarter: boolean;
}

export function readContent({ registry: path, starter }: ContentOptions): Content {
  const registry = readRegistry(path ?? BUNDLED_REGISTRY);
  if (path === undefined) return { registry, list: starter ? "default" : "bundled", withStarter: starter };
  return { registry, list: resolve(path) === BUNDLED_REGISTRY ? "bundled" : "own", withStarter: false };
}

export const KEPT_OWN_REGISTRY =
  "The board keeps its own list. Give --registry PATH to load changes, or --no-starter for the bundled list.";

/** Remembers what was copied in: a local board's data folder, or a deployed board itself. */
export interface LoadRecord {
  loaded(): Loaded;
  saveLoaded(loaded: Loaded): void | Promise<void>;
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

/** Copies into the board what has changed in the registry's files since the last time, and nothing else. */
async function seedRegistry(board: BoardClient, record: LoadRecord, registry: WholeRegistry): Promise<void> {
  const loaded = record.loaded();
  const [agents, tools] = [await since(loaded.agents, registry.agents), await since(loaded.tools, registry.tools)];
  if ([agents, tools].every(({ changed, removed }) => changed.length + removed.length === 0)) return;
  await board.changeRegistry({
    agents: agents.changed,
    remove: agents.removed,
    tools: tools.changed,
    remove_tools: tools.removed,
  });
  await record.saveLoaded({ ...loaded, agents: agents.hashes, tools: tools.hashes });
}

/** Puts the bundled figures, mentions and Arena results in, or takes them out. What was imported or collected is not touched. */
async function seedStarter(board: BoardClient, record: LoadRecord, isWanted: boolean): Promise<void> {
  const read = (name: string): string => (isWanted ? readText(join(BUNDLED_REGISTRY, "starter", name)) : "");
  const [figures, entries, mentions] = [read("figures.csv"), read("benchmark-entries.csv"), read("mentions.csv")];
  const results = read("arena.json");
  const starter = await sha256(figures + entries + mentions + results);
  if (starter === record.loaded().starter) return;
  await board.importFigures(isWanted ? starterFigures(figures, entries) : [], { origin: "starter", unit: "line" });
  await board.setStarterMentions(readStarterMentions(mentions));
  await board.call("starter-results", isWanted ? starterResults(results) : []);
  await record.saveLoaded({ ...record.loaded(), starter });
}

/** A forgotten `--registry` must not put the bundled list in the place of a board's own, so that one is `kept`. */
export async function seed(board: BoardClient, record: LoadRecord, content: Content): Promise<"loaded" | "kept"> {
  const [wasOwn, own_registry] = [record.loaded().own_registry, content.list === "own"];
  if (wasOwn && content.list === "default") return "kept";
  await seedRegistry(board, record, content.registry);
  if (wasOwn !== own_registry) await record.saveLoaded({ ...record.loaded(), own_registry });
  await seedStarter(board, record, content.withStarter);
  return "loaded";
}
