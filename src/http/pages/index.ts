import type { Hono } from "hono";
import type { WebEnv } from "../context.ts";
import { redirectFormerSlug } from "../edition.ts";
import { redirectFormerTool } from "../tools.ts";
import { aboutPage } from "./about.tsx";
import { historyPage } from "./agent/history.tsx";
import { agentPage } from "./agent/index.tsx";
import { receiptPage } from "./agent/receipt.tsx";
import { arenaPage } from "./arena/board.tsx";
import { comparisonPage } from "./comparison.tsx";
import { methodologyPage } from "./methodology/index.tsx";
import { panelPage } from "./panel/board.tsx";
import { criticPage } from "./panel/critic.tsx";
import { boardPage } from "./pulse/board.tsx";
import { statusPage } from "./status/index.tsx";
import { toolPage } from "./tool/index.tsx";
import { transcriptPage } from "./tool/transcript.tsx";

export function addPageRoutes(app: Hono<WebEnv>): void {
  app.get("/", boardPage);
  app.get("/agents/:slug", redirectFormerSlug, agentPage);
  app.get("/agents/:slug/history", redirectFormerSlug, historyPage);
  app.get("/agents/:slug/figures/:signal", redirectFormerSlug, receiptPage);
  app.get("/panel", panelPage);
  app.get("/panel/critics/:id", criticPage);
  app.get("/arena", arenaPage);
  app.get("/tools/:slug", redirectFormerTool, toolPage);
  app.get("/tools/:slug/runs/:id", redirectFormerTool, transcriptPage);

  app.get("/methodology", methodologyPage);
  app.get("/status", statusPage);
  app.get("/about", aboutPage);
  app.get("/comparison", comparisonPage);
}
