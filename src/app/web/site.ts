import type { Hono } from "hono";
import { LRUCache } from "lru-cache";
import { EditionCache } from "../../editions/web/cache.ts";
import { isDownload, matches } from "../../editions/web/download.ts";
import { MB } from "../../platform/limits.ts";
import { settingsOf } from "../../platform/settings.ts";
import { shared } from "../../platform/web/bodies.ts";
import { CACHE, etagOf } from "../../platform/web/caching.ts";
import type { WebBindings, WebEnv } from "../../platform/web/context.ts";
import type { Serve } from "./private/gate.ts";

const REPLIES_KEPT_BYTES = 12 * MB;
/** What a reply costs beyond its address and body, so that small ones cannot pile up without bound. */
const REPLY_OVERHEAD_BYTES = 2048;

interface Rendered {
  body: Uint8Array;
  headers: Headers;
  /** The pointer's, from before the rendering began. The reply holds until the pointer moves. */
  sequence: number | undefined;
}

const reads = (method: string): boolean => method === "GET" || method === "HEAD";

function respond({ body, headers }: Rendered, request: Request): Response {
  const tags = request.headers.get("If-None-Match");
  if (tags !== null && matches(tags, headers.get("ETag") ?? "")) return new Response(null, { headers, status: 304 });
  if (request.method === "GET") return new Response(shared(body), { headers });
  return new Response(null, { headers: [...headers, ["Content-Length", String(body.length)]] });
}

/**
 * An isolate sets up only the app that a request needs. The whole one has every route, and the other two answer as it would:
 * they are for what is most often asked of an isolate that has just started.
 */
const APPS = {
  badges: async (editions: EditionCache, env: WebBindings) =>
    (await import("./badges.ts")).createBadgeApp(editions, env),
  agent: async (editions: EditionCache, env: WebBindings) =>
    (await import("./agent-app.ts")).createAgentApp(editions, env),
  whole: async (editions: EditionCache, env: WebBindings) =>
    (await import("./routes.tsx")).createApp(editions, undefined, env),
};

function appFor({ method, url }: Request): keyof typeof APPS {
  if (method !== "GET") return "whole";
  const { pathname } = new URL(url);
  // A site's badge is named after its host, which has a dot, and is no board's.
  if (/^\/badge\/[^/]+\/\w+\.\w+$/.test(pathname)) return "badges";
  return /^\/(agents\/[\w-]+|style\.css|site\.js|icon\.svg|logo)$/.test(pathname) ? "agent" : "whole";
}

/** The web worker: rendered replies in memory, in front of the app. Cloudflare's cache, further out, merges misses. */
export function createSite(): ExportedHandler<WebBindings> {
  const editions = new EditionCache();
  const apps: Partial<Record<keyof typeof APPS, Hono<WebEnv>>> = {};
  const replies = new LRUCache<string, Rendered>({
    maxSize: REPLIES_KEPT_BYTES,
    sizeCalculation: ({ body }, address) => address.length + body.length + REPLY_OVERHEAD_BYTES,
  });

  const route: Serve = async (request, env, ctx) => {
    const name = appFor(request);
    apps[name] ??= await APPS[name](editions, env);
    return apps[name].fetch(request, env, ctx);
  };

  const render: Serve = async (request, env, ctx) => {
    const { method, url } = request;
    if (!reads(method) || isDownload(url)) return route(request, env, ctx);
    // A route that needs the database will say what is wrong with it.
    const sequence = await editions.sequence(env, ctx).catch(() => undefined);
    const kept = replies.get(url);
    if (kept && kept.sequence === sequence) return respond(kept, request);

    const response = await route(new Request(request, { method: "GET" }), env, ctx);
    if (response.status !== 200) return response;
    const [bytes, headers] = [await response.bytes(), new Headers(response.headers)];
    if (!headers.has("ETag")) headers.set("ETag", await etagOf(bytes as Uint8Array<ArrayBuffer>));
    const rendered = { body: bytes, headers, sequence };
    const lifetime = headers.get("Cache-Control");
    if (lifetime === CACHE.current || lifetime === CACHE.pinned) replies.set(url, rendered);
    return respond(rendered, request);
  };

  /** Most requests end at the first step, which waits for nothing. */
  const serve: Serve = (request, env, ctx) => {
    const kept = reads(request.method) ? replies.get(request.url) : undefined;
    const holds = kept?.sequence !== undefined && kept.sequence === editions.trustedSequence(env, ctx);
    return holds ? respond(kept, request) : render(request, env, ctx);
  };

  let gate: Hono<WebEnv> | undefined;
  const serveBehindGate: Serve = async (request, env, ctx) => {
    gate ??= (await import("./private/gate.ts")).behindGate(serve);
    return gate.fetch(request, env, ctx);
  };
  return { fetch: (request, env, ctx) => (settingsOf(env).private ? serveBehindGate : serve)(request, env, ctx) };
}
