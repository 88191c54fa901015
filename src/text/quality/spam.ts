import { keysOf } from "../../domain/collections.ts";
import { anyOf } from "../phrases/any-of.ts";
import { SPAM_PATTERNS } from "./spam-patterns.ts";

export type SpamPattern = keyof typeof SPAM_PATTERNS;
const NAMES = keysOf(SPAM_PATTERNS);
const ANY_PATTERN = anyOf(Object.values(SPAM_PATTERNS));

/** The first pattern that a text matches. It reads the raw text, since cleaning removes links. */
export function spamPatternOf(raw: string): SpamPattern | undefined {
  const text = raw.toLowerCase().replaceAll("’", "'").replaceAll("&amp;", "&");
  return ANY_PATTERN.test(text) ? NAMES.find((name) => SPAM_PATTERNS[name].test(text)) : undefined;
}

export function isSpam(raw: string): boolean {
  return spamPatternOf(raw) !== undefined;
}
