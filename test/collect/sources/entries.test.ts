// The first row of each fixture carries the figures of a bundled result, so its reader must give that result's identity.
import { describe, expect, test } from "vitest";
import { aiderPolyglot as aiderSource } from "../../../src/collect/sources/aider-polyglot/index.ts";
import { bcBench as bcBenchSource } from "../../../src/collect/sources/bc-bench/index.ts";
import { nextjsEvals as nextjsSource } from "../../../src/collect/sources/nextjs-evals/index.ts";
import { nuxtEvals as nuxtSource } from "../../../src/collect/sources/nuxt-evals/index.ts";
import { openHandsIndex as openHandsSource } from "../../../src/collect/sources/openhands-index/index.ts";
import { sanityHarness as sanitySource } from "../../../src/collect/sources/sanityharness/index.ts";
import { sweBench as sweBenchSource } from "../../../src/collect/sources/swe-bench/index.ts";
import { sweBenchLive as sweBenchLiveSource } from "../../../src/collect/sources/swe-bench-live/index.ts";
import { terminalBench as harborSource } from "../../../src/collect/sources/terminal-bench/index.ts";
import { terminalBench2 as epochSource } from "../../../src/collect/sources/terminal-bench-2/index.ts";
import { SourceFailure, Throttled } from "../../../src/platform/upstream.ts";
import { json } from "../../support/ask.ts";
import { bundledCopyOf, epochArchive, runAgainst, runWithBytes } from "../../support/results.ts";
import { repository, sanityFiles, textOf } from "./repository-stand-in.ts";

const loader =
  ({ load }) =>
  (run, GITHUB_TOKEN) =>
    load(run, { GITHUB_TOKEN });
const [aider, bcBench, nextjs, nuxt, openHands, sanity, sweBench, sweBenchLive, harbor, epoch] = [
  aiderSource,
  bcBenchSource,
  nextjsSource,
  nuxtSource,
  openHandsSource,
  sanitySource,
  sweBenchSource,
  sweBenchLiveSource,
  harborSource,
  epochSource,
].map(loader);

const serving = (content) => runAgainst(() => new Response(textOf(content)));

function evals(rows) {
  const tasksOf = ({ tasks }) =>
    Array.from({ length: tasks }, (_, place) => ({ result: { success: place % 2 === 0 } }));
  return serving({
    metadata: { experiments: rows.map(({ tasks, ...experiment }) => experiment) },
    results: Object.fromEntries(rows.map((row) => [row.name, tasksOf(row)])),
  });
}

function harborRow(id, agent, model, effort, accuracy, more = {}) {
  const metadata = { agent_display: { label: agent }, model_display: { label: model }, reasoning_effort: effort };
  const metrics = { accuracy, n_trials: 330, total_cost_usd: 5969.11 };
  return { id, status: "display", created_at: "2026-08-26T18:30:27+00:00", metadata, metrics, ...more };
}

function epochRun(rows) {
  const header = "Model version,Agent,Accuracy mean,Run date,Source Link,Name";
  return runWithBytes(epochArchive([header, ...rows].join("\r\n"), "data/terminalbench_external.csv"));
}

const SANITY_RUN = {
  "Agent Name": "OpenCode",
  "Model Name": "Claude Opus 4.6",
  Variant: "high",
  "Run Date": "2026-02-23",
};
const BC_SETUP = { agent_name: "GitHub Copilot", model: "claude-opus-4-5", benchmark_version: "0.1.0", total: 101 };

/** `rows` begins with the bundled one. `others` is the entry, model and score of each further one that is kept. */
const SOURCES = {
  "swe-bench": {
    load: sweBench,
    run: (results) => serving({ leaderboards: ["Verified", "bash-only"].map((name) => ({ name, results })) }),
    rows: [
      {
        folder: "20250901_warp",
        name: "Warp",
        tags: ["Model: gpt-5", "Model: claude-sonnet-4-20250514"],
        resolved: 75.6,
        date: "2025-09-01",
        checked: "false (See README)",
      },
      { folder: "b", agent: "Tool", name: "M 1", model_display: "M 1", resolved: 50, instance_cost: 0, tags: [] },
      { folder: "c", name: "Tool + Two", resolved: 51, tags: ["Org: X", "Model: a", "Model: b"], date: "soon" },
      { folder: "d", name: "RAG + M 1", resolved: 2 },
    ],
    odd: { folder: "e", name: "Odd", resolved: 500 },
    others: ["Tool + M 1, M 1, 50", "Tool + Two, a + b, 51"],
  },
  "swe-bench-live": {
    load: sweBenchLive,
    run: (rows) => serving(`${rows.map(textOf).join("\r\n")}\n\n`),
    rows: [
      { name: "SWE-agent + DeepSeek-V3.1-Terminus", set: "ccpp", total: 48, date: "2026-01-08", resolved: 13 },
      { name: "Tool + A + B", set: "lite", total: 8, date: "2026-01-08", resolved: ["one", "two"] },
      { name: "Tool + A + B", set: "lite", total: 8, date: "2026-02-08", resolved: 2 },
    ],
    odd: '{"name": "cut of',
    others: ["Tool, A + B, 25", "Tool, A + B, 25"],
  },
  "aider-polyglot": {
    load: aider,
    run: (rows) => serving(`# Runs\n${rows.map((row) => `- dirname: x\n  ${row.join("\n  ")}\n  \n`).join("")}`),
    rows: [
      ["model: Codestral 25.01", "test_cases: 225", "pass_rate_2: 11.1", "date: 2025-01-13", "total_cost: 1.9834"],
      ['model: "M (high)" # quoted', "test_cases: 224", "pass_rate_1: 9", "pass_rate_2: 40", "date: 2026-01-01"],
    ],
    odd: ['model: "never closed'],
    others: ["Aider, M (high), 40"],
  },
  "bc-bench": {
    load: bcBench,
    run: (aggregate) =>
      runAgainst(({ pathname }) =>
        json({
          runs: [
            { ...BC_SETUP, date: "2026-01-30" },
            { ...BC_SETUP, date: "2026-01-29", experiment: null },
            { ...BC_SETUP, date: "2026-03-01", experiment: { custom_agent: "X" } },
            "odd",
          ],
          aggregate: pathname.endsWith("/bug-fix.json") ? [{ ...BC_SETUP, model: "M", average: 0.5 }] : aggregate,
        }),
      ),
    rows: [
      { ...BC_SETUP, average: 0.455, experiment: null },
      { ...BC_SETUP, average: 0.386, experiment: { skills_enabled: false, custom_agent: "X" } },
      { ...BC_SETUP, agent_name: "Tool", average: 0.58, experiment: { skills_enabled: false } },
    ],
    odd: { ...BC_SETUP, f1: 0.3 },
    others: ["GitHub Copilot, M, 50", "Tool, claude-opus-4-5, 58"],
  },
  "nextjs-evals": {
    load: nextjs,
    run: evals,
    rows: [
      {
        name: "a",
        agentHarness: "Cursor",
        modelName: "Cursor Composer 1.5",
        timestamp: "2026-04-06T14:41:53.362Z",
        docsImpact: { baseSuccessRate: 67, docsSuccessRate: 88 },
        tasks: 24,
      },
      { name: "b", agentHarness: "Tool", modelName: "M", avgCostUsd: null, tasks: 3 },
      { name: "c", agentHarness: "Tool", modelName: "M + AGENTS.md", tasks: 3 },
    ],
    odd: { name: "d", agentHarness: "Tool", modelName: "Not run", tasks: 0 },
    others: ["Tool, M, 66.67"],
  },
  "nuxt-evals": {
    load: nuxt,
    run: evals,
    rows: [
      {
        name: "a",
        agentHarness: "Codex",
        modelName: "GPT 5.5 Pro",
        timestamp: "2026-07-03",
        passAt1: 27 / 29,
        tasks: 29,
      },
      { name: "b", agentHarness: "Tool", modelName: "M", passAt1: 0.25, tasks: 4 },
    ],
    odd: { name: "c", agentHarness: "Tool", modelName: "N", tasks: 4 },
    others: ["Tool, M, 25"],
  },
  "openhands-index": {
    load: openHands,
    run: (scores) =>
      runAgainst(
        repository({
          "alternative_agents/renamed/GPT-5.5/metadata.json": { agent_name: "Codex", model: "GPT-5.5" },
          "alternative_agents/renamed/GPT-5.5/scores.json": scores,
          "results/M/metadata.json": { agent_name: "OpenHands", model: "M" },
          "results/M/scores.json": [{ benchmark: "gaia", score: 60 }],
          "tests/fixtures/M/scores.json": "never read",
        }),
      ),
    rows: [
      { benchmark: "swe-bench", score: 78, cost_per_instance: 1.17, submission_time: "2026-05-04T06:52:30+00:00" },
      { benchmark: "new-bench", score: 5, cost_per_instance: null },
    ],
    odd: { benchmark: "gaia", score: "n/a" },
    others: ["Codex, GPT-5.5, 5", "OpenHands, M, 60"],
  },
  sanityharness: {
    load: sanity,
    run: (rows) => runAgainst(repository(sanityFiles(rows))),
    rows: [
      { folder: "v1.8-results/2026-02-26T154906-opencode", passed: 19, ...SANITY_RUN, verified: true },
      { folder: "v1.8-results/again", passed: 19, ...SANITY_RUN },
      { folder: "v1.8-results/helped", passed: 26, ...SANITY_RUN, "Skills or MCP available": true },
      { folder: "eval-results/old", passed: 13, ...SANITY_RUN, Variant: "", "MCP tools available": "no" },
      { folder: "eval-results/helped", passed: 26, ...SANITY_RUN, "MCP tools available": "yes" },
    ],
    odd: { folder: "v1.8-results/odd", passed: 27, ...SANITY_RUN },
    others: ["OpenCode, Claude Opus 4.6 (high), 73.08", "OpenCode, Claude Opus 4.6, 50"],
  },
  "terminal-bench": {
    load: harbor,
    run: (rows) =>
      runAgainst((_url, { body }) => {
        const { name, page } = JSON.parse(body);
        const pages = rows.map((row) => [row]);
        return json({ leaderboard: { name }, rows: pages[page - 1], pagination: { total_pages: pages.length } });
      }),
    rows: [
      harborRow("a", "Claude Code", "Opus 5", "max", 51.82),
      harborRow("b", "Claude Code", "Opus 5", "low", 30),
      harborRow("n", "Tool", "M", "none", 9),
      harborRow("c", "Tool", "M", null, 99, { status: "hide" }),
    ],
    odd: { id: "d", status: "display", metadata: {} },
    others: ["Claude Code, Opus 5 (low), 30", "Tool, M, 9"],
  },
  "terminal-bench-2": {
    load: epoch,
    run: epochRun,
    rows: [
      "grok-4-0709_unknown, OpenHands  ,0.272,2025-11-02,https://www.tbench.ai/leaderboard/terminal-bench/2.0,Grok 4",
      "grok-4-0709,OpenHands,0.272,2025-11-02,,",
      ",Tool,0.58,2026-01-01,,",
      "m,Tool,0.9,2026-01-02,https://www.tbench.ai/leaderboard/terminal-bench/2.1,",
    ],
    odd: "m,Odd,,2026-01-01,,",
    others: ["Tool, , 58"],
  },
};

describe.each(Object.entries(SOURCES))("%s", (_id, { load, run, rows, odd, others }) => {
  test("a bundled result comes back as itself, and the other rows as published", async () => {
    const entries = await load(run(rows));
    const [copy, ...more] = entries.filter(bundledCopyOf);
    const { agent, source_url, ...bundled } = bundledCopyOf(copy);
    expect([copy, more]).toMatchObject([bundled, []]);
    const rest = entries.filter((entry) => entry !== copy);
    expect(rest.map(({ entry, model, score }) => [entry, model, score].join(", "))).toEqual(others);
  });

  test("an odd row spoils no other, and odd rows alone are a failure", async () => {
    expect(await load(run([...rows, odd]))).toEqual(await load(run(rows)));
    await expect(load(run([odd]))).rejects.toThrow(/1 of \d rows in an unexpected shape/);
  });

  test("a missing, empty or changed file is a failure", async () => {
    const runs = [runAgainst(() => undefined), serving(""), serving({ moved: true }), serving("<html>Sign in</html>")];
    for (const failing of runs) await expect(load(failing)).rejects.toThrow(SourceFailure);
  });
});

test("a leaderboard whose scores all fell to zero is a failure", async () => {
  const { load, run, rows } = SOURCES["swe-bench"];
  await expect(load(run(rows.map((row) => ({ ...row, resolved: 0 }))))).rejects.toThrow("fell to zero");
});

test("a later export of the evals, with more tasks, replaces an entry and adds none", async () => {
  const [first] = SOURCES["nuxt-evals"].rows;
  const [entry] = await nuxt(
    evals([{ ...first, timestamp: "2026-08-27", passAt1: 28 / 31, avgCostUsd: 9.12566, tasks: 31 }]),
  );
  expect([entry, bundledCopyOf(entry)]).toMatchObject([{ score: 90.32, tasks: 31, cost_usd: 9.1257 }, { tasks: 29 }]);
});

test("Epoch's archive must be whole, and hold the table", async () => {
  const archive = epochArchive("Agent,Accuracy mean\nTool,0.5");
  await expect(epoch(runWithBytes(archive.slice(0, 60)))).rejects.toThrow("cut off");
  await expect(epoch(runWithBytes(epochArchive("a,b", "other.csv")))).rejects.toThrow("has no terminalbench");
  await expect(epoch(runWithBytes(epochArchive("x".repeat(5_000_000))))).rejects.toThrow("up to 4 MB");
});

describe("a repository of many files", () => {
  const files = sanityFiles(
    [1, 2, 3].map((n) => ({ folder: `v2.0-results/run ${n}`, passed: n, "Agent Name": `T${n}` })),
  );
  const filesRead = ({ requests }) => requests.filter(({ url }) => url.host !== "api.github.com").length;

  test("is read once, and then only where it changed", async () => {
    const kept = {};
    const changed = { ...files, "v2.0-results/run 1/submission.json": { passed: 13, total: 26 } };
    const runs = [files, files, changed].map((state) => runAgainst(repository(state), kept));
    const loads = [await sanity(runs[0]), await sanity(runs[1]), await sanity(runs[2], "token")];
    expect(runs.map(filesRead)).toEqual([6, 0, 1]);
    expect(loads[1]).toEqual(loads[0]);
    expect(loads[2][0]).toMatchObject({ version: "v2.0", key: loads[0][0].key, score: 50 });
    expect(runs[2].requests.map(({ headers }) => headers.has("authorization"))).toEqual([true, true, false]);
  });

  test("is taken up where a throttled run stopped, which gave no part of the list", async () => {
    const kept = {};
    const throttling = (url) => (url.pathname.includes("run%203") ? json({}, 429) : repository(files)(url));
    await expect(sanity(runAgainst(throttling, kept))).rejects.toThrow(Throttled);
    const next = runAgainst(repository(files), kept);
    expect([(await sanity(next)).length, filesRead(next)]).toEqual([3, 2]);
  });

  test("loses only the run whose file is broken, and fails if its listing is cut short", async () => {
    const broken = { ...files, "v2.0-results/run 2/metadata.json": "{oops" };
    expect((await sanity(runAgainst(repository(broken)))).map(({ entry }) => entry)).toEqual(["T1", "T3"]);
    await expect(sanity(runAgainst(repository(files, { truncated: true })))).rejects.toThrow("more files than");
  });
});
