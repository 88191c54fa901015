export const PUBLISH_NEXT = 'Run "pulseboard publish" to put this on the board.';

const CLEAR_LINE = "\r\u001b[K";

/** Shows what a command is doing, on one line, when a person is watching. An empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
}

export function printResult(line: string): void {
  showProgress("");
  console.log(line);
}

/** Control characters drive a terminal, and the direction marks reorder what it shows. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** A visitor's text as one line of a terminal. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A visitor's paragraphs, marked so that none of their lines can pass for one of ours. */
export function quoted(text: string): string[] {
  return text.split("\n").map((line) => `  > ${inert(line.replaceAll("\t", "  "))}`);
}
