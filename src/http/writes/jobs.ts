import { Hono } from "hono";
import * as z from "zod";
import { quote } from "../../domain/errors.ts";
import { CollectRequest, SweepRequest } from "../../domain/jobs.ts";
import { bindingOf, sourceById } from "../../sources/index.ts";
import { openDatabase } from "../../store/database.ts";
import { backlog, deadLetters } from "../../store/posts/outbox.ts";
import { closeOpenRuns } from "../../store/runs.ts";
import type { WebEnv } from "../context.ts";
import { Problem } from "../problem.ts";
import { bodyOf } from "./body.ts";

/** The routes that run the collectors and the scorer, or say how far they are. */
export function jobsAdmin(): Hono<WebEnv> {
  return new Hono<WebEnv>()
    .post("/close-runs", async (c) => {
      await bodyOf(c, z.strictObject({}));
      await closeOpenRuns(openDatabase(c.env));
      return c.json({});
    })
    .post("/sweep", async (c) => c.json(await c.env.SCORER.sweep(await bodyOf(c, SweepRequest))))
    .get("/dead-letters", async (c) => c.json(await deadLetters(openDatabase(c.env))))
    .get("/backlog", async (c) => c.json(await backlog(openDatabase(c.env))))
    .post("/collect/:id", async (c) => {
      const source = sourceById(c.req.param("id"));
      const collector = source && c.env[bindingOf(source)];
      if (!collector) throw new Problem(404, `This board has no collector ${quote(c.req.param("id"))}.`);
      return c.json(await collector.collect(await bodyOf(c, CollectRequest)));
    });
}
