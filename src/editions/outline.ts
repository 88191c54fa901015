// As much of an edition as the gate and the changes read of the earlier of two. Every edition is also its own outline.

import { picked } from "../lib/collections.ts";
import type { Signal } from "../registry/signals.ts";
import type { Board } from "./board.ts";
import type { Edition, EditionHeader, Standing, ToolRecord } from "./model.ts";
import { type Listing, listing, type Receipt } from "./receipt.ts";
import { boardsOf } from "./recipe.ts";

/** Each board of agents adds its part with `declare module`. */
export interface AgentOutline extends Listing, Pick<Standing, "former_slugs" | "facts"> {
  /** At least those that a collector read. */
  figures: Partial<Record<Signal, Pick<Receipt, "origin">>>;
}

export interface Outline extends EditionHeader {
  standings: AgentOutline[];
  tools: ToolRecord[];
  is_cut?: true;
}

export function outlineOf(boards: readonly Board[], edition: Edition): Outline {
  const ofAgents = boardsOf(edition, boards).filter(({ subject }) => subject === "agent");
  const standings = edition.standings.map((agent): AgentOutline => {
    const collected = Object.entries(agent.figures).filter(([, { origin }]) => origin === "collector");
    return Object.assign(
      { ...listing(agent), ...picked(agent, ["former_slugs", "facts"]) },
      { figures: Object.fromEntries(collected.map(([signal, { origin }]) => [signal, { origin }])) },
      ...ofAgents.map(({ id, outline }) => ({ [id]: outline ? outline(agent) : agent[id as keyof Standing] })),
    );
  });
  return { ...edition, standings, is_cut: true };
}

/** For a board that has to score the earlier evidence again. No edition is cut where its methods differ from the later one's. */
export function whole(outline: Outline): Edition {
  if (outline.is_cut) throw new Error(`Only an outline of edition ${outline.id} was read.`);
  return outline as Edition;
}
