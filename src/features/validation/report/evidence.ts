// The tables of the analyses of what the scores rest on: the figures and the texts.

import { fixed, signed } from "../../../lib/format.ts";
import { wholeNumber } from "../../../lib/wording.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import { ASPECT_LABELS, EXCLUSIONS, type Exclusion, type Pool } from "../../../sentiment/model.ts";
import type { Aspects } from "../analyses/aspects.ts";
import { type Availability, STRATA } from "../analyses/availability.ts";
import { capitalised, percent } from "../analyses/claims.ts";
import { platformLabel, type Quality } from "../analyses/quality.ts";
import { PAPER_ASPECT_AGENTS, PAPER_N } from "../paper.ts";
import type { ReportTable } from "./table.ts";

export function availabilityTables(
  { n, strata, signals, unranked }: Availability,
  catalogue: Catalogue,
): ReportTable[] {
  const [agents, ranked] = [`Of ${n} listed`, `Of ${n - unranked.length} ranked`];
  return [
    {
      caption: "The agents that the analyses can draw on",
      columns: ["With", agents, ranked, `Of the paper's ${PAPER_N.all}`],
      rows: strata.map((row) => [STRATA[row.stratum].label, ...[row.agents, row.ranked, row.paper ?? "–"].map(String)]),
    },
    {
      caption: "How many agents have each signal",
      columns: ["Signal", agents, ranked, "Stale"],
      rows: signals.map((row) => [
        labelOf(catalogue.signals, row.signal),
        ...[row.agents, row.ranked, row.stale].map(String),
      ]),
      notes: ["A measured 0 counts, and so does a stale figure. One that is missing may only not have been collected."],
    },
    {
      caption: "Listed, but not ranked by the paper's method",
      columns: ["Agent", "Why"],
      wordy: ["Why"],
      rows: unranked.map(({ name, reason }) => [name, capitalised(reason.replaceAll("_", " "))]),
    },
  ];
}

export const POOL_LABELS: Record<Pool, string> = { board: "The board's own mentions", starter: "Starter mentions" };

type PoolQuality = Quality["pools"][number];

const REASON_COLUMNS: Record<Exclusion, string> = {
  off_topic: "Off-topic",
  not_english: "Not English",
  duplicate: "Copy",
  near_duplicate: "Near copy",
  spam: "Spam",
  low_quality: "Low quality",
};

function meansTable({ pool, platforms }: PoolQuality): ReportTable {
  return {
    caption: `${POOL_LABELS[pool]}, with the paper's figures in brackets`,
    columns: ["Platform", "n", "Quality", "Uniqueness", "Bot score", "Specificity", "Flagged", "Left out"],
    rows: platforms.map(({ platform, paper, ...ours }) => [
      platformLabel(platform),
      `${wholeNumber(ours.n)} (${wholeNumber(paper.n)})`,
      ...(["quality", "uniqueness", "bot", "specificity"] as const).map(
        (measure) => `${fixed(ours[measure], 3)} (${fixed(paper[measure], 3)})`,
      ),
      `${percent(ours.flagged)} (${percent(paper.flagged)})`,
      percent(ours.left_out, 1),
    ]),
    notes: ["Flagged: under the quality threshold. Left out: not counted in sentiment, for that or any other reason."],
  };
}

function reasonsTable({ pool, platforms }: PoolQuality): ReportTable {
  return {
    caption: `${POOL_LABELS[pool]}: how many are left out for each reason`,
    columns: ["Platform", "n", ...EXCLUSIONS.map((reason) => REASON_COLUMNS[reason])],
    rows: platforms.map(({ platform, n, excluded }) => [
      platformLabel(platform),
      ...[n, ...EXCLUSIONS.map((reason) => excluded[reason])].map(wholeNumber),
    ]),
    notes: ["A mention can have several reasons."],
  };
}

function languageTable({ pool, platforms }: PoolQuality): ReportTable {
  return {
    caption: `${POOL_LABELS[pool]} that are not in English`,
    columns: ["Platform", "Mentions", "Of all mentions", "Reactions", "Of all reactions"],
    rows: platforms.map(({ platform, n, excluded, engagement: { all, not_english: reactions } }) => [
      platformLabel(platform),
      wholeNumber(excluded.not_english),
      percent(excluded.not_english / n),
      reactions === null ? "–" : wholeNumber(reactions),
      reactions === null || !all ? "–" : percent(reactions / all),
    ]),
    notes: ["As in the paper's A.3, they count here and in no score. Reactions are of the mentions that have a count."],
  };
}

export function qualityTables({ pools }: Quality): ReportTable[] {
  return pools.flatMap((pool) => [meansTable(pool), reasonsTable(pool), languageTable(pool)]);
}

export function aspectTables({ aspects, compared, fewest_texts }: Aspects): ReportTable[] {
  const named = (agent?: { name: string; score: number }): string =>
    agent ? `${agent.name} ${signed(agent.score)}` : "–";
  return [
    {
      caption: `Each aspect, among the agents with ${fewest_texts} or more texts on it`,
      columns: ["Aspect", "Agents", "Below 0", "Highest", "Lowest"],
      wordy: ["Highest", "Lowest"],
      rows: aspects.map(({ aspect, agents }) => [
        ASPECT_LABELS[aspect],
        String(agents.length),
        String(agents.filter(({ score }) => score < 0).length),
        named(agents[0]),
        named(agents.at(-1)),
      ]),
    },
    {
      caption: "The agents of the paper's table, with its scores in brackets",
      columns: ["Aspect", ...PAPER_ASPECT_AGENTS.map(({ name }) => name)],
      rows: [...Map.groupBy(compared, ({ aspect }) => aspect)].map(([aspect, cells]) => [
        ASPECT_LABELS[aspect],
        ...cells.map(({ score, paper, texts }) => `${signed(score)} (${signed(paper)}), n = ${texts}`),
      ]),
      notes: [
        `A score takes ${fewest_texts} texts. The word lists are ours, so the sizes do not compare with the paper's.`,
      ],
    },
  ];
}
