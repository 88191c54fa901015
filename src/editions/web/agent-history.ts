// An agent's scores and figures over time. The API sends this, and the charts draw it.

import * as z from "zod";
import { figureHistory } from "../../collect/figures/store/figures.ts";
import { ORIGINS } from "../../collect/origins.ts";
import { recordOf } from "../../lib/collections.ts";
import { isoTime } from "../../lib/time.ts";
import { openDatabase } from "../../platform/store/database.ts";
import { nameSchemas } from "../../platform/web/api.ts";
import { CACHE } from "../../platform/web/caching.ts";
import type { WebContext } from "../../platform/web/context.ts";
import { byId, idsOf, signalOf } from "../../registry/catalogue.ts";
import { publishedValue, STORED_SIGNALS, storedSignals } from "../../registry/signals.ts";
import type { Board } from "../board.ts";
import type { Standing } from "../model.ts";
import { FigureValue } from "../receipt.ts";
import { type PublishedEdition, scoreHistory } from "../store/editions.ts";
import { type AgentBoard, boardsIn, ofAgents } from "./board-site.ts";

const ScorePoint = z.object({
  as_of: z.iso.datetime(),
  edition: z.string(),
  score: z.number().nullable(),
  rank: z.int().nullable(),
});

const FigurePoint = z.object({
  value: FigureValue,
  observed_at: z.iso.datetime(),
  source_url: z.string(),
  origin: z.enum(ORIGINS),
});
export type FigurePoint = z.infer<typeof FigurePoint>;

type ScorePoint = z.infer<typeof ScorePoint>;

nameSchemas({ ScorePoint, FigurePoint });

/** The API's reply has each board's points under its id, beside the figures. */
export function historySchema(boards: readonly Board[]) {
  return z.object({
    ...Object.fromEntries(boards.filter(({ dailyScore }) => dailyScore).map(({ id }) => [id, z.array(ScorePoint)])),
    figures: byId(STORED_SIGNALS, z.array(FigurePoint)),
  });
}

export interface AgentHistory {
  scores: { board: AgentBoard; points: ScorePoint[] }[];
  figures: Record<(typeof STORED_SIGNALS)[number], FigurePoint[]>;
}

export async function historyOf(c: WebContext, edition: PublishedEdition, agent: Standing): Promise<AgentHistory> {
  const [db, signals] = [openDatabase(c.env), storedSignals(edition.catalogue)];
  const [earlier, figures] = await Promise.all([
    scoreHistory(db, agent.slug, edition.as_of.slice(0, 10)),
    figureHistory(db, { format: 1, ...agent }, signals, Date.parse(edition.as_of), edition.published_at),
  ]);
  const scores = ofAgents(boardsIn(c, edition)).flatMap((board) => {
    const today = board.dailyScore?.(agent);
    if (!today) return [];
    const before = earlier
      .filter((point) => point.board === board.id)
      .map(({ as_of, edition_id, score, rank }) => ({ as_of: isoTime(as_of), edition: edition_id, score, rank }));
    return { board, points: [...before, { as_of: edition.as_of, edition: edition.id, ...today }] };
  });
  const series = recordOf(idsOf(signals), (signal) =>
    figures
      .filter((figure) => figure.signal === signal)
      .map(({ value, observed_at, source_url, origin }) => ({
        value: publishedValue(signalOf(edition.catalogue, signal), value),
        observed_at: isoTime(observed_at),
        source_url,
        origin,
      })),
  );
  // A later publish with an earlier as_of adds a point, so even a pinned history can grow.
  if (c.req.query("edition")) c.header("Cache-Control", CACHE.live);
  return { scores, figures: series };
}
