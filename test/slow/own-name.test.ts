// A board under someone else's name, crawled for anything of ours, and its boards switched off and on again.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BUNDLED_REGISTRY, readRegistry } from "../../src/registry/command/files.ts";
import { testBoard } from "../support/board.ts";
import { printedBy } from "../support/commands.ts";
import { crawl, placesOf, proseIn } from "../support/crawl.ts";
import { NEUTRAL } from "../support/facts.ts";
import { agent, scratchFile, scratchFolder } from "../support/samples.ts";

const MARKUP = `<script>alert(1)</script> & "which"?`;
const LOGO = `<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script><!--${"é".repeat(9000)}--></svg>`;
const OWN = {
  name: "Acme MCP",
  tagline: MARKUP,
  logo: "logo.svg",
  subject: { one: "MCP server", many: "MCP servers" },
  categories: { database: "Databases", search: "Search" },
  groups: ["Internal", "Vendor"],
  benchmarks: { acme_eval: { label: "Acme eval" } },
};
const NAMES = ["Alder", "Birch", "Cedar", "Damson"];
/** Somebody else's words, which have to stay as they are. */
const THEIRS = "Lets an agent read Postgres";

const listing = (fields) =>
  NAMES.map((name, place) => ({ ...agent(name.toLowerCase(), { name, facts: NEUTRAL }), ...fields(place) }));
const SERVERS = listing((place) => ({
  category: place % 2 ? "search" : "database",
  group: "Internal",
  description: place === 0 ? THEIRS : "Finds things",
}));

const OUR_AGENTS = new RegExp(
  `\\b(${readRegistry(BUNDLED_REGISTRY)
    .agents.map(({ name }) => name.replace(/[.()+]/g, "\\$&"))
    .join("|")})\\b`,
);
/** But for addresses, fields, the names of facts and protocols, the coding agents that Arena runs, and `THEIRS`. */
const ANY_AGENT =
  /(?<![\w/`?&=.-]|coding |Lets an |Runs several |\()agents?(?![\w/`=-]|\.\w| \| tool| Skills| Client)/i;
const PAPER_FIGURES = /ρ|AgentPulse|paper’s claim|Table \d|starter (figures|mentions)/i;

const folder = scratchFolder();
writeFileSync(join(folder, "logo.svg"), LOGO);
let [board, found] = [];

async function start(settings, { agents = SERVERS, data = join(folder, "data") } = {}) {
  await board?.stop();
  const config = join(folder, "pulseboard.json");
  writeFileSync(config, JSON.stringify(settings));
  board = await testBoard({ agents, config, data, collectors: [] });
}

/** Two editions in which the order turns round, so that there are changes and feed entries. */
async function fill(benchmark) {
  const slugs = NAMES.map((name) => name.toLowerCase());
  const results = slugs.map((slug, place) => `${benchmark},${slug},${80 - 9 * place},2026-06-01,https://example.org/r`);
  const table = ["benchmark,agent,score,observed_at,source_url", ...results].join("\n");
  await printedBy(board, "import", "results", scratchFile("results.csv", table));
  await board.importFigures(slugs.map((slug, place) => [slug, "github_stars", 10 ** (4 - place)]));
  await board.publish();
  await board.importFigures(slugs.map((slug, place) => [slug, "github_stars", 10 ** (1 + place), "2026-06-02"]));
  await board.publish();
}

async function mcp(method, params = {}) {
  const headers = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const text = await (await board.get("/mcp", { method: "POST", headers, body })).text();
  return JSON.parse(text.slice(text.indexOf("{"))).result;
}

async function everything() {
  const { id } = (await board.json("/api/v1/boards/pulse")).edition;
  const { files, inputs } = await board.json(`/snapshots/${id}/manifest.json`);
  const all = await crawl(board, [
    ...Object.keys({ ...files, ...inputs }).map((name) => `/snapshots/${id}/${name}`),
    ...["/compare", "/api/v1/compare"].map((path) => `${path}?agents=alder,birch`),
    ...["/api/v1/agents/alder", "/api/v1/agents/alder/history", "/badge/nobody/pulse.svg", "/shortlist?seats=3"],
  ]);
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const said = [await mcp("initialize", hello), await mcp("tools/list")];
  return all.set("MCP", { status: 200, body: JSON.stringify(said), words: proseIn(said) });
}

const broken = () => [...found].filter(([, { status }]) => status !== 200).map(([address]) => address);
const servedId = async () => (await board.json("/api/v1/boards/pulse")).edition.id;

async function verified(edition) {
  const snapshot = join(scratchFolder(), "snapshot");
  await printedBy(board, "download", snapshot, "--edition", edition);
  return String(await printedBy(board, "verify", snapshot));
}

afterAll(() => board?.stop());

let [withAll, panelBefore] = [];

describe("with its own subject and every board", () => {
  beforeAll(async () => {
    await start(OWN);
    await fill("acme_eval");
    [found, withAll, panelBefore] = [await everything(), await servedId(), await board.json("/api/v1/boards/panel")];
  });

  test("every link leads somewhere", () => {
    expect(found.size).toBeGreaterThan(100);
    expect(broken()).toEqual([]);
  });

  test("nothing speaks of our agents or of the paper's figures", async () => {
    expect(placesOf(found, /AI agent/i)).toEqual([]);
    expect(placesOf(found, PAPER_FIGURES)).toEqual([]);
    for (const path of ["/validation", "/api/v1/validation", "/comparison", "/snapshots/latest/validation.json"])
      expect((await fetch(board.url + path)).status).toBe(404);
  });

  test("Panel and its critics use the subject's word", () => {
    const ofPanel = new Map([...found].filter(([address]) => /^\/(panel|agents|compare)/.test(address)));
    expect(ofPanel.get("/panel").words).toContain("rate each MCP server");
    expect(placesOf(ofPanel, ANY_AGENT)).toEqual([]);
    expect(found.get("/feed.xml").body).toContain("on Panel");
  });

  test("commands count in the subject's word", async () => {
    const registry = scratchFile("servers.json", JSON.stringify(SERVERS));
    const printed = [
      await printedBy(board, "import", "registry", registry),
      await printedBy(board, "load", "--registry", registry),
      await printedBy(board, "publish"),
    ].join("\n");
    expect(printed.match(/\b4 MCP servers/g)).toHaveLength(4);
    expect(printed).not.toMatch(/agent/);
  });

  test("a tagline is text, on the page and in llms.txt", () => {
    expect(found.get("/").words).toContain(MARKUP);
    expect(placesOf(new Map([...found].filter(([path]) => !path.startsWith("/logo"))), /<script>/, "body")).toEqual([]);
    expect(found.get("/llms.txt").body).toContain("\\<script\\>");
  });

  test("the logo arrives whole, and can run nothing when its address is opened", async () => {
    const [, address] = /<img src="(\/logo\?v=\w+)"/.exec(found.get("/").body);
    const reply = await board.get(address);
    expect(await reply.text()).toBe(LOGO);
    expect(reply.headers.get("Content-Type")).toBe("image/svg+xml");
    expect(reply.headers.get("X-Content-Type-Options")).toBe("nosniff");
    expect(reply.headers.get("Content-Security-Policy")).toMatch(/^default-src 'none'; (?!.*script).* sandbox$/);
  });
});

describe.each([
  [
    ["pulse", "capability"],
    /\b(panel|arena|critics?(?!":null)|rulings?|grades?(?!":\[\]))\b|\/(check|tools|sites)\b|_tools?\b|"tool":/i,
  ],
  [["pulse"], /\b(Panel|Arena|Capability)\b|\/(panel|arena|capability)\b|"(panel|arena|capability)(_\w+)?"/],
])("with the boards %s", (boards, whatIsOff) => {
  beforeAll(async () => {
    await start({ ...OWN, boards });
    found = await everything();
  });

  test("every link leads somewhere", () => expect(broken()).toEqual([]));

  test("nothing speaks of agents, ours or any, but in other people's words", () => {
    expect(placesOf(found, OUR_AGENTS)).toEqual([]);
    expect(placesOf(found, PAPER_FIGURES)).toEqual([]);
    expect(placesOf(found, ANY_AGENT)).toEqual([]);
    expect(found.get("/agents/alder").words).toContain(THEIRS);
    expect(found.get("/compare").words).toContain("Compare MCP servers");
    expect(found.get("MCP").words).toContain("Find MCP servers by name");
  });

  test("a board that is off is nowhere", async () => {
    // What earlier editions published stays, in their files and in the history.
    const current = new Map(
      [...found].filter(([address]) => !/\.css|^\/data\/history/.test(address) && !isEarlier(address)),
    );
    expect(placesOf(current, whatIsOff, "body")).toEqual([]);
    for (const path of ["/panel", "/arena", "/check", "/api/v1/boards/panel", "/badge/alder/panel.svg"])
      expect((await board.get(path)).status).toBe(404);
    expect((await board.get("/submit?kind=tool")).status).toBe(400);
    const compared = await mcp("tools/call", {
      name: "compare_agents",
      arguments: { agents: ["alder", "birch"], brief: true },
    });
    expect(compared.structuredContent.agents[0]).not.toHaveProperty("panel");
  });

  let now;
  beforeAll(async () => {
    now = await servedId();
  });
  const isEarlier = (address) => (address.match(/[0-9a-f]{16}/g) ?? []).some((id) => id !== now);

  test("this edition verifies, and one that had every board still opens and verifies", async () => {
    expect(await verified(now)).toContain("is verified");
    expect(await verified(withAll)).toContain("is verified");
    expect((await board.get(`/agents/alder?edition=${withAll}`)).status).toBe(200);
  });
});

test("a board that is switched on again has lost nothing", async () => {
  await start(OWN);
  expect((await board.json("/api/v1/boards/panel")).items).toEqual(panelBefore.items);
  expect((await board.json("/api/v1/boards/capability")).items).toHaveLength(NAMES.length);
  expect((await board.get(`/panel?edition=${withAll}`)).status).toBe(200);
});

test("a list of one's own agents, with no setting, brings none of ours", async () => {
  await start({}, { agents: listing(() => ({})), data: join(folder, "plain") });
  await fill("gaia");
  found = await everything();
  expect(broken()).toEqual([]);
  expect(found.has("/validation")).toBe(true);
  // These two hold the catalogue, whose notes on the bundled benchmarks say who runs each.
  const rest = new Map([...found].filter(([address]) => !/(catalogue|standings)\.json/.test(address)));
  // What is left is true of this board too: the leaderboards that it reads, and the coding agent that Arena runs.
  const isTrueHere = /polyglot leaderboard|The OpenHands Index|Claude Code’s are shown first/;
  expect(placesOf(rest, OUR_AGENTS).filter((place) => !isTrueHere.test(place))).toEqual([]);
});
