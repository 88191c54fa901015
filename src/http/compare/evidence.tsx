import type { FC } from "hono/jsx";
import { keysOf } from "../../domain/collections.ts";
import { FACT_GROUPS } from "../../domain/facts.ts";
import { numericValue } from "../../domain/figure-values.ts";
import { SIGNAL_INFO, type Signal } from "../../domain/signals.ts";
import type { Receipt } from "../../editions/parts.ts";
import { DOSSIER_LABELS, dossierOf } from "../../scoring/panel/dossier.ts";
import { formatFigure } from "../format.ts";
import { GROUP_LABELS } from "../pages/panel/fact-words.ts";
import { factValue } from "../pages/panel/parts.tsx";
import { Day, Outside, Pill, Section } from "../pages/parts/small.tsx";
import { Band, type Columns, Matrix, Missing, Row } from "./matrix.tsx";

const Result: FC<{ signal: Signal; receipt: Receipt | undefined; href: string }> = ({ signal, receipt, href }) => {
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

export const BenchmarkTable: FC<Columns & { scored: Signal[] }> = ({ agents, link, scored }) => {
  const signals = keysOf(agents[0]?.benchmarks ?? {});
  return (
    <Section
      id="benchmarks"
      title="Published benchmarks"
      lead="Each agent’s best entry. Entries differ in model and date, so a gap is not the agent’s doing alone."
    >
      {signals.length === 0 ? (
        <p class="empty">None of them has an entry on a leaderboard that this board reads.</p>
      ) : (
        <Matrix of="Benchmark" agents={agents} link={link}>
          <tbody>
            {signals.map((signal) => (
              <Row
                agents={agents}
                label={SIGNAL_INFO[signal].label}
                note={scored.includes(signal) ? "Counts in Pulse" : "Not scored"}
                most={({ benchmarks }) => numericValue(benchmarks[signal]?.value ?? null)}
                cell={({ slug, benchmarks }) => (
                  <Result
                    signal={signal}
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

export const FactTable: FC<Columns> = ({ agents, link }) => {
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
