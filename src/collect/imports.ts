// How an import of figures, results or posts ends, once its parts are uploaded.

import * as z from "zod";

export const ImportCommit = z.strictObject({
  /** How many rows were uploaded, so that a lost part cannot go unnoticed. */
  rows: z.int().min(0),
  /** A starter import replaces all earlier starter rows. */
  origin: z.enum(["import", "starter"]),
  /** What a row's `line` counts, for messages. */
  unit: z.enum(["line", "item"]).default("line"),
});
export type ImportCommit = z.infer<typeof ImportCommit>;

export interface ImportReport {
  added: number;
  /** How many rows were left out because they stand retracted, if any were. */
  retracted?: number;
}
