// Prints candidates for each aspect's lexicon, from word vectors trained on the posts and the developer sets.
import { ASPECTS } from "../../src/domain/aspects.ts";
import { sum } from "../../src/domain/collections.ts";
import { LEXICONS } from "../../src/text/aspects/index.ts";
import { cleanText } from "../../src/text/clean.ts";
import { isEnglish } from "../../src/text/language.ts";
import { tokenize } from "../../src/text/phrases/tokens.ts";
import { DEVELOPER_SETS, readLabelledTexts, readPostTexts } from "./reference-data.ts";
import { findNeighbours, seedsOf, suggestionsFor } from "./term-suggestions.ts";

const labelled = readLabelledTexts().filter(({ set }) => DEVELOPER_SETS.some((name) => name === set));
const texts = [...new Set([...readPostTexts(), ...labelled.map(({ text }) => text)].map(cleanText))].filter(isEnglish);
const lines = texts
  .flatMap((text) => text.split("\n"))
  .map((line) => tokenize(line).flatMap(({ isWord, lower }) => (isWord ? lower : [])));
const neighbours = await findNeighbours(lines, [...new Set(Object.values(LEXICONS).flatMap(seedsOf))]);

console.log(`Trained on ${sum(lines.map((line) => line.length))} words of ${texts.length} texts.`);
for (const aspect of ASPECTS) {
  const suggestions = suggestionsFor(LEXICONS[aspect], neighbours);
  console.log(`\n${aspect}: ${suggestions.length}`);
  for (const { word, seed, similarity } of suggestions)
    console.log(`  ${similarity.toFixed(2)} ${word} (near ${seed})`);
}
