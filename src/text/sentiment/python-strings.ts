// Both lexicons are defined by Python programs, and Python's strings differ from JavaScript's in these ways.

/** `str.isspace`, which unlike `\s` takes U+001C to U+001F and U+0085, and leaves U+FEFF. */
export function isSpace(code: number): boolean {
  if (code <= 0x20) return code >= 0x1c || (code >= 0x09 && code <= 0x0d);
  if (code < 0x1680) return code === 0x85 || code === 0xa0;
  if (code <= 0x200a) return code === 0x1680 || code >= 0x2000;
  return code === 0x2028 || code === 0x2029 || code === 0x202f || code === 0x205f || code === 0x3000;
}

/** `str.isupper`. */
export function isUpper(word: string): boolean {
  if (word.charCodeAt(0) >= 0x61 && word.charCodeAt(0) <= 0x7a) return false;
  return !/[\p{Lowercase}\p{Lt}]/u.test(word) && /\p{Uppercase}/u.test(word);
}

/** `len(word) > length`, which counts code points. */
export function isLongerThan(word: string, length: number): boolean {
  return word.length > length && (word.length > 2 * length || [...word].length > length);
}

/** A quick test of whether a code unit is one of these ASCII characters. */
export function oneOf(characters: string): (code: number) => boolean {
  const members = new Uint8Array(128);
  for (const character of characters) members[character.charCodeAt(0)] = 1;
  return (code) => code < 128 && members[code] === 1;
}
