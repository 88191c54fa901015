// The modules that the web worker is sent as. An isolate compiles only those that it imports.

import { beforeAll, expect, test } from "vitest";
import { bundleAfresh } from "../../src/operations/workers/command/bundle.ts";
import { WEB_ENTRY } from "../../src/operations/workers/command/plan.ts";
import { BOARD_IDS } from "../../src/platform/brand-settings.ts";

let outputs;

beforeAll(async () => {
  ({ outputs } = (await bundleAfresh(WEB_ENTRY)).metafile);
});

const sourcesIn = (modules) => [...modules].flatMap((name) => Object.keys(outputs[name].inputs));

/** Every source file that is compiled once these have been imported. */
function compiledFor(entries) {
  const moduleOf = (entry) => Object.keys(outputs).find((name) => outputs[name].entryPoint === entry);
  const modules = new Set([WEB_ENTRY, ...entries].map(moduleOf));
  for (const name of modules)
    for (const { path, kind, external } of outputs[name].imports)
      if (kind === "import-statement" && !external) modules.add(path);
  return sourcesIn(modules);
}

const ofBoards = (file) => BOARD_IDS.map((id) => `src/boards/${id}/${file}`);

const [MCP, OPENAPI, ADMIN] = [/modelcontextprotocol|mcp-server/, /web\/openapi\.ts/, /\badmin(\/|\.tsx?$)/];

test.each([
  ["a badge", ["src/app/web/badges.ts", ...ofBoards("pages/badge.ts")], [MCP, OPENAPI, /zod-openapi/, ADMIN, /\.tsx$/]],
  ["an agent's page", ["src/app/web/agent-app.ts", ...ofBoards("pages/face.ts")], [MCP, OPENAPI, ADMIN, /anafanafo/]],
  ["any other page", ["src/app/web/routes.tsx", ...ofBoards("routes.ts")], [MCP, OPENAPI]],
])("%s does not wait for what only others need", (_, entries, unneeded) => {
  const [all, compiled] = [sourcesIn(Object.keys(outputs)), compiledFor(entries)];
  expect(compiled).toEqual(expect.arrayContaining(["src/app/web/site.ts", entries[0]]));
  for (const pattern of unneeded) {
    const matching = (paths) => paths.filter((path) => pattern.test(path));
    expect(matching(all), String(pattern)).not.toEqual([]);
    expect(matching(compiled)).toEqual([]);
  }
});

test("Zod's messages are sent in English alone", () => {
  const locales = sourcesIn(Object.keys(outputs)).flatMap((path) => /zod\/v4\/locales\/(.+)\.js/.exec(path)?.[1] ?? []);
  expect(locales.filter((name) => name !== "index")).toEqual(["en"]);
});
