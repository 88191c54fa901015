import * as z from "zod";
import type { Secrets } from "../../../lib/secrets.ts";
import { pageOf, readFolders } from "../../leaderboards/repository.ts";
import { costPerTask, entriesFrom, LeadingDay, Name, orNull } from "../../leaderboards/rows.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import type { ResultSource, RunContext } from "../../source.ts";

const Metadata = z.object({ agent_name: Name, model: Name });
const Score = z.object({
  benchmark: Name,
  score: z.number(),
  cost_per_instance: orNull(z.number()),
  submission_time: orNull(LeadingDay),
});

const LAYOUT = {
  repository: "OpenHands/openhands-index-results",
  folders: /^(results|alternative_agents\/[^/]+)\/[^/]+$/,
  files: { "metadata.json": Metadata, "scores.json": z.array(orNull(Score)) },
};

const Row = z.object({ folder: z.string(), metadata: Metadata, result: Score });

function toEntry({ folder, metadata, result }: z.infer<typeof Row>): PublishedEntry {
  return {
    benchmark: "openhands-index",
    version: result.benchmark,
    // An agent's folder has been renamed before, so only the model's is used.
    key: keyOf(metadata.agent_name, folder.split("/").at(-1)),
    entry: metadata.agent_name,
    model: metadata.model,
    score: result.score,
    tasks: null,
    cost_usd: costPerTask(result.cost_per_instance),
    date: result.submission_time,
    // The OpenHands team runs every entry.
    self_reported: metadata.agent_name.startsWith("OpenHands"),
    source_url: pageOf(LAYOUT.repository, `${folder}/scores.json`),
  };
}

async function load(run: RunContext, { GITHUB_TOKEN }: Secrets): Promise<PublishedEntry[]> {
  const folders = await readFolders(run, LAYOUT, GITHUB_TOKEN);
  const rows = folders.flatMap(({ folder, "metadata.json": metadata, "scores.json": scores }) =>
    [scores].flat().map((result) => ({ folder, metadata, result })),
  );
  return entriesFrom("the OpenHands Index", rows, Row, toEntry);
}

export const openHandsIndex: ResultSource = {
  kind: "results",
  id: "openhands-index",
  summary: "The OpenHands Index",
  cron: "6 5 * * *",
  optionalSecrets: ["GITHUB_TOKEN"],
  load,
};
