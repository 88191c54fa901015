// Readings that would undo one agent's figure, where the source is likelier to be at fault than the agent to have fallen.

import { wholeNumber } from "../../lib/wording.ts";
import { recordedSignal, type Signal } from "../../registry/signals.ts";
import type { BenchmarkEntry, Figure } from "../figures/model.ts";
import { hasHalved } from "./collapse.ts";

type Fresh = Pick<Figure, "agent" | "signal" | "value" | "detail">;

/** These add up over a project's life, so they dip and do not halve. */
const LIFETIME_TOTALS: readonly Signal[] = [
  "github_stars",
  "github_contributors",
  "github_issues_closed",
  "vscode_installs",
  "docker_pulls",
];

/** An entry keeps these through a regrade. Several can share them. */
function namesakes({ name, model, entry_date }: BenchmarkEntry, { detail }: Fresh): BenchmarkEntry[] {
  return (detail?.entries ?? []).filter(
    (entry) => entry.name === name && entry.model === model && entry.entry_date === entry_date,
  );
}

function hasVanished(old: Figure, fresh: Fresh, all: readonly Fresh[]): boolean {
  if (old.value === null || (fresh.value !== null && fresh.value >= old.value)) return false;
  const [best] = old.detail?.entries ?? [];
  // An imported score that names no entry gives way to any that the leaderboard has.
  if (!best?.name) return fresh.value === null;
  const isRegraded = namesakes(best, fresh).length >= namesakes(best, old).length;
  const isAnothersNow = all.some(
    (other) => other.signal === old.signal && namesakes(best, other).some(({ score }) => score === best.score),
  );
  return !isRegraded && !isAnothersNow;
}

function objection(old: Figure, fresh: Fresh, all: readonly Fresh[]): string | null {
  const { benchmark, label } = recordedSignal(old.signal);
  if (benchmark && hasVanished(old, fresh, all)) {
    const name = old.detail?.entries?.[0]?.name;
    return `its result of ${old.value}${name ? ` (${name})` : ""} has vanished from the leaderboard, and keeps counting`;
  }
  // One advisory may be withdrawn, but OSV also answers "none" for a package that it has lost.
  const listed = old.detail?.advisories?.length ?? 0;
  if (listed > 1 && fresh.value === 0)
    return `all ${wholeNumber(listed)} of its advisories have vanished, so the last list stands`;
  if (!LIFETIME_TOTALS.includes(old.signal) || old.origin !== "collector" || fresh.value === null) return null;
  return old.value !== null && hasHalved(old.value, fresh.value)
    ? `${label} fell from ${wholeNumber(old.value)} to ${wholeNumber(fresh.value)}, so the last figure stands`
    : null;
}

/** Splits a run's figures into those to store and an objection to each of the rest. */
export function holdBack<T extends Fresh>(
  fresh: readonly T[],
  inForce: readonly Figure[],
): { believed: T[]; objections: string[] } {
  const past = new Map(inForce.map((figure) => [`${figure.agent} ${figure.signal}`, figure]));
  const objections: string[] = [];
  const believed = fresh.filter((figure) => {
    const old = past.get(`${figure.agent} ${figure.signal}`);
    const reason = old && objection(old, figure, fresh);
    if (reason) objections.push(`${figure.agent}: ${reason}`);
    return !reason;
  });
  return { believed, objections };
}
