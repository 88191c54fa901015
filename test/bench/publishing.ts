// The publisher's cron in workerd: its CPU against the release's, and each invocation of a large board against the limits.

import { sum } from "../../src/lib/collections.ts";
import { median } from "../../src/lib/statistics/quantiles.ts";
import { PUBLISHER } from "../../src/operations/workers/command/plan.ts";
import { hoursOn, release, today } from "./hours.ts";
import { HEAP_CAP_FLAGS, HEAP_CAP_MB, inWords, sharesOf } from "./inspector.ts";
import { LIMITS, subrequestsOf } from "./jobs.ts";
import { LARGE } from "./published-board.ts";
import { TEN_TIMES, unvisitedBoard } from "./synthetic-board.ts";
import { rounded, verdict } from "./verdict.ts";

const [SHARE_OF_RELEASE, MEGABYTES, HOURS_TIMED] = [1 / 3, 128, 3];

const secondsOf = (invocations) => sum(invocations.map(({ seconds }) => seconds));

async function onBoard(version, size, work, setup = {}) {
  const board = await version.meteredBoard(size, { v8Flags: HEAP_CAP_FLAGS, ...setup });
  try {
    const hours = hoursOn(version, board, size);
    const first = board.meter.invocations.filter(({ worker }) => worker === PUBLISHER);
    return await work({ board, first, hours, nextHour: () => hours.pass().then(hours.publish) });
  } finally {
    await board.stop();
  }
}

async function hourly({ board, first, hours, nextHour }) {
  // This one skips to the next day.
  await nextHour();
  const timed = [];
  while (timed.length < HOURS_TIMED) timed.push(await nextHour());
  await hours.pass();
  const shares = sharesOf(await (await board.inspectorOf(PUBLISHER)).profile(hours.publish));
  const figures = {
    "first publish: CPU seconds": rounded(secondsOf(first)),
    "an hour's: CPU seconds": rounded(median(timed.map(secondsOf)), 2),
    "its rows read in D1": median(timed.map((used) => sum(used.map(({ rows_read }) => rows_read)))),
  };
  return { figures, shares };
}

export async function benchPublishing() {
  const [before, now] = [
    await onBoard(await release(), TEN_TIMES, hourly),
    await onBoard(await today(), TEN_TIMES, hourly),
  ];
  console.log(`Publishing ${TEN_TIMES.agents} agents and ${TEN_TIMES.mentions} mentions, all invocations together`);
  console.table({ release: before.figures, today: now.figures });
  const share = now.figures["an hour's: CPU seconds"] / before.figures["an hour's: CPU seconds"];
  console.log(`  ${rounded(share, 2)} of the release's CPU (target: a third): ${verdict(share <= SHARE_OF_RELEASE)}`);
  console.log(`  Shares of today's profile, callees included: ${inWords(now.shares, 30)}`);
}

function costliest(invocations, weights) {
  const most = (list, measure) => Math.max(...list.map(measure));
  const [seconds, queries, subrequests] = [(one) => one.seconds, (one) => one.queries, subrequestsOf].map((measure) =>
    most(invocations, measure),
  );
  const megabytes = most(weights, ({ heap, buffers }) => heap + buffers);
  const isMet =
    seconds < LIMITS.seconds &&
    queries < LIMITS.queries / 2 &&
    subrequests < LIMITS.subrequests / 2 &&
    megabytes < MEGABYTES;
  return `${invocations.length} invocations, ${rounded(secondsOf(invocations))} s of CPU in all; at most ${rounded(seconds)} s, ${queries} queries, ${subrequests} subrequests and ${rounded(megabytes)} MB, garbage included: ${verdict(isMet)}`;
}

/** The CPU includes that of being weighed before each call to D1 or R2. */
async function eachInvocation({ board, hours }) {
  const publish = async (title) =>
    console.log(`  ${title}: ${costliest(await hours.publish(), board.meter.weights.splice(0))}`);
  board.meter.weighs = true;
  await publish("The first publish");
  await hours.pass();
  await (await board.runtime.getD1Database("DB")).exec("delete from posting_days");
  await publish("With nothing kept, as after an upgrade or a restore");
  await hours.pass();
  await publish("An hour's");
}

export async function benchLargeBoard() {
  console.log(
    `Publishing ${LARGE.agents} agents and ${LARGE.mentions} mentions, with the heap capped at ${HEAP_CAP_MB} MB (target for each invocation: under ${LIMITS.seconds} s, ${LIMITS.queries / 2} queries, ${LIMITS.subrequests / 2} subrequests and ${MEGABYTES} MB)`,
  );
  await onBoard(await today(), LARGE, eachInvocation, { start: unvisitedBoard });
}
