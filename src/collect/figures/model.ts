import * as z from "zod";
import { onceEach } from "../../lib/collections.ts";
import { Slug, WebAddress } from "../../lib/fields.ts";
import { canonicalJson, compareText } from "../../lib/hash.ts";
import { DAY } from "../../lib/time.ts";
import { type Catalogue, findSignal, idsOf, type SignalEntry } from "../../registry/catalogue.ts";
import { type Signal, storedSignals } from "../../registry/signals.ts";
import { unknownName } from "../../registry/unknown-name.ts";
import { Advisory } from "../advisories/model.ts";
import type { Origin } from "../origins.ts";

export const BenchmarkEntry = z.object({
  name: z.string().max(500).nullable(),
  score: z.number().min(0).max(100),
  model: z.string().max(500).nullable(),
  /** As precise as the leaderboard gives it: a day or a month. */
  entry_date: z.string().max(10).nullable(),
  /** Null where the leaderboard does not say. */
  self_reported: z.boolean().nullable(),
  source_url: WebAddress,
});
export type BenchmarkEntry = z.infer<typeof BenchmarkEntry>;

export function bestFirst(a: BenchmarkEntry, b: BenchmarkEntry): number {
  return b.score - a.score || compareText(canonicalJson(a), canonicalJson(b));
}

export const README_BYTES = 2000;
export const RECENT_RELEASE_DAYS = 90;

export const CHECK_LABELS = {
  readme: `A README of ${README_BYTES} bytes or more`,
  docs: "A documentation site or folder",
  examples: "Examples",
  changelog: "A changelog",
  contributing: "A contributing guide",
  licence: "A licence",
  security_policy: "A security policy",
  code_of_conduct: "A code of conduct",
  organisation: "Owned by an organisation",
  recent_release: `A release within ${RECENT_RELEASE_DAYS} days`,
  verified_publisher: "A verified marketplace publisher",
} as const;
type Check = keyof typeof CHECK_LABELS;
export type Checklist = Partial<Record<Check, boolean>>;

/** What a receipt shows beyond the number. */
export const FigureDetail = z.object({
  /** An agent's entries on a leaderboard, best first. */
  entries: z.array(BenchmarkEntry).optional(),
  checks: z.record(z.string(), z.boolean()).optional(),
  /** The first and last day that the value covers. */
  period: z.object({ start: z.string(), end: z.string() }).optional(),
  advisories: z.array(Advisory).optional(),
  partial: z.boolean().optional().describe("The value counts only some of what there is"),
});
export type FigureDetail = z.infer<typeof FigureDetail>;

export interface Figure {
  agent: string;
  signal: Signal;
  /** Null when the source said that the thing is gone. */
  value: number | null;
  observed_at: number;
  source_url: string;
  origin: Origin;
  detail: FigureDetail | null;
}

/** The share of a checklist's decided items that pass. */
export function shareOf(checks: Checklist): number {
  const results = Object.values(checks);
  return results.filter(Boolean).length / results.length;
}

const POSSIBLE: Record<SignalEntry["kind"], [(value: number, observedAt: number) => boolean, string]> = {
  count: [(value) => Number.isSafeInteger(value) && value >= 0, "a whole number, 0 or more"],
  // A day's grace, because an observation given as a bare date is midnight.
  date: [
    (value, observedAt) => value >= 0 && value <= observedAt + DAY,
    "a date between 1970 and when it was observed",
  ],
  rating: [(value) => value >= 1 && value <= 5, "a rating from 1 to 5"],
  percent: [(value) => value >= 0 && value <= 100, "a percentage from 0 to 100"],
  share: [(value) => value >= 0 && value <= 1, "a share from 0 to 1"],
  flag: [(value) => value === 0 || value === 1, "0 or 1"],
  number: [Number.isFinite, "a number"],
  rate: [Number.isFinite, "a number"],
};

/** Why the signal cannot have this value, or null if it can. */
export function impossibility(
  { id, kind }: Pick<SignalEntry, "id" | "kind">,
  value: number,
  observedAt: number,
): string | null {
  const [isPossible, expected] = POSSIBLE[kind];
  return isPossible(value, observedAt) ? null : `${id} must be ${expected}`;
}

const FigureRow = z.strictObject({
  /** Where the row is in its file, for messages. */
  line: z.int(),
  agent: Slug,
  signal: z.string(),
  value: z.number(),
  observed_at: z.int().min(0).max(Date.UTC(9999, 0)),
  source_url: WebAddress,
  identifier: z.string().nullable(),
  detail: FigureDetail.nullable(),
});
export type FigureRow = z.infer<typeof FigureRow>;

/** A row of a signal that the catalogue stores, with a value that the signal can have. */
export const figureRowIn = onceEach(
  (catalogue: Catalogue): z.ZodType<FigureRow> =>
    FigureRow.check(({ value: row, issues }) => {
      const signal = findSignal(catalogue, row.signal);
      const [field, message] =
        signal && !signal.derived
          ? ["value", impossibility(signal, row.value, row.observed_at)]
          : ["signal", unknownName("signal", row.signal, idsOf(storedSignals(catalogue)))];
      if (message) issues.push({ code: "custom", message, input: row, path: [field] });
    }),
);
