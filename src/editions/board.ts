// What a board is. Freezing, scoring, snapshots, the gate, the history and `verify` take a list of these, and name none.

import type { Evidence } from "../collect/figures/evidence.ts";
import type { Figure } from "../collect/figures/model.ts";
import type { Settings } from "../platform/settings.ts";
import type { Database, Statement } from "../platform/store/database.ts";
import type { MethodName, Weights } from "../platform/weights.ts";
import type { SentimentTally } from "../sentiment/score/tally.ts";
import type { Gauge, Novelty } from "./gate.ts";
import type { BoardHistory } from "./history/rows.ts";
import type { InputFile, Inputs } from "./inputs.ts";
import type { Edition, EditionHeader, Methods, Standing, ToolRecord } from "./model.ts";
import type { Outline } from "./outline.ts";
import type { Placing } from "./ranking.ts";
import type { EvidenceRules } from "./receipt.ts";
import type { BoardTable } from "./snapshot/board-tables.ts";
import type { BoardChanges } from "./track.ts";
import type { BoardFace, BoardSite, DrawBadge } from "./web/board-site.ts";

/** One row of a board. A subject may have several. */
interface BoardItem extends Placing {
  slug: string;
  name: string;
  category: string;
  score: number | null;
}

/** What a board is scored from. */
export interface Scoring {
  inputs: Inputs;
  asOf: number;
  /** Every board reads the same figures, so that no two can disagree on one. */
  evidenceOf(slug: string): Evidence;
  tally: SentimentTally;
  /** With the parts of the boards that come earlier in the list, and no others. */
  standings: readonly Standing[];
}

/** What a board adds to an edition. */
export interface Scored {
  /** Each agent's part, by slug. */
  agents?: ReadonlyMap<string, object>;
  tools?: ToolRecord[];
  /** What it says of no one subject. */
  header?: Partial<EditionHeader>;
}

/** All that the rest of the product knows of a board. */
export interface Board<Item extends BoardItem = BoardItem> {
  /** Its key in `Methods` and in a standing, and the stem of its files' names. */
  id: keyof Methods;
  label: string;
  subject: "agent" | "tool";
  /** One board has this. Standings are in its order, and its method holds the rules for figures and posts. */
  lead?: {
    evidenceRules(methods: Methods): EvidenceRules;
    /** The method that an edition also has, besides the one that it is published by. */
    otherMethod(edition: EditionHeader): MethodName | undefined;
    /** The edition as if that method were its default. One that lacks the method is returned as it is. */
    under<Seen extends Edition>(edition: Seen, method: MethodName): Seen;
  };

  /** The constants that the next edition freezes. `version` changes only when a formula does. */
  method(settings: Settings): { version: number };
  /** The files that it is scored from, besides the agents, figures and mentions that all boards share. */
  inputs: readonly InputFile[];
  /** Figures that follow from those files. Each takes the place of the stored ones of its agent and signal. */
  figuresFrom?(inputs: Inputs): Figure[];
  /** Pure, so that the publisher and `verify` agree. */
  score(scoring: Scoring): Scored | Promise<Scored>;
  /** All that time alone can change in its results, such as which are stale. A change here makes a new edition. */
  ageing(edition: Edition): string[];
  /** The numbers that the gate watches, between two editions with the same registry and methods. */
  gauges(served: Outline, next: Edition, novelty: Novelty): Gauge[];
  /** Its part of an `AgentOutline`, where that is less than its part of the standing. */
  outline?(agent: Standing): object;

  /** Its rows as published, in its order. */
  items(edition: Edition): Item[];
  /** Its part of the `Roster`: what its share of an agent's page says of the other agents. Keep it small. */
  roster?(edition: Edition, weights?: Weights): object;
  /** What a reader of these rows has to be told. */
  caveat?(items: readonly Item[]): string | undefined;
  /** Its rows as CSV and Parquet. */
  table: BoardTable;
  /** The addresses of what it rests on, besides the agents' figures. Each is credited. */
  sources?(edition: Edition): (string | null)[];

  /** Its rows in the daily history's files. */
  history: BoardHistory;
  /** The one point a day that D1 keeps for an agent's chart. */
  dailyScore?(agent: Standing): { score: number | null; rank: number | null };
  /** Writes to its own tables, in the batch that serves a new edition. */
  record?(db: Database, edition: Edition, now: number): Statement[];

  /** How its moves between two editions are traced and worded. */
  changes: BoardChanges;
  /** Only the web worker loads these, and only the one that a request needs. Each includes the one before it. */
  web: {
    badge(): Promise<{ badge: DrawBadge }>;
    face(): Promise<{ face: BoardFace }>;
    site(): Promise<{ site: BoardSite }>;
  };
}
