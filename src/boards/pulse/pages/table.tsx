// The front page's rows: rank, what it is, score, how sure that is, price, ruling and move.

import { html } from "hono/html";
import type { Child, FC } from "hono/jsx";
import type { Edition, Standing } from "../../../editions/model.ts";
import { Pick, PickHeader } from "../../../editions/pages/picker.tsx";
import { ariaSort, SortHeader, type Sorting, SortLink } from "../../../editions/pages/sorting.tsx";
import { onceEach } from "../../../lib/collections.ts";
import { DASH, formatRange, formatScore, formatShare } from "../../../lib/format.ts";
import { Pill } from "../../../platform/pages/elements.tsx";
import type { Link } from "../../../platform/pages/links.ts";
import { drawn } from "../../../platform/pages/markup.ts";
import { say } from "../../../platform/web/brand.ts";
import { FACTORS, type Weights } from "../../../platform/weights.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import { priceOf } from "../../../registry/price.ts";
import type { PulsePlace } from "../items.ts";
import { isThin } from "../score/formula.ts";
import { FACTOR_LABELS } from "../words.ts";
import { FactorBar, factorInWords } from "./factor-bar.tsx";
import { MOVE_DAYS, MoveCell, type Past, type RankKind } from "./moves.tsx";

type Terms = Standing["pulse"]["terms"];

export interface TableProps extends Sorting {
  edition: Edition;
  /** Undefined for the edition's own. */
  weights: Weights | undefined;
  kind: RankKind;
  past: Past;
  /** Undefined where no board gives one. */
  rulingOf: ((agent: Standing) => Child) | undefined;
  showsRanges: boolean;
  link: Link;
}

/** The coverage from which evidence is called strong. */
export const STRONG_FROM = 0.75;

function sureness(coverage: number, isThin: boolean): Child {
  const level = isThin ? "thin" : coverage + 1e-9 < STRONG_FROM ? "partial" : "strong";
  const title = `${formatShare(coverage)} of its score’s weight rests on evidence`;
  return html`<span class="sure ${level}" title="${title}">${level}</span>`;
}

/** One mark for each of the terms. */
const TermMarks: FC<{ terms: Terms; catalogue: Catalogue }> = ({ terms, catalogue }) => {
  const marks = catalogue.terms.flatMap(({ id, label }) => (terms[id] ? { label, state: terms[id].state } : []));
  const byState = Object.entries(Object.groupBy(marks, ({ state }) => state));
  const words = byState.map(([state, some]) => `${state}: ${some.map(({ label }) => label).join(", ")}`);
  return (
    <span class="marks" role="img" aria-label={words.join("; ")} title={words.join("\n")}>
      {marks.map(({ state }) => (
        <i class={state} />
      ))}
    </span>
  );
};

/** The intervals were drawn under the published weights, and hold under no others. */
const Ranges: FC<{ place: PulsePlace; agent: Standing; table: TableProps }> = ({ place, agent: { pulse }, table }) => {
  const { score, rank } = table.weights ? { score: null, rank: null } : pulse.intervals;
  return (
    <small class="ranges">
      <span>
        <TermMarks terms={pulse.terms} catalogue={table.edition.catalogue} /> {formatShare(place.coverage)} covered
      </span>
      <span>bounds {formatRange(place.bounds, (end) => end.toFixed(2))}</span>
      {score && <span>95%: {formatRange(score, formatScore)}</span>}
      {rank && <span>overall rank {formatRange(rank)}</span>}
    </small>
  );
};

/** The parts of an agent's row that no view changes. */
const fixedParts = onceEach(({ catalogue }: Edition) =>
  onceEach((agent: Standing) => {
    const { status, description, category, facts, pulse } = agent;
    const price = priceOf(facts);
    return {
      isThin: isThin(pulse.terms),
      status: drawn(status !== "active" && <Pill tone="quiet">{status}</Pill>),
      about: drawn(<small class="about">{description ?? labelOf(catalogue.categories, category)}</small>),
      starter: drawn(
        pulse.sentiment_pool === "starter" && (
          <abbr title="Sentiment from an archive sample, which is not a fair one">*</abbr>
        ),
      ),
      price: drawn(<td class={price ? "price" : "price unknown"}>{price ?? "Price unknown"}</td>),
      pick: drawn(<Pick agent={agent} />),
    };
  }),
);

function barOf(place: PulsePlace, agent: Standing, table: TableProps): Child {
  if (place.score === null) return <small>No evidence to score</small>;
  const { edition, showsRanges, weights = edition.methods.pulse.weights } = table;
  const [sorted, { terms }] = [FACTORS.find((factor) => factor === table.sort.by), agent.pulse];
  return [
    <FactorBar item={place} terms={terms} weights={weights} hidesBounds={!showsRanges} />,
    sorted && <small>{factorInWords(sorted, place.factors, terms)}</small>,
    showsRanges && <Ranges place={place} agent={agent} table={table} />,
  ];
}

/** The rows are drawn again at each move of a slider. So they are templates, which escape as JSX does and build no tree. */
function rowOf(place: PulsePlace, table: TableProps): Child {
  const { edition, kind, link, rulingOf } = table;
  const { slug, name, group, group_rank, score, coverage } = place;
  const agent = edition.standings[place.index] as Standing;
  const [{ provider }, fixed, ruling] = [agent, fixedParts(edition)(agent), rulingOf?.(agent)];
  const words = kind === "rank" && group_rank ? `#${group_rank} in ${group}` : provider !== name && provider;
  const [href, beside] = [link(`/agents/${slug}`), words && html`<span class="beside">${words}</span>`];
  const scored = score === null ? DASH : html`<a href="${href}#terms">${formatScore(score)}</a>`;
  return (
    <tr>
      {html`<td class="rank">${place[kind] ?? DASH}</td>`}
      {html`<th scope="row" class="who"><a href="${href}">${name}</a> ${fixed.status} ${beside}${fixed.about}</th>`}
      {html`<td class="score">${scored}${fixed.starter}</td>`}
      <td class="bar">{barOf(place, agent, table)}</td>
      {html`<td class="evidence">${score !== null && sureness(coverage, fixed.isThin)}</td>`}
      {fixed.price}
      {rulingOf && html`<td class="${ruling ? "ruled" : "ruled absent"}">${ruling || DASH}</td>`}
      <MoveCell slug={slug} rank={place[kind]} kind={kind} past={table.past} link={link} />
      {fixed.pick}
    </tr>
  );
}

export const PulseTable: FC<{ places: PulsePlace[]; table: TableProps }> = ({ places, table }) => {
  const sorting = { sort: table.sort, here: table.here };
  const header = (by: string, look: string, label: string): Child => (
    <SortHeader {...sorting} by={by} class={look}>
      {label}
    </SortHeader>
  );
  const unsorted = (look: string, label: string): Child => (
    <th scope="col" class={`${look} unsorted`}>
      {label}
    </th>
  );
  return (
    <table class="board sortable">
      <thead>
        <tr>
          {header("rank", "rank", "Rank")}
          {header("name", "who", say`Agent`)}
          {header("score", "score", "Pulse")}
          <th scope="col" class="bar" aria-sort={ariaSort(table.sort, ...FACTORS)}>
            <div>
              {FACTORS.map((factor) => (
                <SortLink {...sorting} by={factor}>
                  <i class={`swatch ${factor}`} />
                  {FACTOR_LABELS[factor]}
                </SortLink>
              ))}
            </div>
          </th>
          {header("coverage", "evidence", "Evidence")}
          {unsorted("price", "Monthly price")}
          {table.rulingOf && unsorted("ruled", "Ruling")}
          {unsorted("move", `${MOVE_DAYS} days`)}
          <PickHeader />
        </tr>
      </thead>
      <tbody>{places.map((place) => rowOf(place, table))}</tbody>
    </table>
  );
};

export const RangesKey: FC = () => (
  <ul class="legend">
    {["measured", "stale", "missing"].map((state) => (
      <li>
        <span class="marks">
          <i class={state} />
        </span>{" "}
        {state}
      </li>
    ))}
    <li>
      <i class="swatch bounds" />
      Bounds: where the missing evidence could put a score
    </li>
    <li>The 95% intervals of score and rank cover the sampling of posts only.</li>
  </ul>
);
