// How a route gets its edition, and an agent in it.

import type { MiddlewareHandler } from "hono";
import { onceEach } from "../../lib/collections.ts";
import { InputError, quote } from "../../lib/errors.ts";
import { CACHE, EDITION_HEADER } from "../../platform/web/caching.ts";
import type { EditionRef, WebContext, WebEnv } from "../../platform/web/context.ts";
import { choices } from "../../platform/web/lists.ts";
import { noEdition, notListed, Problem } from "../../platform/web/problem.ts";
import { METHOD_NAMES, type MethodName } from "../../platform/weights.ts";
import type { Badge, Part } from "../badge.ts";
import type { Edition, Standing } from "../model.ts";
import type { leadOf, Report } from "../recipe.ts";
import type { PublishedEdition } from "../store/editions.ts";
import type { Wanted } from "../store/excerpts.ts";
import type { DrawBadge, FacedBoard, ServedBoard } from "./board-site.ts";
import type { EditionCache } from "./cache.ts";

declare module "../../platform/web/context.ts" {
  interface WebVariables {
    editions: EditionCache;
    lead: ReturnType<typeof leadOf>["lead"];
    /** A badge's request has none of these, and that for an agent's page has only the first. */
    faces: readonly FacedBoard[];
    boards: readonly ServedBoard[];
    reports: readonly Report[];
  }
}

export function refOf({ id, as_of }: EditionRef): EditionRef {
  return { id, as_of };
}

/** The one that `?edition=` names, else the served one, else null. */
export async function askedEditionId(c: WebContext): Promise<string | null> {
  return c.req.query("edition") || c.var.editions.servedId(c.env, c.executionCtx);
}

/** Takes what was found for the asked id, and sets the reply's edition and cache headers. */
export function drawFrom<Found>(c: WebContext, id: string, edition: Found | undefined): Found {
  if (!edition) throw new Problem(404, `There is no edition ${quote(id)}. /api/v1/editions lists them.`);
  c.header(EDITION_HEADER, id);
  c.header("Cache-Control", c.req.query("edition") ? CACHE.pinned : CACHE.current);
  return edition;
}

function askedMethod(c: WebContext): MethodName | undefined {
  const [method, another] = new Set(choices(c.req.queries(), "method", METHOD_NAMES));
  if (another) throw new InputError(`method: name one of ${METHOD_NAMES.join(", ")}, not both`);
  return method;
}

/** The edition as `?method=` asks to see it. */
export function byAskedMethod<Seen extends Edition>(c: WebContext, edition: Seen): Seen {
  const method = askedMethod(c);
  return method ? c.var.lead.under(edition, method) : edition;
}

export async function editionIfAny(c: WebContext): Promise<PublishedEdition | undefined> {
  const id = await askedEditionId(c);
  if (id === null) return undefined;
  return byAskedMethod(c, drawFrom(c, id, await c.var.editions.edition(c.env, c.executionCtx, id)));
}

export async function editionOf(c: WebContext): Promise<PublishedEdition> {
  const edition = await editionIfAny(c);
  if (!edition) throw noEdition();
  return edition;
}

/** The edition with at least the subjects that are wanted. It is read whole only if it cannot be read in part. */
export async function excerptOf(c: WebContext, wanted: Wanted): Promise<Edition> {
  const id = await askedEditionId(c);
  const excerpt = id && (await c.var.editions.excerpt(c.env, c.executionCtx, id, wanted));
  return excerpt ? byAskedMethod(c, drawFrom(c, id, excerpt)) : editionOf(c);
}

const agentsBySlug = onceEach(
  ({ standings }: Edition) =>
    new Map(standings.flatMap((agent) => [...agent.former_slugs, agent.slug].map((slug) => [slug, agent] as const))),
);

/** By its slug, or one that it used to have. */
export function findAgent(edition: Edition, slug: string): Standing | undefined {
  return agentsBySlug(edition).get(slug);
}

export function agentIn(edition: Edition, slug: string): Standing {
  const standing = findAgent(edition, slug);
  if (!standing) throw notListed("agent", slug);
  return standing;
}

/** For a request that used a former slug: the same address under the present one. */
export function redirectToSlug(c: WebContext, folder: string, slug: string): Response | undefined {
  const asked = c.req.param("slug");
  if (slug === asked) return undefined;
  return c.redirect(c.req.path.replace(`/${folder}/${asked}`, `/${folder}/${slug}`) + new URL(c.req.url).search, 301);
}

export const redirectFormerSlug: MiddlewareHandler<WebEnv> = async (c, next) =>
  redirectToSlug(c, "agents", agentIn(await editionOf(c), c.req.param("slug") ?? "").slug) ?? next();

/** The `badge` of a board of agents. */
export function agentBadge(draw: (agent: Standing, asked: readonly Part[]) => Badge): DrawBadge {
  return ({ edition, slug, asked }) => {
    const agent = findAgent(edition, slug);
    return agent && draw(agent, asked);
  };
}
