// The tables of the analyses that correlate two quantities.

import { fixed } from "../../../lib/format.ts";
import { FACTORS } from "../../../platform/weights.ts";
import { type Ablation, SCHEME_LABELS } from "../analyses/ablation.ts";
import { capitalised, pairName, pValue } from "../analyses/claims.ts";
import { BASES, type Correlation, isComputed } from "../analyses/columns.ts";
import type { Independence } from "../analyses/independence.ts";
import type { LeaveOneOut } from "../analyses/leave-one-out.ts";
import { PROXY_LABELS, type Predictive } from "../analyses/predictive.ts";
import type { ReportTable } from "./table.ts";

const CORRELATION_COLUMNS = ["n", "Here", "p", "Paper", "Priors", "Partly priors"];

interface CorrelationRow {
  label: string;
  correlation: Correlation;
  extra?: string[];
}

/** What cannot be computed has dashes, and a note for each reason. */
function correlationTable(
  caption: string,
  [first, ...extraColumns]: [string, ...string[]],
  rows: readonly CorrelationRow[],
): ReportTable {
  const missing = Map.groupBy(
    rows.filter(({ correlation }) => !isComputed(correlation)),
    ({ correlation }) => correlation.reason,
  );
  return {
    caption,
    columns: [first, ...CORRELATION_COLUMNS, ...extraColumns],
    rows: rows.map(({ label, correlation: { n, coefficient, p, paper, priors, partly_priors }, extra = [] }) => [
      label,
      String(n),
      fixed(coefficient),
      pValue(p),
      fixed(paper),
      `${priors} of ${2 * n}`,
      String(partly_priors),
      ...extra,
    ]),
    notes: [...missing].map(
      ([reason, own]) => `${own.map(({ label }) => label).join("; ")}: cannot be computed, because ${reason}.`,
    ),
  };
}

export function independenceTables({ pairs, bases }: Independence): ReportTable[] {
  const rows = pairs.map((pair) => ({ label: capitalised(pairName(pair.factors)), correlation: pair }));
  return [
    correlationTable("Spearman's ρ between the factors", ["Pair"], rows),
    correlationTable(
      "The same, without agents for which either value is wholly a prior",
      ["Pair"],
      rows.map(({ label, correlation }) => ({ label, correlation: correlation.without_priors })),
    ),
    {
      caption: "How many agents' values rest on what",
      columns: ["Factor", "Measured", "Partly priors", "Priors"],
      rows: FACTORS.map((factor) => [capitalised(factor), ...BASES.map((basis) => String(bases[factor][basis]))]),
    },
  ];
}

export function predictiveTables({ proxies, weights }: Predictive): ReportTable[] {
  const formula = `${fixed(weights.benchmark, 3)} × benchmark + ${fixed(weights.sentiment, 3)} × sentiment`;
  return proxies.map((own) =>
    correlationTable(
      `${PROXY_LABELS[own.proxy]} against ${formula}`,
      ["Test"],
      [
        { label: "Spearman's ρ", correlation: own.spearman },
        { label: "Pearson's r on logs", correlation: own.pearson_on_logs },
        { label: "Benchmark alone", correlation: own.benchmark_alone },
        { label: "Sentiment alone", correlation: own.sentiment_alone },
        { label: "Without whole priors", correlation: own.without_priors },
      ],
    ),
  );
}

export function leaveOneOutTables({ correlations }: LeaveOneOut): ReportTable[] {
  const rows = correlations.map(({ label, drops, ...correlation }) => ({
    label: capitalised(label),
    correlation,
    extra: [fixed(drops?.low ?? null), fixed(drops?.high ?? null), drops?.largest_without.name ?? "–"],
  }));
  const wordy = ["Moved most by"];
  const caption = "Spearman's ρ, and its range with each agent left out in turn";
  return [{ ...correlationTable(caption, ["Correlation", "Lowest", "Highest", ...wordy], rows), wordy }];
}

export function ablationTables({ schemes }: Ablation): ReportTable[] {
  const rows = schemes.map((row) => ({
    label: SCHEME_LABELS[row.scheme],
    correlation: row,
    extra: [FACTORS.map((factor) => fixed(row.weights[factor])).join(", ")],
  }));
  return [correlationTable("Spearman's ρ with SWE-bench Verified", ["Scheme", "Weights B, A, S, E"], rows)];
}
