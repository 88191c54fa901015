// What the method's source says of its own best and worst tools. It helps to read a mean, and enters no score.
import type { RunMetric } from "./runs.ts";

export const RULES_OF_THUMB = {
  tool_calls: { usual_from: 3, best_to: 12, struggling_over: 50 },
  seconds: { best_under: 120, struggling_over: 600 },
} as const;
export type PacedMetric = keyof typeof RULES_OF_THUMB & RunMetric;

export type Pace = "best" | "between" | "struggling";

/** Fewer calls than the source's best make is no worse than they do. */
export function paceOf(metric: PacedMetric, mean: number): Pace {
  const { tool_calls, seconds } = RULES_OF_THUMB;
  if (mean > RULES_OF_THUMB[metric].struggling_over) return "struggling";
  return (metric === "seconds" ? mean < seconds.best_under : mean <= tool_calls.best_to) ? "best" : "between";
}
