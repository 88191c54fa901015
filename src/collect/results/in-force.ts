// From all that is stored to the results that count: whose each is, and which are retracted or copies.
import { compareText } from "../../lib/hash.ts";
import { isoTime } from "../../lib/time.ts";
import type { Agent } from "../../registry/agent.ts";
import { ORIGINS } from "../origins.ts";
import { type Claimant, claimOf, modelKey, systemKey } from "./attribution.ts";
import { type Attributed, areCopies, claimKey, versionKey } from "./identity.ts";
import { RESULT_SIGNALS, type Result, type StoredResult } from "./model.ts";

export type Listed = Claimant & Pick<Agent, "name" | "former_slugs">;
export type Stored = StoredResult & Pick<Attributed, "isFigure">;

/** What stands retracted. A score is that of a retracted benchmark figure, which takes its result with it. */
export interface Retracted {
  results: readonly Result[];
  scores: readonly Pick<Result, "benchmark" | "version" | "system" | "score">[];
}

function byAnySlug(agents: readonly Listed[]): Map<string, Listed> {
  return new Map(agents.flatMap((agent) => [agent.slug, ...agent.former_slugs].map((slug) => [slug, agent])));
}

/** An import's own word on the agent stands. Every other row goes by today's rules. */
function attributed(rows: readonly Stored[], agents: readonly Listed[]): Attributed[] {
  const listed = byAnySlug(agents);
  const claimants = agents.filter(({ benchmark_entries }) => Object.keys(benchmark_entries).length > 0);
  return rows.map((row) => {
    const named = row.agent === null ? undefined : listed.get(row.agent);
    const entry = row.entry ?? named?.name ?? row.agent ?? "";
    const owner = row.agent === null ? claimOf({ benchmark: row.benchmark, entry }, claimants) : named;
    return {
      ...row,
      entry,
      agent: owner?.slug ?? null,
      system: owner?.slug ?? systemKey(entry),
      model_key: modelKey(row.model, row.date).key,
      observed_at: isoTime(row.observed_at),
    };
  });
}

function gaps({ model, tasks, cost_usd, self_reported }: Attributed): number {
  return [model, tasks, cost_usd, self_reported].filter((field) => field === null).length;
}

/** Of two copies the first is kept: the publisher's, then the fuller, then the earlier. */
function keptFirst(a: Attributed, b: Attributed): number {
  return (
    ORIGINS.indexOf(a.origin) - ORIGINS.indexOf(b.origin) ||
    Number(a.isFigure ?? false) - Number(b.isFigure ?? false) ||
    gaps(a) - gaps(b) ||
    compareText(a.observed_at, b.observed_at) ||
    compareText(a.id, b.id) ||
    compareText(a.source_url, b.source_url)
  );
}

/** Each version under one spelling: ours, or else that of the first result. */
function oneSpelling(results: readonly Attributed[]): Result[] {
  const keyOf = ({ benchmark, version }: Pick<Result, "benchmark" | "version">) =>
    `${benchmark} ${versionKey(version)}`;
  const spellings = new Map(
    [...Object.values(RESULT_SIGNALS), ...results].reverse().map((each) => [keyOf(each), each.version]),
  );
  return results.map(({ isFigure: _, ...result }) => ({ ...result, version: spellings.get(keyOf(result)) ?? null }));
}

/** Sorted by id, and the same in whatever order the rows come. */
export function resultsInForce(rows: readonly Stored[], agents: readonly Listed[], retracted: Retracted): Result[] {
  const listed = byAnySlug(agents);
  const claimToday = (each: Retracted["scores"][number]): string =>
    claimKey({ ...each, system: listed.get(each.system)?.slug ?? each.system });
  const retractedScores = new Set(retracted.scores.map(claimToday));
  const retractedIds = new Set(retracted.results.map(({ id }) => id));
  const inOrder = attributed(rows, agents).sort(keptFirst);

  // A retracted result still stands in the way of its copies.
  const seen = Map.groupBy<string, Attributed>(retracted.results, claimToday);
  const ids = new Set<string>();
  const kept = inOrder.filter((result) => {
    const claim = claimKey(result);
    const alike = seen.get(claim) ?? [];
    const isRepeat = ids.has(result.id);
    if (!isRepeat && alike.some((other) => areCopies(result, other))) {
      ids.add(result.id);
      return false;
    }
    // So does a bundled score that its publisher has corrected since.
    seen.set(claim, [...alike, result]);
    ids.add(result.id);
    return !isRepeat && !retractedIds.has(result.id) && !retractedScores.has(claim);
  });
  return oneSpelling(kept).sort((a, b) => compareText(a.id, b.id));
}
