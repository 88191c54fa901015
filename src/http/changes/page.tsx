import type { FC } from "hono/jsx";
import { counted, listed, wholeNumber } from "../../domain/wording.ts";
import type { MethodChange, SubjectChange } from "../../editions/changes/shapes.ts";
import type { Edition } from "../../editions/shapes.ts";
import { arenaPoints } from "../../store/arena-history.ts";
import { openDatabase } from "../../store/database.ts";
import { editionChoices } from "../../store/edition-lookups.ts";
import { CACHE } from "../caching.ts";
import type { WebContext } from "../context.ts";
import { formatMoment } from "../format.ts";
import { ArenaChanges } from "../pages/arena/changes.tsx";
import { page } from "../pages/layout.tsx";
import { type Link, linker } from "../pages/links.ts";
import { Pager } from "../pages/parts/pager.tsx";
import { Section } from "../pages/parts/small.tsx";
import { queryOffset } from "../parameters.ts";
import { ChangeCard } from "./card.tsx";
import { SpanPicker } from "./picker.tsx";
import { explanationOf } from "./reply.ts";
import { methodInWords } from "./words.ts";

const SUBJECTS_A_PAGE = 25;
const EDITIONS_OFFERED = { recent: 24, days: 90 };

const MethodNotice: FC<{ methods: MethodChange[] }> = ({ methods }) => (
  <div class="notice">
    <b>The method changed.</b> What that did is shown apart from what new figures did.
    <ul class="notes">
      {methods.map((method) => (
        <li>{methodInWords(method)}</li>
      ))}
    </ul>
  </div>
);

function tallyOf(subjects: SubjectChange[]): string {
  const counts = [...Map.groupBy(subjects, ({ kind }) => kind)].map(([kind, { length }]) => counted(length, kind));
  const notable = wholeNumber(subjects.filter((subject) => subject.notable).length);
  return `${listed(counts)} changed, ${notable} in rank, grade or ruling.`;
}

/** Links into an edition that the served one may differ from. */
function linkerTo({ id }: Edition): Link {
  return (path, query) => `${path}?${new URLSearchParams({ ...query, edition: id })}`;
}

export async function changesPage(c: WebContext): Promise<Response> {
  const { from, to, agent, tool } = c.req.query();
  const [offset, link, db] = [queryOffset(c), linker(c), openDatabase(c.env)];
  const { before, after, methods, subjects } = await explanationOf(c, { from, to, agent, tool });
  const only = agent || tool ? subjects[0] : undefined;
  const tools = after.tools.map(({ slug }) => slug).filter((slug) => !only || (tool && slug === only.slug));
  const [offered, points] = await Promise.all([editionChoices(db, EDITIONS_OFFERED), arenaPoints(db, tools, after)]);

  const ends = { from: before?.id, to: after.id };
  const pageAt = (start: number): string => link("/changes", { ...ends, offset: start > 0 ? String(start) : "" });
  const shown = subjects.slice(offset, offset + SUBJECTS_A_PAGE);
  const inAfter = to ? linkerTo(after) : link;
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
          {methods.length > 0 && <MethodNotice methods={methods} />}
          {subjects.length === 0 && <p class="empty">No score, rank, grade or ruling differs between them.</p>}
          {shown.map((change) => (
            <ChangeCard change={change} href={pageAbout(change)} />
          ))}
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
      {!agent && <ArenaChanges points={points} edition={after} link={inAfter} />}
    </>,
  );
}
