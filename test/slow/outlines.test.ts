// What the publisher keeps of an edition for the next ones to compare with.

import { afterAll, beforeAll, expect, test } from "vitest";
import { loadEdition } from "../../src/editions/store/editions.ts";
import { outlinePages } from "../../src/editions/store/outlines.ts";
import { testBoard } from "../support/board.ts";
import { agent } from "../support/samples.ts";

let [board, env, edition] = [];

const keptKeys = async () => (await env.BUCKET.list({ prefix: "kept/outlines/" })).objects.map(({ key }) => key);
const keptIds = async () => new Set((await keptKeys()).map((key) => key.split("/")[2]));

/** Each agent's slug, and whether it came from what is kept. */
async function agentsRead(later = edition) {
  const pages = await Array.fromAsync(outlinePages(env, edition.id, later));
  expect(pages.at(-1).standings).toEqual([]);
  return pages.flatMap(({ standings, is_cut = false }) => standings.map(({ slug }) => [slug, is_cut]));
}
const keptUpTo = (count) => edition.standings.map(({ slug }, place) => [slug, place < count]);

beforeAll(async () => {
  board = await testBoard({ agents: Array.from({ length: 320 }, (_, n) => agent(`agent-${n}`)), collectors: [] });
  env = { DB: await board.db(), BUCKET: await board.bucket() };
  edition = await loadEdition(env, (await board.publish()).id);
});
afterAll(() => board?.stop());

test("an edition with other methods reads the earlier one whole", async () => {
  expect(await agentsRead()).toEqual(keptUpTo(320));
  const pulse = { ...edition.methods.pulse, recency_days: 1 };
  expect(await agentsRead({ ...edition, methods: { ...edition.methods, pulse } })).toEqual(keptUpTo(0));
});

test("where a page is lost or damaged, the edition takes over, and each agent comes once", async () => {
  const [first, second, last] = (await keptKeys()).filter((key) => key.includes(edition.id));
  await env.BUCKET.delete(last);
  expect(await agentsRead()).toEqual(keptUpTo(320));
  await env.BUCKET.put(second, '{"standings":[');
  expect(await agentsRead()).toEqual(keptUpTo(250));
  await env.BUCKET.delete(first);
  expect(await agentsRead()).toEqual(keptUpTo(0));
});

test("only those of the latest edition and of the day before it are kept", async () => {
  await env.DB.exec("update editions set as_of = 0");
  const ids = [];
  for (const time of ["01T09", "02T09", "02T23", "03T01", "03T02"])
    ids.push((await board.publish(`2026-06-${time}:00:00Z`)).id);
  expect(await keptIds()).toEqual(new Set([ids[2], ids[4]]));
});
