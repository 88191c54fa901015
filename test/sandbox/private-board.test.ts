// The example tasks against a private board, from the real sandbox.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { withSharedBoard } from "../../src/boards/arena/command/private-board.ts";
import { BoardConnection } from "../../src/platform/command/board-connection.ts";
import { EXAMPLE_AGENT, readKept } from "../support/arena-runner.ts";
import { pulseboard, TOKEN, testBoard } from "../support/board.ts";
import { agent, scratchFolder } from "../support/samples.ts";

const [data, SLUGS] = [scratchFolder(), ["alpha", "beta", "gamma"]];
const agents = SLUGS.map((slug) => agent(slug, { former_slugs: [`old-${slug}`] }));
const board = await testBoard({ data, agents, settings: { private: true }, collectors: [] });
afterAll(() => board.stop());
await board.importFigures(SLUGS.map((slug, index) => [slug, "github_stars", 10 ** (index + 1)]));
await board.publish();
const readToken = readFileSync(join(data, "read-token"), "utf8").trim();

function runExample(folder, ...more) {
  const env = { PULSEBOARD_URL: board.url, PULSEBOARD_ADMIN_TOKEN: TOKEN };
  const command = `env; ${EXAMPLE_AGENT}`;
  return pulseboard(
    ["arena", "run", "pulseboard", "--agent-command", command, "--no-send", "--data", folder, ...more],
    { env },
  ).done;
}

test("a task reads a private board only if it is shared, and its agent holds no token", async () => {
  expect(await runExample(data)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("--share-board"),
  });

  const shared = await runExample(data, "--share-board");
  expect(shared).toMatchObject({ code: 0, stdout: expect.stringContaining("4 of 4 checks passed") });
  const [{ run, transcript }] = readKept(join(data, "arena"));
  expect([run.isolated, transcript]).toEqual([true, expect.stringContaining("ARENA_PROMPT=")]);
  for (const secret of [readToken, TOKEN, "[secret]"]) expect(transcript).not.toContain(secret);
}, 300_000);

test("the admin token does not stand in for a missing read token", async () => {
  const stderr = expect.stringContaining("Set PULSEBOARD_READ_TOKEN");
  expect(await runExample(scratchFolder(), "--share-board")).toMatchObject({ code: 1, stderr });
});

test("a shared board answers reads and MCP, at its secret path alone, and only while the runs last", async () => {
  const address = await withSharedBoard(new BoardConnection(board.url, readToken), async (url) => {
    const headers = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
    expect(await (await fetch(`${url}/mcp`, { method: "POST", headers, body })).text()).toContain("compare_agents");
    expect((await (await fetch(`${url}/api/v1/agents/old-beta`)).json()).slug).toBe("beta");
    expect((await fetch(`${url}/submit`, { method: "POST" })).status).toBe(405);
    expect((await fetch(`${url}/api/v1/admin/catalogue`)).status).toBe(401);
    expect((await fetch(new URL("/api/v1/boards/pulse", url))).status).toBe(404);
    return url;
  });
  await expect(fetch(`${address}/api/v1/health`)).rejects.toThrow();
});
