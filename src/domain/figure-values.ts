import { SIGNAL_INFO, type Signal } from "./signals.ts";
import { isoTime } from "./time.ts";

/** A figure's value as it is published: a date becomes ISO 8601, and the rest stay numbers. */
export function publishedValue(signal: Signal, value: number | null): number | string | null {
  return value !== null && SIGNAL_INFO[signal].kind === "date" ? isoTime(value) : value;
}

export function numericValue(value: number | string | null): number | null {
  return typeof value === "string" ? Date.parse(value) : value;
}
