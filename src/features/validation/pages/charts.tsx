// The chart of each analysis on /validation.

import type { FC } from "hono/jsx";
import { FactorBar, Legend } from "../../../boards/pulse/pages/factor-bar.tsx";
import type { Edition } from "../../../editions/model.ts";
import { fixed, formatScore, signed } from "../../../lib/format.ts";
import { median } from "../../../lib/statistics/quantiles.ts";
import { counted, wholeNumber } from "../../../lib/wording.ts";
import { axisOver, Bar, DotPlot, type DotRow, Figure, Slopes, TickLabels } from "../../../platform/charts.tsx";
import type { Link } from "../../../platform/pages/links.ts";
import { labelOf } from "../../../registry/catalogue.ts";
import { ASPECT_LABELS } from "../../../sentiment/model.ts";
import { SCHEME_LABELS } from "../analyses/ablation.ts";
import { STRATA } from "../analyses/availability.ts";
import { capitalised, pairName, percent, withP } from "../analyses/claims.ts";
import { type Correlation, isComputed } from "../analyses/columns.ts";
import { SHIFT_LABELS, shiftsOf } from "../analyses/divergence.ts";
import { PROXY_LABELS, type Prediction } from "../analyses/predictive.ts";
import { platformLabel } from "../analyses/quality.ts";
import { PAPER_DESIGN, PAPER_LIMITS, PAPER_N } from "../paper.ts";
import type { AnalysisName } from "../report/chapters.ts";
import { POOL_LABELS } from "../report/evidence.ts";
import type { Validation } from "../score.ts";

interface ChartProps {
  validation: Validation;
  edition: Edition;
  link: Link;
}

const HERE_AND_PAPER = { here: "This edition", paper: "The paper" };

const CORRELATIONS = axisOver([-1, 1]);
const SHARES = axisOver([0, 1]);
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });
const NOT_COMPUTED = "cannot be computed";

function beside(label: string, { coefficient, paper }: Correlation): DotRow {
  const text = coefficient === null ? NOT_COMPUTED : `${fixed(coefficient)}; paper ${fixed(paper)}`;
  return { label, value: coefficient, reference: paper, text };
}

const IndependenceChart: FC<ChartProps> = ({ validation: { independence } }) => (
  <Figure title="Spearman's ρ between the factors" keys={HERE_AND_PAPER}>
    <DotPlot
      axis={CORRELATIONS}
      rows={independence.pairs.map((pair) => beside(capitalised(pairName(pair.factors)), pair))}
    />
  </Figure>
);

const AblationChart: FC<ChartProps> = ({ validation: { ablation } }) => (
  <Figure title="Spearman's ρ with SWE-bench Verified" keys={HERE_AND_PAPER}>
    <DotPlot axis={CORRELATIONS} rows={ablation.schemes.map((row) => beside(SCHEME_LABELS[row.scheme], row))} />
  </Figure>
);

const LeaveOneOutChart: FC<ChartProps> = ({ validation: { leave_one_out } }) => (
  <Figure title="Spearman's ρ" keys={{ here: "With every agent", span: "With one left out", paper: "The paper" }}>
    <DotPlot
      axis={CORRELATIONS}
      rows={leave_one_out.correlations.map(({ label, drops, ...full }) => ({
        ...beside(capitalised(label), full),
        ...(drops && { span: drops, text: `${fixed(drops.low)} to ${fixed(drops.high)}` }),
      }))}
    />
  </Figure>
);

const Scatter: FC<{ prediction: Prediction }> = ({ prediction: { proxy, points, spearman } }) => {
  const height = (count: number): number => Math.log10(count + 1);
  const x = axisOver(points.map(({ score }) => score));
  const decades = points.flatMap(({ count }) => [Math.floor(height(count)), Math.ceil(height(count))]);
  const y = axisOver(decades, { least: 1, flipped: true });
  const summary = `${withP(spearman)}, n = ${spearman.n}`;
  return (
    <>
      <small>{summary}</small>
      <div class="scatter">
        <svg role="img" aria-label={`${PROXY_LABELS[proxy]} against Benchmark + Sentiment: ${summary}`}>
          {y.ticks
            .filter(({ value }) => Number.isInteger(value))
            .map(({ value }) => (
              <>
                <line class="rule" x2="100%" y1={y.at(value)} y2={y.at(value)} />
                <text x="-10" y={y.at(value)} dy="4" text-anchor="end">
                  {value === 0 ? 0 : COMPACT.format(10 ** value)}
                </text>
              </>
            ))}
          <TickLabels axis={x} y="100%" dy="20" />
          {points.map(({ name, score, score_basis, count, count_basis }) => (
            <circle
              class={score_basis === "prior" || count_basis === "prior" ? "assumed" : "here"}
              cx={x.at(score)}
              cy={y.at(height(count))}
              r="4"
            >
              <title>{`${name}: ${fixed(score, 3)}, ${count_basis === "prior" ? "taken as 0" : wholeNumber(count)}`}</title>
            </circle>
          ))}
        </svg>
      </div>
    </>
  );
};

const PredictiveChart: FC<ChartProps> = ({ validation: { predictive_validity } }) => (
  <Figure
    title="Each count, on a log scale, against Benchmark + Sentiment"
    keys={{ here: "An agent", assumed: "One of its values is wholly a prior" }}
  >
    <div class="panels">
      {predictive_validity.proxies.map((prediction) => (
        <div>
          <h3>{PROXY_LABELS[prediction.proxy]}</h3>
          {isComputed(prediction.spearman) ? (
            <Scatter prediction={prediction} />
          ) : (
            <p class="empty">Cannot be computed: {prediction.spearman.reason}.</p>
          )}
        </div>
      ))}
    </div>
  </Figure>
);

/** Two ranked lists, with a line from each agent's place in one to its place in the other. */
const DivergenceChart: FC<ChartProps> = ({ validation: { divergence } }) => {
  const { agents, n } = divergence;
  if (n < 2) return null;
  return (
    <Figure title="Two orders of the same agents" keys={SHIFT_LABELS}>
      <div class="slopes">
        <h3>By benchmarks alone</h3>
        <ol>
          {agents
            .toSorted((a, b) => a.benchmark_rank - b.benchmark_rank)
            .map(({ name, benchmark }) => (
              <li>
                <span>{name}</span> <small>{formatScore(benchmark)}</small>
              </li>
            ))}
        </ol>
        <div>
          <svg aria-hidden="true">
            <Slopes lines={shiftsOf(divergence)} />
          </svg>
        </div>
        <h3>By score</h3>
        <ol>
          {agents.map(({ name, score }) => (
            <li>
              <span>{name}</span> <small>{formatScore(score)}</small>
            </li>
          ))}
        </ol>
      </div>
    </Figure>
  );
};

const TopChart: FC<ChartProps> = ({ validation: { top }, edition: { standings, methods }, link }) => {
  if (top.n === 0) return null;
  const { weights } = methods.pulse;
  return (
    <Figure title="Each score as its four factors">
      <Legend weights={weights} />
      <div class="dot-plot decomposed">
        <ul>
          {standings.slice(0, top.n).map(({ slug, name, pulse }, index) => {
            const lift = top.agents[index]?.lifted_by;
            return (
              <li>
                <span>
                  {pulse.rank}. <a href={link(`/agents/${slug}`)}>{name}</a>
                </span>
                <FactorBar item={pulse} terms={pulse.terms} weights={weights} />
                <small>
                  {formatScore(pulse.score)}
                  {lift && `, by ${lift}`}
                </small>
              </li>
            );
          })}
        </ul>
      </div>
    </Figure>
  );
};

const CategoryChart: FC<ChartProps> = ({ validation: { categories }, edition, link }) => {
  if (categories.n === 0) return null;
  return (
    <Figure title={`The first ${PAPER_DESIGN.each_category} of each category, by score`}>
      <div class="panels">
        {categories.categories.map(({ category, n, leaders }) => (
          <div>
            <h3>
              {labelOf(edition.catalogue.categories, category)} <small>{counted(n, "agent")}</small>
            </h3>
            <ol class="podium">
              {leaders.map(({ slug, name, score }) => (
                <li>
                  <a href={link(`/agents/${slug}`)}>{name}</a> <small>{formatScore(score)}</small>
                  <svg aria-hidden="true">
                    <Bar axis={SHARES} parts={[{ value: 1, mark: "track" }]} />
                    <Bar axis={SHARES} parts={[{ value: score, mark: "here" }]} />
                  </svg>
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
    </Figure>
  );
};

/** Keeps an axis of ranks from having ticks between whole numbers. */
const FEWEST_RANKS_SHOWN = 4;

const AvailabilityChart: FC<ChartProps> = ({ validation: { availability } }) => {
  const { n, strata } = availability;
  if (n === 0) return null;
  const rows = strata.map(({ stratum, agents, paper }) => ({
    label: STRATA[stratum].label,
    value: (100 * agents) / n,
    reference: paper === null ? null : (100 * paper) / PAPER_N.all,
    text: percent(agents / n, 0) + (paper === null ? "" : `; paper ${percent(paper / PAPER_N.all, 0)}`),
  }));
  return (
    <Figure title="The percentage of agents that have each" keys={HERE_AND_PAPER}>
      <DotPlot axis={axisOver([0, 100])} rows={rows} />
    </Figure>
  );
};

const SensitivityChart: FC<ChartProps> = ({ validation: { sensitivity } }) => {
  if (sensitivity.n === 0) return null;
  const rows = sensitivity.single_factor.map(({ label, largest_rank_change: most, moved }) => ({
    label: capitalised(label),
    value: most,
    reference: PAPER_LIMITS.single_factor_ranks,
    text: `${counted(most, "rank")}; ${moved} moved`,
  }));
  return (
    <Figure title="The most ranks that any agent moves" keys={{ ...HERE_AND_PAPER, paper: "The paper's bound" }}>
      <DotPlot axis={axisOver([0, FEWEST_RANKS_SHOWN, ...rows.map(({ value }) => value)])} rows={rows} />
    </Figure>
  );
};

const BootstrapChart: FC<ChartProps> = ({ validation: { bootstrap } }) => {
  const { agents, confidence } = bootstrap;
  if (agents.length === 0) return null;
  return (
    <Figure title="Scores under resampled posts" keys={{ here: "Score", span: `${percent(confidence, 0)} interval` }}>
      <DotPlot
        axis={axisOver(agents.flatMap(({ low, score, high }) => [low, score, high]))}
        rows={agents.map(({ rank, name, score, low, high }) => ({
          label: `${rank}. ${name}`,
          value: score,
          span: { low, high },
          text: `${fixed(low, 3)} to ${fixed(high, 3)}`,
        }))}
      />
    </Figure>
  );
};

const QualityChart: FC<ChartProps> = ({ validation: { quality } }) => (
  <>
    {quality.pools.map(({ pool, platforms }) => (
      <Figure title={`${POOL_LABELS[pool]}: mean quality`} keys={HERE_AND_PAPER}>
        <DotPlot
          axis={SHARES}
          rows={platforms.map(({ platform, n, quality: value, paper }) => ({
            label: (
              <>
                {platformLabel(platform)} <small>{counted(n, "mention")}</small>
              </>
            ),
            value,
            reference: paper.quality,
            text: `${fixed(value, 3)}; paper ${fixed(paper.quality, 3)}`,
          }))}
        />
      </Figure>
    ))}
  </>
);

const AspectChart: FC<ChartProps> = ({ validation: { aspects } }) => {
  if (aspects.n === 0) return null;
  const rows = aspects.aspects.map(({ aspect, agents }) => {
    const label = (
      <>
        {ASPECT_LABELS[aspect]} <small>{counted(agents.length, "agent")}</small>
      </>
    );
    const scores = agents.map(({ score }) => score);
    if (scores.length === 0) return { label, value: null, text: "too few texts" };
    const span = { low: Math.min(...scores), high: Math.max(...scores) };
    return {
      label,
      value: median(scores),
      span,
      text: [...new Set([signed(span.low), signed(span.high)])].join(" to "),
    };
  });
  return (
    <Figure title="Agents' scores on each aspect" keys={{ here: "Median", span: "Lowest to highest" }}>
      <DotPlot axis={axisOver([-1, 1])} rows={rows} />
    </Figure>
  );
};

export const CHARTS: Record<AnalysisName, FC<ChartProps>> = {
  availability: AvailabilityChart,
  independence: IndependenceChart,
  predictive_validity: PredictiveChart,
  leave_one_out: LeaveOneOutChart,
  divergence: DivergenceChart,
  top: TopChart,
  categories: CategoryChart,
  sensitivity: SensitivityChart,
  bootstrap: BootstrapChart,
  ablation: AblationChart,
  quality: QualityChart,
  aspects: AspectChart,
};
