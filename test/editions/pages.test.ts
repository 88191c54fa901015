// An edition read a page at a time says all that it says whole.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BOARDS } from "../../src/app/boards.ts";
import { pagesOf } from "../../src/editions/snapshot/edition-pages.ts";
import { explain } from "../../src/features/changes/explain.ts";
import { tracePages } from "../../src/features/changes/trace.ts";
import { chunked } from "../../src/lib/collections.ts";
import { explainChange } from "../support/changes.ts";
import { editionOfBoard } from "../support/random-boards.ts";
import { SEEDED } from "../support/samples.ts";

const awkward = fc.oneof(fc.string({ unit: fc.constantFrom(...'"\\,[]{}树😀') }), fc.constant('"standings":['));

function inChunks(text, size) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

test("the pages are the file's standings, wherever its bytes are cut", async () => {
  const counts = fc.constantFrom(0, 1, 99, 100, 101, 200, 230);
  await fc.assert(
    fc.asyncProperty(awkward, counts, fc.integer({ min: 1, max: 5000 }), async (text, count, size) => {
      const header = { id: text, catalogue: { standings: [text, 1] }, bias: [{ text }, [text]] };
      const standings = Array.from({ length: count }, (_, place) => ({ place, text, list: [text, { text }] }));
      const tools = [{ text }, { text }];
      const pages = await Array.fromAsync(pagesOf(inChunks(JSON.stringify({ ...header, standings, tools }), size)));
      expect(pages.pop()).toEqual({ ...header, standings: [], tools });
      expect(pages.filter((page) => page.standings.length > 0)).toEqual(
        chunked(standings, 100).map((some) => ({ ...header, standings: some, tools: [] })),
      );
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("a file that is cut short is refused", async () => {
  await expect(Array.fromAsync(pagesOf([Buffer.from('{"standings":[{},')]))).rejects.toThrow("ends too soon");
});

test("a change is explained from pages as it is from the whole edition", async () => {
  const stars = fc.option(fc.constantFrom(10, 500, 9000, 70_000), { nil: undefined });
  const fates = fc.constantFrom("kept", "kept", "renamed", "added", "removed");
  const agents = fc.array(fc.tuple(fates, stars, stars), { minLength: 2, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(agents, fc.integer({ min: 1, max: 4 }), fc.boolean(), async (all, size, isBackward) => {
      const [earlier, later, fields] = [{}, {}, {}];
      for (const [place, [fate, was, is]] of all.entries()) {
        if (fate !== "added") earlier[`a${place}`] = was ? { github_stars: was } : {};
        if (fate !== "removed") later[`${fate === "renamed" ? "b" : "a"}${place}`] = is ? { github_stars: is } : {};
        fields[`b${place}`] = { former_slugs: [`a${place}`] };
      }
      const both = [await editionOfBoard(earlier), await editionOfBoard(later, { fields })];
      const [before, after] = isBackward ? both.toReversed() : both;
      const pages = [...chunked(before.standings, size), []].map((standings) => ({ ...before, standings }));
      expect(explain(BOARDS, await tracePages(BOARDS, pages, after))).toEqual(explainChange(BOARDS, before, after));
    }),
    { ...SEEDED, numRuns: 30 },
  );
});
