// The leaderboards that give only results, in their own formats, with made-up rows.

import { repository, sanityFiles, textOf } from "../collect/sources/repository-stand-in.ts";
import { json } from "../support/ask.ts";
import { epochArchive } from "../support/results.ts";

/** Each is longer than the longest of the bundled copies. */
const ROWS = 300;
const MODELS = 23;
const [TASKS, DATE] = [26, "2026-01-08"];

function experiments(rows) {
  const tasksOf = ({ passed }) => Array.from({ length: TASKS }, (_, n) => ({ result: { success: n < passed } }));
  const experimentOf = ({ id, agent, model, passed }) => ({
    name: id,
    agentHarness: agent,
    modelName: model,
    timestamp: DATE,
    passAt1: passed / TASKS,
  });
  return json({
    metadata: { experiments: rows.map(experimentOf) },
    results: Object.fromEntries(rows.map((row) => [row.id, tasksOf(row)])),
  });
}

function bcBench(rows) {
  const setups = rows.map(({ agent, model, passed }) => ({
    agent_name: agent,
    model,
    benchmark_version: "0.1.0",
    total: TASKS,
    average: passed / TASKS,
    date: DATE,
  }));
  return json({ runs: setups, aggregate: setups });
}

const lines = (list) => new Response(list.join("\n"));
const percent = (passed) => (100 * passed) / TASKS;

/** By the name of the GitHub repository. */
function repositories(rows) {
  const openHands = rows.flatMap(({ id, agent, model, passed }) => [
    [`results/${id}/metadata.json`, { agent_name: agent, model }],
    [`results/${id}/scores.json`, [{ benchmark: "swe-bench", score: percent(passed), submission_time: DATE }]],
  ]);
  const sanity = rows.map(({ id, agent, model, passed }) => ({
    folder: `v1.8-results/${id}`,
    passed,
    "Agent Name": agent,
    "Model Name": model,
    "Run Date": DATE,
  }));
  const live = ({ agent, model, passed }) =>
    textOf({ name: `${agent} + ${model}`, set: "lite", total: TASKS, date: DATE, resolved: passed });
  const polyglot = ({ id, passed }) =>
    `- model: ${id}\n  test_cases: ${TASKS}\n  pass_rate_2: ${percent(passed)}\n  date: ${DATE}`;
  return {
    aider: () => lines(rows.map(polyglot)),
    "BC-Bench": () => bcBench(rows),
    "next-evals-oss": () => experiments(rows),
    "nuxt-evals": () => experiments(rows),
    "openhands-index-results": repository(Object.fromEntries(openHands)),
    SanityBoard: repository(sanityFiles(sanity)),
    "swe-bench-live.github.io": () => lines(rows.map(live)),
  };
}

/** A `respond` for `standIn`. Its rows are about those of `agents` that have rules for leaderboards. */
export function leaderboards(agents) {
  const names = agents.flatMap(({ benchmark_entries }) => benchmark_entries.gaia ?? []);
  const rows = Array.from({ length: ROWS }, (_, n) => ({
    id: `run-${n}`,
    agent: names[n % names.length],
    model: `model-${n % MODELS}`,
    passed: 1 + ((n * 7) % TASKS),
  }));
  const onGitHub = repositories(rows);
  return (url) => {
    if (url.host === "epoch.ai") {
      const table = rows.map(({ agent, model, passed }) => [agent, model, passed / TASKS, DATE].join(","));
      return new Response(epochArchive(["Agent,Name,Accuracy mean,Run date", ...table].join("\n")));
    }
    const [, name] =
      /^https:\/\/(?:api\.github\.com\/repos|raw\.githubusercontent\.com)\/[^/]+\/([^/]+)/.exec(url) ?? [];
    return onGitHub[name]?.(url);
  };
}
