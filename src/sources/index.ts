import { PLATFORM_INFO } from "../domain/post.ts";
import type { Settings } from "../domain/settings.ts";
import * as all from "./all.ts";
import type { AnySource, SourceInfo } from "./source.ts";

function groupOf({ id, kind = "agents" }: AnySource): number {
  return kind !== "agents" ? 2 : Number(id in PLATFORM_INFO);
}

/** Those of figures, then of posts, then the rest, each by id. */
export const SOURCES: readonly AnySource[] = Object.values<AnySource>(all).sort(
  (a, b) => groupOf(a) - groupOf(b) || (a.id < b.id ? -1 : 1),
);

export function sourceById(id: string): AnySource | undefined {
  return SOURCES.find((source) => source.id === id);
}

/** The name of the web worker's service binding to a collector. */
export function bindingOf({ id }: SourceInfo): `COLLECTOR_${string}` {
  return `COLLECTOR_${id.toUpperCase().replaceAll("-", "_")}`;
}

/** Why the settings leave a source off, or null if it is on. */
export function whySwitchedOff({ id, offByDefault }: SourceInfo, { collectors }: Settings): string | null {
  if (collectors[id] ?? !offByDefault) return null;
  if (collectors[id] === false) return "switched off in pulseboard.json";
  return `off by default, as ${offByDefault}; set collectors.${id} to true in pulseboard.json`;
}
