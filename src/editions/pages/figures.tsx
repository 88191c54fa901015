import type { FC } from "hono/jsx";
import { type BenchmarkEntry, CHECK_LABELS } from "../../collect/figures/model.ts";
import { keysOf } from "../../lib/collections.ts";
import { DASH, formatDay } from "../../lib/format.ts";
import { Day, Head, Outside, Pill, Section } from "../../platform/pages/elements.tsx";
import { disputeLink, type Link } from "../../platform/pages/links.ts";
import { say } from "../../platform/web/brand.ts";
import type { Catalogue, SignalEntry } from "../../registry/catalogue.ts";
import { SourceLink } from "../../registry/pages.tsx";
import { formatFigure, type Signal } from "../../registry/signals.ts";
import type { Standing } from "../model.ts";
import { figureIn, type Receipt } from "../receipt.ts";
import type { Subject } from "../summary.ts";

function describeEntry({ model, entry_date, self_reported }: BenchmarkEntry): string {
  const parts = [model && `with ${model}`, entry_date && `entered ${entry_date}`, self_reported && "self-reported"];
  return parts.filter(Boolean).join(", ");
}

export const FigureDetails: FC<{ receipt: Receipt }> = ({ receipt: { entries, period, checks } }) => (
  <>
    {entries?.[0] && <small>{describeEntry(entries[0])}</small>}
    {period && (
      <small>
        {formatDay(period.start)} to {formatDay(period.end)}
      </small>
    )}
    {checks && (
      <ul class="checks">
        {keysOf(CHECK_LABELS)
          .filter((check) => check in checks)
          .map((check) => (
            <li>
              {checks[check] ? "Yes" : "No"}: {CHECK_LABELS[check]}
            </li>
          ))}
      </ul>
    )}
  </>
);

interface FiguresProps extends Subject {
  link: Link;
}

const Row: FC<FiguresProps & { signal: SignalEntry; receipt: Receipt }> = ({
  agent: { slug },
  edition,
  link,
  signal,
  receipt,
}) => (
  <tr id={signal.id}>
    <th scope="row">
      {signal.label}
      <FigureDetails receipt={receipt} />
    </th>
    <td class="number strong">
      <a href={link(`/agents/${slug}/figures/${signal.id}`)}>{formatFigure(signal, receipt.value)}</a>
    </td>
    <td data-label="Observed">{receipt.observed_at && <Day iso={receipt.observed_at} />}</td>
    <td class="tags">
      <Pill tone={receipt.state}>{receipt.state}</Pill>{" "}
      {receipt.origin === "starter" && <Pill tone="quiet">starter</Pill>}
    </td>
    <td class="wide">{receipt.source_url && <SourceLink url={receipt.source_url} />}</td>
    <td class="tags">
      <a class="aside" href={disputeLink(edition, { agent: slug, figure: signal.id })} rel="nofollow">
        This is wrong<span class="unseen">: {signal.label}</span>
      </a>
    </td>
  </tr>
);

export const Figures: FC<FiguresProps> = (props) => {
  const { agent, edition, roster } = props;
  const shown = edition.catalogue.signals.filter(({ id }) => roster.signals.includes(id));
  const known = shown.filter(({ id }) => figureIn(agent, id).state !== "missing");
  // A benchmark with no figure may well have a result, which Capability lists on the same page.
  const missing = shown.filter(
    (signal) => !known.includes(signal) && !(signal.benchmark && edition.methods.capability),
  );
  return (
    <Section
      id="figures"
      title="Every figure"
      lead="A stale figure is the last good one, and still counts. Figures that appear in no term above are shown and not scored."
    >
      {known.length > 0 && (
        <table class="ledger">
          <Head columns={["Figure", "Value", "Observed", "State", "Source", "Dispute"]} numeric={["Value"]} />
          <tbody>
            {known.map((signal) => (
              <Row {...props} signal={signal} receipt={figureIn(agent, signal.id)} />
            ))}
          </tbody>
        </table>
      )}
      {missing.length > 0 && (
        <p class="footnote">
          <Pill tone="missing">missing</Pill> {missing.map((signal) => signal.label).join(" · ")}
        </p>
      )}
    </Section>
  );
};

const Entries: FC<{ signal: SignalEntry; entries: BenchmarkEntry[]; use: string }> = ({ signal, entries, use }) => (
  <details open={entries.length <= 5}>
    <summary>
      <b>{signal.label}</b>{" "}
      <span class="muted">
        {entries.length === 1 ? "1 entry" : `${entries.length} entries`}; {use}
      </span>
    </summary>
    <table class="ledger">
      <Head columns={["Entry", "Model", "Date", "Score"]} numeric={["Score"]} />
      <tbody>
        {entries.map(({ name, model, entry_date, self_reported, score, source_url }) => (
          <tr>
            <th scope="row">
              <Outside href={source_url}>{name ?? "Entry"}</Outside>{" "}
              {self_reported && <Pill tone="stale">self-reported</Pill>}
            </th>
            <td class="wide">{model ?? DASH}</td>
            <td class="nowrap">{entry_date ?? DASH}</td>
            <td class="number strong">{formatFigure(signal, score)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  </details>
);

export const Benchmarks: FC<{ agent: Standing; catalogue: Catalogue; scored: readonly Signal[]; isRated: boolean }> = ({
  agent,
  catalogue,
  scored,
  isRated,
}) => {
  const boards = catalogue.signals.filter(({ id }) => figureIn(agent, id).entries);
  if (boards.length === 0) return null;
  return (
    <Section
      id="benchmarks"
      title="Published benchmark entries"
      lead={say`A score belongs to an agent and a model together.`}
    >
      {boards.map((signal) => (
        <Entries
          signal={signal}
          entries={figureIn(agent, signal.id).entries ?? []}
          use={
            isRated
              ? "Pulse reads its capability rating instead"
              : scored.includes(signal.id)
                ? "the best one counts"
                : "shown, not scored"
          }
        />
      ))}
    </Section>
  );
};
