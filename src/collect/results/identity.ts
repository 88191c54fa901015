// Telling a copy of a result from another run of the same system.
import { compareText, sha256 } from "../../lib/hash.ts";
import { OWN_ORIGINS } from "../origins.ts";
import type { PublishedEntry, Result, ResultRow } from "./model.ts";

/** A key from the parts that name an entry, whatever their case and punctuation. */
export function keyOf(...parts: (string | null | undefined)[]): string {
  return parts
    .flatMap(
      (part) =>
        part
          ?.toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join("-") ?? [],
    )
    .join("/");
}

/** Equal for every copy of one result. */
export function identityOf({ benchmark, version, key }: Pick<PublishedEntry, "benchmark" | "version" | "key">): string {
  return JSON.stringify([benchmark, version, key]);
}

/**
 * One list's entries, each with a key of its own. Those that share a key and a score are one result listed twice. With
 * another score it is another run, and is numbered, oldest first.
 */
export function distinctEntries(entries: readonly PublishedEntry[]): PublishedEntry[] {
  return [...Map.groupBy(entries, identityOf).values()].flatMap((alike) =>
    alike
      .toSorted((a, b) => compareText(a.date ?? "", b.date ?? "") || b.score - a.score)
      .filter(({ score }, place, all) => all.findIndex((other) => other.score === score) === place)
      .map((entry, place) => (place === 0 ? entry : { ...entry, key: `${entry.key}#${place + 1}` })),
  );
}

/** Equal for the ways in which one version is typed or saved: "Verified" and "verified", "2.0", "v2" and "2". */
export function versionKey(version: string | null): string {
  return (version ?? "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\.$/, "")
    .replace(/^v?(\d+(?:\.\d+)*?)(\.0)*$/, "$1");
}

/** A row with no key from its publisher is known by what it says. */
export async function resultId(row: Omit<ResultRow, "line">): Promise<string> {
  const { benchmark, version, key, agent, entry, model, observed_at, score, tasks, cost_usd } = row;
  const name = key ?? [agent, entry, model, observed_at, score, tasks, cost_usd];
  return (await sha256(JSON.stringify([benchmark, versionKey(version), name]))).slice(0, 12);
}

/** Equal for all results that could be copies of one another. */
export function claimKey({
  benchmark,
  version,
  system,
  score,
}: Pick<Result, "benchmark" | "version" | "system" | "score">): string {
  return JSON.stringify([benchmark, versionKey(version), system, score]);
}

/** A result, and whether it was read from an imported figure, whose time is only when somebody looked. */
export type Attributed = Result & { isFigure?: boolean };

/** Whether two results with one `claimKey` tell of the same run. A publisher's own keys settle that among its rows. */
export function areCopies(a: Attributed, b: Attributed): boolean {
  const agree = (field: "date" | "model" | "model_key" | "tasks" | "cost_usd"): boolean =>
    a[field] === null || b[field] === null || a[field] === b[field];
  if (!OWN_ORIGINS.includes(a.origin) && !OWN_ORIGINS.includes(b.origin)) return a.id === b.id;
  if (a.origin !== b.origin || a.isFigure || b.isFigure) return agree("date") && agree("model_key");
  return (
    a.observed_at === b.observed_at && a.entry === b.entry && agree("model") && agree("tasks") && agree("cost_usd")
  );
}
