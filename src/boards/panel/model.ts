// What an edition says on the Panel board.

import * as z from "zod";
import type { Standing } from "../../editions/model.ts";
import { Listing, Placing, SignalReceipt } from "../../editions/receipt.ts";
import { COUNTED_GROUPS } from "../../registry/facts.ts";
import { ADOPTION_SIGNALS, type PanelMethod } from "./method.ts";
import { type CommunityTally, DIMENSIONS, Ratings, RULINGS, Written, type WrittenPanel } from "./review.ts";
import { DossierEntry, FIGURE_PATHS } from "./score/dossier.ts";
import { Bias } from "./score/formulas.ts";
import { Grounds } from "./score/judge.ts";

const OutOfTen = z.number().min(0).max(10);

export const AdoptionCount = z.object({
  count: z.number().describe("Weekly, for downloads"),
  score: OutOfTen,
  derived: z.boolean().describe("The count is a monthly one, scaled to a week"),
  figure: SignalReceipt,
});

const CriticScores = z.object({ id: z.string(), ...Ratings.shape });

export const PanelItem = Listing.extend({
  ...Placing.shape,
  score: OutOfTen.nullable(),
  panel: OutOfTen.nullable().describe("The mean of the six critics' means"),
  spread: OutOfTen.nullable().describe("The highest critic's mean less the lowest's"),
  adoption: OutOfTen.nullable().describe("The highest signal's score"),
  facts: OutOfTen,
  ruling: z.enum(RULINGS).nullable(),
  grounds: Grounds.nullish().describe("What the ruling rests on; null for a model's, and absent from earlier editions"),
  conditions: z.array(z.string()),
  community: z.object({ score: OutOfTen, count: z.int() }).nullable().describe("Never part of the score"),
  critics: z.array(CriticScores),
  reviewed_by: z.enum(["rubric", "model"]).nullable(),
  models: z.array(z.string()).describe("The language models that wrote its reviews"),
  fallback: z.boolean().describe("No adoption signal was measured, so that share of the score went to the panel"),
  adoption_signal: z.enum(ADOPTION_SIGNALS).nullable().describe("The signal that won"),
  adoption_signals: z.record(z.enum(ADOPTION_SIGNALS), AdoptionCount.nullable()),
  sourced_groups: z.array(z.enum(COUNTED_GROUPS)),
  verified: z.boolean().describe("A person checked these very facts"),
});
export type PanelItem = z.infer<typeof PanelItem>;

export const CriticReview = CriticScores.extend({
  overall: OutOfTen,
  fired: z
    .record(z.enum(DIMENSIONS), z.array(z.string()))
    .nullable()
    .describe("The ids of the rules that fired; null for a model's review"),
  written: Written.nullable(),
});
export type CriticReview = z.infer<typeof CriticReview>;

export const PanelStanding = PanelItem.omit({
  slug: true,
  name: true,
  provider: true,
  group: true,
  category: true,
  status: true,
}).extend({
  critics: z.array(CriticReview),
  one_liner: Written.nullable(),
  judgement: Written.nullable().describe("Null where the ruling is by the published thresholds"),
  dossier_figures: z.partialRecord(z.enum(FIGURE_PATHS), DossierEntry),
  community_ratings: Ratings.nullable(),
});
export type PanelStanding = z.infer<typeof PanelStanding>;

export const CriticBias = Bias.extend({ id: z.string() });
export type CriticBias = z.infer<typeof CriticBias>;

declare module "../../editions/model.ts" {
  interface Methods {
    panel: PanelMethod;
  }
  interface Standing {
    panel: PanelStanding;
  }
  interface EditionHeader {
    /** How each scoring critic leans on open source. */
    bias: CriticBias[];
  }
}

declare module "../../editions/outline.ts" {
  interface AgentOutline extends Pick<Standing, "panel"> {}
}

declare module "../../editions/inputs.ts" {
  interface Inputs {
    panels: WrittenPanel[];
    community: CommunityTally[];
  }
}
