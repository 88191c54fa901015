// The tables of the analyses of who ranks where, and how firmly.

import { fixed, signed } from "../../../lib/format.ts";
import { listed, wholeNumber } from "../../../lib/wording.ts";
import { FACTORS } from "../../../platform/weights.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import type { Bootstrap } from "../analyses/bootstrap.ts";
import { capitalised, percent } from "../analyses/claims.ts";
import type { Divergence } from "../analyses/divergence.ts";
import type { Categories, Top } from "../analyses/leaders.ts";
import type { Perturbation, Sensitivity } from "../analyses/sensitivity.ts";
import { PAPER_DESIGN } from "../paper.ts";
import type { ReportTable } from "./table.ts";

const FACTOR_COLUMNS = FACTORS.map(capitalised);

export function divergenceTables({ agents }: Divergence): ReportTable[] {
  return [
    {
      caption: "The agents with a SWE-bench Verified score, ranked among themselves",
      columns: ["Agent", "SWE-bench", "Benchmark", "Its rank", "Score", "Score's rank", "Change"],
      rows: agents.map(({ name, swe_bench_verified, benchmark, score, benchmark_rank, composite_rank }) => [
        name,
        `${fixed(swe_bench_verified, 1)}%`,
        fixed(benchmark, 3),
        String(benchmark_rank),
        fixed(score, 3),
        String(composite_rank),
        signed(benchmark_rank - composite_rank, 0),
      ]),
    },
  ];
}

export function topTables({ agents }: Top): ReportTable[] {
  return [
    {
      caption: "What each factor contributes to the score",
      columns: ["Agent", "Score", ...FACTOR_COLUMNS, "Lifted by"],
      wordy: ["Lifted by"],
      rows: agents.map(({ rank, name, score, contributions, bases, lifted_by }) => [
        `${rank}. ${name}`,
        fixed(score, 3),
        ...FACTORS.map((factor) => `${bases[factor] === "prior" ? "*" : ""}${fixed(contributions[factor], 3)}`),
        lifted_by ?? "–",
      ]),
      notes: ["* A prior. An agent is lifted by the factor, priors apart, that is furthest above the board's mean."],
    },
  ];
}

export function categoryTables({ categories }: Categories, catalogue: Catalogue): ReportTable[] {
  return [
    {
      caption: `The first ${PAPER_DESIGN.each_category} of each category`,
      columns: ["Agent", "Category", "Board rank", "Score", ...FACTOR_COLUMNS],
      wordy: ["Category"],
      rows: categories.flatMap(({ category, n, leaders }) =>
        leaders.map(({ name, rank, score, factors }, index) => [
          name,
          `${labelOf(catalogue.categories, category)}, ${index + 1} of ${n}`,
          String(rank),
          ...[score, ...FACTORS.map((factor) => factors[factor])].map((value) => fixed(value, 3)),
        ]),
      ),
    },
  ];
}

function perturbationTable(caption: string, tried: readonly Perturbation[]): ReportTable {
  return {
    caption,
    columns: ["Change, in points", "Agents moved", "Most ranks", "Most score", "Software engineering leader"],
    wordy: ["Software engineering leader"],
    rows: tried.map(({ label, moved, largest_rank_change, largest_score_change, swe_leader }) => [
      capitalised(label),
      String(moved),
      String(largest_rank_change),
      fixed(largest_score_change, 3),
      swe_leader?.name ?? "–",
    ]),
  };
}

export function sensitivityTables({ n, agents, single_factor, two_factor }: Sensitivity): ReportTable[] {
  if (n === 0) return [];
  const raised = single_factor.filter(({ changes }) => Object.values(changes).every((by) => by > 0));
  const gains: ReportTable = {
    caption: `Places gained when one weight rises: the top ${PAPER_DESIGN.top}, and the agents of the paper's table`,
    columns: ["Agent", ...raised.map(({ label }) => capitalised(label)), "Paper"],
    rows: agents.flatMap(({ rank, name, paper }, index) => {
      const own = raised.map(({ rank_changes }) => signed(rank_changes[index] ?? null, 0));
      const theirs = paper?.map((gain) => signed(gain, 0)).join(", ") ?? "–";
      return paper || rank <= PAPER_DESIGN.top ? [[`${rank}. ${name}`, ...own, theirs]] : [];
    }),
  };
  return [
    perturbationTable(`The ${single_factor.length} single-factor perturbations`, single_factor),
    gains,
    perturbationTable(`The ${two_factor.length} two-factor perturbations`, two_factor),
  ];
}

export function bootstrapTables({ agents, without_texts, resamples, confidence }: Bootstrap): ReportTable[] {
  const names = listed(without_texts.map(({ name }) => name));
  return [
    {
      caption: `${percent(confidence, 0)} intervals from ${wholeNumber(resamples)} resamples of each agent's texts`,
      columns: ["Agent", "Texts", "Score", "Median", "Low", "High", "Width", "Gap"],
      rows: agents.map(({ rank, name, texts, score, median, low, high, gap }) => [
        `${rank}. ${name}`,
        wholeNumber(texts),
        ...[score, median, low, high, high - low, gap].map((value) => fixed(value, 3)),
      ]),
      notes: names ? [`Sentiment is a prior, with nothing to resample, for ${names}.`] : [],
    },
  ];
}
