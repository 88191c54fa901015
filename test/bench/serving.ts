// The web worker on a board of 500 agents, on workerd's own sockets.

import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { WEB_WORKER } from "../../src/operations/workers/command/plan.ts";
import { countedCopies, countedSite, SOCKET } from "../support/counted-site.ts";
import { inspect, inWords, sharesOf } from "./inspector.ts";
import { publishedBoard, serving } from "./published-board.ts";
import { alternate, CLIENT, CONNECTIONS, fillIn, requestsPerSecond } from "./serving-load.ts";
import { TEN_TIMES } from "./synthetic-board.ts";
import { rounded, verdict } from "./verdict.ts";

const LIST = "/api/v1/boards/pulse";
const WARM = [LIST, "/", "/badge/agent-1/pulse.svg"];
const WEIGHTS = "weights={n},25,20,20";
const REWEIGHED_PAGE = `/?${WEIGHTS}`;
/** `{n}` and `{agent}` change at every request. */
const CUSTOM = [
  `${LIST}?${WEIGHTS}`,
  REWEIGHED_PAGE,
  `/api/v1/compare?agents=agent-1,agent-2&${WEIGHTS}`,
  `/compare?agents=agent-1,agent-2&${WEIGHTS}`,
  "/api/v1/agents/{agent}/history?n={n}",
  "/agents/{agent}/history?n={n}",
];
const [WARM_ROUNDS, CUSTOM_ROUNDS] = [5, 3];
const TARGETS = { ofBare: 0.75, timesTheList: 5, pageTimesTheList: 8, pageBytes: 200_000 };

/** It streams a large body as the board does, which is the faster way. */
const BARE = `let body, init;
export default {
  fetch(request, env) {
    body ??= new TextEncoder().encode(env.BODY);
    init ??= { headers: new Headers({ "Content-Type": env.TYPE }) };
    if (body.length < 16384) return new Response(body, init);
    const start = (controller) => (controller.enqueue(body), controller.close());
    return new Response(new ReadableStream({ expectedLength: body.length, start }), init);
  },
};`;

async function againstBare(origin, path) {
  const sample = await fetch(origin + path);
  const bindings = { BODY: await sample.text(), TYPE: sample.headers.get("Content-Type") };
  const options = { cf: false, modules: true, script: BARE, compatibilityDate: "2026-12-01", bindings };
  const bare = new Miniflare(convertV4MiniflareOptions({ ...options, unsafeDirectSockets: SOCKET }));
  try {
    const baseline = [(await bare.unsafeGetDirectURL()).origin, path];
    const [bareRate, rate] = await alternate(baseline, [origin, path], WARM_ROUNDS);
    const bytes = Buffer.byteLength(bindings.BODY);
    const ratio = rate / bareRate;
    return {
      bytes,
      bare: rounded(bareRate, 0),
      board: rounded(rate, 0),
      ratio: rounded(ratio, 2),
      "": verdict(ratio >= TARGETS.ofBare),
    };
  } finally {
    await bare.dispose();
  }
}

async function againstList(origin, path) {
  const [listRate, rate] = await alternate([origin, LIST], [origin, path], CUSTOM_ROUNDS);
  const [times, target] = [listRate / rate, path === REWEIGHED_PAGE ? TARGETS.pageTimesTheList : TARGETS.timesTheList];
  return {
    list: rounded(listRate, 0),
    this: rounded(rate, 0),
    times: rounded(times),
    target,
    "": verdict(times <= target),
  };
}

async function printProfiles(runtime) {
  const { origin } = await runtime.unsafeGetDirectURL(WEB_WORKER);
  const inspector = await inspect(runtime, WEB_WORKER);
  console.log("Shares of each one's profile, callees included");
  for (const path of CUSTOM) {
    await requestsPerSecond(origin, path);
    const profile = await inspector.profile(() => requestsPerSecond(origin, path));
    console.log(`  ${path}: ${inWords(sharesOf(profile), 16)}`);
  }
  inspector.close();
}

async function sizesOf(origin, path) {
  const body = await (await fetch(origin + path)).bytes();
  const brotli = brotliCompressSync(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } });
  const sizes = { raw: body.length, gzip: gzipSync(body).length, "brotli 4": brotli.length };
  return { ...sizes, ...(path.startsWith("/?") && { "": verdict(body.length < TARGETS.pageBytes) }) };
}

async function printTable(title, paths, rowOf) {
  const rows = {};
  for (const path of paths) rows[path] = await rowOf(path);
  console.log(title);
  console.table(rows);
}

async function countQueries({ origin, counts }, path) {
  await (await fetch(origin + path)).arrayBuffer();
  await counts();
  await requestsPerSecond(origin, path);
  const { requests, renders, statements, pointerReads } = await counts();
  return { requests, renders, "D1 statements": statements, "pointer reads, in the background": pointerReads };
}

export async function measureServing(runtime) {
  const [{ origin }, counted] = [await runtime.unsafeGetDirectURL(WEB_WORKER), await countedSite(runtime, "counted")];
  console.log(
    `Serving ${TEN_TIMES.agents} agents: ${CLIENT}, ${CONNECTIONS} connections, median of alternating rounds`,
  );
  await printTable(`Warm requests a second (target: ${TARGETS.ofBare} of a bare worker)`, WARM, (path) =>
    againstBare(origin, path),
  );
  await printTable("Requests a second to a new address each time, beside the warm list", CUSTOM, (path) =>
    againstList(origin, path),
  );
  await printTable(
    `Bytes (target: under ${TARGETS.pageBytes} for the front page)`,
    [fillIn(REWEIGHED_PAGE, 35), "/panel", LIST],
    (path) => sizesOf(origin, path),
  );
  await printTable("What a second of warm requests does", WARM, (path) => countQueries(counted, path));
}

export async function benchServing() {
  const board = await publishedBoard("today", TEN_TIMES);
  const workers = [{ ...board.web, unsafeDirectSockets: SOCKET }, ...countedCopies(board.web, ["counted"])];
  // An inspector adds to the cost of every request, and the bare worker has none.
  await serving(board, workers, {}, measureServing);
  await serving(board, workers, { inspectorPort: 0 }, printProfiles);
}
