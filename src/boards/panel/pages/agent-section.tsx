import type { Child, FC } from "hono/jsx";
import type { Standing } from "../../../editions/model.ts";
import { rankTotal, Totals } from "../../../editions/pages/elements.tsx";
import type { AgentProps } from "../../../editions/web/board-site.ts";
import { keysOf } from "../../../lib/collections.ts";
import { DASH, formatDay, formatDecimal, formatOutOfTen } from "../../../lib/format.ts";
import { counted, wholeNumber } from "../../../lib/wording.ts";
import { Day, Head, Outside, Pill, Section } from "../../../platform/pages/elements.tsx";
import type { Link } from "../../../platform/pages/links.ts";
import { type Catalogue, hasOwnMeasures, labelOf } from "../../../registry/catalogue.ts";
import { COUNTED_GROUPS, FACT_GROUPS, type FactGroup, sourcedGroups } from "../../../registry/facts.ts";
import { type FiredRule, rulesBehind } from "../items.ts";
import { ADOPTION_SIGNALS, type PanelMethod } from "../method.ts";
import { DIMENSION_INFO, DIMENSIONS } from "../review.ts";
import { DOSSIER_LABELS, type Dossier, dossierOf } from "../score/dossier.ts";
import { factLabel, GROUP_LABELS } from "../words.ts";
import { Advisories } from "./advisories.tsx";
import { RulingGrounds } from "./grounds.tsx";
import { Conditions, factValue, Points, RulingPill, reviewedBy } from "./parts.tsx";

const Group: FC<{ name: FactGroup; agent: Standing; dossier: Dossier }> = ({ name, agent, dossier }) => {
  const group = agent.facts[name];
  const known = keysOf(DOSSIER_LABELS).flatMap((path) =>
    path.startsWith(`${name}.`) && dossier[path] ? { path, ...dossier[path] } : [],
  );
  return (
    <li id={`facts-${name}`}>
      <b>{GROUP_LABELS[name]}</b> {!group && <Pill tone="missing">no source</Pill>}
      {group && (
        <>
          <dl>
            {known.map(({ path, value }) => (
              <div>
                <dt>{DOSSIER_LABELS[path]}</dt>
                <dd>{path === "install.command" ? <code>{value}</code> : factValue(path, value)}</dd>
              </div>
            ))}
          </dl>
          <small>
            {group.note} <Outside href={group.source_url}>Source</Outside>
            {group.more_sources?.map((url, index) => (
              <>
                , <Outside href={url}>source {index + 2}</Outside>
              </>
            ))}
            , read <Day iso={group.observed_at} />
          </small>
        </>
      )}
    </li>
  );
};

function standingOfFacts({ panel, verified }: Standing, { unverified_factor }: PanelMethod): string {
  const sourced = `${panel.sourced_groups.length} of the ${COUNTED_GROUPS.length} scored groups have a source (privacy adds nothing to the facts score).`;
  if (panel.verified && verified)
    return `${sourced} ${verified.by} checked them against their sources on ${formatDay(verified.on)}.`;
  const who = verified ? "They were edited after they were last checked" : "No person has checked them";
  return `${sourced} ${who}, so the facts score is multiplied by ${unverified_factor}.`;
}

const FactSheet: FC<{ agent: Standing; method: PanelMethod }> = ({ agent, method }) => {
  if (sourcedGroups(agent.facts).length === 0) return null;
  const dossier = dossierOf(agent, {});
  return (
    <Section
      id="facts"
      title="Facts"
      lead={`${standingOfFacts(agent, method)} What is not listed is unknown, which is not a no.`}
    >
      <ul class="cards fact-sheet">
        {FACT_GROUPS.map((name) => (
          <Group name={name} agent={agent} dossier={dossier} />
        ))}
      </ul>
    </Section>
  );
};

const Fired: FC<{ rule: FiredRule }> = ({ rule: { points, because, facts } }) => (
  <li>
    <Points points={points} />
    <div>
      {because}
      {facts.map(({ fact, value, source_url, observed_at }) => {
        const said = `${factLabel(fact)}: ${factValue(fact, value)}`;
        return (
          <small>
            {source_url ? <Outside href={source_url}>{said}</Outside> : said}
            {observed_at && (
              <>
                , as read on <Day iso={observed_at} />
              </>
            )}
          </small>
        );
      })}
    </div>
  </li>
);

/** Each character's four numbers, which open on what is behind them. */
const Critics: FC<{ agent: Standing; method: PanelMethod; link: Link }> = ({ agent, method, link }) => (
  <div class="reviews-by-critic">
    {agent.panel.critics.map((review, seat) => {
      const [scorer, rules] = [method.scorers[seat], rulesBehind(review, agent, method)];
      return (
        <details open={review.written !== null}>
          <summary>
            <span class="who">
              <i class={`swatch seat-${seat}`} />
              <b>{scorer?.name}</b>
              <small>{scorer?.stands_for}</small>
            </span>
            {DIMENSIONS.map((dimension) => (
              <span class="number">
                <small>{DIMENSION_INFO[dimension].label}</small>
                {formatDecimal(review[dimension], 2)}
              </span>
            ))}
            <b class="number overall">{formatOutOfTen(review.overall)}</b>
          </summary>
          <div id={review.id}>
            {review.written && <p>{review.written.text}</p>}
            {rules && (
              <div class="dimensions">
                {DIMENSIONS.map((dimension) => (
                  <div>
                    <h4>
                      {DIMENSION_INFO[dimension].label} {review[dimension]}
                    </h4>
                    {rules[dimension].length === 0 && <small>No rule fired.</small>}
                    <ul>
                      {rules[dimension].map((rule) => (
                        <Fired rule={rule} />
                      ))}
                    </ul>
                  </div>
                ))}
              </div>
            )}
            <p class="footnote">
              {review.written ? (
                <>
                  Written in character by {review.written.model} on <Day iso={review.written.written_at} />.
                </>
              ) : (
                `Each dimension starts at ${method.start}, and is held between 1 and 10.`
              )}{" "}
              <a href={link(`/panel/critics/${review.id}`)}>This character’s rubric</a>
            </p>
          </div>
        </details>
      );
    })}
  </div>
);

interface PanelProps {
  agent: Standing;
  method: PanelMethod;
  catalogue: Catalogue;
  link: Link;
}

const Verdict: FC<PanelProps> = ({
  agent: { panel, category },
  method,
  method: { heckler, referee },
  catalogue,
  link,
}) => (
  <div class="scorecard">
    <Totals
      headline
      totals={{
        Score: [formatOutOfTen(panel.score)],
        Rank: rankTotal(panel, category, catalogue),
        Panel: [formatOutOfTen(panel.panel), `spread ${formatOutOfTen(panel.spread)}`],
        Adoption: [formatOutOfTen(panel.adoption), panel.fallback ? "fallback" : ""],
        Facts: [formatOutOfTen(panel.facts)],
      }}
    />
    {panel.ruling && (
      <p>
        <RulingPill ruling={panel.ruling} />{" "}
        <span class="muted">
          ruled by <a href={link(`/panel/critics/${referee.id}`)}>{referee.name}</a>, a character,{" "}
          {panel.judgement ? `written by ${panel.judgement.model}` : "on the published thresholds"}
        </span>
      </p>
    )}
    <RulingGrounds panel={panel} method={method} />
    {panel.judgement && <p>{panel.judgement.text}</p>}
    {panel.conditions.length > 0 && <Conditions conditions={panel.conditions} />}
    {panel.one_liner && (
      <blockquote>
        {panel.one_liner.text}
        <small>
          <a href={link(`/panel/critics/${heckler.id}`)}>{heckler.name}</a>, a character, written by{" "}
          {panel.one_liner.model}
        </small>
      </blockquote>
    )}
  </div>
);

const Adoption: FC<PanelProps> = ({ agent: { slug, panel }, method, catalogue, link }) => (
  <>
    <h3 id="adoption">Adoption: the strongest signal counts</h3>
    <table class="ledger">
      <Head columns={["Signal", "Count", "Observed", "Score"]} numeric={["Count", "Score"]} />
      <tbody>
        {ADOPTION_SIGNALS.map((signal) => {
          const [found, { floor, ceiling }] = [panel.adoption_signals[signal], method.adoption[signal]];
          return (
            <tr class={found ? undefined : "missing"}>
              <th scope="row">
                {labelOf(catalogue.signals, signal)}{" "}
                {signal === panel.adoption_signal && <Pill tone="accent">counts</Pill>}
                <small>
                  0 at {wholeNumber(floor)}, 10 at {wholeNumber(ceiling)}
                </small>
              </th>
              <td class="number">
                {found ? (
                  <a href={link(`/agents/${slug}/figures/${found.figure.signal}`)}>{wholeNumber(found.count)}</a>
                ) : (
                  DASH
                )}
                {found?.derived && <small>derived from {wholeNumber(Number(found.figure.value))} a month</small>}
              </td>
              <td class="tags">
                {found?.figure.observed_at && <Day iso={found.figure.observed_at} />}{" "}
                <Pill tone={found?.figure.state ?? "missing"}>{found?.figure.state ?? "missing"}</Pill>
              </td>
              <td class="number strong" data-label="Score">
                {formatOutOfTen(found?.score ?? null)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  </>
);

export function sumOf({ panel }: Standing, { weights }: PanelMethod): string {
  const term = (weight: number, name: string, value: number | null): string =>
    `${formatDecimal(weight, 2)} × ${name} ${formatOutOfTen(value)}`;
  const measured = panel.fallback
    ? [term(weights.panel + weights.adoption, "panel", panel.panel)]
    : [term(weights.panel, "panel", panel.panel), term(weights.adoption, "adoption", panel.adoption)];
  return [...measured, term(weights.facts, "facts", panel.facts)].join(" + ");
}

const Panel: FC<PanelProps> = (props) => {
  const { agent, method } = props;
  const { panel, slug } = agent;
  return (
    <Section id="panel" title="Panel: should you adopt it?">
      {panel.score === null ? (
        <p class="empty">
          Not reviewed. A panel needs {method.least_groups} sourced groups of facts, and it has{" "}
          {panel.sourced_groups.length}.
        </p>
      ) : (
        <>
          <Verdict {...props} />
          <p class="footnote">
            {formatOutOfTen(panel.score)} = {sumOf(agent, method)}.{" "}
            {panel.fallback && "No adoption signal was measured, so its share falls back to the panel. "}
            Benchmarks enter no Panel score.
          </p>
          <h3>The six characters, {reviewedBy(panel)}</h3>
          <Critics {...props} />
        </>
      )}
      {/* On a board with measures of its own, five rows of missing ones would say nothing. */}
      {panel.adoption === null && hasOwnMeasures(props.catalogue) ? (
        <p id="adoption">It has none of the public counts that Panel reads for adoption.</p>
      ) : (
        <Adoption {...props} />
      )}
      <h3 id="community">Community</h3>
      <p>
        {panel.community ? (
          <>
            <b>{formatOutOfTen(panel.community.score)}</b> from {counted(panel.community.count, "review")}, which is no
            part of the score.
          </>
        ) : (
          "No reviews in this edition."
        )}{" "}
        <a href={`/agents/${slug}/reviews`}>Read or write a review</a>
      </p>
    </Section>
  );
};

export const panelSections = ({ edition, agent, link }: AgentProps): Child => (
  <>
    <Panel agent={agent} catalogue={edition.catalogue} method={edition.methods.panel} link={link} />
    <Advisories agent={agent} />
    <FactSheet agent={agent} method={edition.methods.panel} />
  </>
);
