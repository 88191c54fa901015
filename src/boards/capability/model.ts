// What an edition holds of Capability, and what the API sends. Ratings are in percent.

import * as z from "zod";
import { Result } from "../../collect/results/model.ts";
import type { Standing } from "../../editions/model.ts";
import { Listing, Placing } from "../../editions/receipt.ts";
import type { CapabilityMethod } from "./method.ts";
import type { CrossValidation } from "./score/cross-validation.ts";

const Expectation = z.object({
  rating: z
    .number()
    .describe("The score that the fit expects on the family's reference benchmark. Nobody published it."),
  low: z.number().describe("The low end of its 90% interval"),
  high: z.number(),
});

/** An agent with a model that it has a result with. */
const Configuration = Expectation.extend({
  model: z.string().nullable().describe("Our name for the model; null for results that name none"),
  results: z.int(),
  first: z.iso.date().describe("The day of its first result"),
  last: z.iso.date(),
});
export type Configuration = z.infer<typeof Configuration>;

const Summary = Expectation.extend({
  family: z.string(),
  ...Placing.shape,
  model: Configuration.shape.model.describe(
    "The model of the configuration that it stands on: the one with the highest `low`",
  ),
  date: z.iso.date().describe("The day of that configuration's latest result"),
  results: z.int().describe("How many of the agent's results count, with any model"),
  benchmarks: z.int().describe("How many benchmarks those are on"),
});

const Rating = Summary.extend({ configurations: z.array(Configuration).describe("The highest `low` first") });
export type Rating = z.infer<typeof Rating>;

const OwnResult = Result.omit({ agent: true, system: true }).extend({
  family: z.string(),
  counts: z.boolean().describe("False where its family is not rated, or its benchmark is not linked to the reference"),
});
export type OwnResult = z.infer<typeof OwnResult>;

export const CapabilityStanding = z.object({
  ratings: z.array(Rating).describe("One for each family in which it is rated"),
  results: z.array(OwnResult).describe("Every one, as published, the newest first"),
});
export type CapabilityStanding = z.infer<typeof CapabilityStanding>;

export const CapabilityItem = Listing.extend({
  ...Summary.shape,
  score: z.number().describe("What it is ranked on, which is `low`"),
});
export type CapabilityItem = z.infer<typeof CapabilityItem>;

/** A benchmark in one version. */
export type Test = Pick<Result, "benchmark" | "version">;

/** What a rated family's fit rests on. The counts include the systems that are not listed. */
export interface FamilyFit {
  family: string;
  reference: Test;
  results: number;
  systems: number;
  models: number;
  benchmarks: number;
  /** Over all the family's results, linked or not. */
  cross_validation: CrossValidation | null;
}

declare module "../../editions/model.ts" {
  interface Methods {
    capability?: CapabilityMethod;
  }
  interface Standing {
    capability?: CapabilityStanding;
  }
  interface EditionHeader {
    fits?: FamilyFit[];
    /** Where the results were published, whoever's they are. */
    result_sources?: string[];
  }
}

declare module "../../editions/outline.ts" {
  interface AgentOutline extends Pick<Standing, "capability"> {}
}

declare module "../../editions/inputs.ts" {
  interface Inputs {
    results?: Result[];
  }
}
