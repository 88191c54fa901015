// From an edition's results to each agent's ratings and ranks.

import type { Result } from "../../../collect/results/model.ts";
import type { Scored, Scoring } from "../../../editions/board.ts";
import { placingOf, rank } from "../../../editions/ranking.ts";
import { compareText } from "../../../lib/hash.ts";
import { type Catalogue, familyOf, idsOf } from "../../../registry/catalogue.ts";
import { creditFor } from "../../../registry/credits.ts";
import { CAPABILITY_METHOD, type CapabilityMethod } from "../method.ts";
import type { CapabilityStanding, Configuration, FamilyFit, OwnResult, Rating, Test } from "../model.ts";
import { crossValidate } from "./cross-validation.ts";
import { type Fit, fit, linkedTo, type Run } from "./fit.ts";

type ResultRun = Run & { result: Result };

function testKey({ benchmark, version }: Test): string {
  return JSON.stringify([benchmark, version]);
}

function runOf(result: Result): ResultRun {
  const { system, model_key, score, tasks } = result;
  return { system, model: model_key, test: testKey(result), score, tasks, result };
}

const distinct = <T>(values: readonly T[]): number => new Set(values.filter((value) => value !== null)).size;

function mostRun(runs: readonly ResultRun[]): Test | undefined {
  const [[, most] = []] = [...Map.groupBy(runs, ({ test }) => test)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b),
  );
  return most?.[0] && { benchmark: most[0].result.benchmark, version: most[0].result.version };
}

function configurationsOf(own: readonly ResultRun[], fitted: Fit, reference: string): Configuration[] {
  const configurations = [...Map.groupBy(own, ({ model }) => model)].map(([model, runs]) => {
    const days = runs.map(({ result }) => result.observed_at.slice(0, 10)).sort();
    const expected = fitted.expect({ system: runs[0]?.system ?? "", model, test: reference });
    return { model, ...expected, results: runs.length, first: days[0] ?? "", last: days.at(-1) ?? "" };
  });
  return configurations.sort((a, b) => b.low - a.low || compareText(a.model ?? "", b.model ?? ""));
}

interface RatedFamily {
  about: FamilyFit;
  /** By slug. */
  ratings: Map<string, Rating>;
  counted: Result[];
}

function rateFamily(
  family: string,
  results: readonly Result[],
  { inputs: { agents, catalogue } }: Scoring,
  method: CapabilityMethod,
): RatedFamily | undefined {
  const entry = catalogue.families.find(({ id }) => id === family);
  const leftOut = idsOf(catalogue.benchmarks.filter(({ shown_only }) => shown_only));
  const all = results.filter(({ benchmark }) => !leftOut.includes(benchmark)).map(runOf);
  const reference = entry?.reference && !leftOut.includes(entry.reference.benchmark) ? entry.reference : mostRun(all);
  const runs = reference && !entry?.shown_only ? linkedTo(testKey(reference), all) : [];
  if (!reference || runs.length === 0) return undefined;

  const fitted = fit(runs, method);
  const runsOf = Map.groupBy(runs, ({ result }) => result.agent);
  const contenders = agents.flatMap(({ slug, name, category, status }) => {
    const own = runsOf.get(slug) ?? [];
    const configurations = configurationsOf(own, fitted, testKey(reference));
    const [best] = configurations;
    return best ? { slug, name, category, status, score: best.low, best, own, configurations } : [];
  });
  const ratings = rank(contenders).map(({ slug, best, own, configurations, ...placed }): [string, Rating] => {
    const { rating, low, high, model, last } = best;
    const evidence = { results: own.length, benchmarks: distinct(own.map(({ result }) => result.benchmark)) };
    return [slug, { family, ...placingOf(placed), rating, low, high, model, date: last, ...evidence, configurations }];
  });
  const about = {
    family,
    reference,
    results: runs.length,
    systems: distinct(runs.map(({ system }) => system)),
    models: distinct(runs.map(({ model }) => model)),
    benchmarks: distinct(runs.map(({ result }) => result.benchmark)),
    cross_validation: crossValidate(all, method),
  };
  return { about, ratings: new Map(ratings), counted: runs.map(({ result }) => result) };
}

/** In the catalogue's order, and then by id. */
function familiesOf(results: readonly Result[], catalogue: Catalogue): [string, Result[]][] {
  const byFamily = Map.groupBy(results, ({ benchmark, version }) => familyOf(catalogue, benchmark, version));
  const ids = new Set([...catalogue.families.map(({ id }) => id), ...[...byFamily.keys()].sort()]);
  return [...ids].map((id) => [id, byFamily.get(id) ?? []]);
}

/** One address for each source that is credited, since some publishers have a file for every result. */
function sourcesOf(results: readonly Result[]): string[] {
  const addresses = [...new Set(results.map(({ source_url }) => source_url))].sort();
  return [...new Map(addresses.map((address) => [creditFor(address).url, address])).values()];
}

export function scoreCapability(scoring: Scoring): Scored {
  const { results = [], catalogue, agents, methods } = scoring.inputs;
  const families = familiesOf(results, catalogue).flatMap(
    ([family, own]) => rateFamily(family, own, scoring, methods.capability ?? CAPABILITY_METHOD) ?? [],
  );
  const counted = new Set(families.flatMap((family) => family.counted));
  const resultsOf = Map.groupBy(results, ({ agent }) => agent);
  const shown = (result: Result): OwnResult => {
    const { agent: _agent, system: _system, ...published } = result;
    return { ...published, family: familyOf(catalogue, result.benchmark, result.version), counts: counted.has(result) };
  };
  const standingOf = (slug: string): CapabilityStanding => ({
    ratings: families.flatMap(({ ratings }) => ratings.get(slug) ?? []),
    results: (resultsOf.get(slug) ?? [])
      .map(shown)
      .sort((a, b) => compareText(b.observed_at, a.observed_at) || compareText(a.id, b.id)),
  });
  return {
    agents: new Map(agents.map(({ slug }) => [slug, standingOf(slug)])),
    header: { fits: families.map(({ about }) => about), result_sources: sourcesOf(results) },
  };
}
