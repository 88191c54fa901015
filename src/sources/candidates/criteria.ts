// The paper's inclusion criteria, as far as a name, a description and topics can show them. The maintainer has the last word.
import type { Category } from "../../domain/agent.ts";

const AGENTIC = /\b(agents?|agentic|autonomous|multi agent)\b/;
/** A log shipper and a user agent are agents too. */
const OF_AI = /\b(ai|llms?|gpt|claude|gemini|language models?|agentic|coding agents?|mcp)\b/;
const READING_MATTER =
  /\b(awesome|curated|tutorials?|courses?|lessons?|cookbook|handbook|guides?|roadmap|papers|interview|system prompts|from scratch)\b/;
const ADD_ON = /\b(mcp server|(skills?|plugins?|subagents|prompts|rules|templates) (for|collection|pack|library))\b/;
const NOT_TEXT =
  /\b(text to (image|video|speech)|(image|video|music|audio) (generat\w+|agents?)|voice (ai|agents?|assistants?)|speech)\b/;
const SUPERSEDED =
  /(^|\| ) ?(deprecated|legacy version|unmaintained)\b|\b(superseded by|no longer maintained|(has|have|development) moved to|(repo|repository|project) is deprecated)\b/;
const VARIANT = /\b(fork of|unofficial|clone of|reverse engineered|cracked)\b/;

/** The first that matches. */
const CATEGORY_SIGNS: [Category, RegExp][] = [
  ["browser", /\b(browser|computer use|web automation)\b/],
  ["research", /\bresearch\b/],
  ["multi", /\b(multi agents?|orchestrat\w+|framework|sdk|swarm)\b/],
  ["coding", /\b(cod(e|ing)|programm\w+|software engineer\w*|ide|terminal)\b/],
  ["data", /\b(data analy\w+|sql|spreadsheets?)\b/],
];

function wordsOf(texts: readonly string[]): string {
  return texts.map((text) => text.toLowerCase().replace(/[^a-z0-9]+/g, " ")).join(" | ");
}

/** Topics are added freely, so they can admit a project but not shut it out. */
export function whyNotAnAgent(about: readonly string[], topics: readonly string[]): string | null {
  const [own, all] = [wordsOf(about), wordsOf([...about, ...topics])];
  if (!AGENTIC.test(all) || !OF_AI.test(all)) return "it does not describe itself as an AI agent";
  if (READING_MATTER.test(own)) return "it is reading matter";
  if (ADD_ON.test(own)) return "it is an add-on for agents";
  if (NOT_TEXT.test(own)) return "it works on images, audio or video";
  if (SUPERSEDED.test(own)) return "it is a superseded version";
  return VARIANT.test(own) ? "it is a variant of another agent" : null;
}

export function likelyCategory(about: readonly string[], topics: readonly string[]): Category {
  const signIn = (words: string): Category | undefined => CATEGORY_SIGNS.find(([, sign]) => sign.test(words))?.[0];
  return signIn(wordsOf(about)) ?? signIn(wordsOf(topics)) ?? "general";
}
