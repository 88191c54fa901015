// What every cron and queue invocation uses at ten times the paper's size, against Cloudflare's limits and the upstreams'.

import { PULSE_METHOD } from "../../src/boards/pulse/method.ts";
import { nextRuns, SOURCES, staleAfterMs } from "../../src/collect/sources/index.ts";
import { HOUR, MINUTE } from "../../src/lib/time.ts";
import { collectorWorker } from "../../src/operations/workers/command/plan.ts";
import { printBill } from "./bill.ts";
import { simulate } from "./simulation.ts";
import { PUBLISHED_LIMITS } from "./stand-ins.ts";
import { TEN_TIMES } from "./synthetic-board.ts";
import { rounded, verdict } from "./verdict.ts";

export const LIMITS = { subrequests: 10_000, queries: 1000, seconds: 30 };

/** Every call to a binding is counted as one, as is every request to an upstream. */
export function subrequestsOf({ requests, coordinator, queries, r2_a, r2_b, r2_free, sends }) {
  return requests.length + coordinator + queries + r2_a + r2_b + r2_free + sends;
}

function printInvocations(invocations) {
  const byJob = Map.groupBy(
    invocations,
    ({ worker, kind }) => `${worker.replace(/^pulseboard-(collector-)?/, "")}${kind === "queue" ? " (queue)" : ""}`,
  );
  const rows = [...byJob].map(([job, own]) => {
    const most = (measure) => Math.max(...own.map(measure));
    const [subrequests, queries, seconds] = [subrequestsOf, (one) => one.queries, (one) => one.seconds].map(most);
    const isMet = subrequests < LIMITS.subrequests / 2 && queries < LIMITS.queries / 2 && seconds < LIMITS.seconds;
    return [
      job,
      { invocations: own.length, subrequests, queries, "CPU seconds": rounded(seconds), "": verdict(isMet) },
    ];
  });
  console.log(
    `The most that one invocation used (target: under ${LIMITS.subrequests / 2} subrequests, ${LIMITS.queries / 2} queries, ${LIMITS.seconds} s)`,
  );
  console.table(Object.fromEntries(rows));
}

function mostWithin(times, windowMs) {
  let [most, oldest] = [0, 0];
  for (const [newest, time] of times.entries()) {
    while (times[oldest] <= time - windowMs) oldest++;
    most = Math.max(most, newest - oldest + 1);
  }
  return most;
}

function printRates(invocations) {
  const requests = invocations.flatMap((one) => one.requests).sort(([, a], [, b]) => a - b);
  const rows = Object.entries(PUBLISHED_LIMITS).flatMap(([upstream, limits]) => {
    const times = requests.filter(([address]) => address.startsWith(upstream)).map(([, time]) => time);
    if (times.length === 0) throw new Error(`Nothing was sent to ${upstream}, so its limit was not tested.`);
    return limits.map(([limit, windowMs]) => {
      const sent = mostWithin(times, windowMs);
      return [`${upstream} in ${windowMs / 1000} s`, { sent, limit, "": verdict(sent <= limit) }];
    });
  });
  console.log("The most requests in one window, against the limit that the upstream publishes");
  console.table(Object.fromEntries(rows));
}

/** How many runs the slowest of a collector's probes needs to reach every subject, going by the run that served it best. */
function runsInARound(runs) {
  const asked = runs.flatMap(({ subjects }) => [...Map.groupBy(subjects, ({ probe }) => probe)]);
  const needs = [...Map.groupBy(asked, ([probe]) => probe).values()].map((own) => {
    const count = (subjects) => new Set(subjects.map(({ agent }) => agent)).size;
    const read = own.map(([, subjects]) => count(subjects.filter(({ result }) => result === "read")));
    return Math.ceil(count(own[0][1]) / Math.max(...read));
  });
  return Math.max(...needs);
}

function printRounds(invocations, runs) {
  const failed = runs.filter(({ outcome }) => outcome === "failed" || outcome === "throttled");
  if (failed.length > 0)
    throw new Error(failed.map(({ collector, outcome, message }) => `${collector} ${outcome}: ${message}`).join("\n"));
  const rows = SOURCES.filter(({ kind }) => !kind).map((source) => {
    const own = invocations.filter(({ worker }) => worker === collectorWorker(source));
    const [first, second] = nextRuns(source, 0, 2);
    const count = runsInARound(runs.filter(({ collector }) => collector === source.id));
    const [roundMs, staleMs] = [count * (second - first), staleAfterMs(source, PULSE_METHOD.stale)];
    const figures = {
      "requests in a run": Math.max(...own.map(({ requests }) => requests.length)),
      minutes: rounded(Math.max(...own.map(({ waited_ms }) => waited_ms)) / MINUTE),
      "runs in a round": count,
      "round, hours": roundMs / HOUR,
      "stale after": staleMs / HOUR,
    };
    return [source.id, { ...figures, "": verdict(roundMs < staleMs) }];
  });
  console.log("A round of every agent");
  console.table(Object.fromEntries(rows));
}

function printSimulation({ first, second, later, runs }) {
  const invocations = [...first, ...second, ...later];
  printInvocations(invocations);
  printRates(invocations);
  printRounds(invocations, runs);
  printBill(first, second);
}

export async function benchJobs() {
  printSimulation(await simulate(TEN_TIMES));
}
