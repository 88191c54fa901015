// Deciding which agents a source's probes are asked about, and asking.

import type { Clock } from "../../lib/clock.ts";
import { chunked } from "../../lib/collections.ts";
import { HOUR, MINUTE } from "../../lib/time.ts";
import { SourceFailure } from "../../platform/upstream.ts";
import type { Agent } from "../../registry/agent.ts";
import { recordedSignal } from "../../registry/signals.ts";
import { impossibility } from "../figures/model.ts";
import type { Probe, ProbeResult, RunContext, Subject } from "../source.ts";
import type { Visit } from "../store.ts";
import { type Occasion, type Trouble, troubleFrom } from "./run.ts";

/** Crons do not fire on the second, so "every six hours" must not slip to seven. */
const CRON_JITTER_MS = 10 * MINUTE;

interface Batch {
  probe: Probe;
  subjects: Subject[];
}

interface Pace {
  hoursAfterSuccess: number;
  /** A try that fails spends the quota too. */
  hoursAfterTry: number;
}

function paceOf({ everyHours = 0, subjectsADay, identify }: Probe, agents: readonly Agent[]): Pace {
  const forQuota = subjectsADay ? Math.ceil((24 * agents.filter((agent) => identify(agent)).length) / subjectsADay) : 0;
  // No cron is more frequent than hourly.
  return { hoursAfterSuccess: everyHours, hoursAfterTry: forQuota > 1 ? forQuota : 0 };
}

function isWanted(pace: Pace, visit: Visit | undefined, { now, onlyDue, resumeFrom }: Occasion): boolean {
  if (resumeFrom !== undefined && visit && visit.tried_at >= resumeFrom) return false;
  if (!onlyDue || !visit) return true;
  const hasWaited = (hours: number, since: number | null): boolean =>
    !hours || !since || now - since >= hours * HOUR - CRON_JITTER_MS;
  return hasWaited(pace.hoursAfterSuccess, visit.succeeded_at) && hasWaited(pace.hoursAfterTry, visit.tried_at);
}

/** A run's work, stalest first, so that a run that stops early starves nobody. */
export function planRun(
  probes: readonly Probe[],
  agents: readonly Agent[],
  visits: readonly Visit[],
  occasion: Occasion,
): Batch[] {
  const visitOf = new Map(visits.map((visit) => [`${visit.probe} ${visit.agent}`, visit]));
  return probes
    .flatMap((probe) => {
      const pace = paceOf(probe, agents);
      const waiting = agents.flatMap((agent) => {
        const [identifier, visit] = [probe.identify(agent), visitOf.get(`${probe.id} ${agent.slug}`)];
        const cursor = visit?.cursor?.identifier === identifier ? visit?.cursor?.position : undefined;
        return identifier && isWanted(pace, visit, occasion)
          ? { subject: { agent, identifier, cursor }, triedAt: visit?.tried_at ?? 0 }
          : [];
      });
      waiting.sort((a, b) => a.triedAt - b.triedAt);
      return chunked(waiting, Math.min(probe.batchSize, waiting.length || 1)).map((batch) => ({ probe, batch }));
    })
    .sort((a, b) => (a.batch[0]?.triedAt ?? 0) - (b.batch[0]?.triedAt ?? 0))
    .map(({ probe, batch }) => ({ probe, subjects: batch.map(({ subject }) => subject) }));
}

/** What came of asking one probe about one agent. */
export type Answer = { probe: string; subject: Subject } & (
  | Trouble
  | ({ result: "read"; at: number; postCount?: number | undefined } & ProbeResult)
);

function checked(result: ProbeResult, at: number): ProbeResult {
  for (const { signal, value } of result.readings) {
    const problem = value === null ? null : impossibility(recordedSignal(signal), value, at);
    if (problem) throw new SourceFailure(`the source gave an impossible value: ${problem}`);
  }
  return result;
}

type Means = Omit<RunContext, "once">;

export function runContext(means: Means): RunContext {
  const lookups = new Map<string, Promise<unknown>>();
  return {
    ...means,
    once<T>(key: string, load: () => Promise<T>): Promise<T> {
      if (!lookups.has(key)) lookups.set(key, load());
      return lookups.get(key) as Promise<T>;
    },
  };
}

/** Works through the batches. A failure stays with its subject; throttling ends that probe's turn. */
export async function* askAll(batches: readonly Batch[], means: Means, clock: Clock): AsyncGenerator<Answer> {
  const run = runContext(means);
  const stopped = new Map<Probe, Trouble>();
  for (const { probe, subjects } of batches) {
    let reading: ReturnType<Probe["read"]> | undefined;
    for (const subject of subjects) {
      const asked = { probe: probe.id, subject };
      const earlier = reading ? undefined : stopped.get(probe);
      if (earlier) {
        yield { ...asked, ...earlier };
        continue;
      }
      let failure: unknown;
      try {
        reading ??= probe.read(subjects, run);
        const { interruption, ...result } = await (await reading)(subject);
        const at = clock.now();
        failure = interruption;
        yield { ...asked, result: "read", at, ...checked(result, at) };
      } catch (error) {
        failure = error;
      }
      if (failure === undefined) continue;
      const trouble = troubleFrom(failure);
      if (trouble.result !== "failed") stopped.set(probe, trouble);
      yield { ...asked, ...trouble };
    }
  }
}
