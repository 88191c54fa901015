import { SECOND } from "../domain/time.ts";
import { createApp } from "./app.tsx";
import { CACHE, EDITION_HEADER, etagOf } from "./caching.ts";
import type { WebBindings } from "./context.ts";
import { isDownload, matches } from "./data/download.ts";
import { EditionCache } from "./edition-cache.ts";
import { bodyFrom, bytesOf } from "./reply-body.ts";
import { ReplyCache } from "./reply-cache.ts";
import { atMost, Turns } from "./turns.ts";

/** How long a request waits for another's rendering of the same address, before it makes its own. */
const SHARED_FOR_MS = 10 * SECOND;
/** A new reply can be a megabyte, and is held until it is sent. The lease keeps a slow reader from holding up the rest. */
const [RENDERED_AT_ONCE, TURN_LASTS_MS] = [24, 2 * SECOND];

interface Rendered {
  body: Uint8Array<ArrayBuffer>;
  init: { headers: Headers };
  etag: string;
  /** The reply holds while this edition is the one served; null if it holds for good. */
  whileServing: string | null;
}

function respond({ body, init, etag }: Rendered, request: Request, onSent?: () => void): Response {
  const ifNoneMatch = request.headers.get("If-None-Match");
  const isUnchanged = ifNoneMatch !== null && matches(ifNoneMatch, etag);
  if (!isUnchanged && request.method === "GET") return new Response(bodyFrom(body, onSent), init);
  onSent?.();
  if (isUnchanged) return new Response(null, { ...init, status: 304 });
  const response = new Response(null, init);
  response.headers.set("Content-Length", String(body.length));
  return response;
}

/** The web worker: rendered replies in memory, in front of the app that renders them. */
export function createSite(): ExportedHandler<WebBindings> {
  const editions = new EditionCache();
  const replies = new ReplyCache<Rendered>();
  const underWay = new Map<string, Promise<unknown>>();
  const turns = new Turns(RENDERED_AT_ONCE, TURN_LASTS_MS);
  const app = createApp(editions);

  async function render(request: Request, env: WebBindings, ctx: ExecutionContext): Promise<Response> {
    const { method, url } = request;
    const endTurn = await turns.take();
    const response = await app.fetch(method === "GET" ? request : new Request(request, { method: "GET" }), env, ctx);
    if (response.status !== 200) {
      endTurn();
      return response;
    }
    const body = await bytesOf(response);
    const headers = new Headers(response.headers);
    const etag = headers.get("ETag") ?? (await etagOf(body));
    headers.set("ETag", etag);

    const lifetime = headers.get("Cache-Control");
    const rendered = {
      body,
      etag,
      init: { headers },
      whileServing: lifetime === CACHE.current ? headers.get(EDITION_HEADER) : null,
    };
    if (lifetime === CACHE.current || lifetime === CACHE.pinned) replies.set(url, rendered);
    return respond(rendered, request, endTurn);
  }

  /** Requests share a reply only through the cache, so one that is private or an error is never shared. */
  async function renderOnce(request: Request, env: WebBindings, ctx: ExecutionContext): Promise<Response> {
    const { url } = request;
    if (isDownload(url)) return app.fetch(request, env, ctx);
    const another = underWay.get(url);
    if (another) await atMost(SHARED_FOR_MS, another);
    const kept = replies.get(url);
    if (kept && (kept.whileServing === null || kept.whileServing === (await editions.servedId(env, ctx))))
      return respond(kept, request);
    // After a publish, the first to find its reply out of date renders the new one for the rest.
    if (!another && underWay.has(url)) return renderOnce(request, env, ctx);

    const response = render(request, env, ctx);
    const done = response
      .catch(() => null)
      .then(() => {
        if (underWay.get(url) === done) underWay.delete(url);
      });
    underWay.set(url, done);
    ctx.waitUntil(done);
    return response;
  }

  return {
    fetch(request, env, ctx) {
      const { method } = request;
      if (method !== "GET" && method !== "HEAD") return app.fetch(request, env, ctx);
      const kept = replies.get(request.url);
      if (kept && (kept.whileServing === null || kept.whileServing === editions.knownId(env, ctx)))
        return respond(kept, request);
      return renderOnce(request, env, ctx);
    },
  };
}
