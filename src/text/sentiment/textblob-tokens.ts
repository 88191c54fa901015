import { codeAt } from "../phrases/code-at.ts";
import { once } from "./once.ts";
import { isSpace, oneOf } from "./python-strings.ts";
import table from "./textblob.data.json" with { type: "json" };

const PARAGRAPH_BREAK = "END-OF-SENTENCE";
export const IRONY_MARK = "(!)";
const SENTENCE_ENDS = new Set(["...", ".", "!", "?", PARAGRAPH_BREAK]);
const SENTENCE_TAILS = new Set([...SENTENCE_ENDS, "”", "’", ")"]);
const PERIOD = 0x2e;
const LINE_FEED = 0x0a;

const isPunctuation = oneOf(",;:!?()[]{}`@#$^&*+-|=~_");

const tables = once(() => {
  const faces = table.emoticons.map(([face]) => [...String(face)]);
  const spaced = faces.map((face) => face.map((part) => part.replace(/[^\w]/, "\\$&")).join(" ?"));
  const endings = [...faces, [...IRONY_MARK]].flatMap((face) =>
    face
      .slice(1)
      .map((_, index) => ({ lead: face.slice(0, index + 1).join(""), ending: face.slice(index + 1).join("") })),
  );
  const byEnding = [...Map.groupBy(endings, ({ ending }) => ending)];
  return {
    leads: new Map(byEnding.map(([ending, all]) => [ending, all.map(({ lead }) => lead)])),
    abbreviations: new Set(table.abbreviations),
    splitEmoticon: new RegExp(`(?:${spaced.join("|")})(?![^ \\n])`, "g"),
  };
});

/** The lower-case tokens that TextBlob's tokeniser hands to its analyser. */
export function textblobTokens(text: string): string[] {
  // Splitting off punctuation takes emoticons apart, and they are put together again inside each sentence.
  return joinSentences(splitTokens(text))
    .replace(/\( ?! ?\)/g, IRONY_MARK)
    .replace(tables().splitEmoticon, (face) => face.replaceAll(" ", ""))
    .toLowerCase()
    .replaceAll("\n", " ")
    .split(" ")
    .slice(1);
}

/** The tokens of one word, as written. They are TextBlob's unless an emoticon is put together from them. */
export function tokensOfWord(word: string): string[] {
  const tokens = splitTokens(word);
  return tokens.includes(PARAGRAPH_BREAK) ? tokens.filter((token) => token !== PARAGRAPH_BREAK) : tokens;
}

/** The beginnings that this token would complete into an emoticon, if there are any. */
export function emoticonLeads(token: string): string[] | undefined {
  return tables().leads.get(token);
}

function isQuote(code: number): boolean {
  return code === 0x27 || code === 0x22 || code === 0x2018 || code === 0x2019 || code === 0x201c || code === 0x201d;
}

function splitTokens(text: string): string[] {
  const tokens: string[] = [];
  let start = 0;
  for (let index = 0, { length } = text; index < length; index++) {
    const code = codeAt(text, index);
    if (code > 0x27 && code < 0x80) continue;
    if (isSpace(code)) {
      addWord(tokens, text, start, index);
      if (code === LINE_FEED && (text[index + 1] === "\n" || text.startsWith("\r\n", index + 1))) {
        tokens.push(PARAGRAPH_BREAK);
      }
    } else if (isQuote(code)) {
      // "isn't" falls into is, n, ' and t, which is why TextBlob misses its negation.
      const contracted = index > start && text.startsWith("n't", index - 1);
      addWord(tokens, text, start, contracted ? index - 1 : index);
      if (contracted) tokens.push("n");
      tokens.push(text.charAt(index));
    } else {
      continue;
    }
    start = index + 1;
  }
  addWord(tokens, text, start, text.length);
  return tokens;
}

function addWord(tokens: string[], text: string, from: number, to: number): void {
  let start = from;
  while (start < to && isPunctuation(text.charCodeAt(start))) tokens.push(text.charAt(start++));
  if (start === to) return;
  const last = text.charCodeAt(to - 1);
  if (last === PERIOD || isPunctuation(last)) addWordWithTail(tokens, text.slice(start, to));
  else tokens.push(text.slice(start, to));
}

function addWordWithTail(tokens: string[], word: string): void {
  const tail: string[] = [];
  const firstPeriod = word.indexOf(".");
  let end = word.length;
  while (word[end - 1] === "." || isPunctuation(word.charCodeAt(end - 1))) {
    if (word[end - 1] !== ".") tail.push(word.charAt(--end));
    if (word.endsWith("...", end)) {
      tail.push("...");
      while (word[end - 1] === ".") end--;
    }
    if (word[end - 1] !== ".") continue;
    // Asking only where the answer can be yes keeps a long run of punctuation linear.
    const mayBeAbbreviation = end - 1 === firstPeriod || /[a-z]/i.test(word.charAt(end - 2));
    if (mayBeAbbreviation && isAbbreviation(word.slice(0, end))) break;
    tail.push(word.charAt(--end));
  }
  if (end > 0) tokens.push(word.slice(0, end));
  for (const mark of tail.reverse()) tokens.push(mark);
}

function isAbbreviation(word: string): boolean {
  return tables().abbreviations.has(word) || /^(?:(?:[A-Za-z]\.)+|[A-Z][bcdfghjklmnpqrstvwxz|]+\.)$/.test(word);
}

/** One sentence a line, with a space between its tokens. */
function joinSentences(tokens: string[]): string {
  let joined = "";
  let ending = false;
  for (const token of tokens) {
    const isWord = token.length > 3 && token !== PARAGRAPH_BREAK;
    const startsSentence: boolean = ending && (isWord || !SENTENCE_TAILS.has(token));
    ending = ending ? !startsSentence : !isWord && SENTENCE_ENDS.has(token);
    if (token !== PARAGRAPH_BREAK) joined += (startsSentence ? "\n" : " ") + token;
  }
  return joined;
}
