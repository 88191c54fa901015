// The front page: who leads, Pulse's ranking of one group under any weights, and then the way to everything else.

import type { FC } from "hono/jsx";
import type { Edition, Standing } from "../../../editions/model.ts";
import { AgentFilters, AgentsShown } from "../../../editions/pages/filters.tsx";
import { PickBar } from "../../../editions/pages/picker.tsx";
import { pulseFigures, StarterNotice } from "../../../editions/pages/starter-notice.tsx";
import { boardsIn, type ServedBoard } from "../../../editions/web/board-site.ts";
import { EVERY_GROUP, hereOf } from "../../../editions/web/board-view.ts";
import { editionOf } from "../../../editions/web/edition.ts";
import { onceEach } from "../../../lib/collections.ts";
import { formatScore, formatShare } from "../../../lib/format.ts";
import { listed, wholeNumber } from "../../../lib/wording.ts";
import { Section } from "../../../platform/pages/elements.tsx";
import { page } from "../../../platform/pages/layout.tsx";
import { type Here, type Link, linker } from "../../../platform/pages/links.ts";
import { pageOfRows } from "../../../platform/pages/pager.tsx";
import { settingsOf } from "../../../platform/settings.ts";
import { say } from "../../../platform/web/brand.ts";
import type { WebContext } from "../../../platform/web/context.ts";
import { choices } from "../../../platform/web/lists.ts";
import { queryChoice } from "../../../platform/web/parameters.ts";
import { pulsePlaces } from "../items.ts";
import { nameOf, readsCapability } from "../method.ts";
import { type FrontView, frontView, groupShown } from "../web.ts";
import { METHOD_LABELS, PAPER_ALONE } from "../words.ts";
import { BenchmarkBoard, benchmarkView } from "./benchmarks.tsx";
import { aboutMoves, type Past, pastOf } from "./moves.tsx";
import { PulseTable, RangesKey, STRONG_FROM, type TableProps } from "./table.tsx";
import { WeightsDrawer, weightsInWords } from "./weights.tsx";

const LEADERS_NAMED = 3;

interface Context {
  c: WebContext;
  edition: Edition;
  here: Here;
  link: Link;
}

function headingOf(c: WebContext): string {
  return settingsOf(c.env).tagline ?? say`Which AI agents are capable, used, liked and maintained?`;
}

/** Names those with the best ranks, however the rows are sorted. */
function answerIn({ items, rivals, groups, weights }: FrontView): string {
  const ranked = items.filter(({ rank }) => rank !== null).sort((a, b) => Number(a.rank) - Number(b.rank));
  if (ranked.length < 2) return "";
  const names = ranked.slice(0, ranked.length > LEADERS_NAMED ? LEADERS_NAMED : 1).map(({ name }) => name);
  return [
    weights && "By your weights,",
    `${listed(names)} ${names.length > 1 ? "lead" : "leads"} the ${wholeNumber(ranked.length)}`,
    items.length < rivals.length ? "ranked matches" : "ranked",
    groups.length > 0 && `in ${listed(groups)}`,
  ]
    .filter(Boolean)
    .join(" ")
    .concat(".");
}

const Leaders: FC<Context & { view: FrontView }> = ({ edition, view: { all, weights }, link }) => {
  const { standings, catalogue } = edition;
  const firsts = pulsePlaces(
    edition,
    weights,
    all.filter(({ category_rank }) => category_rank === 1),
  );
  const leaders = catalogue.categories.flatMap(({ id, label }) =>
    firsts.filter(({ index }) => (standings[index] as Standing).category === id).map((place) => ({ label, place })),
  );
  if (leaders.length === 0) return null;
  return (
    <section class="leaders">
      <h2>Category leaders</h2>
      <ul>
        {leaders.map(({ label, place: { slug, name, score } }) => (
          <li>
            <small>{label}</small>
            <a href={link(`/agents/${slug}`, {}, "terms")}>
              <b>{name}</b> <span class="muted">{formatScore(score)}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
};

const BoardList: FC<{ boards: readonly ServedBoard[]; link: Link }> = ({ boards, link }) => (
  <section id="receipts" data-swap>
    <h2>Every number has a receipt</h2>
    <p class="lead">
      Follow any score to its figures, their dates and their sources. Read{" "}
      <a href={link("/methodology")}>how it is scored</a>, or <a href={link("/data")}>recompute it yourself</a>.
    </p>
    <ul class="cards">
      {boards.map(({ label, path, overview }) => (
        <li>
          <a href={link(path)}>{label}</a> {say(overview)}
        </li>
      ))}
    </ul>
  </section>
);

const Ranking: FC<Context & { view: FrontView; past: Past }> = ({ view, past, ...context }) => {
  const { c, edition, here, link } = context;
  const { rows, pager } = pageOfRows(c, here, view.items);
  const { ranked = [], unranked = [] } = Object.groupBy(pulsePlaces(edition, view.weights, rows), ({ rank }) =>
    rank === null ? "unranked" : "ranked",
  );
  const showsRanges = here.query.ranges !== undefined || view.sort.by === "bounds";
  const table: TableProps = {
    edition,
    here,
    link,
    past,
    showsRanges,
    weights: view.weights,
    sort: view.sort,
    kind: view.groups.length === 1 ? "group_rank" : "rank",
    rulingOf: boardsIn(c, edition).find(({ agents }) => agents?.ruling)?.agents?.ruling,
  };
  const otherRanges = showsRanges
    ? { ranges: undefined, ...(view.sort.by === "bounds" && { sort: undefined, order: undefined }) }
    : { ranges: "show" };
  return (
    <>
      {!edition.methods.pulse.other && <p class="notice">{PAPER_ALONE}</p>}
      <div class="above-table">
        <AgentsShown view={view} here={here} of={view.rivals.length} isOfGroup>
          {view.elsewhere > 0 && (
            <a href={here.with({ group: EVERY_GROUP })} data-live>
              {wholeNumber(view.elsewhere)} more in other groups.
            </a>
          )}
        </AgentsShown>
        <a
          id="ranges"
          class="showing"
          href={here.with({ ...otherRanges, page: c.req.query("page") })}
          rel="nofollow"
          data-live
        >
          {showsRanges ? "Hide" : "Show"} ranges
        </a>
      </div>
      {showsRanges && <RangesKey />}
      {ranked.length > 0 && <PulseTable places={ranked} table={table} />}
      {!view.items.some(({ rank }) => rank !== null) && (
        <p class="empty">
          {view.items.length === 0 ? say`No agent matches.` : say`No agent here has the evidence for a rank yet.`}
        </p>
      )}
      {unranked.length > 0 && (
        <Section
          id="unranked"
          title="Listed, not ranked"
          lead="These have no evidence to score, are discontinued, or could not be identified."
        >
          <PulseTable places={unranked} table={table} />
        </Section>
      )}
      {pager}
      <p class="footnote">
        Evidence is strong where {formatShare(STRONG_FROM)} or more of a score’s weight rests on some, and thin where
        fewer than two of the four factors have any. A pale part of a bar has none, and is scored as neutral. A closed
        product shows little in public, so less evidence means that we know less, not that it is worse. “Usage” is model
        use, billed on top. {aboutMoves(past)}
      </p>
      <Leaders {...context} view={view} />
    </>
  );
};

const hasStarterSentiment = onceEach(({ standings }: Edition) =>
  standings.some(({ pulse }) => pulse.sentiment_pool === "starter"),
);

const Head: FC<Context & { answer: string; group: string | undefined }> = ({ c, edition, link, answer, group }) => (
  <div id="answer" class="board-head" data-swap>
    <h1>{headingOf(c)}</h1>
    <p class="answer">{answer}</p>
    <a class="action" href={link("/shortlist", { group })}>
      Shortlist for your team
    </a>
    <StarterNotice figures={pulseFigures(edition.standings)} asOf={edition.as_of}>
      {hasStarterSentiment(edition) &&
        "Scores marked * take their sentiment from an archive sample of posts, which is not a fair one."}
    </StarterNotice>
  </div>
);

export async function pulsePage(c: WebContext): Promise<Response> {
  const [edition, link, asked] = [await editionOf(c), linker(c), c.req.queries()];
  const isBenchmarks = choices(asked, "view", ["benchmarks"]).length > 0;
  const hasOwnView = !readsCapability(edition.methods);
  if (isBenchmarks && !hasOwnView) {
    const { view: _view, sort: _sort, order: _order, ...filters } = hereOf(c).query;
    return c.redirect(link("/capability", filters));
  }
  const group = groupShown(asked, edition);
  const query = { ...asked, group: asked.group?.some(Boolean) ? asked.group : [group] };
  const here = hereOf(c, { group, ranges: queryChoice(c, "ranges", ["show"]) });
  const context = { c, edition, here, link };
  const view = isBenchmarks ? benchmarkView(query, edition) : frontView(query, edition);
  const [method, own] = [edition.methods.pulse, "weights" in view ? view.weights : undefined];
  const benchmarksTab = { label: "Benchmarks only", href: link("/", { view: "benchmarks" }), isCurrent: isBenchmarks };
  const among = view.groups.length > 0 ? `: ${listed(view.groups)}` : "";
  return page(
    c,
    {
      title: isBenchmarks ? say`AI agents on benchmarks` : say`AI agents, ranked on evidence${among}`,
      description: headingOf(c),
      edition,
    },
    <>
      <Head
        {...context}
        answer={"signals" in view ? "" : answerIn(view)}
        group={view.groups.length === 1 ? view.groups[0] : undefined}
      />
      <AgentFilters
        edition={edition}
        view={view}
        here={here}
        drawer={<WeightsDrawer weights={own ?? method.weights} method={method} here={here} />}
        alsoSet={{
          weights: own && weightsInWords(own),
          method: here.query.method && method.other && METHOD_LABELS[nameOf(method)],
        }}
        {...(hasOwnView && { otherView: benchmarksTab })}
      />
      <div id="results" data-swap>
        {"signals" in view ? (
          <BenchmarkBoard view={view} {...context} />
        ) : (
          <Ranking view={view} past={await pastOf(c, edition, own !== undefined)} {...context} />
        )}
      </div>
      <PickBar here={here} />
      <BoardList boards={boardsIn(c, edition)} link={link} />
    </>,
  );
}
