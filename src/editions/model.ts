// The published shapes: what D1 and R2 hold for an edition, and what the API sends. A board adds its own parts to
// these interfaces with `declare module`. One that earlier editions lack declares its parts as optional.

import * as z from "zod";
import { Advisory } from "../collect/advisories/model.ts";
import { type Agent, AnyAgent } from "../registry/agent.ts";
import { type Catalogue, FIRST_CATALOGUE } from "../registry/catalogue.ts";
import type { Signal } from "../registry/signals.ts";
import type { ToolEntry } from "../registry/tool.ts";
import { SentimentSummary } from "../sentiment/score/summary.ts";
import { type Receipt, Receipts } from "./receipt.ts";

/** The version of these shapes and of the files in R2. */
export const EDITION_FORMAT = 1;

/** All that an edition says about one agent. Each board of agents has a part of it, under the board's id. */
export interface Standing extends Omit<Agent, "format"> {
  figures: Record<Signal, Receipt>;
  sentiment: SentimentSummary | null;
  /** Null when nothing was looked up. An edition whose catalogue has no signal for them lacks the field. */
  advisories?: Advisory[] | null;
}

/** The shape of a `Standing`, given that of each board's part. */
export function standingSchema(parts: z.ZodRawShape) {
  return AnyAgent.omit({ format: true }).extend({
    ...parts,
    figures: Receipts,
    sentiment: SentimentSummary.nullable(),
    advisories: z
      .array(Advisory)
      .nullish()
      .describe(
        "The open ones first; null when nothing was looked up. Their figures say when, and if a list is partial.",
      ),
  });
}

/** All that an edition says about one tool. */
export interface ToolRecord extends Omit<ToolEntry, "format" | "skipped" | "surfaces" | "offers"> {}

/** Each board's constants, under its id. An edition has a board exactly when it has the board's entry here. */
// biome-ignore lint/suspicious/noEmptyInterface: the boards fill it
export interface Methods {}

export interface EditionHeader {
  format: number;
  id: string;
  as_of: string;
  methods: Methods;
  catalogue: Catalogue;
}

export interface Edition extends EditionHeader {
  /** In the order of the leading board. */
  standings: Standing[];
  /** By slug. */
  tools: ToolRecord[];
}

/** As D1 and R2 hold it. One that release 0.1.0 published has no catalogue. */
export type StoredEdition = Omit<Edition, "catalogue"> & { catalogue?: Catalogue };

export function fromStored(stored: StoredEdition): Edition {
  return { ...stored, catalogue: stored.catalogue ?? FIRST_CATALOGUE };
}

export function asStored(edition: Edition): StoredEdition {
  return edition.catalogue === FIRST_CATALOGUE ? { ...edition, catalogue: undefined } : edition;
}
