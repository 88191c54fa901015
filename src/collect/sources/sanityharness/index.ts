import * as z from "zod";
import type { Secrets } from "../../../lib/secrets.ts";
import { pageOf, readFolders } from "../../leaderboards/repository.ts";
import { entriesFrom, LeadingDay, Name, orNull, percentOf } from "../../leaderboards/rows.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { Count, type ResultSource, type RunContext } from "../../source.ts";

/** Older runs write "yes" and "no". */
const Flag = orNull(z.union([z.boolean(), z.stringbool()]));

const FILES = {
  "metadata.json": z.object({
    "Agent Name": Name,
    "Model Name": orNull(Name),
    Variant: orNull(Name),
    "Run Date": orNull(LeadingDay),
    "Skills or MCP available": Flag,
    "MCP tools available": Flag,
    verified: Flag,
  }),
  "submission.json": z.object({ passed: Count, total: Count }),
};

const LAYOUT = { repository: "lemon07r/SanityBoard", folders: /^(eval|v[\d.]+)-results\/[^/]+$/, files: FILES };

const Row = z.object({ folder: z.string(), ...FILES });

function toEntry({
  folder,
  "metadata.json": run,
  "submission.json": tasks,
}: z.infer<typeof Row>): PublishedEntry | null {
  // These measure the tools that were added, more than the agent.
  if (run["Skills or MCP available"] || run["MCP tools available"]) return null;
  const [harness = "", name] = folder.split("-results/");
  const model = run["Model Name"];
  return {
    benchmark: "sanityharness",
    version: harness === "eval" ? "before v1.8" : harness,
    key: keyOf(name),
    entry: run["Agent Name"],
    model: model && run.Variant ? `${model} (${run.Variant})` : model,
    // The site ranks by a weighted score, which is no share of tasks.
    score: percentOf(tasks.passed / tasks.total),
    tasks: tasks.total,
    cost_usd: null,
    date: run["Run Date"],
    self_reported: run.verified ? false : null,
    source_url: pageOf(LAYOUT.repository, `${folder}/submission.json`),
  };
}

async function load(run: RunContext, { GITHUB_TOKEN }: Secrets): Promise<PublishedEntry[]> {
  return entriesFrom("SanityBoard", await readFolders(run, LAYOUT, GITHUB_TOKEN), Row, toEntry);
}

export const sanityHarness: ResultSource = {
  kind: "results",
  id: "sanityharness",
  summary: "The SanityHarness leaderboard",
  cron: "12 5 * * *",
  optionalSecrets: ["GITHUB_TOKEN"],
  load,
};
