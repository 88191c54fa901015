// TextBlob's default analyser, from Pattern (De Smedt and Daelemans). The oddities of TextBlob 0.15.3 are kept.
import { once } from "./once.ts";
import { isLongerThan } from "./python-strings.ts";
import table from "./textblob.data.json" with { type: "json" };
import { emoticonLeads, IRONY_MARK, textblobTokens, tokensOfWord } from "./textblob-tokens.ts";
import { type Word, wordReader, wordsOf } from "./words.ts";

/** Before a plain word at the start of a line or sentence, where no emoticon or sentence ending can run on. */
const FRESH_START = /(?<=\n|\. )(?=[A-Za-z]{4,} )/;

/** A known word, with the adverbs and the negation that lead up to it. */
interface Phrase {
  polarity: number;
  intensity: number;
  negated: boolean;
}

const tables = once(() => {
  const words = table.words as [word: string, polarity: number, intensity: number, isAdverb: boolean][];
  const faces = (table.emoticons as [string, number][]).map(([face, score]) => [face.toLowerCase(), score] as const);
  return {
    words: new Map(words.map(([word, polarity, intensity, isAdverb]) => [word, { polarity, intensity, isAdverb }])),
    longestMark: Math.max(IRONY_MARK.length, ...faces.map(([face]) => face.length)),
    // TextBlob never looks for an emoticon in a token of letters alone, such as "xD".
    marks: new Map([...faces.filter(([face]) => /[^a-z]/.test(face)), [IRONY_MARK, 0]]),
  };
});

/** A token, and what the tables say of it. */
interface Entry {
  written: string;
  lower: string;
  known: { polarity: number; intensity: number; isAdverb: boolean } | undefined;
  mark: number | undefined;
  isNegation: boolean;
  emoticonLeads: string[] | undefined;
}

const entriesOf = wordReader(({ text }) => tokensOfWord(text).map(entryOf));

/** TextBlob's polarity, from -1 to 1. */
export function textblob(text: string): number {
  return textblobOfWords(text, wordsOf(text));
}

export function textblobOfWords(text: string, words: readonly Word[]): number {
  const phrases = findPhrases(withEmoticons(entriesOf(words), text));
  let total = 0;
  for (const { polarity, negated } of phrases) total += negated ? polarity * -0.5 : polarity;
  return total / Math.max(phrases.length, 1);
}

function entryOf(written: string): Entry {
  const { words, marks, longestMark } = tables();
  const isShort = written.length <= longestMark;
  const lower = written.toLowerCase();
  return {
    written,
    lower,
    known: words.get(lower),
    mark: isShort ? marks.get(lower) : undefined,
    isNegation: lower === "no" || lower === "not" || lower === "never",
    emoticonLeads: isShort ? emoticonLeads(written) : undefined,
  };
}

/** Emoticons are put together across words, so the stretches that may hold one are tokenised as a whole. */
function withEmoticons(entries: Entry[], text: string): Entry[] {
  if (!entries.some(mayEndEmoticon)) return entries;
  const mended: Entry[] = [];
  for (const stretch of text.split(FRESH_START)) {
    const own = entriesOf(wordsOf(stretch));
    for (const entry of own.some(mayEndEmoticon) ? textblobTokens(stretch).map(entryOf) : own) mended.push(entry);
  }
  return mended;
}

function mayEndEmoticon({ emoticonLeads }: Entry, index: number, entries: Entry[]): boolean {
  return emoticonLeads?.some((lead) => comesBefore(lead, index, entries)) === true;
}

function comesBefore(lead: string, index: number, entries: Entry[]): boolean {
  const previous = entries[index - 1]?.written;
  if (previous === undefined) return false;
  if (previous.length >= lead.length) return previous.endsWith(lead);
  return lead.endsWith(previous) && comesBefore(lead.slice(0, -previous.length), index - 1, entries);
}

function findPhrases(entries: Entry[]): Phrase[] {
  const phrases: Phrase[] = [];
  let latest: Phrase | undefined;
  let adverb: string | null = null;
  let negating = false;
  for (const { lower: token, known: word, mark, isNegation } of entries) {
    if (word) {
      if (adverb !== null && latest) {
        latest.polarity = clamp(word.polarity * latest.intensity);
        latest.intensity = word.intensity;
      } else {
        latest = { polarity: word.polarity, intensity: word.intensity, negated: false };
        phrases.push(latest);
      }
      if (negating) {
        latest.intensity = 1 / latest.intensity;
        latest.negated = true;
      }
      adverb = word.isAdverb ? token : null;
      negating = isNegation;
      continue;
    }
    // Negations and adverbs reach across short words: "not a good", "really is a good".
    negating = isNegation || (negating && !isLongerThan(token, 1));
    if (negating && latest && adverb?.endsWith("ly")) {
      latest.negated = true;
      negating = false;
    } else if (adverb !== null && isLongerThan(token, 2)) {
      adverb = null;
    }
    if (token === "!" && latest) latest.polarity = clamp(latest.polarity * 1.25);
    if (mark !== undefined) {
      latest = { polarity: mark, intensity: 1, negated: false };
      phrases.push(latest);
    }
  }
  return phrases;
}

function clamp(polarity: number): number {
  return Math.max(-1, Math.min(polarity, 1));
}
