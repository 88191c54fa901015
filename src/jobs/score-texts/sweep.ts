import type { SweepRequest } from "../../domain/jobs.ts";
import { settingsOf } from "../../domain/settings.ts";
import { HOUR, MINUTE } from "../../domain/time.ts";
import { listAgents } from "../../store/agents.ts";
import { openDatabase } from "../../store/database.ts";
import { dispatch, requeue } from "../../store/posts/outbox.ts";
import { prunePrints } from "../../store/posts/prints.ts";
import { pruneTexts } from "../../store/posts/scores.ts";
import { scoringKey } from "../../text/scoring-key.ts";
import type { ScorerBindings } from "./bindings.ts";

const PATIENCE_MS = { pending: 10 * MINUTE, dead: HOUR };

/** Sends again whatever should have been scored by now, and drops expired words. Returns whether there is more to send. */
export async function sweep(env: ScorerBindings, { resend = [] }: SweepRequest): Promise<{ more: boolean }> {
  const [db, { models }, now] = [openDatabase(env), settingsOf(env), Date.now()];
  const sentBefore = (state: keyof typeof PATIENCE_MS): number =>
    resend.includes(state) ? now + 1 : now - PATIENCE_MS[state];
  await requeue(db, await scoringKey(await listAgents(db), models), {
    pending: sentBefore("pending"),
    dead: sentBefore("dead"),
  });
  await pruneTexts(db, now);
  await prunePrints(db, now);
  return { more: await dispatch(db, env.POSTS, models, now) };
}
