// The front page's benchmarks-only view.

import type { FC } from "hono/jsx";
import type { Edition, Standing } from "../../../editions/model.ts";
import { AgentName } from "../../../editions/pages/elements.tsx";
import { AgentsShown } from "../../../editions/pages/filters.tsx";
import { SortableHead } from "../../../editions/pages/sorting.tsx";
import { type Placing, rank } from "../../../editions/ranking.ts";
import { figureIn } from "../../../editions/receipt.ts";
import { type AgentView, agentView, COMMON_COLUMNS } from "../../../editions/web/board-view.ts";
import { agentIn } from "../../../editions/web/edition.ts";
import { highestFirst, lowestFirst } from "../../../editions/web/sorting.ts";
import { recordOf } from "../../../lib/collections.ts";
import { DASH, formatScore } from "../../../lib/format.ts";
import { listed } from "../../../lib/wording.ts";
import { Pill } from "../../../platform/pages/elements.tsx";
import type { Here, Link } from "../../../platform/pages/links.ts";
import { pageOfRows } from "../../../platform/pages/pager.tsx";
import { say } from "../../../platform/web/brand.ts";
import type { WebContext } from "../../../platform/web/context.ts";
import type { Query } from "../../../platform/web/lists.ts";
import { idsOf, labelOf, type SignalEntry, signalOf } from "../../../registry/catalogue.ts";
import { formatFigure, type Signal } from "../../../registry/signals.ts";
import { termIn } from "../model.ts";
import { underMethod } from "../score/two-methods.ts";

type Entrant = Standing & Placing & { score: number | null };

interface BenchmarkView extends AgentView<Entrant> {
  /** The leaderboards on which some agent has an entry. */
  signals: Signal[];
  entrants: number;
}

export function benchmarkView(query: Query, edition: Edition): BenchmarkView {
  const leaderboards = idsOf(edition.catalogue.signals.filter(({ benchmark }) => benchmark));
  const isOn = (agent: Standing, signal: Signal): boolean => figureIn(agent, signal).value !== null;
  // The paper's term is the mean of published scores, where the board's may be an estimate.
  const paper = underMethod(edition, "paper");
  const entrants = rank(
    edition.standings
      .filter((agent) => leaderboards.some((signal) => isOn(agent, signal)))
      .map((agent) => ({ ...agent, score: termIn(agentIn(paper, agent.slug).pulse, "benchmarks").value })),
  );
  const columns = {
    ...COMMON_COLUMNS,
    ...recordOf(leaderboards, (signal) => highestFirst<Entrant>((agent) => figureIn(agent, signal).value)),
    pulse: lowestFirst<Entrant>(({ pulse }) => pulse.rank),
  };
  return {
    ...agentView<Entrant>(query, edition, entrants, columns),
    signals: leaderboards.filter((signal) => entrants.some((agent) => isOn(agent, signal))),
    entrants: entrants.length,
  };
}

const Entry: FC<{ agent: Standing; signal: SignalEntry; link: Link }> = ({ agent, signal, link }) => {
  const { value, entries: [best] = [] } = figureIn(agent, signal.id);
  if (value === null) return <td class="number absent">{DASH}</td>;
  return (
    <td class="number" data-label={signal.label}>
      <a href={link(`/agents/${agent.slug}/figures/${signal.id}`)}>{formatFigure(signal, value)}</a>
      {best?.model && <small class="model">{best.model}</small>}
      {best?.self_reported && (
        <small>
          <Pill tone="stale">self-reported</Pill>
        </small>
      )}
    </td>
  );
};

export const BenchmarkBoard: FC<{ c: WebContext; view: BenchmarkView; edition: Edition; here: Here; link: Link }> = ({
  c,
  view,
  edition,
  here,
  link,
}) => {
  const nameOf = (signal: Signal): string => labelOf(edition.catalogue.signals, signal);
  const unscored = view.signals.filter((signal) => !edition.methods.pulse.scored_benchmarks.includes(signal));
  const { rows, pager } = pageOfRows(c, here, view.items);
  const columns = {
    rank: "Rank",
    name: say`Agent`,
    ...recordOf(view.signals, nameOf),
    pulse: "On Pulse",
    score: "Mean",
  };
  return (
    <>
      <AgentsShown view={view} here={here} of={view.entrants} />
      {view.items.length === 0 ? (
        <p class="empty">No {say`agent`} here has a published benchmark entry.</p>
      ) : (
        <table class="ledger ranking sortable">
          <SortableHead columns={columns} text={["name"]} sort={view.sort} here={here} />
          <tbody>
            {rows.map((agent) => (
              <tr>
                <td class="rank">{agent.rank ?? DASH}</td>
                <AgentName
                  agent={agent}
                  catalogue={edition.catalogue}
                  href={link(`/agents/${agent.slug}`, {}, "figures")}
                />
                {view.signals.map((signal) => (
                  <Entry agent={agent} signal={signalOf(edition.catalogue, signal)} link={link} />
                ))}
                <td class="number" data-label="On Pulse">
                  {agent.pulse.rank ? `#${agent.pulse.rank}` : DASH}
                </td>
                <td class="number total">
                  {agent.score === null ? (
                    DASH
                  ) : (
                    <a href={link(`/agents/${agent.slug}`, { method: "paper" }, "term-benchmarks")}>
                      {formatScore(agent.score)}
                    </a>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pager}
      <p class="footnote">
        Only {say`agents`} with a published entry are here, each with its best. A score belongs to {say`an agent`} and a
        model together, and {say`agents`} enter different benchmarks, so their means are not like for like.{" "}
        {unscored.length > 0 && `Shown, and in no mean or rank: ${listed(unscored.map(nameOf))}.`}
      </p>
    </>
  );
};
