import * as z from "zod";
import { mean } from "../../../lib/collections.ts";
import { leaderboardProbe, type Row } from "../../leaderboards/best-entry.ts";
import { RAW_GITHUB } from "../../leaderboards/repository.ts";
import { LeadingDay, orNull } from "../../leaderboards/rows.ts";
import { conforming, json, type Source } from "../../source.ts";

const REPOSITORY = "sierra-research/tau2-bench";
const FOLDER = "main/web/leaderboard/public/submissions";
const PAGE = `https://github.com/${REPOSITORY}/tree/${FOLDER}`;
const FILES = `https://${RAW_GITHUB.name}/${REPOSITORY}/${FOLDER}`;

/** Voice submissions take a different test, and are left out. */
const Manifest = z.object({ submissions: z.array(z.string()), legacy_submissions: z.array(z.string()).default([]) });

const Domain = z.object({ pass_1: z.number().min(0).max(100).nullish() }).nullish();
const Submission = z.object({
  model_name: z.string(),
  submission_date: orNull(LeadingDay),
  trajectories_available: z.boolean().nullish(),
  methodology: z
    .object({
      verification: z
        .object({ modified_prompts: z.boolean().nullish(), omitted_questions: z.boolean().nullish() })
        .nullish(),
    })
    .nullish(),
  results: z.object({ airline: Domain, retail: Domain, telecom: Domain }),
});

function entry(data: unknown): ReturnType<Row["read"]> {
  const { model_name, submission_date, trajectories_available, methodology, results } = conforming(
    Submission,
    data,
    RAW_GITHUB.name,
  );
  const scores = [results.airline, results.retail, results.telecom].flatMap((domain) => domain?.pass_1 ?? []);
  // The domains differ in difficulty, so a mean of fewer than all three would not be comparable.
  if (scores.length < 3) return null;
  const { modified_prompts, omitted_questions } = methodology?.verification ?? {};
  return {
    score: mean(scores),
    model: model_name,
    entry_date: submission_date,
    self_reported: !trajectories_available || Boolean(modified_prompts || omitted_questions),
  };
}

const submissions = leaderboardProbe({
  benchmark: "tau-bench",
  signal: "tau_bench",
  page: PAGE,
  async load({ send }) {
    const manifest = await send({ service: RAW_GITHUB, url: `${FILES}/manifest.json` }, json(Manifest));
    const rows: Row[] = [];
    // One unreadable file fails the lot, since it may hold an agent's best entry.
    for (const folder of [...manifest.submissions, ...manifest.legacy_submissions].map(encodeURIComponent)) {
      const data = await send(
        { service: RAW_GITHUB, url: `${FILES}/${folder}/submission.json` },
        json(z.looseObject({ model_name: z.string() })),
      );
      rows.push({ name: data.model_name, read: () => entry(data), source_url: `${PAGE}/${folder}` });
    }
    return { rows };
  },
});

export const tauBench: Source = {
  id: "tau-bench",
  summary: "The tau2-bench leaderboard",
  cron: "50 4 * * *",
  sendsNoNames: true,
  probes: () => [submissions],
};
