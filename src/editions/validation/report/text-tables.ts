import { ASPECT_LABELS } from "../../../domain/aspects.ts";
import { EXCLUSIONS, type Exclusion, type Pool } from "../../../domain/mention.ts";
import { wholeNumber } from "../../../domain/wording.ts";
import type { Aspects } from "../aspects.ts";
import { PAPER_ASPECT_AGENTS } from "../paper.ts";
import { platformLabel, type Quality } from "../quality.ts";
import { fixed, percent, signed } from "../wording.ts";
import type { Table } from "./table.ts";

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

function meansTable({ pool, platforms }: PoolQuality): Table {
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

function reasonsTable({ pool, platforms }: PoolQuality): Table {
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

function languageTable({ pool, platforms }: PoolQuality): Table {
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

export function qualityTables({ pools }: Quality): Table[] {
  return pools.flatMap((pool) => [meansTable(pool), reasonsTable(pool), languageTable(pool)]);
}

export function aspectTables({ aspects, compared, fewest_texts }: Aspects): Table[] {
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
