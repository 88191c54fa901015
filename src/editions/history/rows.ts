// The daily history: one row for each day, subject and signal.

import type { Figure } from "../../collect/figures/model.ts";
import { compareText } from "../../lib/hash.ts";
import { isoTime } from "../../lib/time.ts";
import { recordedSignal } from "../../registry/signals.ts";
import type { Board } from "../board.ts";
import type { Edition, Standing } from "../model.ts";
import { boardsOf } from "../recipe.ts";
import type { Column } from "../snapshot/formats.ts";

export const HISTORY_COLUMNS: readonly Column[] = [
  { name: "day", type: "day", description: "The day, in UTC" },
  { name: "kind", type: "text", description: "`agent` or `tool`" },
  { name: "subject", type: "text", description: "Its slug" },
  { name: "surface", type: "text", description: "api, mcp or cli, for a tool" },
  { name: "signal", type: "text", description: "What was measured or scored" },
  { name: "value", type: "number", description: "The day’s last value. Empty for a date, or a thing that was gone." },
  { name: "date_value", type: "time", description: "The value of a signal that is a date, such as the last release" },
  { name: "observed_at", type: "time", description: "When the figure was read, or the edition frozen" },
  { name: "source_url", type: "text", description: "Where a figure was read" },
  { name: "edition", type: "text", description: "The edition that computed a score" },
];

export type HistoryRow = [
  day: string,
  kind: "agent" | "tool",
  subject: string,
  surface: string | null,
  signal: string,
  value: number | null,
  date_value: string | null,
  observed_at: string,
  source_url: string | null,
  edition: string | null,
];

/** One subject's values on one day, in the order of the board's `signals`. */
interface HistoryEntry {
  slug: string;
  surface?: string;
  source_url?: string | undefined;
  values: (number | null)[];
}

export interface BoardHistory {
  signals: readonly string[];
  entries(edition: Edition): HistoryEntry[];
}

/** For a board that has one value of each signal for an agent. */
export function agentHistory(signals: Record<string, (agent: Standing) => number | null>): BoardHistory {
  const readers = Object.values(signals);
  return {
    signals: Object.keys(signals),
    entries: ({ standings }) =>
      standings.map((agent) => ({ slug: agent.slug, values: readers.map((read) => read(agent)) })),
  };
}

export type DailyFigure = Pick<Figure, "agent" | "signal" | "value" | "observed_at" | "source_url">;

export function figureRow({ agent, signal, value, observed_at, source_url }: DailyFigure): HistoryRow {
  const date = value !== null && recordedSignal(signal).kind === "date" ? isoTime(value) : null;
  const time = isoTime(observed_at);
  return [time.slice(0, 10), "agent", agent, null, signal, date ? null : value, date, time, source_url, null];
}

type Subjects = Record<"standings" | "tools", readonly { slug: string; former_slugs: string[] }[]>;

function slugsNow(subjects: Subjects["standings"]): (slug: string) => string {
  const renamed = new Map(subjects.flatMap(({ slug, former_slugs }) => former_slugs.map((former) => [former, slug])));
  return (slug) => renamed.get(slug) ?? slug;
}

/** What an edition computed, under the slugs that its subjects have in `present`. What it has not got has no row. */
export function scoreRows(boards: readonly Board[], edition: Edition, present: Subjects): HistoryRow[] {
  const { id, as_of } = edition;
  const [day, slugNow] = [as_of.slice(0, 10), { agent: slugsNow(present.standings), tool: slugsNow(present.tools) }];
  return boardsOf(edition, boards).flatMap(({ subject, history }) =>
    history.entries(edition).flatMap(({ slug, surface = null, source_url = null, values }) =>
      history.signals.flatMap((signal, place): HistoryRow[] => {
        const value = values[place] ?? null;
        if (value === null) return [];
        return [[day, subject, slugNow[subject](slug), surface, signal, value, null, as_of, source_url, id]];
      }),
    ),
  );
}

/** By day, kind, subject, surface and signal. */
export function historyOrder(a: HistoryRow, b: HistoryRow): number {
  return (
    compareText(a[0], b[0]) ||
    compareText(a[1], b[1]) ||
    compareText(a[2], b[2]) ||
    compareText(a[3] ?? "", b[3] ?? "") ||
    compareText(a[4], b[4])
  );
}
