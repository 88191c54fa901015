// The word for what a board ranks. The source says "agent", and a board on another subject has its own word put in.

import { counted } from "../lib/wording.ts";

export interface SubjectWord {
  one: string;
  many: string;
  article?: "a" | "an" | undefined;
}

/** Not in an address, a name or `code`, and not the coding agents that Arena runs. */
const AGENT = /(?:\b(an) )?(?<![\w/`?&=.-]|coding )(?:AI )?(agent)(s?)(?![\w/`=-]|\.\w| Client| Skills)/gi;

/** By its first sound: "an editor", "an MCP server", "a utility". */
function articleOf({ one, article }: SubjectWord): string {
  const isSpeltOut = /^[A-Z](?![a-z])/.test(one);
  return (
    article ?? ((isSpeltOut ? /^[AEFHILMNORSX]/ : /^(?!u[^aeiou][aeiou]|eu|one\b)[aeiou]/i).test(one) ? "an" : "a")
  );
}

/** A word such as "iOS app" keeps its own capitals. */
function casedAs(original: string, text: string): string {
  return /^[A-Z]/.test(original) ? text.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase()) : text;
}

/** One of our own sentences, about the subject. Never give it anyone else's text, such as a name. */
export function reworded(sentence: string, subject: SubjectWord | undefined): string {
  if (!subject) return sentence;
  return sentence.replace(AGENT, (found: string, an: string | undefined, agent: string, plural: string, at: number) => {
    const noun = plural ? subject.many : subject.one;
    if (an) return `${casedAs(an, articleOf(subject))} ${noun}`;
    return casedAs(at === 0 ? found : agent, noun);
  });
}

/** "1 agent", or "12 MCP servers". */
export function subjectsCounted(count: number, subject: SubjectWord | undefined): string {
  return reworded(counted(count, "agent"), subject);
}
