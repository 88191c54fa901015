import { afterAll, beforeAll, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/lib/time.ts";
import { json } from "../support/ask.ts";
import { loneWorker } from "../support/lone-worker.ts";
import { filler } from "../support/posts.ts";
import { SEEDED } from "../support/samples.ts";
import { standIn } from "../support/stand-in.ts";
import { measuredAgent, upstreams } from "../support/upstreams.ts";

const { seed } = SEEDED;
/** The faults fall in a day's last hour, so that what they leave is the next day's history. */
const START = Date.UTC(2026, 5, 1, 22);
const SLOW = 1_800_000;
const agents = [measuredAgent("zedbot", 2, { name: "Zedbot" }), measuredAgent("quillbyte", 5, { name: "Quillbyte" })];

/** Twelve posts before each of the three hours' searches, of which the last is a copy of the first. */
const hits = [0, 1, 2].flatMap((hour) =>
  Array.from({ length: 12 }, (_, index) => ({
    objectID: String(100 * (hour + 1) + index),
    created_at_i: (START + hour * HOUR + index * MINUTE) / 1000,
    author: `author${index % 5}`,
    comment_text: `Zedbot is ${(hour + (index % 11)) % 3 ? "a great tool" : "slow and buggy"}. ${filler([seed, hour, index % 11])}`,
  })),
);

function hackerNews({ searchParams }) {
  const [since, until] = searchParams.get("numericFilters").match(/\d+/g).map(Number);
  const isWanted = searchParams.get("query").includes("Zedbot") && searchParams.get("tags") !== "story";
  const found = hits.filter(({ created_at_i }) => isWanted && since < created_at_i && created_at_i < until);
  return json({ hits: found.toReversed(), nbHits: searchParams.get("tags") === "story" ? 7 : found.length });
}

let runtime, upstream, first;

async function ask(method, body) {
  const response = await runtime.dispatchFetch(`http://harness/${method}`, {
    method: "POST",
    body: JSON.stringify({ seed, ...body }),
  });
  if (!response.ok) throw new Error(`${method} ${JSON.stringify(body)}: ${await response.text()}`);
  return response.json();
}

beforeAll(async () => {
  upstream = await standIn((url, init) => (url.host === "hn.algolia.com" ? hackerNews : upstreams(agents))(url, init));
  runtime = await loneWorker("test/faults/cycle-worker.ts", {
    // The workers log every fault that they meet.
    handleStructuredLogs: () => {},
    bindings: { UPSTREAM: upstream.url },
    r2Buckets: ["BUCKET"],
    durableObjects: { GATE: { className: "Gate", useSQLite: true } },
  });
  first = await ask("prepare", { agents, start: START });
  expect(first).toMatchObject({ errors: [], flaws: [] });
});
afterAll(() => Promise.all([runtime?.dispose(), upstream?.stop()]));

test.each(["before", "after"])(
  "when each operation of a cycle fails in turn, %s it takes effect, a whole edition is served and the next cycle recovers",
  async (when) => {
    const { operations, ...sound } = await ask("fault", { at: -1 });
    expect(new Set([first.id, sound.during.id, sound.next.id]).size).toBe(3);
    expect(new Set(operations.map((name) => name.split(" ")[0]))).toEqual(new Set(["D1", "R2", "Queue"]));
    expect(await ask("fault", { at: -1 })).toMatchObject({ operations: { length: operations.length }, ...sound });

    const servedMeanwhile = new Set();
    for (const [at, name] of operations.entries()) {
      const trial = await ask("fault", { at, when });
      const place = `operation ${at} of ${operations.length}, ${name}`;
      expect(trial.operations.length, place).toBeGreaterThan(at);
      expect.soft(trial.during, place).toMatchObject({ flaws: [], hold: null });
      expect
        .soft(trial.next, place)
        .toMatchObject({ id: sound.next.id, errors: [], flaws: [], hold: null, unscored: 0 });
      servedMeanwhile.add(trial.during.id);
    }
    // Some faults stop the publish, some cost it a collector's results, and some cost nothing.
    expect([...servedMeanwhile]).toEqual(expect.arrayContaining([first.id, sound.during.id]));
    expect(servedMeanwhile.size).toBeGreaterThan(2);
    console.info(`${operations.length} operations failed in turn`);
  },
  SLOW,
);

test.each([
  ["a publish", "publish", {}],
  ["a scheduled publish", "rollback", { only_if_changed: true }],
  ["a publish", "rollback", {}],
])(
  "wherever %s is overtaken by a later %s, the pointer never moves back",
  async (_name, rival, request) => {
    const { operations } = await ask("race", { at: -1, rival, request });
    const results = new Set();
    // Before its first operation a publish has not begun.
    for (let at = 1; at < operations.length; at++) {
      const trial = await ask("race", { at, rival, request });
      const place = `operation ${at}, ${operations[at]}`;
      expect(trial.between, place).toMatchObject({ id: trial.rival.id, daily: trial.rival.id, flaws: [] });
      expect(trial.end, place).toEqual(trial.between);
      expect(trial.first.id, place).not.toBe(trial.rival.id);
      results.add(trial.first.result);
    }
    expect(results).toContain("superseded");
  },
  SLOW,
);
