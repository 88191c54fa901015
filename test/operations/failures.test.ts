import { afterAll, beforeAll, expect, test } from "vitest";
import { testBoard } from "../support/board.ts";
import { standIn } from "../support/stand-in.ts";
import { FIGURE_COLLECTORS, measuredAgent, upstreams } from "../support/upstreams.ts";

const COLLECTORS = [...FIGURE_COLLECTORS, "terminal-bench"];
const agents = [measuredAgent("small", 2), measuredAgent("large", 4)];
/** Twice the true counts, so that anything salvaged from a broken reply would show. */
const doubled = upstreams(agents, 2);
let board, upstream, before;

async function snapshot() {
  await board.publish();
  const { items } = await board.json("/api/v1/boards/pulse");
  const { results: figures } = await (await board.db()).prepare("select * from figures").all();
  return { items, figures, badge: await board.text("/badge/large/pulse.svg") };
}

async function health(ids = COLLECTORS) {
  return (await board.json("/api/v1/status")).collectors.filter(({ id }) => ids.includes(id));
}

beforeAll(async () => {
  upstream = await standIn(upstreams(agents));
  board = await testBoard({ agents, upstream: upstream.url, settings: { collectors: { "terminal-bench": true } } });
  await Promise.all(COLLECTORS.map(board.fireCollector));
  before = { ...(await snapshot()), health: await health() };
});
afterAll(() => Promise.all([board?.stop(), upstream?.stop()]));

test("a healthy upstream gives every term but sentiment", () => {
  expect(before.health.map(({ outcome }) => outcome)).toEqual(COLLECTORS.map(() => "ok"));
  expect(before.items).toMatchObject([
    { slug: "large", rank: 1, coverage: expect.closeTo(0.8) },
    { slug: "small", rank: 2 },
  ]);
});

test("one bad subject does not stop the others", async () => {
  upstream.respond = (url, init) =>
    url.pathname.includes("large") ? new Response("", { status: 500 }) : upstreams(agents, 3)(url, init);
  const { code, stdout } = await board.run("collect", "docker");
  expect([code, stdout]).toEqual([1, "docker partial 1 figure for 1 agent; large: hub.docker.com answered HTTP 500\n"]);
  before = { ...(await snapshot()), health: await health() };
  expect((await board.json("/api/v1/agents/small")).figures.docker_pulls.value).toBe(2400);
  expect((await board.json("/api/v1/agents/large")).figures.docker_pulls.value).toBe(1600);
});

const FAILURES = [
  ["a dropped connection", "failed", /could not be reached/, (_url, _init, raw) => void raw.destroy()],
  ["a 503", "failed", /HTTP 503/, () => new Response("Service Unavailable", { status: 503 })],
  [
    "an HTML page sent with 200",
    "failed",
    /HTML page/,
    () => new Response("<!DOCTYPE html><html><body>Just a moment…</body></html>"),
  ],
  [
    "a cut-off body",
    "failed",
    /cut off/,
    async (url, init, raw) => {
      const body = (await (await doubled(url, init))?.text()) ?? "{}";
      raw.writeHead(200, { "Content-Length": body.length }).write(body.slice(0, -1), () => raw.destroy());
    },
  ],
  ["a source-wide zero", "failed", /fell to zero/, upstreams(agents, 0)],
  // Last, because the collectors then keep away for the hour.
  [
    "a 429",
    "throttled",
    /rate limiting/,
    () => new Response("Slow down", { status: 429, headers: { "Retry-After": "3600" } }),
  ],
];

test.each(FAILURES)("after %s nothing moves, and the status says why", async (_name, outcome, reason, respond) => {
  upstream.respond = respond;
  await Promise.all(COLLECTORS.map((id) => board.client.collect(id, {})));
  const { health: healthBefore, ...unchanged } = before;
  expect(await snapshot()).toEqual(unchanged);
  expect(await health()).toMatchObject(
    healthBefore.map(({ id, last_success }) => ({ id, outcome, last_success, error: expect.stringMatching(reason) })),
  );
  expect(await board.text("/status")).toMatch(reason);
});

test("a pause that an upstream asked for outlasts the run", async () => {
  upstream.requests.length = 0;
  upstream.respond = doubled;
  const { code, stdout } = await board.run("collect", "npm");
  expect([code, upstream.requests]).toEqual([1, []]);
  expect(stdout).toMatch(/^npm throttled .*until/);
});
