// How a route finds a tool, and one of its surfaces, in an edition.

import type { MiddlewareHandler } from "hono";
import type { RunUpload } from "../domain/arena-run.ts";
import { quote } from "../domain/errors.ts";
import { SURFACES } from "../domain/tool.ts";
import type { SurfaceStanding, ToolStanding } from "../editions/arena-shapes.ts";
import type { Edition } from "../editions/shapes.ts";
import { runsById } from "../store/arena-runs.ts";
import { getTranscript } from "../store/bucket.ts";
import { openDatabase } from "../store/database.ts";
import type { WebContext, WebEnv } from "./context.ts";
import { editionOf, redirectToSlug } from "./edition.ts";
import { choices } from "./find/choices.ts";
import { notListed, Problem } from "./problem.ts";

/** By its slug, or one that it used to have. */
export function findTool({ tools }: Edition, slug: string): ToolStanding | undefined {
  return tools.find((tool) => tool.slug === slug || tool.former_slugs.includes(slug));
}

export function toolIn(edition: Edition, slug: string): ToolStanding {
  const tool = findTool(edition, slug);
  if (!tool) throw notListed("tool", slug);
  return tool;
}

export const redirectFormerTool: MiddlewareHandler<WebEnv> = async (c, next) =>
  redirectToSlug(c, "tools", toolIn(await editionOf(c), c.req.param("slug") ?? "").slug) ?? next();

/** The surface that `?surface=` names, else the first that has a grade, else the first. */
export function findSurface(c: WebContext, { surfaces }: ToolStanding): SurfaceStanding | undefined {
  const [asked] = choices(c.req.queries(), "surface", SURFACES);
  if (asked) return surfaces.find(({ surface }) => surface === asked);
  return surfaces.find(({ grade }) => grade !== null) ?? surfaces[0];
}

export function surfaceOf(c: WebContext, tool: ToolStanding): SurfaceStanding {
  const standing = findSurface(c, tool);
  if (standing) return standing;
  throw new Problem(404, `${tool.name} is listed only for ${tool.surfaces.map(({ surface }) => surface).join(", ")}.`);
}

export async function runOf(c: WebContext, slug: string, id: string): Promise<RunUpload> {
  const [stored] = await runsById(openDatabase(c.env), [id]);
  if (stored?.tool !== slug) throw new Problem(404, `There is no run ${quote(id)} of ${slug}.`);
  return { run: stored.run, transcript: (await getTranscript(c.env.BUCKET, id)) ?? "" };
}
