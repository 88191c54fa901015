import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { BUNDLED_REGISTRY, ROOT } from "../../src/cli/files.ts";
import { readRegistry } from "../../src/cli/registry-files.ts";
import { figuresCsv, launch, PROGRAM, pulseboard } from "../support/board.ts";
import { scratchFile, scratchFolder } from "../support/samples.ts";
import { standIn } from "../support/stand-in.ts";
import { measuredAgent, upstreams } from "../support/upstreams.ts";

let running;

/** In a process group of its own, so that whatever it leaves behind can be found. */
async function start(args, cwd, command = [process.execPath, PROGRAM, "start"]) {
  running = launch(command[0], [...command.slice(1), "--port", "0", ...args], { cwd, detached: true });
  const url = await running.ready();
  return {
    url,
    text: async (path) => (await fetch(url + path)).text(),
    json: async (path) => (await fetch(url + path)).json(),
  };
}

function livingIn(group) {
  const processes = execFileSync("ps", ["-A", "-o", "pgid=,stat=,comm="], { encoding: "utf8" }).split("\n");
  return processes.filter((line) => new RegExp(`^\\s*${group}\\s+[^Z\\s]`).test(line));
}

async function stop() {
  running?.child.kill("SIGTERM");
  return running?.done;
}
afterEach(stop);

test("start serves the starter board, keeps its state across a restart, and leaves no process behind", async () => {
  const cwd = scratchFolder();
  const first = await start([], cwd);
  const { items } = await first.json("/api/v1/boards/pulse");
  const ranked = items.filter(({ rank }) => rank);
  const onFigures = ranked.filter(({ coverage, sentiment_pool }) => coverage > (sentiment_pool ? 0.2 : 0));
  expect([items.length, onFigures.length]).toEqual([readRegistry(BUNDLED_REGISTRY).agents.length, 39]);
  expect(ranked.length).toBeGreaterThan(39);
  expect(await first.text("/")).toMatch(/Starter figures.*27 Nov 2026/);
  expect(statSync(join(cwd, ".pulseboard/admin-token")).mode & 0o077).toBe(0);

  const port = new URL(first.url).port;
  expect(await pulseboard(["start", "--port", port]).done).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^Port \d+ is already in use[^\n]*\n$/),
  });
  expect((await pulseboard(["start", "--port", "0"], { cwd }).done).stderr).toContain("already running from");

  // With no address or token given, the commands find both in the data folder.
  await pulseboard(["import", "registry", scratchFile("new.csv", "slug,name,category\nmine,Mine,swe")], { cwd }).done;
  await pulseboard(["import", "figures", scratchFile("new.csv", figuresCsv([["mine", "github_stars", 5]]))], { cwd })
    .done;
  const published = await pulseboard(["publish"], { cwd }).done;
  expect(livingIn(running.child.pid).join()).toContain("workerd");
  expect(await stop()).toMatchObject({ code: 0, stdout: `Ready: ${first.url}\n`, stderr: "" });
  expect(livingIn(running.child.pid)).toEqual([]);

  const second = await start(["--data", join(cwd, ".pulseboard")], ROOT, ["npm", "start", "--"]);
  const { edition, figures } = await second.json("/api/v1/agents/mine");
  expect([published.stdout.includes(edition.id), figures.github_stars.value]).toEqual([true, 5]);
  await stop();
  await expect.poll(() => livingIn(running.child.pid)).toEqual([]);

  const bare = await start(["--no-starter"], cwd);
  expect((await bare.json("/api/v1/boards/pulse")).items.filter(({ score }) => score !== null)).toMatchObject([
    { slug: "mine" },
  ]);
});

test("--live collects at once and publishes what it finds", async () => {
  const agents = [measuredAgent("solo", 3)];
  const upstream = await standIn(upstreams(agents));
  const board = await start(["--live", "--registry", scratchFile("agents.json", agents), "--upstream", upstream.url]);
  await expect
    .poll(async () => (await board.json("/api/v1/agents/solo")).figures.github_stars.value, { timeout: 60_000 })
    .toBe(3000);
  upstream.stop();
});

test("a board keeps its own list until an option names another", async () => {
  const cwd = scratchFolder();
  const slugsAfter = async (...args) => {
    const { items } = await (await start(args, cwd)).json("/api/v1/boards/pulse");
    return { slugs: items.map(({ slug }) => slug), stderr: (await stop()).stderr };
  };
  const list = scratchFile("agents.csv", "slug,name,category\nmine,Mine,swe");
  expect(await slugsAfter("--registry", list)).toEqual({ slugs: ["mine"], stderr: "" });
  expect(await slugsAfter()).toEqual({ slugs: ["mine"], stderr: expect.stringContaining("keeps its own list") });
  const { slugs } = await slugsAfter("--no-starter");
  expect([slugs.includes("aider"), slugs.includes("mine")]).toEqual([true, false]);
  expect((await slugsAfter()).stderr).toBe("");
});
