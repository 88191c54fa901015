import type { Child, FC } from "hono/jsx";
import type { Edition } from "../../../editions/model.ts";
import { Example, type ExampleProps, Formulas } from "../../../editions/pages/worked-example.tsx";
import { formatDecimal, formatOutOfTen, formatShare } from "../../../lib/format.ts";
import { listed, wholeNumber } from "../../../lib/wording.ts";
import { Head, Ours, Outside, Section } from "../../../platform/pages/elements.tsx";
import { type Link, linker } from "../../../platform/pages/links.ts";
import { say } from "../../../platform/web/brand.ts";
import type { WebContext } from "../../../platform/web/context.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import { COUNTED_GROUPS } from "../../../registry/facts.ts";
import { ADOPTION_SIGNALS, type PanelMethod } from "../method.ts";
import { DIMENSION_INFO, DIMENSIONS, RATING_RANGE } from "../review.ts";
import { boardScore, factsScore } from "../score/formulas.ts";
import { sumOf } from "./agent-section.tsx";
import { RulingPill, whenInWords } from "./parts.tsx";

const BeyondThresholds: FC<{ judge: NonNullable<PanelMethod["judge"]> }> = ({ judge: { thin_below, limits } }) => (
  <>
    <p>
      No licence is held against {say`an agent`}. One critic prefers open source, and the score shows it; but where{" "}
      {say`an agent`} would get a better ruling with an open licence, it gets that one. Where under{" "}
      {formatShare(thin_below)} of the facts that rules read have a source, a low score means that the panel could not
      tell: that is Trial only, never Avoid.
    </p>
    <p>Some findings decide the matter, yet may move a mean of 24 marks by under a point. So each sets a limit:</p>
    <table class="ledger">
      <Head columns={["At best", "Where", "Why"]} />
      <tbody>
        {limits.map(({ at_best, when, because }) => (
          <tr>
            <th scope="row">
              <RulingPill ruling={at_best} />
            </th>
            <td class="wide">{whenInWords(when).join("; ")}</td>
            <td class="wide">{because}</td>
          </tr>
        ))}
      </tbody>
    </table>
  </>
);

export const RulingThresholds: FC<{ method: PanelMethod }> = ({ method }) => {
  const { adopt_from, agreed_below, conditions_from, trial_from, most_objections } = method.ruling;
  const blank = boardScore(method.start, 0, factsScore(method.least_groups, false, method), method);
  const rows = [
    [
      "adopt",
      `${adopt_from} or more, with a spread under ${agreed_below}`,
      say`Only an agent that most rules favour gets this far. Critics ${agreed_below} points apart, like a 9 and a 6, do not agree.`,
    ],
    [
      "adopt_with_conditions",
      `${conditions_from} or more`,
      `${conditions_from - method.start} above the ${method.start} at which every rubric starts, as most rules add points and a working product earns some.`,
    ],
    ["trial_only", `${trial_from} or more`, "The evidence does not settle it."],
    [
      "avoid",
      `Under ${trial_from}`,
      say`An agent that no rule moves scores at least ${formatOutOfTen(blank)}, so this always rests on evidence against it.`,
    ],
  ] as const;
  return (
    <>
      <table class="ledger">
        <Head columns={["Ruling", "Score", "Why there"]} />
        <tbody>
          {rows.map(([ruling, when, why]) => (
            <tr>
              <th scope="row">
                <RulingPill ruling={ruling} />
              </th>
              <td>{when}</td>
              <td class="wide">{why}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {method.judge && <BeyondThresholds judge={method.judge} />}
      <p>
        The conditions are what {method.judge && "any limit and "} the {most_objections} costliest objections ask for,
        then the groups of facts that have no source, then the lowest mark of the least convinced critic.
      </p>
    </>
  );
};

const PanelMethodology: FC<{ method: PanelMethod; catalogue: Catalogue; link: Link }> = ({
  method,
  catalogue,
  link,
}) => {
  const { weights, unverified_factor, least_groups, start } = method;
  return (
    <Section id="panel" title="Panel">
      <p>
        Panel implements the methodology of <Outside href="https://agentboards.org">agentboards.org</Outside>. This is
        version {method.version} of our method.
      </p>
      <Formulas
        rows={[
          ["critic", `mean(${DIMENSIONS.join(", ")})`],
          ["panel", "mean of the six critics"],
          ["spread", "highest critic − lowest critic"],
          [
            "facts",
            `sourced groups / ${COUNTED_GROUPS.length} × 10 × (verified by a person ? 1 : ${unverified_factor})`,
          ],
          ["signal", "10 × log₁₀(value / floor) / log₁₀(ceiling / floor), held between 0 and 10"],
          ["adoption", "the highest signal"],
          ["score", `${weights.panel} × panel + ${weights.adoption} × adoption + ${weights.facts} × facts`],
          [
            "fallback",
            `${formatDecimal(weights.panel + weights.adoption, 2)} × panel + ${weights.facts} × facts, the score where no signal was measured`,
          ],
        ]}
      />
      <p>
        Each critic rates four dimensions from {RATING_RANGE.lowest} to {RATING_RANGE.highest}:
      </p>
      <ul class="notes">
        {DIMENSIONS.map((dimension) => (
          <li>
            <b>{DIMENSION_INFO[dimension].label}.</b> {DIMENSION_INFO[dimension].question}
          </li>
        ))}
      </ul>
      <p>
        The spread stands beside the score because a mean hides whether the critics agree. The groups of facts that
        count are {listed(COUNTED_GROUPS)}; the critics read privacy too. An edit to any fact undoes a verification.
        Adoption offsets the critics’ tastes, and its whole range is worth{" "}
        {formatDecimal((10 * weights.adoption) / weights.panel, 1)} points of the panel’s, so popularity cannot carry{" "}
        {say`an agent`} with poor reviews.
      </p>
      <p>
        {say`Agents`} with no panel come after the ranked ones, by stars and then name. Ties are broken by name. The
        ruling, published benchmarks and <a href={link("/about", {}, "money")}>money</a> change no score. Nor do
        community reviews, which use the same four dimensions in their own column: the source announces a blend, and
        gives no formula for it.
      </p>
      <h3>
        The characters <Ours />
      </h3>
      <p>
        <a href={link("/panel", {}, "characters")}>The eight characters</a> and their rubrics are ours. With no language
        model the rubrics are applied directly: each dimension starts at {start}, the middle of the scale, and a rule
        moves it by 1 for what matters to that character and by 2 or 3 for what decides the matter. Being discontinued
        outweighs everything. Rules read sourced facts, status, contributors, activity, closed issues,{" "}
        {method.judge && "open advisories, "}and ratings, and never popularity, which adoption already counts.{" "}
        {method.fresh_days &&
          `A figure that was read over ${method.fresh_days} days before the edition fires no rule. `}
        With a model, each character writes from the same rubric and facts, and a panel counts once all six scores are
        in. Under {least_groups} sourced groups there is no panel.
      </p>
      <h3>
        The ruling without a model <Ours />
      </h3>
      <RulingThresholds method={method} />
      <h3>
        Adoption’s floors and ceilings <Ours />
      </h3>
      <table class="ledger">
        <Head columns={["Signal", "Scores 0 at", "Scores 10 at"]} numeric={["Scores 0 at", "Scores 10 at"]} />
        <tbody>
          {ADOPTION_SIGNALS.map((signal) => (
            <tr>
              <th scope="row" class="wide">
                {labelOf(catalogue.signals, signal)}
              </th>
              <td class="number" data-label="0 at">
                {wholeNumber(method.adoption[signal].floor)}
              </td>
              <td class="number" data-label="10 at">
                {wholeNumber(method.adoption[signal].ceiling)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        A measured 0 scores 0. The fallback is for {say`an agent`} with no signal at all; it can favour one that nobody
        measured, so the board marks it.
      </p>
    </Section>
  );
};

const PanelExample: FC<ExampleProps> = ({ edition, link }) => {
  const leader = edition.standings.find(({ panel }) => panel.rank === 1);
  if (!leader) return null;
  const { critics, panel, score } = leader.panel;
  return (
    <Example name={leader.name} href={link(`/agents/${leader.slug}`, {}, "panel")}>
      <Formulas
        rows={[
          [
            "panel",
            `mean(${critics.map(({ overall }) => formatOutOfTen(overall)).join(", ")}) = ${formatOutOfTen(panel)}`,
          ],
          ["score", `${sumOf(leader, edition.methods.panel)} = ${formatOutOfTen(score)}`],
        ]}
      />
    </Example>
  );
};

export const panelMethodology = (c: WebContext, edition: Edition): Child => (
  <>
    <PanelMethodology catalogue={edition.catalogue} method={edition.methods.panel} link={linker(c)} />
    <PanelExample edition={edition} link={linker(c)} />
  </>
);
