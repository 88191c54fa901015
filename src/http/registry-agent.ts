import type { Agent } from "../domain/agent.ts";
import { openDatabase } from "../store/database.ts";
import { listedAgent } from "../store/listed.ts";
import type { WebContext } from "./context.ts";
import { notListed } from "./problem.ts";

/** Reviews and corrections are live, so their agent comes from the registry and not from an edition. */
export async function registryAgent(c: WebContext, slug = c.req.param("slug") ?? ""): Promise<Agent> {
  const agent = await listedAgent(openDatabase(c.env), slug);
  if (!agent) throw notListed("agent", slug);
  return agent;
}
