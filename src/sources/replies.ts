// Reading replies. Each schema checks only the fields that are used.
import * as z from "zod";
import { describeIssues } from "../domain/errors.ts";
import { parseIsoTime, SECOND } from "../domain/time.ts";
import { PassingFailure, type Reply, SourceFailure } from "../domain/upstream.ts";

export const Count = z.int().min(0);

export const Instant = z.string().transform(parseIsoTime).pipe(z.number("expected a time"));

function isHtml({ text }: Reply): boolean {
  return /^\s*<(!doctype html|html|head|body|h1|title|div|meta|script|!--)/i.test(text.slice(0, 200));
}

/** The service itself said "no such thing". An HTML 404 is more likely a proxy's, or an API that has moved. */
export function isNotFound(reply: Reply): boolean {
  return reply.status === 404 && !isHtml(reply);
}

export function okText(reply: Reply): string {
  if (reply.status !== 200) throw new SourceFailure(`${reply.host} answered HTTP ${reply.status}`);
  if (isHtml(reply)) throw new PassingFailure(`${reply.host} sent an HTML page instead of data`);
  return reply.text;
}

export function conforming<T>(schema: z.ZodType<T>, data: unknown, host: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new SourceFailure(`${host} sent data of an unexpected shape (${describeIssues(result.error)[0]})`);
}

export function json<T>(schema: z.ZodType<T>): (reply: Reply) => T {
  return (reply) => {
    const text = okText(reply);
    let data: unknown;
    try {
      data = JSON.parse(text);
    } catch {
      throw new PassingFailure(`${reply.host} sent a body that is cut off or is not JSON`);
    }
    return conforming(schema, data, reply.host);
  };
}

export function jsonOrNotFound<T>(schema: z.ZodType<T>): (reply: Reply) => T | null {
  return (reply) => (isNotFound(reply) ? null : json(schema)(reply));
}

/** A header that holds a time in epoch seconds. */
export function epochHeader({ headers }: Reply, name: string): number | null {
  const seconds = Number(headers.get(name));
  return seconds > 0 ? seconds * SECOND : null;
}
