// What stands in front of a private board. It comes before the replies in memory and the router, so no route can be left open.

import { Hono, type MiddlewareHandler } from "hono";
import { logDone } from "../../../platform/admin/recorder.ts";
import { ADMIN_SIGN_IN, adminSession } from "../../../platform/admin/session.tsx";
import { bearerToken } from "../../../platform/admin/token.ts";
import { KB } from "../../../platform/limits.ts";
import { SIGN_OUT } from "../../../platform/pages/links.ts";
import { settingsOf } from "../../../platform/settings.ts";
import { CACHE } from "../../../platform/web/caching.ts";
import type { WebBindings, WebContext, WebEnv } from "../../../platform/web/context.ts";
import { guardForm } from "../../../platform/web/forms.ts";
import { asProblem, Problem } from "../../../platform/web/problem.ts";
import { problemAsJson, wantsPage } from "../../../platform/web/problem-reply.ts";
import { siteUrl } from "../../../platform/web/secrets.ts";
import { accessTokenOf, hasTokens, mayRead, readerSession, roleOf } from "./credentials.ts";
import { signInPage, signOutPage, TOKEN_FIELD } from "./pages.tsx";

export type Serve = (request: Request, env: WebBindings, ctx: ExecutionContext) => Response | Promise<Response>;

const LARGEST_SIGN_IN_BYTES = 4 * KB;

const PRIVATE_HEADERS = {
  "Cache-Control": CACHE.private,
  // An address holds a subject's slug, and pages link to other sites.
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-site",
  "X-Content-Type-Options": "nosniff",
  "X-Robots-Tag": "noindex, nofollow",
};

const keptPrivate: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(PRIVATE_HEADERS)) c.header(name, value);
  for (const name of [...c.res.headers.keys()]) if (name.startsWith("access-control-")) c.header(name, undefined);
};

/** A field of a form that is small enough to be a sign-in. A copy is read, so that a route can still take the body. */
async function signInField(c: WebContext, name: string): Promise<string | undefined> {
  const isForm = c.req.method === "POST" && c.req.header("Content-Type")?.includes("x-www-form-urlencoded");
  if (!isForm || !(Number(c.req.header("Content-Length")) <= LARGEST_SIGN_IN_BYTES)) return undefined;
  return (await c.req.raw.clone().formData()).get(name)?.toString().trim();
}

/** The maintainer is signed in to the admin pages too, and need not give the same token twice. */
async function signIn(c: WebContext, offered: string): Promise<Response> {
  const role = await roleOf(c, offered);
  if (!role) throw new Problem(401, "That is not this board's token.");
  if (role === "admin") {
    await logDone(c, { via: "page", action: "sign-in" });
    await adminSession.start(c, "admin");
  }
  await readerSession.start(c, "reader");
  const { pathname, search } = new URL(c.req.url);
  // With the origin, since a browser would read a path that begins with two slashes as another site.
  return c.redirect(siteUrl(c).origin + pathname + search, 303);
}

const takeSignIn: MiddlewareHandler<WebEnv> = async (c, next) => {
  const offered = await signInField(c, TOKEN_FIELD);
  if (offered === undefined) return next();
  try {
    await guardForm(c, async () => {});
    return await signIn(c, offered);
  } catch (error) {
    return signInPage(c, refuse(c, error).message);
  }
};

async function signOut(c: WebContext): Promise<Response> {
  if (hasTokens(c)) for (const session of [readerSession, adminSession]) await session.end(c);
  return c.redirect("/", 303);
}

/** The admin pages' own form carries the credential. */
async function isAdminSigningIn(c: WebContext): Promise<boolean> {
  return c.req.path === ADMIN_SIGN_IN && (await roleOf(c, (await signInField(c, "token")) ?? "")) === "admin";
}

/** Null for someone who has only not signed in yet. */
function whyTurnedAway(c: WebContext): string | null {
  const { access } = settingsOf(c.env);
  if (access && accessTokenOf(c))
    return "The Cloudflare Access token was not accepted. It may have expired, or be for another application, or the team's keys could not be read.";
  if (hasTokens(c)) return bearerToken(c) ? "That is not this board's token." : null;
  return access
    ? "Open it through Cloudflare Access."
    : "It has no token yet, so nobody can read it. If it is yours, set the web worker's secret PULSEBOARD_READ_TOKEN.";
}

function refuse(c: WebContext, error: unknown): Problem {
  const problem = asProblem(error);
  c.status(problem.status);
  if (problem.status === 401) c.header("WWW-Authenticate", "Bearer");
  return problem;
}

const requireCredential: MiddlewareHandler<WebEnv> = async (c, next) => {
  if ((await mayRead(c)) || (await isAdminSigningIn(c))) return next();
  const why = whyTurnedAway(c);
  const how = "Send PULSEBOARD_READ_TOKEN or PULSEBOARD_ADMIN_TOKEN as a bearer token.";
  const problem = refuse(
    c,
    new Problem(401, ["This board is private.", why, hasTokens(c) && how].filter(Boolean).join(" ")),
  );
  if (!wantsPage(c)) return problemAsJson(c, problem);
  if (c.req.method === "GET" || c.req.method === "HEAD") return signInPage(c, why ?? undefined);
  return signInPage(c, why ?? "Nothing was saved, because you are not signed in. Sign in, and send it again.", "/");
};

export function behindGate(serve: Serve): Hono<WebEnv> {
  return new Hono<WebEnv>({ strict: false })
    .onError((error, c) => {
      const problem = refuse(c, error);
      return wantsPage(c) ? signInPage(c, problem.message) : problemAsJson(c, problem);
    })
    .use(keptPrivate, takeSignIn, requireCredential)
    .get(SIGN_OUT, signOutPage)
    .post(SIGN_OUT, guardForm, signOut)
    .all("*", (c) => serve(c.req.raw, c.env, c.executionCtx as ExecutionContext));
}
