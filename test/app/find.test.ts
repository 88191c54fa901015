import { afterAll, beforeAll, expect, test } from "vitest";
import { testBoard } from "../support/board.ts";

const HOSTILE = `<script>"&'`;
const ESCAPED = "&lt;script&gt;&quot;&amp;&#39;";
const sourced = (fields) => ({ ...fields, source_url: "https://example.org/docs", observed_at: "2026-05-01" });
const agents = [
  {
    slug: "ant",
    name: "Ant Coder",
    category: "coding",
    group: "Development",
    aliases: ["Fourmi Rouge"],
    facts: {
      license: sourced({ kind: "permissive", spdx: "MIT" }),
      pricing: sourced({ free_to_use: true, own_key: true }),
      protocols: sourced({ mcp_client: true, acp: false }),
      models: sourced({ choice: "any", local: true, providers: ["Acme, Inc."] }),
    },
  },
  {
    slug: "bee",
    name: "Bée",
    provider: "Hive",
    category: "swe",
    group: "Development",
    former_slugs: ["wasp"],
    facts: {
      license: sourced({ kind: "proprietary" }),
      pricing: sourced({ free_to_use: false, from_usd_month: 20 }),
      protocols: sourced({ acp: true }),
    },
  },
  {
    slug: "cat",
    name: HOSTILE,
    provider: `${HOSTILE} Ltd`,
    description: `About ${HOSTILE}`,
    category: "browser",
    group: "Browser",
    licence: ["GPL-3.0"],
  },
  { slug: "doe", name: "Doe", category: "coding", licence: ["proprietary"], unconfirmed: ["licence"] },
];
let board;

beforeAll(async () => {
  board = await testBoard({ collectors: [], agents });
  await board.importFigures([
    ["ant", "github_stars", 100],
    ["ant", "swe_bench_verified", 40],
    ["bee", "github_stars", 90_000],
    ["bee", "swe_bench_verified", 30],
    ...[1, 2, 3, 20, 21, 22].map((day) => ["cat", "github_stars", 1000 + day, `2026-05-${String(day).padStart(2, 0)}`]),
    ["cat", "terminal_bench_2_0", 70],
  ]);
  await board.publish("2026-06-01T12:00:00Z");
});
afterAll(() => board?.stop());

const onPage = (html) => [...html.matchAll(/class="who"><a href="\/agents\/(\w+)/g)].map(([, slug]) => slug).join(" ");

test.each([
  ["group=all", "cat bee ant doe"],
  ["group=Browser,All", "cat bee ant doe"],
  ["q=fourmi", "ant"],
  ["q=CODER+an", "ant"],
  ["q=bee", "bee"],
  ["q=hive", "bee"],
  ["q=wasp", "bee"],
  ["q=%22%26", "cat"],
  ["q=.*", ""],
  ["category=coding,browser", "cat ant doe"],
  ["group=Development&category=coding&category=browser", "ant"],
  ["licence=open_source", "cat ant"],
  ["licence=copyleft", "cat"],
  ["licence=permissive", "ant"],
  ["licence=proprietary", "bee"],
  ["licence=gpl-3.0,mit", "cat ant"],
  ["price=up_to_10", "ant"],
  ["price=up_to_20", "bee ant"],
  ["price=paid", "bee"],
  ["protocol=acp", "bee"],
  ["model=local&protocol=acp", ""],
  ["model=Acme,+Inc.", "ant"],
  ["licence=&price=&q=", "cat bee ant doe"],
  ["sort=name", "cat ant bee doe"],
  ["sort=benchmark", "ant bee cat doe"],
  ["sort=benchmark&order=asc", "bee ant cat doe"],
  ["sort=score&order=asc", "ant bee cat doe"],
  ["order=desc", "ant bee cat doe"],
  ["weights=100&weights=0&weights=0&weights=0", "ant bee cat doe"],
])("?%s gives the same agents on the page and in the API", async (query, slugs) => {
  const { items } = await board.json(`/api/v1/boards/pulse?${query}`);
  expect(items.map(({ slug }) => slug).join(" ")).toBe(slugs);
  // With no filter either, the page opens on one group.
  const isFiltered = /(q|category|group|licence|price|protocol|model)=[^&]/.test(query);
  expect(onPage(await board.text(`/?${query}${isFiltered ? "" : "&group=all"}`))).toBe(slugs);
});

test("the front page opens on the catalogue's first group, and names who leads it", async () => {
  const html = await board.text("/?sort=name");
  expect([onPage(html), /class="answer">([^<]*)/.exec(html)[1]]).toEqual([
    "ant bee",
    "Bée leads the 2 ranked in Development.",
  ]);
});

test("a factor that nothing measures is not printed as a value", async () => {
  const notes = async (factor) =>
    (await board.text(`/?group=all&sort=${factor}&method=paper`)).match(/(?<=<\/svg><small>)[^<]+/g);
  expect(await notes("benchmark")).toEqual(["Benchmarks 0.400", "Benchmarks 0.300", "Benchmarks: no evidence"]);
  expect(await notes("sentiment")).toEqual(Array(3).fill("Sentiment: no evidence"));
});

test("filtering and sorting leave ranks as they are, on Panel too", async () => {
  expect((await board.json("/api/v1/boards/pulse?q=ant&sort=name")).items).toMatchObject([{ rank: 3 }]);
  const { items } = await board.json("/api/v1/boards/panel?sort=facts&price=up_to_50");
  expect(items.map(({ slug }) => slug)).toEqual(["ant", "bee"]);
});

test.each(["sort=height", "order=up", "licence=beer", "protocol=smoke"])("?%s is refused by name", async (query) => {
  const reply = await board.get(`/api/v1/boards/pulse?${query}`);
  expect(reply.status).toBe(400);
  expect((await reply.json()).detail).toContain(`${query.replace("=", ': "')}" is not one of`);
});

test("the paper's benchmarks-only view ranks on scored entries, and lists the others below", async () => {
  expect(onPage(await board.text("/?view=benchmarks&method=paper"))).toBe("ant bee cat");
  expect(onPage(await board.text("/?view=benchmarks&method=paper&sort=terminal_bench_2_0"))).toBe("cat ant bee");
});

test("by the board's method that address leads to Capability, with its filters", async () => {
  const address = (await board.get("/?view=benchmarks&sort=terminal_bench_2_0&q=bee")).headers.get("Location");
  expect([address, onPage(await board.text(address))]).toEqual(["/capability?q=bee", "bee"]);
});

test("a score under the visitor's weights leads to terms that add up to it", async () => {
  const { items } = await board.json("/api/v1/boards/pulse?weights=1,3,0,0&q=ant");
  const score = items[0].score.toFixed(3);
  expect(await board.text("/?weights=1,3,0,0")).toContain(
    `<a href="/agents/ant?weights=1%2C3%2C0%2C0#terms">${score}<`,
  );
  expect(await board.text("/agents/ant?weights=1,3,0,0")).toContain(
    `${score}</a>, #${items[0].group_rank} in Development.`,
  );
  expect(await board.text("/agents/ant?weights=1,3,0,0")).toContain(`<td class="number">${score}</td></tr></tfoot>`);
});

test("a figure's page gives its source, and its chart leaves the gap open", async () => {
  const html = await board.text("/agents/cat/figures/github_stars");
  expect(html).toContain('href="https://example.org/archive"');
  expect(html).toContain("Imported by the maintainer");
  expect(html).toContain("from 1,001 on 1 May 2026 to 1,022 on 22 May 2026, 6 readings, 1 gap");
  expect(/class="runs" d="([^"]+)"/.exec(html)[1].replace(/[^ML]/g, "")).toBe("MLLMLL");
  expect((await board.get("/agents/cat/figures/height")).status).toBe(404);
  expect((await board.get("/agents/wasp/history")).headers.get("Location")).toBe("/agents/bee/history");
});

test("an agent's page names the terms that lack evidence, and each figure can be disputed", async () => {
  const [html, { edition }] = [await board.text("/agents/ant"), await board.json("/api/v1/agents/ant")];
  expect(html).toContain(`/disputes/new?agent=ant&amp;figure=github_stars&amp;edition=${edition.id}`);
  expect(html).toContain("Needs an npm or PyPI package’s name.");
});

test.each([
  "/?group=all",
  "/?group=Browser&weights=1,2,3,4&ranges=show",
  "/?view=benchmarks&method=paper",
  "/capability",
  "/panel",
  "/compare",
  "/compare?agents=cat,ant",
  "/agents/cat",
  "/agents/cat/history",
  "/agents/cat/figures/github_stars",
])("%s shows a name that is markup as text", async (path) => {
  const html = await board.text(path);
  expect(html).toContain(ESCAPED);
  expect(html).not.toContain("<script>");
});

test("a control that is drawn once shows each visitor's own choice, and nobody else's", async () => {
  const selected = async (path) =>
    [...(await board.text(path)).matchAll(/<option value="([^"]*)" selected/g)].map(([, value]) => value);
  expect(await selected("/compare?agents=doe,ant")).toEqual(["doe", "ant"]);
  expect(await selected("/compare?agents=bee")).toEqual(["bee"]);
  expect(await selected("/?price=free&weights=1,1,1,1")).toEqual(["free"]);
  expect(await selected("/?weights=2,1,1,1")).toEqual([]);
});

test("a search that is markup comes back as text", async () => {
  const html = await board.text(`/panel?q=${encodeURIComponent(HOSTILE)}`);
  expect(html).toContain(`value="${ESCAPED}"`);
  expect(html).not.toContain("<script>");
});
