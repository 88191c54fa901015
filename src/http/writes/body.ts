import type * as z from "zod";
import { checkedAgainst, InputError, refusal } from "../../domain/errors.ts";
import { shapeOfJson } from "../../domain/json-shape.ts";
import { MOST_JSON_VALUES } from "../../domain/limits.ts";
import type { WebContext } from "../context.ts";

/** In a larger body only the first faults are named, as a list of them all could fill the Worker's memory. */
const MOST_VALUES_CHECKED_IN_FULL = 10_000;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("The request body is not JSON.");
  }
}

/** What the schema makes of something that a request holds, or else a refusal that names each fault. */
export function accepted<T>(schema: z.ZodType<T>, sent: unknown, { abortEarly = false } = {}): T {
  const { data, faults } = checkedAgainst(schema, sent, { abortEarly });
  if (faults) throw refusal("The request", faults);
  return data;
}

export async function bodyOf<T>(c: WebContext, schema: z.ZodType<T>): Promise<T> {
  // A body that breaks off is no JSON either.
  const text = await c.req.text().catch(() => "");
  const { values, fault } = shapeOfJson(text, MOST_JSON_VALUES.worker);
  if (fault) throw new InputError(`The request body ${fault.reason}.`);
  return accepted(schema, parsed(text), { abortEarly: values > MOST_VALUES_CHECKED_IN_FULL });
}
