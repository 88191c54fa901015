// What a web worker's isolate holds, from V8's inspector, as it is given more and more to keep.
import { setTimeout as sleep } from "node:timers/promises";
import { copyEdition, countedCopies, countedSite } from "../support/counted-site.ts";
import { HEAP_CAP_FLAGS, HEAP_CAP_MB, inspect } from "./inspector.ts";
import { LARGE, publishedBoard, serving } from "./published-board.ts";
import { failuresOf, fillIn, requestsPerSecond } from "./serving-load.ts";
import { TEN_TIMES } from "./synthetic-board.ts";

const [VARIED_SECONDS, SAMPLED_EVERY_MS] = [1, 10];
const HOT = ["/", "/panel", "/api/v1/boards/pulse", "/api/v1/boards/panel", "/compare"];

const times = (count, path) => Array.from({ length: count }, (_, n) => fillIn(path, n));

async function weighSteps(runtime, worker, ids, keepsCollecting) {
  const { origin, counts } = await countedSite(runtime, worker);
  if (keepsCollecting) await fetch(`${origin}/keep-collecting`);
  const inspector = await inspect(runtime, worker);
  const atOnce = (paths) => failuresOf(origin, paths);
  const inTurn = async (paths) => {
    let failed = 0;
    for (const path of paths) failed += await atOnce([path]);
    return failed;
  };
  const varied = async () => {
    for (const path of ["/", "/api/v1/boards/pulse"])
      await requestsPerSecond(origin, `${path}?weights={n},25,20,20`, VARIED_SECONDS);
    return 0;
  };
  const steps = {
    started: () => 0,
    "50 agents' pages at once, cold": () => atOnce(times(50, "/agents/{agent}")),
    "200 at once for /, cold": () => atOnce(times(200, "/")),
    "five hot addresses, twice": () => inTurn([...HOT, ...HOT]),
    "varied weights": varied,
    "varied weights again": varied,
    "the five hot addresses": () => inTurn(HOT),
    "the other method": () => inTurn(["/?method=paper", "/?method=paper&weights=1,2,3,4"]),
    "200 weights at once": () => atOnce(times(200, "/?weights={n},1,1,1")),
    "200 agents' pages, twice": () => inTurn(times(200, "/agents/{agent}").flatMap((path) => [path, path])),
    [`${ids.length} editions at once`]: () => atOnce(ids.flatMap((id) => HOT.map((path) => `${path}?edition=${id}`))),
    "the served edition beside past ones": () =>
      atOnce([...ids.map((id) => `/panel?sort=name&edition=${id}`), ...times(20, "/?weights=1,{n},1,1")]),
    [`${ids.length} /changes at once`]: () => atOnce(ids.map((id, n) => `/changes?from=${id}&to=${ids.at(n - 1)}`)),
  };

  const table = {};
  const weighStep = async (step) => {
    let [highest, failed] = [0, undefined];
    const working = Promise.resolve(step()).then((count) => (failed = count));
    do {
      const [{ heap, buffers }] = await Promise.all([
        inspector.megabytes(),
        Promise.race([working, sleep(SAMPLED_EVERY_MS)]),
      ]);
      highest = Math.max(highest, heap + buffers);
    } while (failed === undefined);
    await fetch(`${origin}/collect`);
    const [{ heap, buffers }, { requests, renders, loads, mostLoadsAtOnce }] = [
      await inspector.megabytes(),
      await counts(),
    ];
    const megabytes = { heap: Math.round(heap), buffers: Math.round(buffers), most: Math.round(highest) };
    return { requests, failed, renders, loads, "at once": mostLoadsAtOnce, ...megabytes };
  };
  for (const [name, step] of Object.entries(steps)) {
    // V8 ends the process when a heap outgrows its cap.
    table[name] = await Promise.race([weighStep(step), inspector.closed]).catch(() => undefined);
    if (table[name]) continue;
    table[name] = { failed: "workerd ended: MISSED" };
    break;
  }
  inspector.close();
  return table;
}

/**
 * The cap presses V8 to collect the heap's garbage, but not spent buffers. So one isolate also collects before each load and
 * at every fourth rendering, and another, which does the same steps, is left alone.
 */
export async function weighBoard(board, editions) {
  const ids = await serving(board, [board.web], {}, async (runtime) =>
    copyEdition(await runtime.getD1Database("DB"), editions),
  );
  const options = { inspectorPort: 0, v8Flags: [...HEAP_CAP_FLAGS, "--expose-gc"] };
  const weigh = (name, keepsCollecting) =>
    serving(board, countedCopies(board.web, [name]), options, (runtime) =>
      weighSteps(runtime, name, ids, keepsCollecting),
    );
  const table = await weigh("collecting", true);
  for (const [name, { most, failed }] of Object.entries(await weigh("left-alone", false)))
    table[name] = { ...table[name], "most, left alone": most, "failed, left alone": failed };
  return table;
}

export async function benchMemory() {
  for (const [size, editions] of [
    [TEN_TIMES, 6],
    [LARGE, 2],
  ]) {
    console.log(
      `One isolate at ${size.agents} agents, its heap capped at ${HEAP_CAP_MB} MB: MB kept after each step, and the most seen during it (limit: 128)`,
    );
    console.table(await weighBoard(await publishedBoard("today", size), editions));
  }
}
