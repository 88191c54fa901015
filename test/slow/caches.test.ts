import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { pulseBoard } from "../../src/boards/pulse/items.ts";
import { loadEdition } from "../../src/editions/store/editions.ts";
import { parseWeights } from "../../src/platform/weights.ts";
import { testBoard } from "../support/board.ts";
import { copyEdition, countedCopies, countedSite } from "../support/counted-site.ts";
import { agent, scratchFolder } from "../support/samples.ts";

let board, ids;

beforeAll(async () => {
  board = await testBoard({
    collectors: [],
    agents: [agent("alpha"), agent("beta")],
    adjustWorkers: (workers) => [...workers, ...countedCopies(workers[0], ["cold", "pinned", "hung", "large"])],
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

test("simultaneous requests to a cold isolate share one load", async () => {
  const { origin, counts } = await countedSite(board.runtime, "cold");
  const replies = await atOnce(origin, Array(200).fill("/"));
  expect(new Set(replies.map(({ status, text }) => status + text)).size).toBe(1);
  expect([replies[0].status, await counts()]).toMatchObject([200, { loads: 1 }]);
  await atOnce(origin, Array(5).fill("/"));
  expect(await counts()).toMatchObject({ loads: 0, renders: 0 });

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

/** One of 1,001 agents. */
async function largeEdition(letter) {
  const [db, large] = [await board.db(), letter.repeat(16)];
  await db.batch(
    [
      `insert into editions (id, as_of, published_at, content_hash, header)
        select ?1, as_of, published_at, ?1, json_set(header, '$.id', ?1) from editions where id = ?2`,
      `with recursive numbers(n) as (select 0 union all select n + 1 from numbers where n < 1000)
        insert into standings select ?1, n, json_set(standing, '$.slug', 'agent-' || n)
        from numbers, standings where edition_id = ?2 and position = 0`,
    ].map((sql) => db.prepare(sql).bind(large, ids[0])),
  );
  return large;
}

test("where two editions do not fit in memory, the served one too takes its turn to load", async () => {
  const large = await largeEdition("a");
  const { origin, counts } = await countedSite(board.runtime, "large");
  const list = (query) => `/api/v1/boards/pulse?limit=1&${query}`;
  const beside = async (pinned, served) => {
    const replies = await atOnce(origin, [...pinned.map((id) => list(`edition=${id}`)), ...served.map(list)]);
    expect(replies.map(({ status }) => status)).toEqual(replies.map(() => 200));
    return counts();
  };
  await beside([large], []);
  await beside([ids[1]], []);
  const visitors = Array.from({ length: 10 }, (_, n) => `visitor=${n}`);
  const { loads, mostLoadsAtOnce } = await beside(ids.slice(2), visitors);
  expect(loads, "the served one was loaded too").toBeGreaterThan(ids.slice(2).length);
  expect(mostLoadsAtOnce).toBe(1);
});

test("a large edition leaves memory before a later one is loaded to be compared with it", async () => {
  const [from, to] = [await largeEdition("b"), await largeEdition("c")];
  const { origin, counts } = await countedSite(board.runtime, "large");
  const loadsFor = async (path) => {
    expect(await atOnce(origin, [path])).toMatchObject([{ status: 200 }]);
    return (await counts()).loads;
  };
  await loadsFor(`/api/v1/boards/pulse?limit=1&edition=${from}`);
  await loadsFor(`/api/v1/changes?from=${from}&to=${to}`);
  expect(await loadsFor(`/api/v1/boards/pulse?limit=2&edition=${to}`)).toBe(0);
  expect(await loadsFor(`/api/v1/boards/pulse?limit=2&edition=${from}`)).toBe(1);
});

test("many new addresses at once are all answered, each with its own reply", async () => {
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

test("a read of the pointer that never ends holds up no other request", async () => {
  const { origin, counts } = await countedSite(board.runtime, "hung");
  await fetch(`${origin}/hang-next-read`);
  const leaving = new AbortController();
  const hung = fetch(`${origin}/`, { signal: leaving.signal }).catch(({ name }) => name);
  await vi.waitUntil(async () => (await counts()).pointerReads === 1, { timeout: 60_000 });
  expect(await atOnce(origin, ["/", "/panel"])).toMatchObject([{ status: 200 }, { status: 200 }]);
  leaving.abort();
  expect(await hung).toBe("AbortError");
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

test("the replies that are kept are bounded: the least recently asked for goes", async () => {
  const { origin, counts } = await countedSite(board.runtime, "cold");
  const paths = Array.from({ length: 400 }, (_, n) => `/badge/alpha/pulse.svg?${n}=${"x".repeat(30_000)}`);
  for (const path of paths) await atOnce(origin, [path]);
  await counts();
  await atOnce(origin, [paths.at(-1)]);
  expect(await counts()).toMatchObject({ renders: 0 });
  await atOnce(origin, [paths[0]]);
  expect(await counts()).toMatchObject({ renders: 1 });
});

test("after a restore, no isolate and no cache in front keeps an edition that it removed", async () => {
  const [restoring, other] = [await countedSite(board.runtime, "cold"), await countedSite(board.runtime, "pinned")];
  const folder = `${scratchFolder()}/backup`;
  expect(await board.run("backup", folder)).toMatchObject({ code: 0 });
  const { id } = await board.publish();
  const statuses = async ({ origin }) =>
    (await atOnce(origin, [`/api/v1/boards/pulse?edition=${id}`, `/?edition=${id}`])).map(({ status }) => status);
  expect([await statuses(restoring), await statuses(other)].flat()).toEqual([200, 200, 200, 200]);

  expect(await board.run("restore", folder, "--yes", "--url", restoring.origin)).toMatchObject({ code: 0 });
  expect([await statuses(restoring), await restoring.counts()]).toMatchObject([[404, 404], { purges: 1 }]);
  await expect.poll(() => statuses(other), { timeout: 60_000 }).toEqual([404, 404]);
});
