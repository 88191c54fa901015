// Comparing agents and following their changes, on a running board. The tests share its history, in order.

import { XMLParser, XMLValidator } from "fast-xml-parser";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BOARDS } from "../../src/app/boards.ts";
import { loadEdition } from "../../src/editions/store/editions.ts";
import { changesSchema } from "../../src/features/changes/api.ts";
import { changeStatements } from "../../src/features/changes/job.ts";
import { replaceDay } from "../../src/features/changes/store.ts";
import { changeDays, changeEntries } from "../../src/features/changes/tables.ts";
import { CompareReply } from "../../src/features/compare/api.ts";
import { isoDay } from "../../src/lib/time.ts";
import { atomically, openDatabase, selectsOf } from "../../src/platform/store/database.ts";
import { testBoard } from "../support/board.ts";
import { agent } from "../support/samples.ts";

const HOSTILE = `<script>"&'`;
const ESCAPED = "&lt;script&gt;&quot;&amp;&#39;";
const AGENTS = [
  agent("odd", { name: HOSTILE, former_slugs: ["was-odd"] }),
  agent("plain", { name: "]]> &amp; ]]>" }),
  ...["c", "d", "e"].map((slug) => agent(slug)),
];
const ids = {};
let board;

async function publishWith(asOf, stars) {
  await board.importFigures(Object.entries(stars).map(([slug, count]) => [slug, "github_stars", count, asOf]));
  return (await board.publish(asOf)).id;
}

async function feedAt(path) {
  const xml = await board.text(path);
  expect(XMLValidator.validate(xml)).toBe(true);
  const { feed } = new XMLParser({ isArray: (name) => name === "entry" }).parse(xml);
  return { ...feed, entry: feed.entry ?? [] };
}

const daysIn = async (path) => (await feedAt(path)).entry.map(({ id }) => /,(.{10}):/.exec(id)[1]);

beforeAll(async () => {
  board = await testBoard({ collectors: [], agents: AGENTS, starter: false, settings: { name: "Bell\u0007 & board" } });
  ids.first = await publishWith("2026-06-01T12:00:00Z", { odd: 100, plain: 1000, c: 10 });
  ids.second = await publishWith("2026-06-02T10:00:00Z", { odd: 5000 });
});
afterAll(() => board?.stop());

test("the comparison's page and API give the board's numbers, under any weights and slugs", async () => {
  const reply = CompareReply.parse(await board.json("/api/v1/compare?agents=plain,was-odd&agents=c&weights=1,2,0,0"));
  const { items } = await board.json("/api/v1/boards/pulse?weights=1,2,0,0");
  const page = await board.text("/compare?agents=plain&agents=was-odd&agents=&agents=c&weights=1,2,0,0");
  expect(reply.agents.map(({ slug }) => slug)).toEqual(["plain", "odd", "c"]);
  for (const { slug, pulse } of reply.agents) {
    expect(items.find((item) => item.slug === slug)).toMatchObject({ score: pulse.score, rank: pulse.rank });
    expect(page).toContain(pulse.score.toFixed(3));
  }
  expect(reply.summary.headline).toBe(`${HOSTILE} leads on Pulse, but missing evidence could reverse that.`);
  expect(page).toContain(`${ESCAPED} leads on Pulse`);
  expect(page).not.toContain("<script>");
});

test("with too few or too many agents the page is the picker, filled in", async () => {
  const chosen = async (query) => {
    const reply = await board.get(`/compare${query}`);
    return [reply.status, ...[...(await reply.text()).matchAll(/value="([\w-]+)" selected/g)].map(([, slug]) => slug)];
  };
  expect(await chosen("")).toEqual([200]);
  expect(await chosen("?agents=was-odd,odd")).toEqual([200, "odd"]);
  expect(await chosen("?agents=e,d,c,odd,plain")).toEqual([400, "e", "d", "c", "odd"]);
});

test.each([
  ["/api/v1/compare", 400, "two to four agents"],
  ["/api/v1/compare?agents=odd,was-odd", 400, "different agents, not 1"],
  ["/api/v1/compare?agents=odd,nobody", 404, '"nobody"'],
  ["/compare?agents=odd,c&weights=0,0,0,0", 400, "cannot all be zero"],
  ["/api/v1/changes?from=0123456789abcdef", 404, "from: there is no edition"],
  ["/api/v1/changes?to=2026-02-30", 400, "to: there is no day"],
  ["/api/v1/changes?from=2020-01-01", 404, "as early as 2020-01-01"],
  ["/changes?agent=nobody", 404, "in either edition"],
  ["/changes?offset=-1", 400, "offset"],
  ["/tools/odd/feed.xml", 404, 'no tool "odd"'],
])("%s is refused", async (path, status, cause) => {
  expect(await board.json(path)).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

test("changes run from the previous edition that differs, or between any two, by id or day", async () => {
  const later = (await board.publish("2026-06-02T10:30:00Z")).id;
  const reply = changesSchema(BOARDS).parse(await board.json("/api/v1/changes"));
  expect(reply).toMatchObject({ from: { id: ids.first }, edition: { id: later }, next: null });
  expect(reply.items.map(({ slug, moves }) => [slug, moves[0].places.by_figures, moves[0].places.by_rivals])).toEqual([
    ["odd", 1, 0],
    ["plain", 0, -1],
  ]);
  for (const query of ["from=2026-06-01&to=2026-06-02", `edition=${ids.second}`])
    expect((await board.json(`/api/v1/changes?${query}`)).items).toEqual(reply.items);

  const { next } = await board.json("/api/v1/changes?limit=1");
  expect((await (await fetch(next)).json()).items).toEqual(reply.items.slice(1));
  const backwards = `changes?from=${ids.second}&to=${ids.first}`;
  expect(await board.json(`/api/v1/${backwards}`)).toMatchObject({ from: { id: ids.first }, items: reply.items });
  expect(await board.text(`/${backwards}`)).toContain("100 → 5,000");
  const { headers } = await board.get(`/api/v1/${backwards}`);
  expect([headers.get("X-Edition"), headers.get("Cache-Control")]).toEqual([
    ids.second,
    expect.stringContaining("immutable"),
  ]);

  const page = await board.text("/changes?agent=was-odd");
  expect(page).toContain(`What changed for ${ESCAPED}`);
  expect(page).toContain("100 → 5,000");
  expect(page).not.toMatch(/<script>|id="agent-plain"/);
});

test("feeds keep names as they are, and stay XML whatever the board is called", async () => {
  const feed = await feedAt("/agents/odd/feed.xml");
  expect(feed.title).toBe(`${HOSTILE} on Bell\uFFFD & board`);
  expect(feed.entry.map(({ title }) => title)).toEqual([`${ESCAPED} rises from #2 to #1 on Pulse`]);
  expect(feed.entry[0].content).toContain("No longer behind ]]&gt; &amp;amp; ]]&gt;.");
  expect((await feedAt("/agents/plain/feed.xml")).title).toContain("]]> &amp; ]]> on");
  expect((await feedAt("/agents/c/feed.xml")).entry).toEqual([]);
  expect((await board.get("/agents/was-odd/feed.xml")).headers.get("Location")).toBe("/agents/odd/feed.xml");
});

test("a day has one entry, with one id, and none when no rank changed", async () => {
  const [before] = (await feedAt("/feed.xml")).entry;
  await publishWith("2026-06-02T20:00:00Z", { c: 9000 });
  const { entry } = await feedAt("/feed.xml");
  expect(entry).toMatchObject([{ id: before.id, updated: "2026-06-02T20:00:00.000Z" }]);
  expect(entry[0].title).toBe("c rises from #3 to #1 on Pulse, and 1 more change");
  expect(await daysIn("/agents/odd/feed.xml")).toEqual([]);

  ids.calm = await publishWith("2026-06-03T10:00:00Z", { c: 9500 });
  expect(await daysIn("/feed.xml")).toEqual(["2026-06-02"]);
});

test("a repeated, a back-dated and a superseded publish change no entry", async () => {
  const before = await board.text("/feed.xml");
  for (const asOf of ["2026-06-03T10:00:00Z", "2026-06-02T12:00:00Z", "2026-06-01T23:00:00Z"]) {
    await board.publish(asOf);
    expect(await board.text("/feed.xml")).toBe(before);
  }

  const env = { DB: await board.db(), BUCKET: await board.bucket() };
  const stored = async () =>
    (await env.DB.prepare("select * from change_days left join change_entries using (day)").all()).results;
  const rows = await stored();
  for (const as_of of ["2026-06-03T11:00:00Z", "2026-06-04T11:00:00Z"]) {
    const statements = await changeStatements(
      BOARDS,
      env,
      { ...(await loadEdition(env, ids.first)), id: "overtaken", as_of },
      1,
    );
    expect(statements()).not.toEqual([]);
    await atomically(openDatabase(env), statements());
  }
  expect(await stored()).toEqual(rows);
});

test("a rollback withdraws what it undoes, and the next entry starts from what stands", async () => {
  await publishWith("2026-06-04T10:00:00Z", { plain: 999_999 });
  expect(await daysIn("/feed.xml")).toEqual(["2026-06-04", "2026-06-02"]);
  await board.client.call("rollback", { id: ids.calm });
  expect(await daysIn("/feed.xml")).toEqual(["2026-06-02"]);

  await publishWith("2026-06-05T10:00:00Z", { plain: 1000, d: 1 });
  expect((await feedAt("/feed.xml")).entry[0].title).toBe("d is newly ranked #4 on Pulse");
  expect(await daysIn(`/feed.xml?edition=${ids.calm}`)).toEqual(["2026-06-02"]);
});

test("a pinned page says that its edition is withdrawn, for as long as it is", async () => {
  const { id } = (await board.json("/api/v1/status")).edition;
  const saysWithdrawn = async (pinned) =>
    (await board.text(`/agents/c?edition=${pinned}`)).includes("The maintainer withdrew this edition");
  expect(await saysWithdrawn(id)).toBe(false);
  await board.client.call("rollback", { id: ids.calm });
  expect([await saysWithdrawn(id), await saysWithdrawn(ids.first)]).toEqual([true, false]);
  await board.client.call("rollback", { id });
  expect(await saysWithdrawn(id)).toBe(false);
});

test("a feed follows a rename, and outlives its agent", async () => {
  const [entry] = (await feedAt("/agents/c/feed.xml")).entry;
  await board.setAgents([...AGENTS.slice(0, 2), agent("sea", { former_slugs: ["c"] })]);
  await board.publish("2026-06-06T10:00:00Z");
  expect((await feedAt("/agents/sea/feed.xml")).entry).toEqual([entry]);
  const link = /href="(.*?)"/.exec(entry.content)[1].replaceAll("&amp;", "&");
  expect(await (await fetch(link)).text()).toContain("rises from #3 to #1 on Pulse");
  expect((await feedAt("/agents/d/feed.xml")).entry[0].content).toContain("d was removed from the board.");
});

test("a tool has a feed of its own, which keeps its latest 30 entries", async () => {
  const env = { DB: await board.db(), BUCKET: await board.bucket() };
  const db = openDatabase(env);
  const { sequence } = await env.DB.prepare("select sequence from pointer").first();
  const [from, to] = ["C", "B"].map((verdict) => ({ rank: 1, unranked: null, score: 75, verdict }));
  const move = {
    board: "arena",
    surface: "api",
    from,
    to,
    change: null,
    terms: [],
    places: null,
    verdict_by: "method",
  };
  const change = { kind: "tool", slug: "c", name: "Sea", listing: "kept", was: null, notable: true, moves: [move] };
  const daily = (day) => ({ day, from_id: ids.first, from_as_of: 0, to_id: ids.second, to_as_of: Date.parse(day) });
  const earlier = Array.from({ length: 30 }, (_, index) => isoDay(Date.UTC(2026, 0, index + 1)));
  const insert = (table, rows) => db.insert(table).select(selectsOf(table, rows)[0]);
  await atomically(db, [
    insert(
      changeDays,
      earlier.map((day) => ({ ...daily(day), format: 1, methods: [], subjects: 1 })),
    ),
    insert(
      changeEntries,
      earlier.map((day) => ({ kind: "tool", slug: "c", day, position: 0, change })),
    ),
    ...replaceDay(db, daily("2026-01-31"), { methods: [], subjects: [change] }, sequence),
  ]);

  const { entry } = await feedAt("/tools/c/feed.xml");
  expect(entry.map(({ title }) => title)).toEqual(Array(30).fill("Sea goes from C to B on Arena API"));
  expect(await env.DB.prepare("select min(day) as day from change_entries").first()).toEqual({ day: "2026-01-02" });
});
