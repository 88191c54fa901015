// What the publisher keeps of past days may save it time, and may change nothing else.

import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { seededRandom } from "../../src/lib/statistics/bootstrap.ts";
import { DAY, HOUR, MINUTE } from "../../src/lib/time.ts";
import { takeBackup } from "../../src/operations/backup/command/backup.ts";
import { BackupFolder } from "../../src/operations/backup/command/folder.ts";
import { restoreBackup } from "../../src/operations/backup/command/restore.ts";
import { dropPosts } from "../../src/operations/retention/store.ts";
import { PUBLISHER } from "../../src/operations/workers/command/plan.ts";
import { atomically, openDatabase } from "../../src/platform/store/database.ts";
import { deletePosts, storePosts } from "../../src/sentiment/store/intake.ts";
import { storeScores } from "../../src/sentiment/store/scores.ts";
import { syntheticAnalyses } from "../bench/synthetic-data.ts";
import { testBoard } from "../support/board.ts";
import { inputsFromScratch } from "../support/from-scratch.ts";
import { frozenMentions, post } from "../support/posts.ts";
import { agent, SEEDED, scratchFolder } from "../support/samples.ts";

const START = Date.UTC(2026, 0, 1);
/** Few days have posts, so that every change lands on one that is kept. The window's edge is in the first. */
const DAYS = [0, 1, 2, 40, 89, 90];
const SLUGS = ["agent-0", "agent-1", "agent-2"];
const random = seededRandom(SEEDED.seed);
const pick = (list) => list[Math.floor(random() * list.length)];
let [board, d1, db, bucket] = [];
let [minutes, newest, made] = [0, START + 90 * DAY + 6 * HOUR, 0];

/** Runs the SQL in the object `interruption` just before the publisher's `at`th write of something to keep. */
function interruptible(worker) {
  if (worker.name !== PUBLISHER) return worker;
  const main = `./${basename(worker.modules[0].path)}`;
  const contents = `import Publisher from "${main}";
    export * from "${main}";
    export default class extends Publisher {
      constructor(ctx, env) {
        let writes = 0;
        const put = async (key, ...rest) => {
          const order = key.startsWith("kept/days/") && (await (await env.BUCKET.get("interruption"))?.json());
          if (order && order.at === writes++) await env.DB.prepare(order.sql).run();
          return env.BUCKET.put(key, ...rest);
        };
        const get = (_, method) => (method === "put" ? put : (...given) => env.BUCKET[method](...given));
        super(ctx, { ...env, BUCKET: new Proxy({}, { get }) });
      }
    }`;
  const wrapper = { type: "ESModule", path: join(worker.modules[0].path, "../interruptible.js"), contents };
  return { ...worker, modules: [wrapper, ...worker.modules] };
}

async function score(numbers) {
  const analyses = numbers.map((n) => {
    const [analysis] = syntheticAnalyses([{ about: pick(SLUGS) }]);
    return [n, { ...analysis, mentions: analysis.mentions.map((its) => ({ ...its, sentiment: random() - 0.5 })) }];
  });
  await storeScores(db, { analyses: new Map(analyses), scoringKey: "made-up" });
}

async function addPosts(count, fields = () => ({})) {
  const posts = Array.from({ length: count }, () =>
    post(++made, "", {
      platform: pick(["reddit", "hackernews"]),
      created_at: Math.min(newest, START + pick(DAYS) * DAY + Math.floor(random() * DAY)),
      engagement: pick([null, 0, 3, 40, 0.1 + 0.2]),
      author: pick([null, `author-${made}`, `author-${made}`, `regular-${made % 3}`]),
      ...fields(),
    }),
  );
  await storePosts(db, posts, "made-up", Date.now());
  await score((await d1.prepare("select n from posts where state = 'pending'").raw()).flat());
  // Or the sweep that ends a restore would have them scored for real.
  await d1.exec("delete from post_texts");
  return posts;
}

/** One that counts, in the window. */
async function anyPost() {
  const query = `select * from posts where state = 'scored' and similarity = 0 and created_at > ${newest - 90 * DAY} order by n`;
  return pick((await d1.prepare(query).all()).results);
}

const nextMinute = () => START + 200 * DAY + ++minutes * MINUTE;
const keptKeys = async () => (await bucket.list({ prefix: "kept/" })).objects.map(({ key }) => key);

/**
 * Publishes about a later minute, and again with nothing kept. The results are compared between those two, because Node's
 * logarithms can differ from workerd's in the last place.
 */
async function publishAndCompare(step, time = nextMinute()) {
  const { id, as_of } = await board.client.publish({ as_of: time ?? undefined });
  const manifest = async () => (await bucket.get(`editions/${id}/manifest.json`)).text();
  const text = await manifest();
  const published = JSON.parse(text);
  expect({ id, inputs: published.inputs }, step).toEqual(await inputsFromScratch(board, published));

  const files = [...Object.keys(published.files), "manifest.json"].map((name) => `editions/${id}/${name}`);
  await bucket.delete([...files, ...(await keptKeys())]);
  expect(await board.publish(as_of), step).toMatchObject({ id });
  expect(await manifest(), step).toBe(text);
}

async function expectToVerify() {
  const dir = join(scratchFolder(), "edition");
  await board.run("download", dir);
  expect(await board.run("verify", dir)).toMatchObject({ code: 0, stdout: expect.stringContaining("is verified") });
}

/** An author's first posts are on the earliest whole day, and what makes them suspect comes on the last. */
async function crossThreshold(first, later) {
  const own = { platform: "reddit", author: `suspect-${made}` };
  const [{ id }] = await addPosts(1, () => ({ ...own, ...first, created_at: START + 2 * DAY + made }));
  const bot = async () => (await frozenMentions(board)).find((mention) => mention.id === id).bot;
  await publishAndCompare("before the threshold");
  const before = await bot();
  await addPosts(later, () => ({ ...own, engagement: 1, created_at: newest - made }));
  await publishAndCompare("past the threshold");
  expect(await bot()).toBeCloseTo(before - 0.25, 9);
}

const CHANGES = {
  "a late post": () => addPosts(2),
  "a deletion": async () => deletePosts(db, [await anyPost()]),
  "a rescoring": async () => score([(await anyPost()).n]),
  "changed engagement": async () =>
    storePosts(db, [{ ...(await anyPost()), text: "", engagement: 50 + made++ }], "made-up", Date.now()),
  "a late duplicate": async () =>
    d1.exec(`update posts set similarity = ${pick([0.9, 1])} where n = ${(await anyPost()).n}`),
  "an author who comes to post too often": () => crossThreshold({}, 21),
  "an author who comes to have a usual engagement": () => crossThreshold({ engagement: 9000 }, 4),
  "a renamed agent": async () => {
    await board.setAgents([agent(`renamed-${made++}`, { former_slugs: [SLUGS[0], ...renames] }), ...others]);
    renames.push(`renamed-${made - 1}`);
  },
  "a removed agent, or one that is back": () => {
    others = SLUGS.slice(1, others.length === 1 ? 3 : 2).map((slug) => agent(slug));
    const [slug, ...former_slugs] = [...renames.toReversed(), SLUGS[0]];
    return board.setAgents([agent(slug, { former_slugs }), ...others]);
  },
  "the window's edge moving": () => {
    newest += 13 * HOUR;
    return addPosts(1, () => ({ created_at: newest }));
  },
  "a publish about the past": () => publishAndCompare("the past", START + pick(DAYS) * DAY + 12 * HOUR + made++),
  pruning: async () => atomically(db, dropPosts(db, [(await anyPost()).n])),
  "a lost or damaged cache": async () => {
    const keys = await keptKeys();
    await bucket.delete(keys.filter(() => random() < 0.3));
    for (const key of keys.filter(() => random() < 0.3)) await bucket.put(key, '[{"name":');
  },
  "a restore of a backup during which a post changed": async () => {
    const [folder, stamps] = [new BackupFolder(scratchFolder()), await d1.prepare("select * from posting_days").raw()];
    await CHANGES["changed engagement"]();
    await d1.batch(stamps.map((row) => d1.prepare("insert or replace into posting_days values (?, ?)").bind(...row)));
    await takeBackup(board.client, folder);
    await restoreBackup(board.client, folder, async () => {});
  },
  "a write during a publish": async () => {
    for (const at of [0, 1]) {
      const { n } = await anyPost();
      await score([n]);
      const sql = `update posts set engagement = ${1000 + made} where n = ${n}`;
      await bucket.put("interruption", JSON.stringify({ at, sql }));
      await board.client.publish({ as_of: nextMinute() });
      await bucket.delete("interruption");
      expect(await d1.prepare(`select engagement from posts where n = ${n}`).first("engagement")).toBe(1000 + made++);
      await expectToVerify();
      await publishAndCompare(`after a write before the publish's ${at}th`);
    }
  },
};
let [renames, others] = [[], SLUGS.slice(1).map((slug) => agent(slug))];

beforeAll(async () => {
  const adjustWorkers = (workers) => workers.map(interruptible);
  board = await testBoard({ agents: SLUGS.map((slug) => agent(slug)), collectors: [], adjustWorkers });
  [d1, bucket] = [await board.db(), await board.bucket()];
  db = openDatabase({ DB: d1 });
  await addPosts(120);
  await addPosts(1, () => ({ created_at: newest }));
});
afterAll(() => board?.stop());

test("after any run of changes, an edition is the one that is worked out from scratch, byte for byte", async () => {
  await publishAndCompare("the first");
  const steps = Object.keys(CHANGES)
    .map((name) => [random(), name])
    .sort(([a], [b]) => a - b);
  for (const [place, [, name]] of steps.entries()) {
    await CHANGES[name]();
    await publishAndCompare(`step ${place}, ${name}`);
  }
  expect((await frozenMentions(board)).length).toBeGreaterThan(50);
  await expectToVerify();
}, 600_000);

test("a publish works out only the weeks that changed, and drops what it no longer needs", async () => {
  const versions = async () =>
    new Set((await bucket.list({ prefix: "kept/days/" })).objects.map(({ version }) => version));
  await board.publish();
  const before = await versions();
  expect(before.size).toBe(2 * (await d1.prepare("select count(distinct day / 7) n from posting_days").first("n")));
  await score([(await anyPost()).n]);
  await board.publish();
  const after = await versions();
  expect([before.difference(after).size, after.difference(before).size]).toEqual([2, 2]);
});

test("a mention file that R2 has lost is written again", async () => {
  const { edition } = await board.json("/api/v1/status");
  const { inputs } = await (await bucket.get(`editions/${edition.id}/manifest.json`)).json();
  const [, lost] = Object.entries(inputs).find(([name]) => name.startsWith("mentions/"));
  await bucket.delete(`inputs/${lost.sha256}`);
  await board.publish();
  await expectToVerify();
});

test("a board with many mentions is read in slices and resampled in shares, and verifies", async () => {
  await d1.batch(
    [
      `with recursive each(k) as (select 1 union all select k + 1 from each where k < 42000)
        insert into posts (n, platform, id, created_at, engagement, author, state, scored_with, english, spam, length_signal)
        select 1e6 + k, 'lemmy', k, ${newest} - k * 20000, k % 7, k % 9000, 'scored', 'made-up', 1, 0, 1 from each`,
      `insert into mentions select n, 'agent-1', json_set((select scores from mentions limit 1), '$.sentiment', (n % 19 - 9) / 10.0)
        from posts where n > 1e6`,
    ].map((sql) => d1.prepare(sql)),
  );
  await publishAndCompare("with many", null);
  await expectToVerify();
});
