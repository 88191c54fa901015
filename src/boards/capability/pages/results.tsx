// Results as they were published, each with its source and whatever a reader should hold against it.

import type { FC, PropsWithChildren } from "hono/jsx";
import type { Edition, EditionHeader, Standing } from "../../../editions/model.ts";
import { DASH, formatCost } from "../../../lib/format.ts";
import { compareText } from "../../../lib/hash.ts";
import { counted } from "../../../lib/wording.ts";
import { Head, Outside, Pill } from "../../../platform/pages/elements.tsx";
import { disputeLink, type Link } from "../../../platform/pages/links.ts";
import { say } from "../../../platform/web/brand.ts";
import { type BenchmarkInfo, labelOf } from "../../../registry/catalogue.ts";
import { type Entry, entriesOf } from "../published.ts";
import type { CapabilityRoster } from "../roster.ts";
import { formatResult, formatResultDate, modelName, testName } from "../words.ts";

export interface Context {
  edition: Edition;
  link: Link;
}

/** For what an agent's page shows too, which has no other agent's standing. */
interface OwnContext {
  edition: EditionHeader;
  link: Link;
}

type Runners = Pick<CapabilityRoster, "runners">;

export function benchmarkOf({ catalogue }: EditionHeader, id: string): BenchmarkInfo | undefined {
  return catalogue.benchmarks.find((benchmark) => benchmark.id === id);
}

/** The id of the section of best entries, so that links to it arrive here wherever Pulse's method leaves it out. */
export function benchmarksAnchor({ methods }: EditionHeader): "benchmarks" | undefined {
  return methods.pulse.reads_capability ? "benchmarks" : undefined;
}

export function isOnOwnBenchmark(edition: EditionHeader, { benchmark, agent }: Entry): boolean {
  const runner = benchmarkOf(edition, benchmark)?.run_by;
  return runner === agent.slug || agent.former_slugs.some((slug) => slug === runner);
}

/** What it measures, who runs it if a contestant does, and what to beware of. */
export const AboutBenchmark: FC<Runners & { edition: EditionHeader; benchmark: string }> = ({
  edition,
  runners,
  benchmark,
}) => {
  const { measures, run_by, caveat, homepage } = benchmarkOf(edition, benchmark) ?? {};
  if (!measures && !run_by && !caveat && !homepage) return null;
  const runner = runners.find(({ slug }) => slug === run_by)?.name ?? "a contestant";
  return (
    <p class="about-benchmark">
      {measures} {run_by && <b>It is run by the maker of {runner}.</b>} {caveat}{" "}
      {homepage && <Outside href={homepage}>Its site</Outside>}
    </p>
  );
};

export const RunByMark: FC<{ edition: EditionHeader; benchmark: string }> = ({ edition, benchmark }) =>
  benchmarkOf(edition, benchmark)?.run_by ? <Pill tone="stale">run by a contestant</Pill> : null;

export const Marks: FC<{ edition: EditionHeader; entry: Entry }> = ({ edition, entry }) => (
  <>
    {entry.self_reported && <Pill tone="stale">self-reported</Pill>}{" "}
    {isOnOwnBenchmark(edition, entry) && <Pill tone="stale">own benchmark</Pill>}
  </>
);

export const AgentLink: FC<{ agent: Pick<Standing, "slug" | "name">; link: Link }> = ({ agent, link }) => (
  <a href={link(`/agents/${agent.slug}`, {}, "capability")}>{agent.name}</a>
);

/** In the publisher's own words, which may add a date, an effort or a second model. */
const asPublished = ({ entry, model }: Entry): string =>
  model === null || entry.includes(model) ? entry : `${entry} · ${model}`;

interface TableProps extends OwnContext {
  rows: readonly Entry[];
  /** What tells the rows apart, besides their models. */
  by: "Agent" | "Benchmark";
  /** Gives each row the number that it has in a chart. */
  isNumbered?: boolean;
}

export const ResultTable: FC<TableProps> = ({ edition, link, rows, by, isNumbered }) => {
  const isPriced = rows.some(({ cost_usd }) => cost_usd !== null);
  const numeric = ["Score", ...(isPriced ? ["Cost a task"] : [])];
  return (
    <table class="ledger results">
      <Head columns={[say(by), "Model", ...numeric, "Date", "Receipt"]} numeric={numeric} />
      <tbody>
        {rows.map((row, index) => (
          <tr>
            <th scope="row">
              {isNumbered && <span class="point-number">{index + 1}</span>}
              {by === "Agent" ? <AgentLink agent={row.agent} link={link} /> : testName(edition.catalogue, row)}{" "}
              <Marks edition={edition} entry={row} />{" "}
              {by === "Benchmark" && !row.counts && <Pill tone="missing">does not count</Pill>}
            </th>
            <td class="wide">
              {modelName(row.model_key)}
              <small>{asPublished(row)}</small>
            </td>
            <td class="number strong">
              {formatResult(row.score)}
              {row.tasks !== null && <small>{counted(row.tasks, "task")}</small>}
            </td>
            {isPriced && (
              <td class="number" data-label="Cost a task">
                {row.cost_usd === null ? DASH : formatCost(row.cost_usd)}
              </td>
            )}
            <td class="tags">{formatResultDate(row)}</td>
            <td class="tags">
              <Outside href={row.source_url}>Source</Outside>{" "}
              <a class="aside" href={disputeLink(edition, { agent: row.agent.slug, result: row.id })} rel="nofollow">
                This is wrong
              </a>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
};

/** A list that is longer than this starts folded. */
export const MOST_UNFOLDED = 12;

export const Fold: FC<PropsWithChildren<{ title: string; note?: string; isOpen?: boolean }>> = ({
  title,
  note,
  isOpen,
  children,
}) => (
  <details class="fold" open={isOpen}>
    <summary>
      <b>{title}</b> {note && <span class="muted">{note}</span>}
    </summary>
    {children}
  </details>
);

function howManyCount(rows: readonly Entry[]): string {
  const counting = rows.filter(({ counts }) => counts).length;
  const all = counted(rows.length, "result");
  if (counting === 0) return `${all}, only shown`;
  return counting === rows.length ? `${all}, counted` : `${all}, ${counting} counted`;
}

/** Every result of one agent's, benchmark by benchmark, the newest first. */
export const OwnResults: FC<OwnContext & Runners & { agent: Standing; mayUnfold?: boolean }> = ({
  runners,
  agent,
  mayUnfold,
  ...context
}) => {
  const { edition } = context;
  const entries = entriesOf([agent]);
  const benchmarks = [...Map.groupBy(entries, ({ benchmark }) => benchmark)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b),
  );
  return (
    <>
      {benchmarks.map(([benchmark, rows]) => (
        <details class="fold" open={mayUnfold && entries.length <= MOST_UNFOLDED}>
          <summary>
            <b>{labelOf(edition.catalogue.benchmarks, benchmark)}</b> <span class="muted">{howManyCount(rows)}</span>{" "}
            <RunByMark edition={edition} benchmark={benchmark} />
          </summary>
          <AboutBenchmark runners={runners} edition={edition} benchmark={benchmark} />
          <ResultTable {...context} rows={rows} by="Benchmark" />
        </details>
      ))}
    </>
  );
};
