import { Hono } from "hono";
import type { CriticSettings } from "../../domain/critic-settings.ts";
import { type ReviewProgress, ReviewRequest } from "../../domain/critics.ts";
import { InputError } from "../../domain/errors.ts";
import { settingsOf } from "../../domain/settings.ts";
import { openDatabase } from "../../store/database.ts";
import { spendToday } from "../../store/model-calls.ts";
import { panelProgress } from "../../store/panel-drafts.ts";
import type { WebContext, WebEnv } from "../context.ts";
import { Problem } from "../problem.ts";
import { bodyOf } from "./body.ts";

const HOW_TO_CONFIGURE = `This board has no language model, so its critics' rubrics are applied directly.
To have a model write the reviews, put one of these in pulseboard.json, and start or deploy the board again:
  "critics": { "provider": "anthropic", "model": "NAME" }
  "critics": { "provider": "openai-compatible", "url": "https://HOST/v1", "model": "NAME" }
  "critics": { "provider": "workers-ai", "model": "NAME" }
A key goes in CRITICS_API_KEY. docs/critic-models.md has the rest.`;

function requireModel({ env }: WebContext): CriticSettings {
  const { critics } = settingsOf(env);
  if (!critics) throw new InputError(HOW_TO_CONFIGURE);
  return critics;
}

export function criticsAdmin(): Hono<WebEnv> {
  return new Hono<WebEnv>()
    .post("/panels", async (c) => {
      requireModel(c);
      const plan = await c.env.CRITICS.review(await bodyOf(c, ReviewRequest));
      if ("obstacle" in plan) throw new Problem(503, `The critics cannot write: ${plan.obstacle}.`);
      return c.json(plan);
    })
    .get("/panels", async (c) => {
      const [db, settings] = [openDatabase(c.env), requireModel(c)];
      const panels = await panelProgress(db);
      const spend = await spendToday(db, settings, Date.now());
      return c.json({ panels, spend, timeout_seconds: settings.timeout_seconds } satisfies ReviewProgress);
    });
}
