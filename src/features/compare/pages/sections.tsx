// The sections of /compare that are its own: Pulse under the visitor's weights, which the brief argues from, then benchmarks and facts.

import type { FC } from "hono/jsx";
import { factValue } from "../../../boards/panel/pages/parts.tsx";
import { DOSSIER_LABELS, dossierOf } from "../../../boards/panel/score/dossier.ts";
import { GROUP_LABELS } from "../../../boards/panel/words.ts";
import type { Term } from "../../../boards/pulse/method.ts";
import { termIn } from "../../../boards/pulse/model.ts";
import { FactorBar } from "../../../boards/pulse/pages/factor-bar.tsx";
import { FACTOR_LABELS, inputInWords } from "../../../boards/pulse/words.ts";
import { Band, type Columns, Matrix, Missing, Row, ScoreRow } from "../../../editions/pages/side-by-side.tsx";
import type { Receipt } from "../../../editions/receipt.ts";
import { keysOf } from "../../../lib/collections.ts";
import { formatRange, formatScore, formatShare } from "../../../lib/format.ts";
import { listed } from "../../../lib/wording.ts";
import { Day, Outside, Pill, Section } from "../../../platform/pages/elements.tsx";
import type { Link } from "../../../platform/pages/links.ts";
import { say } from "../../../platform/web/brand.ts";
import { FACTORS, type Factor } from "../../../platform/weights.ts";
import { type Catalogue, idsOf, labelOf, type SignalEntry, signalOf } from "../../../registry/catalogue.ts";
import { FACT_GROUPS } from "../../../registry/facts.ts";
import { formatFigure, numericValue, type Signal } from "../../../registry/signals.ts";
import type { ComparedAgent, Comparison } from "../model.ts";

const TermCell: FC<{ agent: ComparedAgent; term: Term; link: Link }> = ({ agent, term, link }) => {
  const { state, value, input, scored_as, weight, estimate } = termIn(agent.pulse, term);
  if (input === null)
    return (
      <>
        <Missing /> <small>{weight > 0 ? `scored as ${scored_as}` : "left out"}</small>
      </>
    );
  return (
    <>
      <a href={link(`/agents/${agent.slug}`, {}, "terms")}>{formatScore(value)}</a>{" "}
      {state === "stale" && <Pill tone="stale">stale</Pill>}
      <small>
        {inputInWords(term, input)}
        {estimate && ", estimated"}
      </small>
    </>
  );
};

type PulseProps = Comparison & { catalogue: Catalogue; unused: ReadonlySet<string>; link: Link };

function termsIn(
  factor: Factor,
  { agents, catalogue, unused }: Pick<PulseProps, "agents" | "catalogue" | "unused">,
): Term[] {
  return idsOf(catalogue.terms).filter((term) => agents[0]?.pulse.terms[term]?.factor === factor && !unused.has(term));
}

export const PulseMatrix: FC<PulseProps> = ({ unused, method, agents, shared, weights, catalogue, link }) => (
  <Section
    id="pulse"
    title="Pulse"
    lead={`Is it capable, used, liked and maintained? Each term runs from 0 to 1, by the ${method}’s method.`}
  >
    <Matrix of="Measure" agents={agents} link={link}>
      <tbody>
        <ScoreRow
          agents={agents}
          link={link}
          placing={({ pulse }) => pulse}
          format={formatScore}
          section="terms"
          below={({ pulse }) => <FactorBar item={pulse} terms={pulse.terms} weights={weights} />}
        />
        <Row
          agents={agents}
          label="On shared evidence"
          note={
            shared.terms.length > 0
              ? `Only ${listed(shared.terms.map((term) => labelOf(catalogue.terms, term).toLowerCase()))}: ${formatShare(shared.coverage)} of the weight, rescaled`
              : "No term is measured for all of them"
          }
          large
          most={({ shared_score }) => shared_score}
          cell={({ shared_score }) => formatScore(shared_score)}
        />
        <Row agents={agents} label="Coverage" cell={({ pulse }) => formatShare(pulse.coverage)} />
        <Row agents={agents} label="Evidence bounds" cell={({ pulse }) => formatRange(pulse.bounds, formatScore)} />
      </tbody>
      {FACTORS.filter((factor) => termsIn(factor, { agents, catalogue, unused }).length > 0).map((factor) => (
        <Band
          agents={agents}
          title={
            <>
              <i class={`swatch ${factor}`} />
              {FACTOR_LABELS[factor]}, {formatShare(weights[factor])}
            </>
          }
        >
          {termsIn(factor, { agents, catalogue, unused }).map((term) => (
            <Row
              agents={agents}
              label={labelOf(catalogue.terms, term)}
              most={({ pulse }) => termIn(pulse, term).value}
              cell={(agent) => <TermCell agent={agent} term={term} link={link} />}
            />
          ))}
        </Band>
      ))}
    </Matrix>
  </Section>
);

const Result: FC<{ signal: SignalEntry; receipt: Receipt | undefined; href: string }> = ({ signal, receipt, href }) => {
  if (!receipt?.observed_at) return <Missing word="no entry" />;
  const { value, state, observed_at, entries } = receipt;
  const { model, self_reported, entry_date } = entries?.[0] ?? {};
  return (
    <>
      <a href={href}>{formatFigure(signal, value)}</a> {state === "stale" && <Pill tone="stale">stale</Pill>}{" "}
      {self_reported && <Pill tone="stale">self-reported</Pill>}
      {model && <small>{model}</small>}
      <small>{entry_date ?? <Day iso={observed_at} />}</small>
    </>
  );
};

export const BenchmarkTable: FC<Columns<ComparedAgent> & { catalogue: Catalogue; scored: Signal[] }> = ({
  agents,
  link,
  catalogue,
  scored,
}) => {
  const signals = keysOf(agents[0]?.benchmarks ?? {});
  return (
    <Section
      id="benchmarks"
      title="Published benchmarks"
      lead={say`Each agent’s best entry. Entries differ in model and date, so a gap is not the agent’s doing alone.`}
    >
      {signals.length === 0 ? (
        <p class="empty">None of them has an entry on a leaderboard that this board reads.</p>
      ) : (
        <Matrix of="Benchmark" agents={agents} link={link}>
          <tbody>
            {signals.map((signal) => (
              <Row
                agents={agents}
                label={labelOf(catalogue.signals, signal)}
                note={scored.includes(signal) ? "In the paper’s benchmark term" : "Not in the paper’s benchmark term"}
                most={({ benchmarks }) => numericValue(benchmarks[signal]?.value ?? null)}
                cell={({ slug, benchmarks }) => (
                  <Result
                    signal={signalOf(catalogue, signal)}
                    receipt={benchmarks[signal]}
                    href={link(`/agents/${slug}/figures/${signal}`)}
                  />
                )}
              />
            ))}
          </tbody>
        </Matrix>
      )}
    </Section>
  );
};

export const FactTable: FC<Columns<ComparedAgent>> = ({ agents, link }) => {
  const dossiers = new Map(agents.map((agent) => [agent, dossierOf(agent, {})]));
  const known = keysOf(DOSSIER_LABELS).filter((path) => dossiers.values().some((dossier) => dossier[path]));
  const groups = FACT_GROUPS.filter((group) => agents.some(({ facts }) => facts[group]));
  return (
    <Section id="facts" title="Facts" lead="What each maker says. Unknown is not a no.">
      {groups.length === 0 ? (
        <p class="empty">The board has no sourced facts about any of them.</p>
      ) : (
        <Matrix of="Fact" agents={agents} link={link}>
          {groups.map((group) => (
            <Band agents={agents} title={GROUP_LABELS[group]}>
              {known
                .filter((path) => path.startsWith(`${group}.`))
                .map((path) => (
                  <Row
                    agents={agents}
                    label={DOSSIER_LABELS[path]}
                    cell={(agent) => {
                      const value = dossiers.get(agent)?.[path]?.value;
                      if (value === undefined) return <Missing word="unknown" />;
                      return path === "install.command" ? <code>{value}</code> : factValue(path, value);
                    }}
                  />
                ))}
              <Row
                agents={agents}
                label={<span class="muted">Source</span>}
                cell={({ facts: { [group]: its } }) => (
                  <small>
                    {its ? (
                      <Outside href={its.source_url}>
                        <Day iso={its.observed_at} />
                      </Outside>
                    ) : (
                      "none"
                    )}
                  </small>
                )}
              />
            </Band>
          ))}
        </Matrix>
      )}
    </Section>
  );
};
