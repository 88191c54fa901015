// Finding copies as posts arrive, on the real D1.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { FINGERPRINT_KEPT_DAYS } from "../../src/collect/posts/model.ts";
import { chunked } from "../../src/lib/collections.ts";
import { ROOT } from "../../src/platform/command/files.ts";
import { findCopies, fingerprint, jaccard } from "../../src/sentiment/text/duplicates.ts";
import { loneWorker } from "../support/lone-worker.ts";
import { DAY, lookAlikes, MAY, post } from "../support/posts.ts";
import { SEEDED } from "../support/samples.ts";

let runtime;

beforeAll(async () => {
  runtime = await loneWorker("test/support/copies-worker.ts");
});
afterAll(() => runtime?.dispose());

async function send(rounds, { isAfresh = true, now = MAY } = {}) {
  const body = JSON.stringify({ rounds, isAfresh, now });
  return (await runtime.dispatchFetch("http://harness/", { method: "POST", body })).json();
}

const arrive = async (...given) => (await send(...given)).similarities;

function allAtOnce(posts) {
  const printed = posts.map((one) => ({ ...one, ...fingerprint(one.text) }));
  const copies = findCopies(printed);
  return Object.fromEntries(printed.map((one) => [one.id, copies.get(one) ?? 0]));
}

test("in any order and any batches, some at once, look-alikes get what they would get all together", async () => {
  const texts = [0.83, 0.85, 0.87].flatMap((similarity) => lookAlikes(40, similarity));
  const drawn = fc.record({
    text: fc.constantFrom(...texts),
    platform: fc.constantFrom("reddit", "devto"),
    // Whole days, so that many tie and some are exactly a week apart.
    created_at: fc.nat(10).map((day) => MAY + day * DAY),
    id: fc.nat().map(String),
  });
  const arrivals = fc.uniqueArray(drawn, { selector: ({ id }) => id, minLength: 30, maxLength: 70 });
  await fc.assert(
    fc.asyncProperty(
      arrivals,
      fc.integer({ min: 4, max: 30 }),
      fc.integer({ min: 1, max: 3 }),
      async (posts, size, together) => {
        expect(await arrive(chunked(chunked(posts, size), together))).toEqual(allAtOnce(posts));
      },
    ),
    { ...SEEDED, numRuns: 12 },
  );
});

test("a match that late arrivals put out of reach no longer counts, as if they had come first", async () => {
  const [template] = lookAlikes(1, 1);
  const between = lookAlikes(150, 0.7).map((text, place) => post(place, text, { created_at: MAY + 1 }));
  const pair = [post("first", template), post("last", `${template} Yes.`, { created_at: MAY + 2 })];
  expect((await arrive([[pair]])).last).toBeGreaterThan(0.95);
  expect(await arrive([[between]], { isAfresh: false })).toEqual(allAtOnce([...pair, ...between]));
  expect(allAtOnce([...pair, ...between]).last).toBe(0);
});

test("a copy stays one when its original's fingerprint has expired and a look-alike arrives late", async () => {
  const [text, other] = lookAlikes(2, 0.81);
  const copy = `${text} Yes.`;
  await arrive([[[post("original", text)]]]);
  await arrive([[[post("copy", copy, { created_at: MAY + DAY })]]], { isAfresh: false, now: MAY + DAY });
  const late = await arrive([[[post("late", other)]]], { isAfresh: false, now: MAY + FINGERPRINT_KEPT_DAYS * DAY });
  expect(late.copy).toBe(jaccard(fingerprint(text).trigrams, fingerprint(copy).trigrams));
});

test("a post in a flood reads no more of the index as the flood grows, though all were posted at one instant", async () => {
  const rowsForEach = async (count) => {
    const posts = lookAlikes(count, 0.81).map((text, place) => post(1000 + place, text));
    return (await send(chunked(posts, 50).map((batch) => [batch]))).rowsRead / count;
  };
  const [few, many] = [await rowsForEach(100), await rowsForEach(500)];
  expect(few).toBeGreaterThan(100);
  expect(many / few).toBeLessThan(1.3);
});

test("a post that was indexed before the index had an order is still found as an original", async () => {
  const [text] = lookAlikes(1, 0.81);
  await arrive([[[post("original", text)]]]);
  const db = await runtime.getD1Database("DB");
  await db.exec(
    [
      "create table old as select week, band, post from post_bands",
      "drop table post_bands",
      "alter table old rename to post_bands",
    ].join(";"),
  );
  await db.prepare(readFileSync(join(ROOT, "migrations/0019_bands_in_order.sql"), "utf8")).run();
  const after = await arrive([[[post("copy", `${text} Yes.`, { created_at: MAY + DAY })]]], { isAfresh: false });
  expect(after).toEqual({ original: 0, copy: expect.closeTo(0.99, 1) });
});
