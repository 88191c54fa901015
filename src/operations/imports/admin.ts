import { Hono } from "hono";
import * as z from "zod";
import { PublishedResult } from "../../boards/arena/model.ts";
import { putStarterResults } from "../../boards/arena/store.ts";
import { figureRowIn } from "../../collect/figures/model.ts";
import { commitFigures, replacingWorkbookFigures, stageFigures } from "../../collect/figures/store/imports.ts";
import { ImportCommit } from "../../collect/imports.ts";
import { resultRowIn } from "../../collect/results/model.ts";
import { commitResults, replacingWorkbookResults, stageResults } from "../../collect/results/store/imports.ts";
import type { Admin } from "../../platform/admin/description.ts";
import { settingsOf } from "../../platform/settings.ts";
import { openDatabase } from "../../platform/store/database.ts";
import type { WebEnv } from "../../platform/web/context.ts";
import { bodyOf } from "../../platform/web/forms.ts";
import { registryChangeIn } from "../../registry/change.ts";
import { catalogueIn } from "../../registry/own-catalogue.ts";
import { changeRegistry, listAgents } from "../../registry/store.ts";
import { Mention, PostsCommit, PostsPart } from "../../sentiment/model.ts";
import { commitPosts, stagePosts } from "../../sentiment/store/intake.ts";
import { putStarterMentions } from "../../sentiment/store/window.ts";
import { scoringKey } from "../../sentiment/text/scoring-key.ts";
import { SLUG_COLUMNS } from "./store.ts";

/** The routes that bring evidence in. A long list is staged in parts, and counts only once it is committed. */
function routes(): Hono<WebEnv> {
  return new Hono<WebEnv>()
    .get("/listed-agents", async (c) => c.json((await listAgents(openDatabase(c.env))).map(({ slug }) => slug)))
    .get("/catalogue", (c) => c.json(catalogueIn(c.env)))
    .post("/registry", async (c) =>
      c.json(
        await changeRegistry(openDatabase(c.env), await bodyOf(c, registryChangeIn(catalogueIn(c.env))), SLUG_COLUMNS),
      ),
    )
    .post("/registry/:id/commit", async (c) => {
      const [db, id, now] = [openDatabase(c.env), c.req.param("id"), Date.now()];
      const { change, figures, results } = await bodyOf(
        c,
        z.strictObject({ change: registryChangeIn(catalogueIn(c.env)), figures: z.int(), results: z.int() }),
      );
      const workbook = [
        ...(await replacingWorkbookFigures(db, id, figures, now)),
        ...(await replacingWorkbookResults(db, id, results, now)),
      ];
      return c.json(await changeRegistry(db, change, SLUG_COLUMNS, workbook));
    })
    .post("/figures/:id/parts", async (c) => {
      const rows = await bodyOf(c, z.array(figureRowIn(catalogueIn(c.env))));
      await stageFigures(openDatabase(c.env), c.req.param("id"), rows, Date.now());
      return c.json({ staged: rows.length });
    })
    .post("/figures/:id/commit", async (c) =>
      c.json(await commitFigures(openDatabase(c.env), c.req.param("id"), await bodyOf(c, ImportCommit), Date.now())),
    )
    .post("/results/:id/parts", async (c) => {
      const rows = await bodyOf(c, z.array(resultRowIn(catalogueIn(c.env))));
      await stageResults(openDatabase(c.env), c.req.param("id"), rows, Date.now());
      return c.json({ staged: rows.length });
    })
    .post("/results/:id/commit", async (c) =>
      c.json(
        await commitResults(
          openDatabase(c.env),
          c.req.param("id"),
          await bodyOf(c, ImportCommit),
          Date.now(),
          catalogueIn(c.env),
        ),
      ),
    )
    .post("/posts/:id/parts", async (c) => {
      const { offset, posts } = await bodyOf(c, PostsPart);
      await stagePosts(openDatabase(c.env), c.req.param("id"), offset, posts, Date.now());
      return c.json({ staged: posts.length });
    })
    .post("/posts/:id/commit", async (c) => {
      const [db, { rows }] = [openDatabase(c.env), await bodyOf(c, PostsCommit)];
      const key = await scoringKey(await listAgents(db), settingsOf(c.env).models);
      return c.json({ added: await commitPosts(db, c.req.param("id"), rows, key, Date.now()) });
    })
    .post("/starter-results", async (c) => {
      const results = await bodyOf(c, z.array(PublishedResult));
      await putStarterResults(c.env.BUCKET, results);
      return c.json({ stored: results.length });
    })
    .post("/starter-mentions", async (c) => {
      const mentions = await bodyOf(c, z.array(Mention));
      await putStarterMentions(c.env.BUCKET, mentions);
      return c.json({ stored: mentions.length });
    });
}

export const IMPORTS_ADMIN: Admin = { routes, log: { replyFields: ["retracted"] } };
