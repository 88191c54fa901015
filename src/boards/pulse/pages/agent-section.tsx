import type { Child, FC } from "hono/jsx";
import type { EditionHeader, Standing } from "../../../editions/model.ts";
import { rankTotal, Totals } from "../../../editions/pages/elements.tsx";
import { Benchmarks } from "../../../editions/pages/figures.tsx";
import { pulseFigures, StarterNotice } from "../../../editions/pages/starter-notice.tsx";
import { figureIn } from "../../../editions/receipt.ts";
import type { AgentProps } from "../../../editions/web/board-site.ts";
import { formatChange, formatDecimal, formatRange, formatScore, formatShare } from "../../../lib/format.ts";
import { counted, spelled, wholeNumber } from "../../../lib/wording.ts";
import { Day, Head, Outside, Pill, Section, Sum } from "../../../platform/pages/elements.tsx";
import type { Link } from "../../../platform/pages/links.ts";
import { say } from "../../../platform/web/brand.ts";
import type { Factor, Weights } from "../../../platform/weights.ts";
import { hasOwnMeasures, labelOf, signalOf, type TermEntry } from "../../../registry/catalogue.ts";
import { formatFigure } from "../../../registry/signals.ts";
import { linksToPosts, Sentiment } from "../../../sentiment/pages/section.tsx";
import { neutralWeight } from "../../../sentiment/score/voices.ts";
import { type PulseRules, type PulseTerm, pulseRules, type Term, termsOf } from "../method.ts";
import { type TermReceipt, termIn } from "../model.ts";
import { combine, receiptLines } from "../score/formula.ts";
import { isOutdated } from "../score/terms.ts";
import { weightsOf } from "../web.ts";
import { formatInput, formulaOf, lineLabel } from "../words.ts";
import { FactorBar, Legend } from "./factor-bar.tsx";
import { MethodSwitch } from "./method-switch.tsx";
import { UnusedRow } from "./unused-row.tsx";

/** How the figures became the formula's input, where that is not plain from them. */
function workingOf(
  term: Term,
  { input, derived }: Pick<TermReceipt, "input" | "derived">,
  method: PulseRules,
): string | null {
  const { days_in } = method;
  if (input === null) return null;
  if (derived) return `Derived: about ${wholeNumber(input)} a week, at ${days_in.week}/${days_in.month} of a month`;
  if (term === "recency") return `Age in days when observed: ${formatInput(term, Math.max(0, input), method)}`;
  const rating = term === "rating" && formatInput(term, input, method);
  return rating && Number(rating) !== Number(input.toFixed(2)) ? `More exactly, ${rating}` : null;
}

function readingsLeftOut(agent: Standing, { signals }: TermEntry, method: PulseRules): string[] {
  const readings = signals.flatMap((signal) => {
    const { observed_at } = figureIn(agent, signal);
    return observed_at ? { label: labelOf(method.catalogue.signals, signal), at: Date.parse(observed_at) } : [];
  });
  const times = readings.map(({ at }) => at);
  return readings
    .filter(({ at }) => isOutdated(at, times, method))
    .map(
      ({ label }) =>
        `${label} is left out: it was read more than ${method.recency_lag_days} days before the newest reading`,
    );
}

interface TermsProps {
  agent: Standing;
  method: PulseRules;
  link: Link;
}

const Basis: FC<TermsProps & { term: PulseTerm }> = ({ agent, term, method, link }) => {
  const receipt = termIn(agent.pulse, term.id);
  if (receipt.state === "missing")
    return (
      <>
        <Pill tone="missing">missing</Pill>{" "}
        <span class="muted">{method.pulls?.[term.factor] ? "left out" : `scored as ${receipt.scored_as}`}</span>
      </>
    );
  const ratings = agent.capability?.ratings ?? [];
  if (receipt.estimate && hasOwnMeasures(method.catalogue))
    return (
      <>
        {ratings.map(({ family, rating, low }) => (
          <div>
            {labelOf(method.catalogue.families, family)}: rated <a href="#capability">{formatDecimal(rating, 2)}</a>,
            and {formatDecimal(low, 2)} at the low end
          </div>
        ))}
        <small>
          The {ratings.length > 1 ? "mean of the low ends" : "low end"} counts, which allows for luck in the tasks
        </small>
      </>
    );
  if (receipt.estimate)
    return (
      <>
        Capability, at the low end: {formatDecimal(receipt.input ?? 0, 2)}% <Pill tone="quiet">estimate</Pill>
        <small>
          Not a published score: it is estimated from <a href="#capability">this {say`agent`}’s results</a>
        </small>
      </>
    );
  const working = workingOf(term.id, receipt, method);
  return (
    <>
      {receipt.figures.map(({ signal, value, observed_at, source_url, state }) => (
        <div>
          {labelOf(method.catalogue.signals, signal)}:{" "}
          <a href={link(`/agents/${agent.slug}/figures/${signal}`)}>
            {formatFigure(signalOf(method.catalogue, signal), value)}
          </a>{" "}
          {observed_at && source_url && (
            <span class="muted">
              seen <Day iso={observed_at} /> at <Outside href={source_url}>its source</Outside>
            </span>
          )}{" "}
          <Pill tone={state}>{state}</Pill>
        </div>
      ))}
      {working && <small>{working}</small>}
      {term.id === "recency" && readingsLeftOut(agent, term, method).map((line) => <small>{line}</small>)}
    </>
  );
};

const Texts: FC<Pick<Standing, "pulse" | "sentiment"> & { method: PulseRules }> = ({
  pulse: { intervals, terms },
  sentiment,
  method,
}) =>
  sentiment === null || sentiment.mean === null ? null : (
    <>
      Mean {formatInput("sentiment", sentiment.mean, method)} over{" "}
      <a href="#sentiment">
        {sentiment.voices ? counted(sentiment.voices.count, "voice") : counted(sentiment.texts, "text")}
      </a>{" "}
      {sentiment.pool === "starter" && <span class="muted">of an archive sample, not a fair one</span>}{" "}
      <Pill tone={termIn({ terms }, "sentiment").state}>{termIn({ terms }, "sentiment").state}</Pill>
      {sentiment.voices && (
        <small>
          They weigh {formatDecimal(sentiment.voices.weight, 2)} and average{" "}
          {formatChange(sentiment.voices.mean ?? 0, 4)}, beside neutral voices that weigh {neutralWeight(method.voices)}
        </small>
      )}
      {intervals.sentiment && <small>95% interval of the value: {formatRange(intervals.sentiment, formatScore)}</small>}
    </>
  );

/** How a factor with a pull shares out its weight, so that each line's can be worked out by hand. */
const Pull: FC<Pick<Standing, "pulse"> & { factor: Factor; method: PulseRules }> = ({ pulse, factor, method }) => {
  const { share = 0 } = method.pulls?.[factor] ?? {};
  const measured = termsOf(method).filter((term) => term.factor === factor && termIn(pulse, term.id).value !== null);
  const shares = [...measured.map((term) => `${term.label.toLowerCase()} ${term.share}`), `this line ${share}`];
  return (
    <span class="muted">
      {measured.length === 0
        ? "Nothing is measured, so this line has the factor’s whole weight"
        : `The factor’s ${formatDecimal(method.weights[factor], 4)} is divided by shares: ${shares.join(", ")}`}
    </span>
  );
};

/** `weights` are the visitor's own, where the board that linked here had them. */
const Terms: FC<TermsProps & { weights: Weights | undefined; unused: ReadonlySet<string> }> = ({
  weights,
  unused,
  ...props
}) => {
  const {
    agent: { pulse, sentiment },
    method,
  } = props;
  const weighting = { ...method, weights: weights ?? method.weights };
  const score = weights ? combine((term) => termIn(pulse, term).value, weighting).score : pulse.score;
  const terms = termsOf(method);
  const lines = receiptLines((term) => pulse.terms[term], weighting);
  return (
    <Section
      id="terms"
      title="How the score adds up"
      lead="Each term is held between 0 and 1. Its value times its weight is what it adds. Sums are taken before rounding."
    >
      {weights && (
        <p class="notice">
          <b>Your own weights.</b> Under the published ones, its score is {formatScore(pulse.score)}.
        </p>
      )}
      <table class="ledger">
        <Head columns={["Term", "Evidence", "Value", "Weight", "Adds"]} numeric={["Value", "Weight", "Adds"]} />
        <tbody>
          {Object.entries(lines)
            .filter(([id]) => !unused.has(id))
            .map(([id, line]) => {
              const term = terms.find((each) => each.id === id);
              return (
                <tr id={`term-${id}`} class={term && line.state}>
                  <th scope="row">
                    <i class={`swatch ${line.factor}`} />
                    {lineLabel(id, method.catalogue)}
                    {term && <small>{formulaOf(term, method)}</small>}
                  </th>
                  <td class="wide">
                    {term ? (
                      <Basis {...props} term={term} />
                    ) : (
                      <Pull pulse={pulse} factor={line.factor} method={weighting} />
                    )}
                    {id === "sentiment" && <Texts pulse={pulse} sentiment={sentiment} method={method} />}
                  </td>
                  <td class="number" data-label="Value">
                    {formatScore(term ? line.value : line.scored_as)}
                  </td>
                  <td class="number" data-label="Weight">
                    {formatDecimal(line.weight, 4)}
                  </td>
                  <td class="number" data-label="Adds">
                    {formatScore(line.contribution)}
                  </td>
                </tr>
              );
            })}
          <UnusedRow lines={lines} unused={unused} link={props.link} />
        </tbody>
        <Sum label="Pulse" columns={5} total={formatScore(score)} />
      </table>
    </Section>
  );
};

const Firmness: FC<Pick<Standing, "pulse">> = ({ pulse: { intervals, rank_range } }) => {
  const sampled = [
    intervals.score && `score ${formatRange(intervals.score, formatScore)}`,
    intervals.rank && `rank ${formatRange(intervals.rank)}`,
  ].filter(Boolean);
  const sentences = [
    sampled.length > 0 && `95% intervals, for the sampling of posts only: ${sampled.join(", ")}.`,
    rank_range && `With one factor’s weight moved 10 points either way: rank ${formatRange(rank_range)}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? <p class="footnote">{sentences.join(" ")}</p> : null;
};

const Scorecard: FC<{ agent: Standing; edition: EditionHeader }> = ({ agent: { pulse, category }, edition }) => {
  const { weights } = edition.methods.pulse;
  if (pulse.score === null)
    return (
      <p class="empty">
        None of the {spelled(termsOf(pulseRules(edition)).length)} terms has any evidence, so there is no score and no
        rank. That is not a score of zero.
      </p>
    );
  return (
    <div class="scorecard">
      <Totals
        headline
        totals={{
          Pulse: pulse.thin ? [formatScore(pulse.score), "thin evidence"] : [formatScore(pulse.score)],
          Rank: rankTotal(pulse, category, edition.catalogue),
          Coverage: [formatShare(pulse.coverage)],
          "Evidence bounds": [formatRange(pulse.bounds, formatScore)],
        }}
      />
      <FactorBar item={pulse} terms={pulse.terms} weights={weights} />
      <Legend weights={weights} />
      <Firmness pulse={pulse} />
    </div>
  );
};

export const pulseScorecard = ({ c, agent, edition, link }: AgentProps): Child => (
  <>
    <Scorecard agent={agent} edition={edition} />
    <MethodSwitch method={edition.methods.pulse} hrefFor={(method) => link(c.req.path, { method })} />
    <StarterNotice figures={pulseFigures([agent])} asOf={edition.as_of} />
  </>
);

export async function pulseSections({ c, edition, roster, agent, link }: AgentProps): Promise<Child> {
  const [{ pulse, sentiment }, method] = [agent, pulseRules(edition)];
  return (
    <>
      {pulse.score !== null && (
        <Terms
          agent={agent}
          method={method}
          link={link}
          weights={weightsOf(c.req.queries())}
          unused={new Set(roster.pulse.unused)}
        />
      )}
      {sentiment && (
        <Sentiment
          summary={sentiment}
          method={method.texts}
          voices={method.voices}
          linkTo={await linksToPosts(c.env, sentiment)}
        />
      )}
    </>
  );
}

export const scoredBenchmarks = ({ agent, edition }: AgentProps): Child => (
  <Benchmarks
    agent={agent}
    catalogue={edition.catalogue}
    scored={edition.methods.pulse.scored_benchmarks}
    isRated={Boolean(termIn(agent.pulse, "benchmarks").estimate)}
  />
);
