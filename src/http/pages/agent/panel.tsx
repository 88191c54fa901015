import type { FC } from "hono/jsx";
import { SIGNAL_INFO } from "../../../domain/signals.ts";
import { counted, wholeNumber } from "../../../domain/wording.ts";
import type { Standing } from "../../../editions/shapes.ts";
import { ADOPTION_SIGNALS, type PanelMethod } from "../../../scoring/panel/method.ts";
import { DASH, formatDecimal, formatOutOfTen } from "../../format.ts";
import type { Link } from "../links.ts";
import { Conditions, RulingPill, reviewedBy } from "../panel/parts.tsx";
import { Day, Head, Pill, Section, Totals } from "../parts/small.tsx";
import { Critics } from "./critics.tsx";
import { rankTotal } from "./rank-total.ts";

interface PanelProps {
  agent: Standing;
  method: PanelMethod;
  link: Link;
}

const Verdict: FC<PanelProps> = ({ agent: { panel, category }, method: { heckler, referee }, link }) => (
  <div class="scorecard">
    <Totals
      headline
      totals={{
        Score: [formatOutOfTen(panel.score)],
        Rank: rankTotal(panel, category),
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

const Adoption: FC<PanelProps> = ({ agent: { slug, panel }, method, link }) => (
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
                {SIGNAL_INFO[signal].label} {signal === panel.adoption_signal && <Pill tone="accent">counts</Pill>}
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

export const Panel: FC<PanelProps> = (props) => {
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
      <Adoption {...props} />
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
