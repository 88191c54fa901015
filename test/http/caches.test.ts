import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { parseWeights } from "../../src/domain/weights.ts";
import { pulseBoard } from "../../src/editions/pulse-board.ts";
import { formatDecimal } from "../../src/http/format.ts";
import { ReplyCache } from "../../src/http/reply-cache.ts";
import { Turns } from "../../src/http/turns.ts";
import { loadEdition } from "../../src/store/editions.ts";
import { testBoard } from "../support/board.ts";
import { copyEdition, countedCopies, countedSite } from "../support/counted-site.ts";
import { agent, SEEDED } from "../support/samples.ts";

let board, ids;

beforeAll(async () => {
  board = await testBoard({
    collectors: [],
    agents: [agent("alpha"), agent("beta")],
    adjustWorkers: (workers) => [...workers, ...countedCopies(workers[0], ["cold", "pinned"])],
  });
  await board.importFigures([["alpha", "github_stars", 9000]]);
  await board.publish();
  ids = await copyEdition(await board.db(), 8);
});
afterAll(() => board?.stop());

async function atOnce(origin, paths) {
  const ask = async (path) => {
    const response = await fetch(origin + path);
    return { status: response.status, edition: response.headers.get("X-Edition"), text: await response.text() };
  };
  return Promise.all(paths.map(ask));
}

test("simultaneous requests to a cold isolate share one load and one rendering", async () => {
  const { origin, counts } = await countedSite(board.runtime, "cold");
  const replies = await atOnce(origin, Array(200).fill("/"));
  expect(new Set(replies.map(({ status, text }) => status + text)).size).toBe(1);
  expect([replies[0].status, await counts()]).toMatchObject([200, { loads: 1, renders: 1 }]);

  await atOnce(origin, Array(5).fill("/status"));
  expect(await counts(), "what is not kept is not shared").toMatchObject({ renders: 5 });
});

test("past editions load one at a time, and never push out the served one", async () => {
  const { origin, counts } = await countedSite(board.runtime, "pinned");
  await atOnce(origin, ["/"]);
  const paths = ids.flatMap((id, n) => [`/?edition=${id}`, `/api/v1/changes?to=${id}&from=${ids.at(n - 1)}`]);
  const replies = await atOnce(origin, [...paths, "/?edition=ffffffffffffffff"]);
  expect(replies.map(({ status, edition }) => (status === 200 ? edition : status))).toEqual([
    ...ids.flatMap((id) => [id, id]),
    404,
  ]);
  expect(await counts()).toMatchObject({ mostLoadsAtOnce: 1 });

  await atOnce(origin, ["/panel"]);
  expect(await counts()).toMatchObject({ loads: 0, renders: 1 });
  await atOnce(
    origin,
    ids.map((id) => `/panel?edition=${id}`),
  );
  expect((await counts()).loads, "only two past editions stay").toBeGreaterThanOrEqual(ids.length - 2);
});

test("more new addresses at once than there are turns are all answered, each with its own reply", async () => {
  const { origin } = await countedSite(board.runtime, "cold");
  const weights = Array.from({ length: 80 }, (_, n) => `weights=${n},1,1,1`);
  const replies = await atOnce(
    origin,
    weights.map((query) => `/compare?agents=alpha,beta&${query}`),
  );
  expect(
    replies.map(({ status, text }, n) => status === 200 && text.endsWith("</html>") && text.includes(weights[n])),
  ).not.toContain(false);
});

test("turns go in order, and one that is never given back ends by itself", async () => {
  vi.useFakeTimers();
  try {
    const [turns, served] = [new Turns(2, 1000), []];
    const [endFirst] = [await turns.take(), await turns.take()];
    for (const name of ["third", "fourth"]) turns.take().then(() => served.push(name));
    await vi.advanceTimersByTimeAsync(500);
    expect(served).toEqual([]);
    endFirst();
    endFirst();
    await vi.advanceTimersByTimeAsync(400);
    expect(served).toEqual(["third"]);
    await vi.advanceTimersByTimeAsync(200);
    expect(served).toEqual(["third", "fourth"]);
  } finally {
    vi.useRealTimers();
  }
});

test("a list under custom weights is the JSON of its items, and its tag follows the weights", async () => {
  const paths = ["1,0,0,0", "3,2,1,1", "0,1,0,0"].map((weights) => `/api/v1/boards/pulse?weights=${weights}`);
  const { edition } = await board.json("/api/v1/boards/pulse");
  const standings = await loadEdition({ DB: await board.db() }, edition.id);
  const tags = new Set();
  for (const path of paths) {
    const response = await board.get(path);
    const items = pulseBoard(standings, parseWeights(path.split("=")[1]));
    expect(await response.json()).toEqual({ edition, items, next: null });
    tags.add(response.headers.get("ETag"));
  }
  expect(tags.size).toBe(paths.length);
});

test.each(["/", "/panel"])("rows that are drawn once keep to each visitor's edition on %s", async (path) => {
  const id = (await board.get(path)).headers.get("X-Edition");
  expect(await board.text(`${path}?edition=${id}`)).toContain(`href="/agents/alpha?edition=${id}`);
  expect(await board.text(`${path}?sort=name`)).not.toContain("/agents/alpha?edition");
});

test("addresses that never come back push out no reply that was asked for twice", () => {
  const [cache, reply] = [new ReplyCache(), { body: new Uint8Array(2 ** 20) }];
  const flood = (name) => Array.from({ length: 100 }, (_, n) => cache.set(`/${name}/${n}`, reply));
  cache.set("/soon-again", reply);
  cache.get("/soon-again");
  cache.set("/later-again", reply);
  flood("first");
  expect(cache.get("/later-again")).toBeUndefined();
  cache.set("/later-again", reply);
  flood("second");
  expect(["/soon-again", "/later-again", "/second/0"].map((path) => cache.get(path) === reply)).toEqual([
    true,
    true,
    false,
  ]);
});

test("the quick way to round agrees with toFixed, at the halves too", async () => {
  const value = fc.oneof(
    fc.double(),
    fc.integer().map((whole) => whole / 1000),
    fc.integer({ min: -1e4, max: 1e4 }).map((whole) => whole / 200),
  );
  await fc.assert(
    fc.property(value, fc.integer({ min: 0, max: 7 }), (number, places) => {
      expect(formatDecimal(number, places)).toBe(String(Number(number.toFixed(places))));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});
