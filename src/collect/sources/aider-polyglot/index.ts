import { parse } from "yaml";
import * as z from "zod";
import { pageOf, readFile } from "../../leaderboards/repository.ts";
import { costPerTask, entriesFrom, LeadingDay, Name, orNull, parsedOrUndefined } from "../../leaderboards/rows.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { Count, okText, type ResultSource, type RunContext } from "../../source.ts";

const FILE = { repository: "Aider-AI/aider", path: "aider/website/_data/polyglot_leaderboard.yml" };

const Run = z.object({
  model: Name,
  date: LeadingDay,
  /** After the second try, which is the figure that the leaderboard shows. */
  pass_rate_2: z.number(),
  test_cases: Count,
  total_cost: orNull(z.number()),
});

function toEntry([{ model, date, pass_rate_2, test_cases, total_cost }]: [z.infer<typeof Run>]): PublishedEntry {
  return {
    benchmark: "aider-polyglot",
    version: "225 exercises",
    key: keyOf(model, date),
    entry: "Aider",
    model,
    score: pass_rate_2,
    tasks: test_cases,
    cost_usd: costPerTask(total_cost, test_cases),
    date,
    self_reported: true,
    source_url: pageOf(FILE.repository, FILE.path),
  };
}

async function load(run: RunContext): Promise<PublishedEntry[]> {
  // The list is edited by hand, so each item is parsed alone, as a list of one.
  const items = (await readFile(run, FILE, okText)).split(/^(?=- )/m).filter((item) => item.startsWith("- "));
  const rows = items.map((item) => parsedOrUndefined((text) => parse(text, { uniqueKeys: false }), item));
  return entriesFrom("Aider's leaderboard", rows, z.tuple([Run]), toEntry);
}

export const aiderPolyglot: ResultSource = {
  kind: "results",
  id: "aider-polyglot",
  summary: "Aider's polyglot leaderboard",
  cron: "24 5 * * *",
  load,
};
