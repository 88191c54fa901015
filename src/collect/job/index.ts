// The frame of every collector's run: its lease, its row, its limits and its log.

import { redact, type Secrets, secretsFrom } from "../../lib/secrets.ts";
import { isoTime, MINUTE, SECOND } from "../../lib/time.ts";
import { systemClock as clock } from "../../platform/client/clock.ts";
import { openCoordinator, withLease } from "../../platform/client/coordinator.ts";
import { guardedFetch, userAgentOf } from "../../platform/client/guarded-fetch.ts";
import { type LoggedRequest, UpstreamClient } from "../../platform/client/upstream-client.ts";
import { settingsOf } from "../../platform/settings.ts";
import { atomically, openDatabase } from "../../platform/store/database.ts";
import type { CollectReport, CollectRequest } from "../model.ts";
import { type AnySource, secretNamesOf } from "../source.ts";
import { sourceById, whySwitchedOff } from "../sources/index.ts";
import { finishRun, listVisits, noteOff, putRunLog, startRun } from "../store.ts";
import { askAboutAgents } from "./agents.ts";
import { scoutForAgents } from "./candidates.ts";
import { readLeaderboard } from "./results.ts";
import type { CollectorBindings, Harvest, Intakes, Run } from "./run.ts";
import { inspectTools } from "./tools.ts";

const RUN_LOG_FORMAT = 1;

interface RunRecord {
  id: string;
  collector: string;
  startedAt: number;
  finishedAt: number;
  report: CollectReport;
  requests: readonly LoggedRequest[];
  subjects: readonly object[];
}

function runLog(
  { id, collector, startedAt, finishedAt, report, requests, subjects }: RunRecord,
  secrets: Secrets,
): string {
  const { outcome, message } = report;
  const log = {
    format: RUN_LOG_FORMAT,
    id,
    collector,
    started_at: isoTime(startedAt),
    finished_at: isoTime(finishedAt),
    outcome,
    message,
    subjects,
    requests,
  };
  return JSON.stringify(log, (_key, value: unknown) => (typeof value === "string" ? redact(value, secrets) : value), 2);
}

const TRIGGERS = {
  /** A cron has 15 minutes, and can leave the work to a run that is under way. */
  cron: { timeMs: 12 * MINUTE, leasePatienceMs: 0, onlyDue: true },
  /** A command's HTTP client gives up after five. */
  command: { timeMs: 3 * MINUTE, leasePatienceMs: 22 * SECOND, onlyDue: false },
};
export type Trigger = keyof typeof TRIGGERS;

function sourceOf(env: CollectorBindings): AnySource {
  const source = sourceById(env.COLLECTOR);
  if (!source) throw new Error(`This worker's COLLECTOR variable names no collector: ${env.COLLECTOR}`);
  return source;
}

/** Why this collector is off, or null if it is on. Only its own worker can see whether its secrets are set. */
export function whyOff(env: CollectorBindings): string | null {
  const source = sourceOf(env);
  const secrets = secretsFrom(env, secretNamesOf(source));
  const missing = (source.requiredSecrets ?? []).filter((name) => !secrets[name]);
  return (
    whySwitchedOff(source, settingsOf(env)) ??
    (missing.length > 0 ? `needs credentials: set ${missing.join(" and ")}` : null)
  );
}

export function upstreamClient(env: CollectorBindings, deadline: number, network?: Fetcher): UpstreamClient {
  const userAgent = userAgentOf(settingsOf(env).url);
  return new UpstreamClient({
    clock,
    deadline,
    budgetOf: ({ name }) => openCoordinator(env.GATE, `budget ${name}`),
    fetch: (request) =>
      guardedFetch(request, {
        fetch: (address, init) => (network ? network.fetch(address, init) : fetch(address, init)),
        userAgent,
        upstream: env.UPSTREAM,
      }),
  });
}

function work(source: AnySource, run: Run): Promise<Harvest> {
  if (source.kind === "results") return readLeaderboard(source, run);
  if (source.kind === "candidates") return scoutForAgents(source, run);
  return source.kind === "tools" ? inspectTools(source, run) : askAboutAgents(source, run);
}

/** What every run has, whatever it reads: a row, limits, a log, and one write at the end. */
async function framed(
  env: CollectorBindings,
  intakes: Intakes,
  source: AnySource,
  trigger: Trigger,
  request: CollectRequest,
): Promise<CollectReport> {
  const [db, secrets, startedAt, collector] = [
    openDatabase(env),
    secretsFrom(env, secretNamesOf(source, settingsOf(env))),
    clock.now(),
    source.id,
  ];
  const id = `${collector}-${isoTime(startedAt).replace(/\D/g, "")}-${crypto.randomUUID().slice(0, 4)}`;
  await startRun(db, { id, collector, started_at: startedAt });

  const { timeMs, onlyDue } = TRIGGERS[trigger];
  const occasion = { now: startedAt, onlyDue, resumeFrom: request.resume_from };
  const client = upstreamClient(env, startedAt + timeMs);
  const visits = await listVisits(db, collector);
  const harvest = await work(source, {
    id,
    env,
    intakes,
    db,
    secrets,
    request,
    occasion,
    visits,
    clock,
    send: client.send,
  });

  const { outcome, message, isUnfinished, subjects, writes, finishedAt } = harvest;
  const report: CollectReport = { outcome, message: redact(message, secrets) };
  // The log goes first, so that nothing stored is ever without one.
  await putRunLog(
    env.BUCKET,
    id,
    runLog({ id, collector, startedAt, finishedAt, report, requests: client.log, subjects }, secrets),
  );
  await atomically(db, [...writes, finishRun(db, id, { ...report, finished_at: finishedAt })]);
  // A run that stopped early met a budget that takes longer to refill than a run lasts, so another would get nowhere.
  const canResume = isUnfinished && (client.isSpent || finishedAt - startedAt > timeMs / 2);
  return canResume ? { ...report, resume_from: request.resume_from ?? startedAt } : report;
}

/** One bounded run of the collector that this worker is configured as. */
export async function collect(
  env: CollectorBindings,
  intakes: Intakes,
  trigger: Trigger,
  request: CollectRequest = {},
): Promise<CollectReport> {
  const [source, reason] = [sourceOf(env), whyOff(env)];
  if (reason) {
    await noteOff(openDatabase(env), source.id, reason, clock.now());
    return { outcome: "off", message: reason };
  }

  const lease = openCoordinator(env.GATE, `lease ${source.id}`);
  const report = await withLease(lease, clock, TRIGGERS[trigger].leasePatienceMs, () =>
    framed(env, intakes, source, trigger, request),
  );
  return report ?? { outcome: "throttled", message: "another run of this collector is under way" };
}
