import { DAY } from "../../lib/time.ts";
import type { DOWNLOAD_SIGNALS, Signal } from "../../registry/signals.ts";
import { ORIGINS } from "../origins.ts";
import type { Figure } from "./model.ts";

export type Measured = Figure & { value: number };

export function isMeasured(figure: Figure | undefined): figure is Measured {
  return figure !== undefined && figure.value !== null;
}

export function newestFirst(a: Figure, b: Figure): number {
  return b.observed_at - a.observed_at || ORIGINS.indexOf(a.origin) - ORIGINS.indexOf(b.origin);
}

/** One agent's figures, in any order, and the questions that scoring asks of them. */
export class Evidence {
  readonly #series: Map<Signal, Figure[]>;

  constructor(figures: readonly Figure[]) {
    this.#series = Map.groupBy(figures.toSorted(newestFirst), ({ signal }) => signal);
  }

  /** Newest first, including the dated nulls that say the thing was gone. */
  series(signal: Signal): Figure[] {
    return this.#series.get(signal) ?? [];
  }

  /** The figure in force, or undefined if it is missing. */
  current(signal: Signal): Measured | undefined {
    const [newest] = this.series(signal);
    return isMeasured(newest) ? newest : undefined;
  }

  /** Those of the signals that are not missing. */
  currentOf(signals: readonly Signal[]): Measured[] {
    return signals.map((signal) => this.current(signal)).filter(isMeasured);
  }

  /** The latest open and closed counts that were observed together. */
  issuePair(): { open: Measured; closed: Measured } | undefined {
    for (const closed of this.series("github_issues_closed")) {
      const open = this.series("github_issues_open").find(({ observed_at }) => observed_at === closed.observed_at);
      if (open) return isMeasured(open) && isMeasured(closed) ? { open, closed } : undefined;
    }
    return undefined;
  }
}

export interface Count {
  figure: Measured;
  count: number;
  /** The count is a monthly one, scaled to a week. */
  derived: boolean;
}

/** One registry's weekly downloads. A monthly figure stands in where it is newer, or the only one. */
export function weeklyDownloads(
  evidence: Evidence,
  { weekly, monthly }: (typeof DOWNLOAD_SIGNALS)[number],
  daysIn: { week: number; month: number },
): Count | undefined {
  const [week, month] = [evidence.current(weekly), evidence.current(monthly)];
  if (month && (!week || month.observed_at > week.observed_at))
    return { figure: month, count: (month.value * daysIn.week) / daysIn.month, derived: true };
  return week && { figure: week, count: week.value, derived: false };
}

/** A date's age when we looked at it, so that an outage does not age an agent. */
export function ageInDays({ observed_at, value }: Measured): number {
  return (observed_at - value) / DAY;
}
