// What a web worker's isolate holds, from V8's inspector, as it is given more and more to keep.
import { setTimeout as sleep } from "node:timers/promises";
import { copyEdition, countedCopies, countedSite } from "../support/counted-site.ts";
import { HEAP_CAP_FLAGS, HEAP_CAP_MB, inspect } from "./inspector.ts";
import { failuresOf, fillIn, requestsPerSecond } from "./serving-load.ts";
import { syntheticBoard, TEN_TIMES } from "./synthetic-board.ts";

const [EDITIONS, VARIED_SECONDS, SAMPLED_EVERY_MS] = [12, 3, 10];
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
    "200 at once for /, cold": () => atOnce(times(200, "/")),
    "five hot addresses, twice": () => inTurn([...HOT, ...HOT]),
    "varied weights": varied,
    "varied weights again": varied,
    "the five hot addresses": () => inTurn(HOT),
    "200 weights at once": () => atOnce(times(200, "/?weights={n},1,1,1")),
    "every agent's page, twice": () => inTurn(times(500, "/agents/{agent}").flatMap((path) => [path, path])),
    [`${EDITIONS} editions at once`]: () => atOnce(ids.flatMap((id) => HOT.map((path) => `${path}?edition=${id}`))),
    [`${EDITIONS} /changes at once`]: () => atOnce(ids.map((id, n) => `/changes?from=${id}&to=${ids.at(n - 1)}`)),
  };

  const table = {};
  for (const [name, step] of Object.entries(steps)) {
    let [highest, failed] = [0, undefined];
    const working = Promise.resolve(step()).then((count) => (failed = count));
    do {
      const { heap, buffers } = await inspector.megabytes();
      highest = Math.max(highest, heap + buffers);
      await Promise.race([working, sleep(SAMPLED_EVERY_MS)]);
    } while (failed === undefined);
    await fetch(`${origin}/collect`);
    const [{ heap, buffers }, { requests, renders, loads, mostLoadsAtOnce }] = [
      await inspector.megabytes(),
      await counts(),
    ];
    const megabytes = { heap: Math.round(heap), buffers: Math.round(buffers), most: Math.round(highest) };
    table[name] = { requests, failed, renders, loads, "at once": mostLoadsAtOnce, ...megabytes };
  }
  inspector.close();
  return table;
}

/**
 * The cap presses V8 to collect the heap's garbage, but not spent buffers. So one isolate also collects before each load and
 * at every fourth rendering, and another, which does the same steps, is left alone.
 */
export async function benchMemory() {
  const { runtime, stop } = await syntheticBoard(TEN_TIMES, {
    inspectorPort: 0,
    v8Flags: [...HEAP_CAP_FLAGS, "--expose-gc"],
    adjustWorkers: (workers) => [...workers, ...countedCopies(workers[0], ["collecting", "left-alone"])],
  });
  try {
    const ids = await copyEdition(await runtime.getD1Database("DB"), EDITIONS);
    const table = await weighSteps(runtime, "collecting", ids, true);
    for (const [name, { most, failed }] of Object.entries(await weighSteps(runtime, "left-alone", ids, false)))
      Object.assign(table[name], { "most, left alone": most, failed: table[name].failed + failed });
    console.log(
      `One isolate, its heap capped at ${HEAP_CAP_MB} MB: MB kept after each step, and the most seen during it (limit: 128)`,
    );
    console.table(table);
  } finally {
    await stop();
  }
}
