import type { ModelSettings } from "../../domain/sentiment-models.ts";
import { agentNames, listAgentsAndNames } from "../../store/agents.ts";
import type { Database } from "../../store/database.ts";
import { createAnalyser, type Draft } from "../../text/analyse.ts";
import { scoringKey } from "../../text/scoring-key.ts";

export interface Analyser {
  analyse(raw: string): Draft;
  scoringKey: string;
}

/** Cloudflare may keep an isolate through a deploy that changes only settings, so the models can outdate this too. */
let kept: (Analyser & { names: string; models: ModelSettings }) | undefined;

/** Reading 500 agents and building their matcher takes as long as scoring a batch, so it is done when a name changes. */
export async function currentAnalyser(db: Database, models: ModelSettings): Promise<Analyser> {
  const last = kept;
  if (last?.models === models && last.names === (await agentNames(db))) return last;
  const { agents, names } = await listAgentsAndNames(db);
  kept = { names, models, analyse: createAnalyser(agents), scoringKey: await scoringKey(agents, models) };
  return kept;
}
