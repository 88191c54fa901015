// The queue of visitors' checks, which the discovery collector's worker both fills and works through.

import { upstreamClient, whyOff } from "../../collect/job/index.ts";
import type { CollectorBindings } from "../../collect/job/run.ts";
import { secretNamesOf } from "../../collect/source.ts";
import { discovery, inspectSite, type SiteInspection } from "../../collect/sources/discovery/index.ts";
import { secretsFrom } from "../../lib/secrets.ts";
import { MINUTE } from "../../lib/time.ts";
import { isReserved } from "../../platform/client/guarded-fetch.ts";
import { openDatabase } from "../../platform/store/database.ts";
import { OutOfBudget } from "../../platform/upstream.ts";
import { fallsForWantOfAnswers, NOT_VISITED, reportOf, whyUndecided } from "./report.ts";
import { type Attempt, finishAttempt, type LostBefore, type Outcome, startAttempt, takeUnsent } from "./store.ts";

export interface CheckMessage {
  url: string;
}

export interface SiteCheckBindings extends CollectorBindings {
  /** Only the discovery collector has it. */
  CHECKS?: Queue<CheckMessage>;
  /** When a local board started, with nothing left in its queue. */
  STARTED_AT?: string;
  /** On a local board, whose `fetch` would reach a private address that a public name leads to. */
  PUBLIC_NETWORK?: Fetcher;
}

const RESEND_AFTER_MS = MINUTE;
const LONGEST_CHECK_MS = 2 * MINUTE;
/** Longer, by the last request's time. */
const LEASE_MS = 3 * MINUTE;
/** A site that brings the worker down is not tried for ever. */
const MOST_ATTEMPTS = 3;

function lostBefore({ STARTED_AT = "0" }: SiteCheckBindings, now: number): LostBefore {
  const since = (ms: number): number => Math.max(now - ms, Number(STARTED_AT));
  return { queued: since(RESEND_AFTER_MS), started: since(LEASE_MS) };
}

/** Queues each pending check that was never sent, or was lost. It can be called at any time, and any number of times. */
export async function sendChecks(env: SiteCheckBindings): Promise<void> {
  if (!env.CHECKS || whyOff(env)) return;
  const now = Date.now();
  const addresses = await takeUnsent(openDatabase(env), lostBefore(env, now), now);
  if (addresses.length > 0) await env.CHECKS.sendBatch(addresses.map((url) => ({ body: { url } })));
}

async function inspected(env: SiteCheckBindings, url: URL): Promise<SiteInspection> {
  if (isReserved(url) && !env.UPSTREAM) return NOT_VISITED;
  const { send } = upstreamClient(env, Date.now() + LONGEST_CHECK_MS, env.PUBLIC_NETWORK);
  return inspectSite(url, { send, now: Date.now, secrets: secretsFrom(env, secretNamesOf(discovery)) });
}

async function outcomeOf(env: SiteCheckBindings, { url, attempts, report: earlier }: Attempt): Promise<Outcome> {
  if (attempts > MOST_ATTEMPTS) return { trouble: `It was begun ${MOST_ATTEMPTS} times, and cut off each time.` };
  try {
    const inspection = await inspected(env, new URL(url));
    const report = reportOf(new URL(url), inspection, Date.now());
    if (earlier && !inspection.isGone && fallsForWantOfAnswers(earlier, report))
      return { trouble: whyUndecided(report) ?? "Too few checks were decided." };
    return { report, is_real_page: inspection.isRealPage };
  } catch (error) {
    if (error instanceof OutOfBudget) return { trouble: "It ran out of time." };
    console.error(error);
    return { trouble: "Something went wrong on the board. The worker's log has the cause." };
  }
}

export async function consumeChecks(env: SiteCheckBindings, { messages }: MessageBatch<CheckMessage>): Promise<void> {
  const db = openDatabase(env);
  for (const { body } of messages) {
    const now = Date.now();
    const attempt = await startAttempt(db, body.url, lostBefore(env, now), now);
    if (attempt) await finishAttempt(db, attempt, await outcomeOf(env, attempt));
  }
}
