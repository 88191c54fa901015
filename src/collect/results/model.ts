import * as z from "zod";
import { Day, Label, line, matching, Slug, WebAddress } from "../../lib/fields.ts";
import { type Catalogue, idsOf } from "../../registry/catalogue.ts";
import { unknownName } from "../../registry/unknown-name.ts";
import { ORIGINS } from "../origins.ts";

const Month = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/);

/** One result as its publisher gives it, whoever's it is. `benchmark`, `version` and `key` together identify it. */
export const PublishedEntry = z.object({
  benchmark: matching(/^[a-z0-9][a-z0-9_-]*$/, "a benchmark's id"),
  /** Scores compare only within one version. */
  version: Label.nullable(),
  /** The same in every copy of the result, and after its score is corrected. */
  key: line(600),
  /** The system's name, which may hold its version and model too. */
  entry: line(500),
  /** Several are joined by " + ". */
  model: line(500).nullable(),
  /** In percent. */
  score: z.number().min(0).max(100),
  tasks: z.int().min(1).nullable(),
  /** For one task. */
  cost_usd: z.number().positive().nullable(),
  /** As precise as the publisher gives it. */
  date: z.union([Day, Month]).nullable(),
  /** The system's own maker ran it, and nobody else checked. Null where the publisher does not say. */
  self_reported: z.boolean().nullable(),
  source_url: WebAddress,
});
export type PublishedEntry = z.infer<typeof PublishedEntry>;

const ResultId = matching(/^[0-9a-f]{12}$/, "a result's id (12 hexadecimal digits)");

/** One result as an edition freezes it. */
export const Result = PublishedEntry.omit({ key: true }).extend({
  /** The same on every board and in every edition, and after its publisher corrects the score. */
  id: ResultId,
  /** Null for a system that is not listed. */
  agent: Slug.nullable(),
  /** The agent's slug, or `unlisted:NAME`. */
  system: z.string(),
  /** Our name for the model. Null when the result names none, or a mix. */
  model_key: z.string().nullable(),
  /** Its `date` (a month's last day), or else when it was first seen. */
  observed_at: z.iso.datetime(),
  origin: z.enum(ORIGINS),
});
export type Result = z.infer<typeof Result>;

/** One row of a file. Only the bundled file has keys and dates. */
export const ResultRow = z.strictObject({
  ...PublishedEntry.shape,
  /** Where the row is in its file, for messages. */
  line: z.int(),
  key: PublishedEntry.shape.key.nullable(),
  agent: Slug.nullable(),
  entry: PublishedEntry.shape.entry.nullable(),
  observed_at: z.int().min(0).max(Date.UTC(9999, 0)),
});
export type ResultRow = z.infer<typeof ResultRow>;

/** A row of a benchmark that the catalogue has. */
export function resultRowIn({ benchmarks }: Catalogue): z.ZodType<ResultRow> {
  const ids = idsOf(benchmarks);
  return ResultRow.extend({ benchmark: z.enum(ids, { error: ({ input }) => unknownName("benchmark", input, ids) }) });
}

/** A result as one origin gave it. Whose it is, is settled when an edition is frozen, unless an import named the agent. */
export interface StoredResult extends Omit<ResultRow, "line" | "key"> {
  id: string;
  origin: Result["origin"];
}

/** The figures that are results too, and the version that each is of. */
export const RESULT_SIGNALS: Record<string, Pick<Result, "benchmark" | "version">> = {
  swe_bench_verified: { benchmark: "swe-bench", version: "Verified" },
  gaia: { benchmark: "gaia", version: null },
  webarena: { benchmark: "webarena", version: null },
  humaneval_plus: { benchmark: "humaneval-plus", version: null },
  tau_bench: { benchmark: "tau-bench", version: null },
  terminal_bench_2_0: { benchmark: "terminal-bench", version: "2.0" },
  terminal_bench_2_1: { benchmark: "terminal-bench", version: "2.1" },
  terminal_bench_4_0: { benchmark: "terminal-bench", version: "4.0" },
};

/** Those, and the signal that each of a board's own benchmarks is. */
export function resultSignals({ signals }: Catalogue): typeof RESULT_SIGNALS {
  const own = signals.flatMap(({ id, own, benchmark }) =>
    own && benchmark ? [[id, { benchmark, version: null }]] : [],
  );
  return { ...RESULT_SIGNALS, ...Object.fromEntries(own) };
}

/** When a result of this date counts from: that day, or the month's last, and never later than it was seen. */
export function timeOfDate(date: string | null, seenAt: number): number {
  if (date === null) return seenAt;
  const [year = 0, month = 0, day] = date.split("-").map(Number);
  return Math.min(day === undefined ? Date.UTC(year, month, 0) : Date.UTC(year, month - 1, day), seenAt);
}
