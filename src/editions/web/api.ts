import type { TypedResponse } from "hono";
import * as z from "zod";
import { Advisory } from "../../collect/advisories/model.ts";
import { Result } from "../../collect/results/model.ts";
import { VERSION } from "../../platform/release.ts";
import { nameSchemas } from "../../platform/web/api.ts";
import { utf8 } from "../../platform/web/bodies.ts";
import { etagOf } from "../../platform/web/caching.ts";
import type { EditionRef, WebContext } from "../../platform/web/context.ts";
import { Offset, wholeNumber } from "../../platform/web/parameters.ts";
import { METHOD_NAMES } from "../../platform/weights.ts";
import { SignalId } from "../../registry/catalogue.ts";
import { Facts } from "../../registry/facts.ts";
import { SentimentSummary } from "../../sentiment/score/summary.ts";
import type { Edition } from "../model.ts";
import { Receipt, Receipts, SignalReceipt } from "../receipt.ts";
import { refOf } from "./edition.ts";

const PAGE_SIZE = 500;

export const EditionField = z.object({ id: z.string(), as_of: z.iso.datetime() });

nameSchemas({
  Advisory,
  EditionRef: EditionField,
  Facts,
  Receipt,
  Receipts,
  SignalReceipt,
  Result,
  SentimentSummary,
  SignalId,
});

export const EditionQuery = z.object({
  edition: z.string().optional().describe("An edition's id; the served one by default"),
});

export const MethodField = z
  .string()
  .optional()
  .describe(
    `Pulse's method: ${METHOD_NAMES.join(" or ")}. An edition that has only the paper's keeps its own numbers.`,
  );

export const ListQuery = EditionQuery.extend({
  limit: wholeNumber(/^0*[1-9]\d*$/, "a whole number, 1 or more").describe(`Items a page, ${PAGE_SIZE} at most`),
  offset: Offset.describe("How many items to skip"),
});

export interface Page {
  limit: number;
  offset: number;
}

export function pageOf({ limit, offset }: z.infer<typeof ListQuery>): Page {
  return { limit: Math.min(Number(limit ?? PAGE_SIZE), PAGE_SIZE), offset: Number(offset ?? 0) };
}

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ edition: EditionField, items: z.array(item), next: z.string().nullable() });
}

/** `rest` runs from the page's first item on. `next` pins the edition, so that a publish cannot shift items between pages. */
export function listReply<Item>(
  c: WebContext,
  edition: Edition,
  rest: Item[],
  { limit, offset }: Page,
): { edition: EditionRef; items: Item[]; next: string | null } {
  if (rest.length <= limit) return { edition: refOf(edition), items: rest, next: null };
  const next = new URL(c.req.url);
  next.searchParams.set("edition", edition.id);
  next.searchParams.set("offset", String(offset + limit));
  return { edition: refOf(edition), items: rest.slice(0, limit), next: next.href };
}

/** As `c.json`, for a long reply that only the edition and the address decide: they make its tag, and the body is not hashed. */
export async function editionJson<Body extends { edition: EditionRef }>(
  c: WebContext,
  body: Body,
): Promise<Response & TypedResponse<Body, 200, "json">> {
  const headers = {
    "Content-Type": "application/json",
    ETag: await etagOf(`${VERSION} ${body.edition.id} ${c.req.url}`),
  };
  return c.newResponse(utf8(JSON.stringify(body)), 200, headers) as Response & TypedResponse<Body, 200, "json">;
}
