// Reading what an address gives, for routes that have no OpenAPI schema to do it.
import * as z from "zod";
import { InputError, quote } from "../../lib/errors.ts";
import { oneOf } from "../../lib/fields.ts";
import type { WebContext } from "./context.ts";

/** An address holds only text, so this checks digits. The OpenAPI document calls it an integer. */
export function wholeNumber(pattern: RegExp, expected: string): z.ZodOptional<z.ZodString> {
  const error = ({ input }: { input?: unknown }): string => `must be ${expected}, not ${quote(input)}`;
  const digits = z.string({ error }).refine((text) => pattern.test(text), { error });
  return digits.meta({ type: "integer", minimum: pattern.test("0") ? 0 : 1 }).optional();
}

export const Offset = wholeNumber(/^\d{1,9}$/, "a whole number, 0 or more");

function checked<T>(name: string, schema: z.ZodType<T>, given: string | undefined): T {
  const result = schema.safeParse(given);
  if (!result.success) throw new InputError(`${name}: ${result.error.issues[0]?.message}`);
  return result.data;
}

/** The one of `values` that was given, if any was. */
export function choiceOf<const Values extends readonly string[]>(
  name: string,
  values: Values,
  given: string | undefined,
): Values[number] | undefined {
  return given ? checked(name, oneOf(values), given) : undefined;
}

export function queryChoice<const Values extends readonly string[]>(
  c: WebContext,
  name: string,
  values: Values,
): Values[number] | undefined {
  return choiceOf(name, values, c.req.query(name));
}

export function queryOffset(c: WebContext): number {
  return Number(checked("offset", Offset, c.req.query("offset")) ?? 0);
}

export function queryPage(c: WebContext): number {
  const number = c.req.query("page") ?? "1";
  if (!/^[1-9]\d{0,6}$/.test(number))
    throw new InputError(`page: must be a whole number, 1 or more, not ${quote(number)}`);
  return Number(number);
}

/** The id of a dispute or a retraction. Null if the text cannot be one. */
export function rowId(text: string): number | null {
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : null;
}
