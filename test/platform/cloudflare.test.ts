// The test boards refuse what Cloudflare would. Each refusal can fire, and the board keeps clear of it.
import { afterAll, beforeAll, expect, test } from "vitest";
import { JOB_BINDINGS } from "../../src/operations/doctor/admin.ts";
import { bundle } from "../../src/operations/workers/command/bundle.ts";
import { PUBLISHER } from "../../src/operations/workers/command/plan.ts";
import { testBoard, underCloudflareLimits } from "../support/board.ts";
import { agent } from "../support/samples.ts";

const PROBE = `
import { WorkerEntrypoint } from "cloudflare:workers";
const times = async (count, act) => { for (let n = 0; n < count; n++) await act(); };
const acts = {
  invocations: (env, count) => times(count - 1, () => env.JOB.selfCheck()),
  queries: (env, count) => times(count, () => env.DB.prepare("select 1").first()),
  parameters: (env, count) => env.DB.prepare("select 1 in (" + Array(count).fill("?") + ")").bind(...Array(count).fill(1)).all(),
  statement: (env, bytes) => env.DB.prepare("select '" + "x".repeat(bytes - 9) + "'").all(),
  value: (env, bytes) => env.DB.batch([env.DB.prepare("select length(?)").bind("é".repeat(bytes / 2))]),
  writes: (env, count) => Promise.all(Array.from({ length: count }, () => env.BUCKET.put("together " + count, ""))),
  rewrites: (env, count) => times(count, () => env.BUCKET.put("in turn " + count, "")),
};
export default class extends WorkerEntrypoint {
  async fetch(request) {
    const [, act, size] = new URL(request.url).pathname.split("/");
    return new Response(await acts[act](this.env, Number(size)).then(() => "taken", String));
  }
}`;

let board;

beforeAll(async () => {
  const adjustWorkers = ([web, ...jobs]) => {
    const modules = [{ ...web.modules[0], contents: PROBE }];
    // As many bindings as a whole board has, without the time that its collectors take to start.
    const serviceBindings = {
      ...Object.fromEntries(JOB_BINDINGS.map((name) => [name, PUBLISHER])),
      ...web.serviceBindings,
    };
    const probe = underCloudflareLimits({ ...web, name: "probe", modules, serviceBindings: { JOB: PUBLISHER } });
    return [{ ...web, serviceBindings }, ...jobs, probe];
  };
  board = await testBoard({ collectors: [], agents: [agent("alpha")], adjustWorkers });
});
afterAll(() => board?.stop());

test.each([
  ["invocations", 32, 33, "limit exceeded"],
  ["queries", 1000, 1001, "Too many API requests"],
  ["parameters", 100, 101, "too many SQL variables"],
  ["statement", 100_000, 100_001, "statement too long"],
  ["value", 2_000_000, 2_000_002, "too big"],
  ["writes", 1, 2, "(10058)"],
  ["rewrites", 1, 2, "(10058)"],
])("%s: %i is taken, and %i is refused", async (act, most, tooMany, refusal) => {
  const probe = await board.runtime.getWorker("probe");
  const ask = async (size) => (await probe.fetch(`http://probe/${act}/${size}`)).text();
  expect(await Promise.all([ask(most), ask(tooMany)])).toEqual(["taken", expect.stringContaining(refusal)]);
});

test("a check-up reaches every job, and eight at most in a request", async () => {
  const { jobs } = await board.client.checkup();
  expect(JOB_BINDINGS.filter((name) => !jobs[name]?.version)).toEqual([]);
  expect(Object.keys((await board.client.call("checkup")).jobs)).toHaveLength(8);
});

test("what is written to one key twice within a second arrives, the later last", async () => {
  const loaded = await board.client.call("loaded");
  for (const starter of ["first", "second"]) await board.client.call("loaded", { ...loaded, starter });
  expect(await board.client.call("loaded")).toMatchObject({ starter: "second" });

  for (const asOf of ["2026-07-01", "2026-07-01"]) await board.publish(asOf);
  const { id } = await board.publish();
  expect((await board.get("/data/history.csv")).headers.get("X-Edition")).toBe(id);
});

test("a Durable Object's stub that has failed is not used again", async () => {
  // itty-durable loads only through a bundler.
  const code = await bundle("src/platform/client/coordinator.ts");
  const { openCoordinator } = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  let stubs = 0;
  const get = () => {
    const isBroken = ++stubs === 1;
    return { fetch: async () => (isBroken ? Promise.reject(new Error("Durable Object reset")) : Response.json(true)) };
  };
  const coordinator = openCoordinator({ idFromName: String, get }, "lease");
  await expect(coordinator.claim("run", 1)).rejects.toThrow("reset");
  expect(await coordinator.claim("run", 1)).toBe(true);
});
