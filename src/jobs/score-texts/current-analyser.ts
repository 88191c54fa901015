import type { ModelSettings } from "../../domain/sentiment-models.ts";
import { agentNames, listAgentsAndNames } from "../../store/agents.ts";
import type { Database } from "../../store/database.ts";
import { createAnalyser, type Draft } from "../../text/analyse.ts";
import { scoringKey } from "../../text/scoring-key.ts";

export interface Analyser {
  analyse(raw: string): Draft;
  scoringKey: string;
}

/** An isolate's settings never change, so only the agents' names can outdate this. */
let kept: (Analyser & { names: string }) | undefined;

/** Reading 500 agents and building their matcher takes as long as scoring a batch, so it is done when a name changes. */
export async function currentAnalyser(db: Database, models: ModelSettings): Promise<Analyser> {
  const last = kept;
  if (last && last.names === (await agentNames(db))) return last;
  const { agents, names } = await listAgentsAndNames(db);
  kept = { names, analyse: createAnalyser(agents), scoringKey: await scoringKey(agents, models) };
  return kept;
}
