// Finds the two editions that a request names, and answers with what changed between them.

import * as z from "zod";
import type { Board } from "../../editions/board.ts";
import type { Edition, EditionHeader } from "../../editions/model.ts";
import { editionIdOn, inOrderOfTime, type PublishedEdition, previousEditionId } from "../../editions/store/editions.ts";
import { EditionField, listOf, type Page } from "../../editions/web/api.ts";
import { askedEditionId, byAskedMethod, drawFrom, refOf } from "../../editions/web/edition.ts";
import { InputError, quote } from "../../lib/errors.ts";
import { parseIsoTime } from "../../lib/time.ts";
import { settingsOf } from "../../platform/settings.ts";
import { openDatabase } from "../../platform/store/database.ts";
import { nameSchemas } from "../../platform/web/api.ts";
import { say } from "../../platform/web/brand.ts";
import { CACHE, EDITION_HEADER } from "../../platform/web/caching.ts";
import type { WebContext } from "../../platform/web/context.ts";
import { noEdition, Problem } from "../../platform/web/problem.ts";
import { explain, type Subject } from "./explain.ts";
import { type Explanation, MethodChange, methodsShown, subjectChangeOn } from "./model.ts";
import { trace, tracePages } from "./trace.ts";
import { changeInWords, type Vocabulary } from "./words.ts";

/** Each an edition's id, or a day. */
interface SpanRequest {
  from?: string | undefined;
  to?: string | undefined;
}

export interface Span {
  /** Undefined when no earlier edition differs. */
  before: EditionHeader | undefined;
  after: PublishedEdition;
}

const DAY_ONLY = /^\d{4}-\d\d-\d\d$/;

async function idFor(c: WebContext, parameter: string, text: string): Promise<string> {
  if (!DAY_ONLY.test(text)) return text;
  const midnight = parseIsoTime(text);
  if (midnight === null) throw new InputError(`${parameter}: there is no day ${quote(text)}`);
  const id = await editionIdOn(openDatabase(c.env), midnight);
  if (!id) throw new Problem(404, `${parameter}: there is no edition as early as ${text}.`);
  return id;
}

function missing(parameter: string, id: string): Problem {
  return new Problem(404, `${parameter}: there is no edition ${quote(id)}. /api/v1/editions lists them.`);
}

/** Runs forwards in time whichever end was named first, and sets the reply's edition and cache headers. */
async function endsOf(c: WebContext, { from, to }: SpanRequest): Promise<{ earlier?: string; later: string }> {
  const db = openDatabase(c.env);
  const toId = to ? await idFor(c, "to", to) : await askedEditionId(c);
  if (toId === null) throw noEdition();
  const fromId = from ? await idFor(c, "from", from) : await previousEditionId(db, toId);
  const known = await inOrderOfTime(db, fromId ? [fromId, toId] : [toId]);
  if (to && !known.includes(toId)) throw missing("to", toId);
  if (!to) drawFrom(c, toId, known.includes(toId) ? toId : undefined);
  if (fromId && !known.includes(fromId)) throw missing("from", fromId);
  const [earlier = toId, later = earlier] = known;
  const end = to || c.req.query("edition");
  if (end || later !== toId) {
    // A later publish can change which edition a day, or "the previous one", means.
    c.header("Cache-Control", end === toId && from && from === fromId ? CACHE.pinned : CACHE.live);
    c.header(EDITION_HEADER, later);
  }
  return fromId ? { earlier, later } : { later };
}

interface ChangesRequest extends SpanRequest {
  agent?: string | undefined;
  tool?: string | undefined;
}

export function changesSchema(boards: readonly Board[]) {
  const summary = z.array(z.string()).describe("The same in sentences");
  const Change = subjectChangeOn(boards).extend({ summary });
  nameSchemas({ Change, Move: Change.shape.moves.element });
  return listOf(Change).extend({
    from: EditionField.nullable().describe("Null when no earlier edition differs"),
    methods: z.array(MethodChange).describe("The constants that differ"),
  });
}
export type ChangesReply = z.infer<ReturnType<typeof changesSchema>>;

function subjectOf({ agent, tool }: ChangesRequest): Subject | undefined {
  if (agent && tool) throw new InputError("agent and tool cannot be given together");
  if (agent) return { kind: "agent", slug: agent };
  return tool ? { kind: "tool", slug: tool } : undefined;
}

export async function explanationOf(
  c: WebContext,
  request: ChangesRequest,
): Promise<Span & Explanation & { vocabulary: Vocabulary }> {
  const only = subjectOf(request);
  const { earlier, later } = await endsOf(c, request);
  const { boards, editions } = c.var;
  async function* asAsked(pages: AsyncIterable<Edition>): AsyncGenerator<Edition> {
    for await (const page of pages) yield byAskedMethod(c, page);
  }
  const ends = [earlier ?? later, later] as const;
  const { start, after, methods, subjects } = await editions.compare(c.env, c.executionCtx, ends, async (from, to) => {
    if (!to) throw missing("to", later);
    const after = byAskedMethod(c, to);
    const traced =
      from &&
      ("id" in from ? trace(boards, byAskedMethod(c, from), after) : await tracePages(boards, asAsked(from), after));
    if (!traced) throw missing("from", ends[0]);
    return { start: traced.before, after, ...explain(boards, traced, only) };
  });
  const before = earlier ? start : undefined;
  if (only && subjects.length === 0)
    throw new Problem(404, `There is no ${say(only.kind)} ${quote(only.slug)} in either edition.`);
  // A term that was dropped between the two has its label only in the earlier one.
  const catalogue = { ...after.catalogue, terms: [...after.catalogue.terms, ...(before?.catalogue.terms ?? [])] };
  return {
    before,
    after,
    methods: methodsShown(methods, settingsOf(c.env)),
    subjects,
    vocabulary: { boards, catalogue },
  };
}

/** What `/api/v1/changes` sends. */
export async function changesReply(
  c: WebContext,
  request: ChangesRequest,
  { limit, offset }: Page,
): Promise<ChangesReply> {
  const { before, after, methods, subjects, vocabulary } = await explanationOf(c, request);
  const rest = { from: before?.id ?? "", to: after.id, limit: String(limit), offset: String(offset + limit) };
  return {
    edition: refOf(after),
    from: before ? refOf(before) : null,
    methods,
    items: subjects
      .slice(offset, offset + limit)
      .map((change) => ({ ...change, summary: changeInWords(change, vocabulary) })),
    next:
      subjects.length > offset + limit ? new URL(`/api/v1/changes?${new URLSearchParams(rest)}`, c.req.url).href : null,
  };
}
