// What a visitor waits for at an isolate that has just started, beside the release.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SOCKET } from "../support/counted-site.ts";
import { cpuSeconds, inWords, sharesOf } from "./inspector.ts";
import { deployedWorker, LARGE, publishedBoard, serving, wrangler } from "./published-board.ts";
import { TEN_TIMES } from "./synthetic-board.ts";
import { rounded, verdict } from "./verdict.ts";

const TARGETS = { startup: 1 / 2, cold: 1 / 3, larger: 2 };
const [STARTS, ISOLATES] = [3, 7];
const PATHS = { badge: (slug) => `/badge/${slug}/pulse.svg`, "agent's page": (slug) => `/agents/${slug}` };
/** For the collector's threads to finish what a request left them, which is counted as that request's. */
const SETTLES_MS = 100;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function ratioRow(measured, baseline, target) {
  const ratio = measured / baseline;
  return {
    ms: rounded(measured, 0),
    baseline: rounded(baseline, 0),
    ratio: rounded(ratio, 2),
    target: rounded(target, 2),
    "": verdict(ratio <= target),
  };
}

function startupOf(version, { upload }) {
  const report = wrangler(version, "check", "startup", "--workerBundle", upload, "--outfile", `${upload}.cpuprofile`);
  return Number(/Active: ([\d.]+) ms/.exec(report)[1]);
}

export async function benchStartup() {
  const sent = { release: await deployedWorker("release"), today: await deployedWorker("today") };
  const rounds = Array.from({ length: STARTS }, () => ({
    release: startupOf("release", sent.release),
    today: startupOf("today", sent.today),
  }));
  const [release, today] = ["release", "today"].map((version) => median(rounds.map((round) => round[version])));
  console.log(`The web worker's start by "wrangler check startup", beside the release's: the median of ${STARTS}`);
  console.table({ "start-up CPU": ratioRow(today, release, TARGETS.startup) });
  const sizeOf = ({ modules }) =>
    `${rounded(Buffer.byteLength(modules.map(({ contents }) => contents).join("")) / 1e6)} MB in ${modules.length} modules`;
  console.log(`  It has ${sizeOf(sent.today)}, and the release's ${sizeOf(sent.release)}.`);
  const profile = JSON.parse(readFileSync(`${sent.today.upload}.cpuprofile`, "utf8"));
  console.log(`  Shares of its profile, callees included: ${inWords(sharesOf(profile), 6)}`);
}

/** workerd compiles a module when it is first imported. So the first request pays for the whole start, as a visitor would. */
const UNSTARTED = `export default {
  fetch: async (request, env, ctx) => (await import("./index.js")).default.fetch(request, env, ctx),
};`;

async function firstReply(runtime, worker, path) {
  const { origin } = await runtime.unsafeGetDirectURL(worker);
  let elapsed;
  const seconds = await cpuSeconds(async () => {
    const began = performance.now();
    const response = await fetch(origin + path);
    await response.arrayBuffer();
    elapsed = performance.now() - began;
    if (response.status !== 200 || response.headers.get("Cache-Control") === "no-store")
      throw new Error(`${path} was not found.`);
    await sleep(SETTLES_MS);
  });
  return { elapsed, CPU: seconds * 1000 };
}

/** By page: the median over isolates that each answer one request. One more goes first, to open the local D1. */
export async function coldTimes(published, modules, agents) {
  const entry = { type: "ESModule", path: join(modules[0].path, "../unstarted.js"), contents: UNSTARTED };
  const times = {};
  for (const [page, pathOf] of Object.entries(PATHS)) {
    const workers = Array.from({ length: 1 + ISOLATES }, (_, n) => ({
      ...published.web,
      ...{ name: `cold-${n}`, modules: [entry, ...modules], unsafeDirectSockets: SOCKET },
    }));
    const replies = [];
    await serving(published, workers, {}, async (runtime) => {
      for (const [n, { name }] of workers.entries())
        replies.push(await firstReply(runtime, name, pathOf(`agent-${Math.floor((agents * n) / workers.length)}`)));
    });
    const medianOf = (measure) => median(replies.slice(1).map((reply) => reply[measure]));
    times[page] = { elapsed: medianOf("elapsed"), CPU: medianOf("CPU") };
  }
  return times;
}

export async function benchCold() {
  const timesOf = async (version, size) =>
    coldTimes(await publishedBoard(version, size), (await deployedWorker(version)).modules, size.agents);
  const release = await timesOf("release", TEN_TIMES);
  const [today, larger] = [await timesOf("today", TEN_TIMES), await timesOf("today", LARGE)];
  const printBeside = (title, measured, baseline, target) => {
    const rows = Object.keys(PATHS).flatMap((page) =>
      ["elapsed", "CPU"].map((measure) => [
        `${page}, ${measure}`,
        ratioRow(measured[page][measure], baseline[page][measure], target),
      ]),
    );
    console.log(title);
    console.table(Object.fromEntries(rows));
  };
  console.log(`An isolate's start and its first reply: the median of ${ISOLATES} isolates`);
  printBeside(`At ${TEN_TIMES.agents} agents, beside the release`, today, release, TARGETS.cold);
  printBeside(`At ${LARGE.agents} agents, beside ${TEN_TIMES.agents}`, larger, today, TARGETS.larger);
}
