// The tests against the outside world in reading order, for the page and `pulseboard analyse` to lay out.

import { METHOD_LABELS } from "../../../boards/pulse/words.ts";
import { DASH, fixed } from "../../../lib/format.ts";
import { listed, wholeNumber } from "../../../lib/wording.ts";
import { METHOD_NAMES } from "../../../platform/weights.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import { creditFor } from "../../../registry/credits.ts";
import { percent, pValue } from "../analyses/claims.ts";
import type { ReportTable } from "../report/table.ts";
import type { OutsideTests } from "../score.ts";
import type { Rating } from "./rating.ts";
import type { Survey } from "./survey.ts";

export interface OutsideChapter {
  name: keyof OutsideTests;
  title: string;
  question: string;
  sentences: string[];
  tables: ReportTable[];
}

export const sampleLabel = (group: string | null): string => group ?? "All agents";

function surveyTables({ samples, agents }: Survey): ReportTable[] {
  if (agents.length === 0) return [];
  return [
    {
      caption: "Spearman's ρ with the survey, by each method",
      columns: ["Among", "Method", "n", "ρ", "p", "Low", "High", "Shared n", "Shared ρ"],
      wordy: ["Method"],
      rows: samples.flatMap(({ group, methods, on_shared_agents }) =>
        METHOD_NAMES.map((name) => {
          const [{ n, coefficient, p, interval }, shared] = [methods[name], on_shared_agents[name]];
          return [
            sampleLabel(group),
            METHOD_LABELS[name],
            String(n),
            fixed(coefficient),
            pValue(p),
            fixed(interval?.low ?? null),
            fixed(interval?.high ?? null),
            String(shared.n),
            fixed(shared.coefficient),
          ];
        }),
      ),
      notes: ["Low and high are an approximate 95% interval. Shared is over the agents that both methods can score."],
    },
    {
      caption: "The agents that the survey asked about, and their scores without it",
      columns: ["Agent", "Group", "Respondents", ...METHOD_NAMES.map((name) => METHOD_LABELS[name])],
      wordy: ["Group"],
      rows: agents.map(({ name, group, users, scores }) => [
        name,
        group ?? DASH,
        wholeNumber(users),
        ...METHOD_NAMES.map((method) => fixed(scores[method], 3)),
      ]),
      notes: ["A dash leaves the agent out: it has no rank, or nothing but the survey is known of it."],
    },
  ];
}

function ratingTables({ families, confidence }: Rating, catalogue: Catalogue): ReportTable[] {
  if (families.length === 0) return [];
  return [
    {
      caption: `Mean error in points, and how many results the ${percent(confidence, 0)} intervals hold`,
      columns: ["Family", "Agents rated", "Results", "The fit", "No agent term", "Benchmark's mean", "Coverage"],
      rows: families.map(({ family, rated, cross_validation: trial }) => [
        labelOf(catalogue.families, family),
        wholeNumber(rated),
        trial ? wholeNumber(trial.results) : DASH,
        ...[trial?.error, trial?.error_without_agents, trial?.error_of_benchmark_means].map((error) =>
          fixed(error ?? null),
        ),
        trial ? percent(trial.coverage, 1) : DASH,
      ]),
      notes: [
        "The results include those of systems that are not listed, and any that are too loosely linked to count in a rating. The two baselines give no intervals.",
      ],
    },
  ];
}

function surveyCredit({ sources }: Survey): string {
  const credits = new Set(sources.map(creditFor).map(({ credit, licence }) => `${credit} (licence: ${licence})`));
  return credits.size > 0 ? ` The counts are from ${listed([...credits])}.` : "";
}

export function outsideChapters({ survey, rating }: OutsideTests, catalogue: Catalogue): OutsideChapter[] {
  return [
    {
      name: "survey",
      title: "Agreement with the survey",
      question: `Does Pulse put agents in the order in which developers say that they use them? The survey's own term is left out of the score.${surveyCredit(survey)}`,
      sentences: survey.sentences,
      tables: surveyTables(survey),
    },
    {
      name: "rating",
      title: "The capability rating, cross-validated",
      question: `Can the fit behind the ratings predict a published result that it was not given? Each of ${rating.folds} folds is left out in turn. Only the board's method reads the rating.`,
      sentences: rating.sentences,
      tables: ratingTables(rating, catalogue),
    },
  ];
}
