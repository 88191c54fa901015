// From a board's settings to its catalogue.

import { closest } from "fastest-levenshtein";
import { findLoosely, onceEach } from "../lib/collections.ts";
import { quote } from "../lib/errors.ts";
import type { CatalogueSettings, SignalSettings } from "../platform/catalogue-settings.ts";
import { type Settings, settingsOf } from "../platform/settings.ts";
import { FACTORS } from "../platform/weights.ts";
import type { Agent } from "./agent.ts";
import {
  type BenchmarkInfo,
  CATALOGUE,
  type Catalogue,
  type Entry,
  type Family,
  findSignal,
  idsOf,
  labelOf,
  type SignalEntry,
  type TermEntry,
} from "./catalogue.ts";

/** Nobody says how often an imported figure is renewed. It is stale after three months. */
const IMPORTED_CADENCE_HOURS = 30 * 24;

const has = (entries: readonly Entry[], id: string): boolean => entries.some((entry) => entry.id === id);

/** The bundled term that reads a signal. */
export function bundledTermOf(signal: string): TermEntry | undefined {
  return CATALOGUE.terms.find(({ signals }) => signals.includes(signal));
}

type Naming = CatalogueSettings & Pick<Catalogue, "subject"> & Partial<Pick<Settings, "collectors">>;

/** The notes on a bundled benchmark are about AI agents, so a board on another subject has them only if it names it. */
function withoutNotes({ measures: _measures, caveat: _caveat, run_by: _runBy, ...rest }: BenchmarkInfo): BenchmarkInfo {
  return rest;
}

/** A board that can list no bundled agent keeps only those that a bundled signal reads, or that its settings name. */
function bundledBenchmarksOf({ subject, categories, benchmarks = {}, collectors = {} }: Naming): string[] {
  const all = idsOf(CATALOGUE.benchmarks);
  if (!subject || !categories || Object.keys(categories).some((id) => has(CATALOGUE.categories, id))) return all;
  return all.filter(
    (id) => benchmarks[id] || collectors[id] || CATALOGUE.signals.some(({ benchmark }) => benchmark === id),
  );
}

function benchmarksOf(settings: Naming): BenchmarkInfo[] {
  const { benchmarks = {}, signals = {}, subject } = settings;
  const switchedOff = CATALOGUE.signals.filter(({ id }) => signals[id]?.share === 0).map(({ benchmark }) => benchmark);
  return [...new Set([...bundledBenchmarksOf(settings), ...Object.keys(benchmarks)])].map((id) => {
    const { scored = !switchedOff.includes(id), ...given } = benchmarks[id] ?? {};
    const bundled = CATALOGUE.benchmarks.find((entry) => entry.id === id) ?? { id, label: id, own: true as const };
    const known = subject && !benchmarks[id] ? withoutNotes(bundled) : bundled;
    return { ...known, ...given, ...(!scored && { shown_only: true }) } as BenchmarkInfo;
  });
}

/** A family of one is called after its benchmark. */
function ownFamilies(benchmarks: readonly BenchmarkInfo[]): Family[] {
  return [...Map.groupBy(benchmarks, ({ id, family = id }) => family)]
    .filter(([id]) => !has(CATALOGUE.families, id))
    .map(([id, [only, second]]) => {
      const label =
        only && !second ? only.label : id.replace(/^./, (first) => first.toUpperCase()).replace(/[_-]/g, " ");
      return { id, label, reference: null, own: true };
    });
}

function ownSignal(id: string, { label = id, kind = "number", source }: SignalSettings): SignalEntry {
  return { id, label, kind, cadence_hours: source?.every_hours ?? IMPORTED_CADENCE_HOURS, own: true };
}

/** A benchmark of the board's own is a signal too, so that a score can be imported as a figure. */
function signalFor({ id, label }: BenchmarkInfo): SignalEntry {
  return { id, label, kind: "percent", cadence_hours: IMPORTED_CADENCE_HOURS, benchmark: id, own: true };
}

function signalsOf(given: Record<string, SignalSettings>, benchmarks: readonly BenchmarkInfo[]): SignalEntry[] {
  return [
    ...benchmarks.filter(({ own }) => own).map(signalFor),
    ...Object.entries(given).flatMap(([id, signal]) => (findSignal(CATALOGUE, id) ? [] : ownSignal(id, signal))),
    ...CATALOGUE.signals.map((signal) => ({ ...signal, label: given[signal.id]?.label ?? signal.label })),
  ];
}

/** The board's own come first, as they are what its readers look for. */
function termsOf(
  given: Record<string, SignalSettings>,
  { signals, benchmarks }: Omit<Catalogue, "terms">,
): TermEntry[] {
  const own = signals.filter(({ id }) => given[id]?.factor).map(({ id, label }) => ({ id, label, signals: [id] }));
  const scored = signals.filter(
    ({ id, benchmark, own }) =>
      (own || bundledTermOf(id)) && benchmarks.some(({ id, shown_only }) => id === benchmark && !shown_only),
  );
  const bundled = CATALOGUE.terms.map((term) =>
    term.id === "benchmarks" ? { ...term, signals: idsOf(scored) } : term,
  );
  return [...bundled.slice(0, 1), ...own, ...bundled.slice(1)];
}

/** The bundled catalogue as the settings change it. The same object for the same settings. */
export const catalogueOf = onceEach((settings: Naming): Catalogue => {
  const { categories, groups, subject, signals = {} } = settings;
  if (!categories && !groups && !subject && !settings.benchmarks && !settings.signals) return CATALOGUE;
  const benchmarks = benchmarksOf(settings).sort((a, b) => Number(b.own ?? false) - Number(a.own ?? false));
  const names = {
    signals: signalsOf(signals, benchmarks),
    benchmarks,
    families: [...ownFamilies(benchmarks), ...CATALOGUE.families],
    categories: categories ? Object.entries(categories).map(([id, label]) => ({ id, label })) : CATALOGUE.categories,
    groups: groups ?? CATALOGUE.groups,
    ...(subject && { subject }),
  };
  return { ...names, terms: termsOf(signals, names) };
});

/** Adds the categories and groups that listed agents still have from earlier settings, so that none drops out of view. */
export function withNamesOf(agents: readonly Agent[], catalogue: Catalogue): Catalogue {
  const categories = new Set([...idsOf(catalogue.categories), ...agents.map(({ category }) => category).sort()]);
  const labels = [...catalogue.categories, ...CATALOGUE.categories];
  return {
    ...catalogue,
    categories: [...categories].map((id) => ({ id, label: labelOf(labels, id) })),
    groups: [...new Set([...catalogue.groups, ...agents.flatMap(({ group }) => group ?? []).sort()])],
  };
}

/** That of a worker's settings. */
export function catalogueIn(env: { SETTINGS?: string }): Catalogue {
  return catalogueOf(settingsOf(env));
}

function faultsOfBundled({ id, derived, ingredient, kind, benchmark }: SignalEntry, given: SignalSettings): string[] {
  const isTerm = bundledTermOf(id) !== undefined || benchmark !== undefined;
  const canBeTerm = !isTerm && !derived && !ingredient && kind !== "date";
  const allowed = ["label", "share", ...(canBeTerm ? ["factor", "scale", "floor", "ceiling"] : [])];
  const others = Object.keys(given).filter((key) => !allowed.includes(key));
  if (others.length > 0) return others.map((key) => `.${key}: this bundled signal takes only ${allowed.join(", ")}`);
  if (!given.share) return [];
  if (benchmark) return [".share: a benchmark takes only 0, which leaves it out; weights.benchmark weighs them all"];
  if (isTerm || given.factor) return [];
  return [canBeTerm ? `.factor: is required with share: one of ${FACTORS.join(", ")}` : ".share: it can only be shown"];
}

function faultsOfOwn(id: string, given: SignalSettings, benchmarks: readonly string[]): string[] {
  const bundled = idsOf(CATALOGUE.signals);
  const term = CATALOGUE.terms.find((each) => each.id === id);
  if (term || id.endsWith("_pull")) {
    const meant = term?.signals[0] ? `, or name its signal ${term.signals[0]}` : "";
    return [`: is a line of Pulse's receipt; choose another id${meant}`];
  }
  const alike = findLoosely([...bundled, ...benchmarks], id);
  if (alike) return [`: is too like ${alike}, which is a ${bundled.includes(alike) ? "signal" : "benchmark"} already`];
  if (!given.label) return [`.label: is required for a new signal; the nearest bundled one is ${closest(id, bundled)}`];
  return given.share && !given.factor ? [`.factor: is required with share: one of ${FACTORS.join(", ")}`] : [];
}

function faultsOfBenchmark(id: string, label: string | undefined): string[] {
  const bundled = idsOf(CATALOGUE.benchmarks);
  if (bundled.includes(id)) return [];
  const alike = findLoosely([...bundled, ...idsOf(CATALOGUE.signals)], id);
  if (alike) return [`: is too like ${alike}, which is bundled`];
  return label ? [] : [`.label: is required for a new benchmark; the nearest bundled one is ${closest(id, bundled)}`];
}

/** Two signals of one term cannot give it two shares. */
function clashingShares(signals: Record<string, SignalSettings>): string[] {
  return CATALOGUE.terms.flatMap(({ id, signals: ids }) => {
    const [first, ...others] = ids.filter((signal) => signals[signal]?.share !== undefined);
    return others
      .filter((other) => id !== "benchmarks" && signals[other]?.share !== signals[first ?? ""]?.share)
      .map((other) => `signals.${other}.share: must equal that of ${first}, as both feed the term ${quote(id)}`);
  });
}

/** What is wrong with settings that are each well formed, once they meet the bundled catalogue. */
export function catalogueFaults({ signals = {}, benchmarks = {} }: CatalogueSettings): string[] {
  const benchmarkIds = [...idsOf(CATALOGUE.benchmarks), ...Object.keys(benchmarks)];
  return [
    ...Object.entries(benchmarks).flatMap(([id, { label }]) =>
      faultsOfBenchmark(id, label).map((fault) => `benchmarks.${id}${fault}`),
    ),
    ...Object.entries(signals).flatMap(([id, given]) => {
      const bundled = findSignal(CATALOGUE, id);
      const faults = bundled ? faultsOfBundled(bundled, given) : faultsOfOwn(id, given, benchmarkIds);
      return faults.map((fault) => `signals.${id}${fault}`);
    }),
    ...clashingShares(signals),
  ];
}
