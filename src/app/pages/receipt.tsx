// One figure's page: its value, date, source and run log, and every earlier reading.

import type { FC } from "hono/jsx";
import { runBehind } from "../../collect/figures/store/figures.ts";
import type { Standing } from "../../editions/model.ts";
import { Totals } from "../../editions/pages/elements.tsx";
import { FigureDetails } from "../../editions/pages/figures.tsx";
import { figureIn, type Receipt } from "../../editions/receipt.ts";
import { type FigurePoint, historyOf } from "../../editions/web/agent-history.ts";
import { type AgentBoard, boardsIn, ofAgents } from "../../editions/web/board-site.ts";
import { agentIn, editionOf } from "../../editions/web/edition.ts";
import { RetractedSince } from "../../features/corrections/pages/retractions.tsx";
import { retractionOf } from "../../features/corrections/web.ts";
import { quote } from "../../lib/errors.ts";
import { formatMoment } from "../../lib/format.ts";
import { counted } from "../../lib/wording.ts";
import { Day, Head, Outside, Particulars, Pill, Section } from "../../platform/pages/elements.tsx";
import { page } from "../../platform/pages/layout.tsx";
import { disputeLink, type Link, linker } from "../../platform/pages/links.ts";
import { openDatabase } from "../../platform/store/database.ts";
import type { WebContext } from "../../platform/web/context.ts";
import { Problem } from "../../platform/web/problem.ts";
import { type Catalogue, findSignal, type SignalEntry } from "../../registry/catalogue.ts";
import { creditFor } from "../../registry/credits.ts";
import { SourceLink } from "../../registry/pages.tsx";
import { formatFigure } from "../../registry/signals.ts";
import { FigureChart } from "./history.tsx";

const STATE_MEANINGS = {
  measured: "It was fresh when this edition was made.",
  stale: "It is the last good reading, and still counts.",
  missing: "It was never measured, or its source said that the thing is gone. That is not a zero.",
};

const Provenance: FC<{ signal: SignalEntry; receipt: Receipt; run: string | null }> = ({ signal, receipt, run }) => {
  if (signal.derived) return <>Worked out in each edition from other figures, so it has no run log.</>;
  if (receipt.origin === "starter") return <>Bundled with the board from a public archive, so it has no run log.</>;
  if (receipt.origin === "workbook") return <>Entered in the maintainer’s workbook, so it has no run log.</>;
  if (receipt.origin === "import") return <>Imported by the maintainer, so it has no run log.</>;
  return run ? (
    <>
      Fetched by a collector. <a href={`/api/v1/runs/${run}`}>Read its run log</a>
    </>
  ) : (
    <>Fetched by a collector. Only each day’s last reading keeps the link to its run log.</>
  );
};

const Uses: FC<{ agent: Standing; boards: AgentBoard[]; catalogue: Catalogue; signal: SignalEntry; link: Link }> = ({
  agent,
  boards,
  catalogue,
  signal,
  link,
}) => {
  const users = boards.flatMap(({ agents }) => agents.uses ?? []);
  const uses = users.flatMap((user) => user.of(agent, signal.id, catalogue));
  if (uses.length === 0)
    return (
      <>
        {users
          .map(({ none }) => none)
          .join(", and ")
          .replace(/^./, (first) => first.toUpperCase())}
        .
      </>
    );
  return (
    <>
      {uses.map(({ label, id }, index) => (
        <>
          {index > 0 && ", "}
          <a href={link(`/agents/${agent.slug}`, {}, id)}>{label}</a>
        </>
      ))}
    </>
  );
};

const Readings: FC<{ signal: SignalEntry; points: FigurePoint[] }> = ({ signal, points }) => (
  <details>
    <summary>{counted(points.length, "reading")}, the newest first</summary>
    <table class="ledger">
      <Head columns={["Observed", "Value", "Source"]} numeric={["Value"]} />
      <tbody>
        {points.toReversed().map(({ observed_at, value, source_url }) => (
          <tr>
            <th scope="row">
              <Day iso={observed_at} />
            </th>
            <td class="number">{value === null ? "gone" : formatFigure(signal, value)}</td>
            <td class="wide">
              <SourceLink url={source_url} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  </details>
);

export async function receiptPage(c: WebContext): Promise<Response> {
  const [edition, link] = [await editionOf(c), linker(c)];
  const agent = agentIn(edition, c.req.param("slug") ?? "");
  const signal = findSignal(edition.catalogue, c.req.param("signal") ?? "");
  if (!signal) throw new Problem(404, `There is no figure ${quote(c.req.param("signal"))}.`);
  const [{ slug, name }, { id, label }, receipt] = [agent, signal, figureIn(agent, signal.id)];
  const { value, observed_at, source_url, state } = receipt;
  const [history, run, retraction] = await Promise.all([
    historyOf(c, edition, agent),
    observed_at && runBehind(openDatabase(c.env), { agent: slug, signal: id, observed_at: Date.parse(observed_at) }),
    retractionOf(c, { slug, figure: { signal: id, value, observed_at, source_url } }),
  ]);
  const points = history.figures[signal.id] ?? [];
  return page(
    c,
    { title: `${name}: ${label}`, description: `The date and source of this figure of ${name}.`, edition },
    <div class="prose">
      <div class="page-head">
        <h1>{label}</h1>
        <p class="facts">
          <a href={link(`/agents/${slug}`, {}, "figures")}>{name}</a>
          <a href={disputeLink(edition, { agent: slug, figure: id })}>This is wrong</a>
        </p>
      </div>
      <RetractedSince slug={slug} retraction={retraction} />
      <div class="scorecard">
        <Totals headline totals={{ Value: [formatFigure(signal, value)] }} />
        <FigureDetails receipt={receipt} />
        <Particulars
          rows={{
            State: (
              <>
                <Pill tone={state}>{state}</Pill> {STATE_MEANINGS[state]}
              </>
            ),
            ...(observed_at &&
              source_url && {
                Observed: formatMoment(observed_at),
                Source: (
                  <>
                    <Outside href={source_url}>{source_url}</Outside>
                    <small>
                      {creditFor(source_url).credit}. Licence: {creditFor(source_url).licence}
                    </small>
                  </>
                ),
                Origin: <Provenance signal={signal} receipt={receipt} run={run} />,
                "Counts in": (
                  <Uses
                    catalogue={edition.catalogue}
                    boards={ofAgents(boardsIn(c, edition))}
                    agent={agent}
                    signal={signal}
                    link={link}
                  />
                ),
              }),
          }}
        />
      </div>
      {points.length > 0 && (
        <Section id="history" title="History">
          <FigureChart name={name} until={Date.parse(edition.as_of)} signal={signal} points={points} />
          <Readings signal={signal} points={points} />
        </Section>
      )}
    </div>,
  );
}
