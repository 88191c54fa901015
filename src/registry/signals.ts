import { DASH, formatDay, formatDecimal, formatShare } from "../lib/format.ts";
import { isoTime } from "../lib/time.ts";
import { wholeNumber } from "../lib/wording.ts";
import type { Agent } from "./agent.ts";
import { CATALOGUE, type Catalogue, findSignal, idsOf, type SignalEntry } from "./catalogue.ts";

/** A signal's id in a catalogue. */
export type Signal = string;

export function storedSignals({ signals }: Catalogue): SignalEntry[] {
  return signals.filter(({ derived }) => !derived);
}

/** The bundled ones of which a figure may be written. */
export const STORED_SIGNALS = idsOf(storedSignals(CATALOGUE));

/** For what D1 keeps outside any edition: a dispute or a retraction can outlive its signal, and then shows the id. */
export function recordedSignal(id: Signal, catalogue = CATALOGUE): Omit<SignalEntry, "cadence_hours"> {
  return findSignal(catalogue, id) ?? { id, label: id, kind: "number" };
}

type OfKind = Pick<SignalEntry, "kind">;

/** Each registry's weekly count, and the monthly one that stands in for it. */
export const DOWNLOAD_SIGNALS = [
  { weekly: "npm_downloads_week", monthly: "npm_downloads_month" },
  { weekly: "pypi_downloads_week", monthly: "pypi_downloads_month" },
] as const;

/**
 * The identifiers under which a figure of this signal still counts for the agent, in lower case. A former repository
 * name is a rename, so it counts; anything else that left the registry was a mistake.
 */
export function identifiersFor(agent: Agent, { field, benchmark }: Pick<SignalEntry, "field" | "benchmark">): string[] {
  const current = benchmark ? (agent.benchmark_entries[benchmark] ?? []) : [field && agent[field]];
  const former = field === "github_repo" ? agent.github_former : [];
  return [...current, ...former].flatMap((identifier) => (identifier ? [identifier.toLowerCase()] : []));
}

/** A figure's value as it is published: a date becomes ISO 8601, and the rest stay numbers. */
export function publishedValue({ kind }: OfKind, value: number | null): number | string | null {
  return value !== null && kind === "date" ? isoTime(value) : value;
}

export function numericValue(value: number | string | null): number | null {
  return typeof value === "string" ? Date.parse(value) : value;
}

export function formatFigure({ kind }: OfKind, value: number | string | null): string {
  if (typeof value !== "number") return value === null ? DASH : formatDay(value);
  switch (kind) {
    case "percent":
      return `${formatDecimal(value, 2)}%`;
    case "rating":
      return `${value.toFixed(2)} of 5`;
    case "share":
      return formatShare(value);
    case "number":
      return value.toLocaleString("en-US", {
        maximumFractionDigits: 2,
        maximumSignificantDigits: 3,
        roundingPriority: "morePrecision",
      });
    case "rate":
      return `${value > 0 ? "+" : ""}${formatDecimal(value, 1)} a day`;
    default:
      return wholeNumber(value);
  }
}
