// /changes: each subject's change between two editions, term by term.

import type { FC } from "hono/jsx";
import type { EditionHeader } from "../../../editions/model.ts";
import { type EditionStamp, editionChoices } from "../../../editions/store/editions.ts";
import type { BoardChanges } from "../../../editions/track.ts";
import { boardsIn } from "../../../editions/web/board-site.ts";
import { formatChange, formatMoment } from "../../../lib/format.ts";
import { compareText } from "../../../lib/hash.ts";
import { isoTime } from "../../../lib/time.ts";
import { counted, listed, wholeNumber } from "../../../lib/wording.ts";
import { Day, Head, Outside, Pill, Section } from "../../../platform/pages/elements.tsx";
import { Hidden } from "../../../platform/pages/fields.tsx";
import { page } from "../../../platform/pages/layout.tsx";
import { type Link, linker } from "../../../platform/pages/links.ts";
import { Pager } from "../../../platform/pages/pager.tsx";
import { openDatabase } from "../../../platform/store/database.ts";
import { boardIsOn, placings, say } from "../../../platform/web/brand.ts";
import { CACHE } from "../../../platform/web/caching.ts";
import type { WebContext } from "../../../platform/web/context.ts";
import { queryOffset } from "../../../platform/web/parameters.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import { explanationOf, type Span } from "../api.ts";
import type { MethodChange, Move, Named, SubjectChange, TermChange } from "../model.ts";
import { isBystander, movesToTell } from "../size.ts";
import {
  causesInWords,
  headlinesOf,
  listingInWords,
  methodInWords,
  rivalsInWords,
  type Vocabulary,
  wordsFor,
} from "../words.ts";

interface Props extends Span {
  offered: EditionStamp[];
  agent: Named | undefined;
  tool: string | undefined;
}

const SpanPicker: FC<Props> = ({ before, after, offered, agent, tool }) => {
  const ends = [after, before].flatMap((end) => (end ? { id: end.id, as_of: Date.parse(end.as_of) } : []));
  const stamps = [...new Map([...offered, ...ends].map((stamp) => [stamp.id, stamp])).values()];
  const byMoment = Map.groupBy(
    stamps.sort((a, b) => b.as_of - a.as_of),
    ({ as_of }) => formatMoment(isoTime(as_of)),
  );
  const options = (chosen: string | undefined) =>
    [...byMoment].flatMap(([moment, alike]) =>
      alike.map(({ id }) => (
        <option value={id} selected={id === chosen}>
          {alike.length > 1 ? `${moment} (${id.slice(0, 6)})` : moment}
        </option>
      )),
    );
  const agents = new Map([...after.standings, ...(agent ? [agent] : [])].map(({ slug, name }) => [slug, name]));
  return (
    <form class="chooser roomy" action="/changes" method="get" aria-label="Editions to compare">
      <div>
        <label for="from">From</label>
        <select id="from" name="from">
          <option value="">The previous edition</option>
          {options(before?.id)}
        </select>
      </div>
      <div>
        <label for="to">To</label>
        <select id="to" name="to">
          {options(after.id)}
        </select>
      </div>
      {!tool && (
        <div>
          <label for="agent">{say`Agent`}</label>
          <select id="agent" name="agent">
            <option value="">{say(boardIsOn("arena") ? "All agents and tools" : "All agents")}</option>
            {[...agents]
              .sort(([, a], [, b]) => compareText(a.toLowerCase(), b.toLowerCase()))
              .map(([slug, name]) => (
                <option value={slug} selected={slug === agent?.slug}>
                  {name}
                </option>
              ))}
          </select>
        </div>
      )}
      <Hidden fields={{ tool }} />
      <button class="action" type="submit">
        Explain
      </button>
    </form>
  );
};

const SPLIT = { by_figures: "Figures", by_method: "Method", total: "Change" } as const;

const Amount: FC<{ of: number; decimals: number }> = ({ of, decimals }) => {
  const text = formatChange(of, decimals);
  return Number(text) === 0 ? (
    <span class="muted">0</span>
  ) : (
    <span class={`points ${of > 0 ? "up" : "down"}`}>{text}</span>
  );
};

const SplitCells: FC<{ change: TermChange["change"]; decimals: number }> = ({ change, decimals }) => (
  <>
    {(["by_figures", "by_method", "total"] as const).map((part) => (
      <td class="number" data-label={SPLIT[part]}>
        <Amount of={change[part]} decimals={decimals} />
      </td>
    ))}
  </>
);

const Evidence: FC<{ term: TermChange; reading: BoardChanges["termReading"]; catalogue: Catalogue }> = ({
  term: { term, from, to, figures, reasons = [] },
  reading,
  catalogue,
}) => {
  const [was, is] = [reading(term, from), reading(term, to)];
  return (
    <td class="wide">
      {was === is ? is : `${was} → ${is}`}
      {reasons.map(({ text, source_url }) => (
        <small>
          {text} {source_url && figures.length === 0 && <Outside href={source_url}>Source</Outside>}
        </small>
      ))}
      {figures.map(({ signal, source_url, observed_at }) => (
        <small>
          <Outside href={source_url ?? ""}>{labelOf(catalogue.signals, signal)}</Outside>, seen{" "}
          {observed_at && <Day iso={observed_at} />}
        </small>
      ))}
    </td>
  );
};

/** The terms that add up to a move, and the causes of its new rank. */
const OnBoard: FC<{ move: Move; vocabulary: Vocabulary }> = ({ move, vocabulary }) => {
  const { from, to, change, terms } = move;
  const { name, formatScore, decimals, termLabel, termReading } = wordsFor(move, vocabulary);
  const [was, is] = [formatScore(from?.score ?? null), formatScore(to?.score ?? null)];
  const causes = causesInWords(move, vocabulary);
  return (
    <>
      <p>
        <b>{name}</b> <span class="nowrap">{change && terms.length === 0 ? `stays at ${is}` : `${was} → ${is}`}</span>
        {causes.length > 0 && <span class="muted">. {causes.join(" ")}</span>}
      </p>
      {change && terms.length > 0 && (
        <table class="ledger moved-terms">
          <Head columns={["Term", "Evidence", ...Object.values(SPLIT)]} numeric={Object.values(SPLIT)} />
          <tbody>
            {terms.map((term) => (
              <tr>
                <th scope="row">{termLabel(term.term, vocabulary.catalogue)}</th>
                <Evidence term={term} reading={termReading} catalogue={vocabulary.catalogue} />
                <SplitCells change={term.change} decimals={decimals} />
              </tr>
            ))}
          </tbody>
          {terms.length > 1 && (
            <tfoot>
              <tr>
                <th scope="row" colspan={2}>
                  {name}
                </th>
                <SplitCells change={change} decimals={decimals} />
              </tr>
            </tfoot>
          )}
        </table>
      )}
    </>
  );
};

function toneOf({ places }: Move): string {
  if (!places?.total) return "accent";
  return places.total > 0 ? "measured" : "failed";
}

const ChangeCard: FC<{ change: SubjectChange; href: string; vocabulary: Vocabulary }> = ({
  change,
  href,
  vocabulary,
}) => {
  const [moves, listing] = [movesToTell(change, vocabulary.boards), listingInWords(change)];
  return (
    <article class="reasoned" id={`${change.kind}-${change.slug}`}>
      <h3>
        <a href={href}>{change.name}</a>{" "}
        {headlinesOf(change, vocabulary).map(({ move, text }) => (
          <Pill tone={toneOf(move)}>{text}</Pill>
        ))}
      </h3>
      {listing.length > 0 && <p>{listing}</p>}
      {moves.map((move) => (
        <OnBoard move={move} vocabulary={vocabulary} />
      ))}
      {moves.length + listing.length === 0 && <p class="muted">Nothing changed between these editions.</p>}
    </article>
  );
};

const Bystanders: FC<{ changes: SubjectChange[]; hrefOf(change: SubjectChange): string; vocabulary: Vocabulary }> = ({
  changes,
  hrefOf,
  vocabulary,
}) => (
  <article class="reasoned">
    <h3>Moved only by others</h3>
    <ul class="notes">
      {changes.map((change) => (
        <li id={`${change.kind}-${change.slug}`}>
          <a href={hrefOf(change)}>{change.name}</a>{" "}
          {listed(headlinesOf(change, vocabulary).map(({ text }) => text)) || "keeps its rank"}.{" "}
          <span class="muted">{[...new Set(change.moves.flatMap(rivalsInWords))].join(" ")}</span>
        </li>
      ))}
    </ul>
  </article>
);

const SUBJECTS_A_PAGE = 25;
const EDITIONS_OFFERED = { recent: 24, days: 90 };

const MethodNotice: FC<{ methods: MethodChange[]; vocabulary: Vocabulary }> = ({ methods, vocabulary }) => (
  <div class="notice">
    <b>The method changed.</b> What that did is shown apart from what new figures did.
    <ul class="notes">
      {methods.map((method) => (
        <li>{methodInWords(method, vocabulary)}</li>
      ))}
    </ul>
  </div>
);

function tallyOf(subjects: SubjectChange[]): string {
  const counts = [...Map.groupBy(subjects, ({ kind }) => kind)].map(([kind, { length }]) => say(counted(length, kind)));
  const notable = wholeNumber(subjects.filter((subject) => subject.notable).length);
  return `${listed(counts)} changed, ${notable} in ${placings()}.`;
}

/** Links into an edition that the served one may differ from. */
function linkerTo({ id }: EditionHeader): Link {
  return (path, query) => `${path}?${new URLSearchParams({ ...query, edition: id })}`;
}

export async function changesPage(c: WebContext): Promise<Response> {
  const { from, to, agent, tool } = c.req.query();
  const [offset, link, db] = [queryOffset(c), linker(c), openDatabase(c.env)];
  const { before, after, methods, subjects, vocabulary } = await explanationOf(c, { from, to, agent, tool });
  const only = agent || tool ? subjects[0] : undefined;
  const inAfter = to ? linkerTo(after) : link;
  const boards = boardsIn(c, after).filter(({ subject }) => !only || subject === only.kind);
  const [offered, sections] = await Promise.all([
    editionChoices(db, EDITIONS_OFFERED),
    Promise.all(boards.map((board) => board.changesSection?.({ c, edition: after, link: inAfter, only: only?.slug }))),
  ]);

  const ends = { from: before?.id, to: after.id };
  const pageAt = (start: number): string => link("/changes", { ...ends, offset: start > 0 ? String(start) : "" });
  const { movers = [], bystanders } = Object.groupBy(subjects.slice(offset, offset + SUBJECTS_A_PAGE), (change) =>
    !only && isBystander(change, vocabulary.boards) ? "bystanders" : "movers",
  );
  const pageAbout = ({ kind, slug, listing }: SubjectChange): string =>
    (listing === "removed" && before ? linkerTo(before) : inAfter)(`/${kind}s/${slug}`);
  const title = only ? `What changed for ${only.name}` : "What changed";
  const feed = only ? `/${only.kind}s/${only.slug}/feed.xml` : "/feed.xml";
  // The picker offers editions that are published later.
  if (to || c.req.query("edition")) c.header("Cache-Control", CACHE.live);
  return page(
    c,
    { title, description: "What moved between two editions, and why.", edition: after, feed },
    <>
      <div class="page-head">
        <h1>{title}</h1>
        <p class="lead">
          Each change is split into the terms that add up to it, and a new figure is told from a change of method and
          from a rival’s move. <a href={feed}>Follow it as a feed</a>
        </p>
      </div>
      <SpanPicker before={before} after={after} offered={offered} agent={agent ? only : undefined} tool={tool} />
      {before ? (
        <Section
          id="moves"
          title="What moved, and why"
          lead={`From ${formatMoment(before.as_of)} to ${formatMoment(after.as_of)}. ${only || subjects.length === 0 ? "" : tallyOf(subjects)}`}
        >
          {methods.length > 0 && <MethodNotice methods={methods} vocabulary={vocabulary} />}
          {subjects.length === 0 && <p class="empty">No {placings("score")} differs between them.</p>}
          {movers.map((change) => (
            <ChangeCard change={change} href={pageAbout(change)} vocabulary={vocabulary} />
          ))}
          {bystanders && (
            <Bystanders
              changes={bystanders}
              hrefOf={({ kind, slug }) => link("/changes", { ...ends, [kind]: slug })}
              vocabulary={vocabulary}
            />
          )}
          <Pager
            offset={offset}
            size={SUBJECTS_A_PAGE}
            hasMore={subjects.length > offset + SUBJECTS_A_PAGE}
            pageAt={pageAt}
          />
          <p class="footnote link-row">
            {only && <a href={pageAt(0)}>The whole board</a>}
            <a href={link("/api/v1/changes", { ...ends, agent, tool })}>As JSON</a>
          </p>
        </Section>
      ) : (
        <p class="empty">No earlier edition differs from this one, so nothing has moved yet.</p>
      )}
      {sections}
    </>,
  );
}
