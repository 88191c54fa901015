import * as z from "zod";
import { leaderboardProbe, type Row } from "../../leaderboards/best-entry.ts";
import { pageOf, RAW_GITHUB, readFile } from "../../leaderboards/repository.ts";
import { conforming, json, type Source } from "../../source.ts";

const FILE = { repository: "evalplus/evalplus.github.io", path: "results.json", commit: "main" };

const Results = z.record(z.string(), z.looseObject({}));
const Result = z.object({ "pass@1": z.object({ "humaneval+": z.number().nullish() }) });

function entry(name: string, result: unknown): ReturnType<Row["read"]> {
  const score = conforming(Result, result, RAW_GITHUB.name)["pass@1"]["humaneval+"];
  return typeof score === "number" ? { score, model: name, entry_date: null, self_reported: null } : null;
}

const results = leaderboardProbe({
  benchmark: "humaneval-plus",
  signal: "humaneval_plus",
  page: pageOf(FILE.repository, FILE.path, FILE.commit),
  async load(run) {
    const byName = await readFile(run, FILE, json(Results));
    return {
      rows: Object.entries(byName).map(([name, result]) => ({ name, read: () => entry(name, result) })),
    };
  },
});

export const humanevalPlus: Source = {
  id: "humaneval-plus",
  summary: "The EvalPlus leaderboard",
  cron: "45 4 * * *",
  sendsNoNames: true,
  probes: () => [results],
};
