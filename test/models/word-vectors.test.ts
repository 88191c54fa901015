import { expect, test } from "vitest";
import { findNeighbours } from "../../scripts/sentiment/term-suggestions.ts";

test("word2vec finds the word that is used as the seed is, and passes over a seed that it never saw", async () => {
  const sentences = Array.from({ length: 4000 }, (_, index) => {
    const [topic, form] = [index % 40, Math.floor(index / 40) % 2];
    return [`before${topic}`, `word${topic}${"ab"[form]}`, `after${topic}`];
  });
  const neighbours = await findNeighbours(sentences, ["word7a", "unseen"]);
  expect(neighbours[0]).toMatchObject({ seed: "word7a", word: "word7b" });
  expect(neighbours.filter(({ seed, similarity }) => seed !== "word7a" || similarity < 0.65)).toEqual([]);
});
