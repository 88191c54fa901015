import type { Figure } from "../../collect/figures/model.ts";
import { PLATFORMS } from "../../collect/posts/model.ts";
import { firstSuccesses } from "../../collect/store.ts";
import { DAY } from "../../lib/time.ts";
import { openDatabase, type StoreBindings } from "../../platform/store/database.ts";
import type { Board } from "../board.ts";
import { type Gauge, gaugesBetween, whyHold } from "../gate.ts";
import type { Edition } from "../model.ts";
import type { EditionStamp } from "../store/editions.ts";
import { outlinePages } from "../store/outlines.ts";

/** A first run reads 90 days back, which a rate limit can spread over many runs. */
const BACKFILL_MS = DAY;

/** Why `next` should be held, or null. Every page of the earlier edition gives the same gauges, with its own moves. */
export async function askGate(
  env: StoreBindings,
  boards: readonly Board[],
  before: EditionStamp,
  next: Edition,
  figures: readonly Figure[],
): Promise<string | null> {
  const firsts = await firstSuccesses(openDatabase(env), PLATFORMS);
  const novelty = { figures, hasNewPostSource: firsts.some((time) => time > before.as_of - BACKFILL_MS) };
  let gauges: Gauge[] = [];
  for await (const page of outlinePages(env, before.id, next)) {
    gauges = gaugesBetween(boards, page, next, novelty).map((gauge, place) => ({
      ...gauge,
      moves: [...(gauges[place]?.moves ?? []), ...gauge.moves],
    }));
  }
  return whyHold(gauges);
}
