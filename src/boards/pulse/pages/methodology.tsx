import type { Child, FC } from "hono/jsx";
import type { Edition } from "../../../editions/model.ts";
import { Example, type ExampleProps } from "../../../editions/pages/worked-example.tsx";
import { DASH, formatDecimal, formatScore } from "../../../lib/format.ts";
import { spelled, wholeNumber } from "../../../lib/wording.ts";
import { Head, Outside, Section, Sum } from "../../../platform/pages/elements.tsx";
import { type Link, linker } from "../../../platform/pages/links.ts";
import { type ModelSettings, settingsOf } from "../../../platform/settings.ts";
import { boardIsOn, isAboutAgents, say } from "../../../platform/web/brand.ts";
import type { WebContext } from "../../../platform/web/context.ts";
import { FACTORS } from "../../../platform/weights.ts";
import { hasOwnMeasures, labelOf } from "../../../registry/catalogue.ts";
import { TextsMethod } from "../../../sentiment/pages/methodology.tsx";
import { neutralWeight } from "../../../sentiment/score/voices.ts";
import { nameOf, type PulseMethod, type PulseRules, pulseRules, swapped, type Term, termsOf } from "../method.ts";
import { FEWEST_FACTORS } from "../score/formula.ts";
import { unusedLines } from "../unused.ts";
import { FACTOR_LABELS, formatInput, formulaOf, lineLabel } from "../words.ts";
import { MethodSwitch } from "./method-switch.tsx";
import { UnusedRow } from "./unused-row.tsx";

const PAPER_TITLE = "AgentPulse: A Continuous Multi-Signal Framework for Evaluating AI Agents in Deployment";

/** Where the board's method departs from the paper's, with its own constants. */
const Departures: FC<{ board: PulseRules }> = ({ board: { pulls, voices, terms, weights, sentiment } }) => {
  if (!pulls?.adoption || !voices) return null;
  const { share, toward } = pulls.adoption;
  const mostMoved = (2 * voices.most_pull * sentiment.gain * weights.sentiment) / neutralWeight(voices);
  return (
    <Section
      id="board-method"
      title="The board’s method"
      lead="It keeps the paper’s factors and weights, with these changes of ours. Each answers a limit that the paper names."
    >
      <ol class="notes">
        {boardIsOn("capability") && (
          <li>
            <b>Benchmarks.</b> The term is the low end of the {say`agent`}’s capability rating, or the mean where it is
            rated in several families. That is an estimate, and no published score. With no rating it is the paper’s
            term.
          </li>
        )}
        <li>
          <b>What cannot be seen is not zero.</b> Adoption and ecosystem are each (Σ share × value + {share} × {toward})
          / (Σ share + {share}) over the terms that are not missing. So a factor with no evidence is {toward}, and thin
          evidence moves it only part of the way.{" "}
          {terms.survey &&
            isAboutAgents() &&
            `Adoption gains a survey of developers, with share ${terms.survey.share}: it is the one measure that treats open and closed products alike.`}
        </li>
        <li>
          <b>Sentiment is earned.</b> An author is one voice for {say`an agent`}, and so is a text whose author is
          unknown. A voice says the weighted mean of its texts. It weighs what they do on average, but at most{" "}
          {voices.most_weight}, and at most {voices.most_pull} divided by the size of what it says. The mean is drawn
          toward 0 as if by {voices.neutral} neutral voices of weight {voices.most_weight}, so no author or post moves a
          score by over {formatDecimal(mostMoved, 3)}. The term is missing only with no voice at all, and intervals
          resample voices.{" "}
          {isAboutAgents() &&
            `The starter mentions stand until the board has ${voices.replace_starter} voices of its own, or more than they have; that one step can move a score further.`}
        </li>
      </ol>
    </Section>
  );
};

const PulseMethodology: FC<{
  method: PulseRules;
  models: ModelSettings;
  example: Child;
  link: Link;
  hasStarter: boolean;
}> = ({ hasStarter, link, method, models, example }) => {
  const { weights, stale, days_in } = method;
  const terms = termsOf(method);
  return (
    <>
      <Section id="pulse" title="Pulse">
        <p>
          Pulse implements{" "}
          <Outside href="https://arxiv.org/abs/2604.24038">
            {isAboutAgents() ? PAPER_TITLE : "a published paper’s method"}
          </Outside>
          . This is version {method.version} of our method.
        </p>
        <MethodSwitch method={method} hrefFor={(name) => link("/methodology", { method: name }, "pulse")} />
        <pre>
          <code>
            Pulse ={" "}
            {FACTORS.map((factor) => `${formatDecimal(weights[factor], 4)} × ${FACTOR_LABELS[factor]}`).join(" + ")}
          </code>
        </pre>
      </Section>
      <Departures board={nameOf(method) === "board" ? method : (swapped(method) ?? method)} />
      <Section id="listed" title="Who is listed">
        {isAboutAgents() && (
          <p>
            The paper admits an agent that outsiders can use, that has at least one public signal, and that does tasks
            of several steps. It leaves out superseded versions, community variants of a listed agent, and tools for
            images, audio or video. This board screens the candidates that it finds by those criteria, and its
            maintainer decides. Each one passed over is in <a href="/status#candidates">the run’s log</a> with its
            reason.
          </p>
        )}
        <p>
          {say`An agent`} that is discontinued, cannot be identified or has no scored signal stays listed without a
          rank.{" "}
          {isAboutAgents() && (
            <>
              <a href="/validation#availability">The validation</a> names those that the paper’s method leaves so.
            </>
          )}
        </p>
      </Section>
      <Section id="terms" title={`The ${spelled(terms.length)} terms`} lead={`By the ${nameOf(method)}’s method.`}>
        <table class="ledger">
          <Head
            columns={["Term", "Value", "Share of its factor", "When missing"]}
            numeric={["Share of its factor", "When missing"]}
          />
          <tbody>
            {terms.map((term) => (
              <tr>
                <th scope="row">
                  <i class={`swatch ${term.factor}`} />
                  {term.label}
                </th>
                <td class="wide">{formulaOf(term, method)}</td>
                <td class="number" data-label="Share">
                  {formatDecimal(term.share, 4)}
                </td>
                <td class="number" data-label="When missing">
                  {method.pulls?.[term.factor] ? "left out" : term.when_missing}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <p>
          {hasOwnMeasures(method.catalogue) ? "The benchmarks of the paper’s term are" : "The paper’s benchmarks are"}{" "}
          {method.scored_benchmarks.map((signal) => labelOf(method.catalogue.signals, signal)).join(", ")};{" "}
          {say`an agent`}’s best entry on each counts
          {hasOwnMeasures(method.catalogue) && ", and on one of this board’s own, its newest"}. Downloads are the larger
          of npm’s and PyPI’s. The close rate comes from the latest open and closed counts that were observed together,
          and leaves out pull requests. Star velocity, Docker pulls, documentation depth and enterprise readiness are
          shown and not scored.
        </p>
        {example}
      </Section>
      <Section id="ours" title="Our own choices" lead="The paper leaves these open.">
        <ul class="notes">
          <li>
            <b>Clamps.</b> Every term is held between 0 and 1. Otherwise a very large repository would pass 1, and a
            poor rating would go below 0.
          </li>
          <li>
            <b>Coverage</b> is the share of each factor’s terms that has evidence, by weight. At coverage 0{" "}
            {say`an agent`} has no score and no rank. Evidence is <b>thin</b> where fewer than {spelled(FEWEST_FACTORS)}{" "}
            factors have any.
          </li>
          <li>
            <b>Evidence bounds</b> are the score with every missing term measured at 0, and with every one at 1.
          </li>
          <li>
            <b>Days</b> is the age, when we looked, of the newest push, release or marketplace update, so that an outage
            does not age {say`an agent`}.{" "}
            {method.recency_lag_days !== undefined &&
              `Of the three readings, one observed more than ${method.recency_lag_days} days before the newest is left out, so that an old reading keeps nothing fresh.`}
          </li>
          <li>
            <b>Downloads</b> are weekly. Where a monthly count is newer, or the only one, {days_in.week}/{days_in.month}{" "}
            of it stands in, marked as derived.
          </li>
          <li>
            <b>Benchmark entries</b> belong to {say`an agent`} only through a rule in the registry, never through a
            similar name.
          </li>
          <li>
            <b>Stale</b> means older than {stale.cadences} of its collector’s intervals, and at least{" "}
            {stale.at_least_hours} hours. Stale figures still count. Sources that change once a day are read once a day.
          </li>
          <li>
            <b>Documentation depth and enterprise readiness</b> are each the share of a short checklist, which the{" "}
            {say`agent`}’s page shows. An item that could not be checked is left out.
          </li>
          <li>
            <b>Shared evidence.</b> A comparison also scores {say`agents`} on the terms that all of them have, rescaled.
            The board is never ranked that way, since it would favour {say`an agent`} with little evidence.
          </li>
          <li>
            <b>Ties</b> are scores equal to 9 decimals, and are broken by name. Discontinued and unidentified{" "}
            {say`agents`} keep their score and get no rank.
          </li>
        </ul>
      </Section>
      <TextsMethod method={method} models={models} hasStarter={hasStarter} />
      <Section id="own-weights" title="Your own weights">
        <p>
          Open “Weights” on the board, or add <code>?weights=B,A,S,E</code> to it or its API: four numbers, which are
          divided by their sum. For example,{" "}
          <a href={link("/", { weights: "0,1,0,1" })}>adoption and ecosystem alone</a>.
        </p>
      </Section>
    </>
  );
};

function inputOf(term: Term, input: number, method: PulseMethod): string {
  if (term === "sentiment" || term === "recency" || term === "rating") return formatInput(term, input, method);
  return input >= 1000 ? wholeNumber(input) : formatDecimal(input, 3);
}

const PulseExample: FC<ExampleProps> = ({ edition, link }) => {
  const leader = edition.standings.find(({ pulse }) => pulse.rank === 1);
  if (!leader) return null;
  const [{ pulse }, method] = [leader, pulseRules(edition)];
  const numeric = ["Input", "Value", "Weight", "Adds"];
  return (
    <Example name={leader.name} href={link(`/agents/${leader.slug}`, {}, "terms")}>
      <table class="ledger">
        <Head columns={["Term", ...numeric]} numeric={numeric} />
        <tbody>
          {Object.entries(pulse.terms)
            .filter(([id]) => !unusedLines(edition).has(id))
            .map(([id, { input, scored_as, weight, contribution }]) => {
              const term = termsOf(method).find((each) => each.id === id);
              const cells = [
                !term ? DASH : input === null ? "missing" : inputOf(id, input, method),
                input === null && weight === 0 ? DASH : formatScore(scored_as),
                formatDecimal(weight, 4),
                formatScore(contribution),
              ];
              return (
                <tr>
                  <th scope="row" class="wide">
                    {lineLabel(id, method.catalogue)}
                    {term && <small>{formulaOf(term, method)}</small>}
                  </th>
                  {cells.map((cell, index) => (
                    <td class="number" data-label={numeric[index]}>
                      {cell}
                    </td>
                  ))}
                </tr>
              );
            })}
          <UnusedRow lines={pulse.terms} unused={unusedLines(edition)} link={link} />
        </tbody>
        <Sum label="Pulse" columns={5} total={formatScore(pulse.score)} />
      </table>
    </Example>
  );
};

export const pulseMethodology = (c: WebContext, edition: Edition): Child => (
  <PulseMethodology
    method={pulseRules(edition)}
    link={linker(c)}
    models={settingsOf(c.env).models}
    hasStarter={edition.standings.some(({ sentiment }) => sentiment?.pool === "starter")}
    example={<PulseExample edition={edition} link={linker(c)} />}
  />
);
