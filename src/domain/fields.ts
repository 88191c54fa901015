// The kinds of field that registry files share, each with a message that says what was expected.
import * as z from "zod";
import { quote } from "./errors.ts";

export function matching(pattern: RegExp, expected: string): z.ZodString {
  return z
    .string({ error: `is required, as ${expected}` })
    .max(214)
    .regex(pattern, { error: ({ input }) => `${quote(input)} is not ${expected}` });
}

export function oneOf<const Values extends readonly string[]>(values: Values) {
  const choices = values.join(", ");
  return z.enum(values, {
    error: ({ input }) =>
      input === undefined ? `is required: one of ${choices}` : `${quote(input)} is not one of ${choices}`,
  });
}

export function line(longest: number): z.ZodString {
  return z
    .string({ error: "is required, as text" })
    .min(1)
    .max(longest)
    .regex(/^[^\p{Cc}\p{Cs}\uFFFE\uFFFF]*$/u, "must be one line, with no control characters");
}

export const Slug = matching(/^[a-z0-9][a-z0-9-]*$/, "a slug (lower-case letters, digits and hyphens)");
export const Label = line(200);
export const Day = z.iso.date({ error: ({ input }) => `${quote(input)} is not a date (YYYY-MM-DD)` });
// Identifiers go into upstream addresses and queries, so each is held to its registry's own grammar.
export const Repository = matching(/^\w[\w-]*\/(?!\.{1,2}$)[\w.-]+$/, "a GitHub repository (owner/name)");
export const NpmPackage = matching(/^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/, "an npm package name");
export const PypiPackage = matching(/^[a-z0-9][\w.-]*$/i, "a PyPI package name");

/** What an agent's file and a tool's both begin with. `format` is the version of their shapes. */
export const ENTRY_FIELDS = {
  format: z.literal(1, "this release reads registry format 1; upgrade Pulseboard").default(1),
  slug: Slug,
  former_slugs: z.array(Slug).default([]),
  name: Label,
  provider: Label.nullable().default(null),
};
