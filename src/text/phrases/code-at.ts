const { charCodeAt } = String.prototype;

/**
 * `text.charCodeAt(index)`, for loops over every character. V8 holds strings in many forms, and once a call has met
 * more than four it looks the method up again each time.
 */
export function codeAt(text: string, index: number): number {
  return charCodeAt.call(text, index);
}
