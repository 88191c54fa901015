// Atom feeds: one entry for each day on which a rank, grade or ruling changed.

import { Feed } from "feed";
import type { Hono } from "hono";
import { html } from "hono/html";
import type { FC } from "hono/jsx";
import type { Board } from "../../../editions/board.ts";
import type { Edition } from "../../../editions/model.ts";
import { editionOf, redirectToSlug } from "../../../editions/web/edition.ts";
import { counted, listed } from "../../../lib/wording.ts";
import { isOn } from "../../../platform/brand-settings.ts";
import { type Settings, settingsOf } from "../../../platform/settings.ts";
import { openDatabase } from "../../../platform/store/database.ts";
import { placings } from "../../../platform/web/brand.ts";
import { CACHE } from "../../../platform/web/caching.ts";
import { originOf, type WebContext, type WebEnv } from "../../../platform/web/context.ts";
import { notListed } from "../../../platform/web/problem.ts";
import { answersTo, subjectsIn } from "../explain.ts";
import { methodsShown, type SubjectChange } from "../model.ts";
import { isNotable } from "../size.ts";
import { boardDays, type DayOfChanges, subjectDays } from "../store.ts";
import { changeInWords, headlinesOf, methodInWords, type Vocabulary } from "../words.ts";

/** In one entry of the board's feed. The entry links to the rest. */
const SUBJECTS_TOLD = 10;

/** What XML 1.0 cannot hold, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The library declares an entry's title to be HTML, and unescapes `&amp;` once in the feed's own texts. */
const asHtml = (text: string): string => String(html`${text}`);
const asText = (text: string): string => text.replaceAll("&", "&amp;");

function titleOf({ changes, subjects }: DayOfChanges, isWholeBoard: boolean, vocabulary: Vocabulary): string {
  const [first] = changes;
  const news = first ? `${first.name} ${listed(headlinesOf(first, vocabulary).map(({ text }) => text))}` : "";
  return isWholeBoard && subjects > 1 ? `${news}, and ${counted(subjects - 1, "more change")}` : news;
}

const Entry: FC<{ day: DayOfChanges; href: string; vocabulary: Vocabulary }> = ({
  day: { changes, methods },
  href,
  vocabulary,
}) => (
  <>
    {methods.length > 0 && (
      <p>The method changed: {methods.map((method) => methodInWords(method, vocabulary)).join("; ")}.</p>
    )}
    {changes.map((change) => (
      <p>{changeInWords(change, vocabulary).join(" ")}</p>
    ))}
    <p>
      <a href={href}>The whole change, term by term</a>
    </p>
  </>
);

/** Entries were written while other boards may have been on. What tells only of one that is off now is left out. */
function daysShown(days: readonly DayOfChanges[], settings: Settings): DayOfChanges[] {
  return days.flatMap((day) => {
    const changes = day.changes.flatMap((change) => {
      const moves = change.moves.filter(({ board }) => isOn(settings, board));
      return moves.length === change.moves.length || moves.some(isNotable) ? { ...change, moves } : [];
    });
    const subjects = day.subjects - (day.changes.length - changes.length);
    return changes.length > 0 ? { ...day, changes, subjects, methods: methodsShown(day.methods, settings) } : [];
  });
}

function feedReply(
  c: WebContext,
  edition: Edition,
  recorded: DayOfChanges[],
  subject?: Pick<SubjectChange, "kind" | "slug" | "name">,
): Response {
  const { name } = settingsOf(c.env);
  const days = daysShown(recorded, settingsOf(c.env));
  const vocabulary = { boards: c.var.boards, catalogue: edition.catalogue };
  const { origin, hostname } = new URL(originOf(c));
  const page = (query: Record<string, string>): string => `${origin}/changes?${new URLSearchParams(query)}`;
  const feed = new Feed({
    id: origin + c.req.path,
    title: asText(subject ? `${subject.name} on ${name}` : `${name}: what changed`),
    description: `At most one entry a day, when a ${placings()} changed.`,
    link: subject ? page({ [subject.kind]: subject.slug }) : `${origin}/changes`,
    feed: origin + c.req.path,
    updated: new Date(days[0]?.to_as_of ?? edition.as_of),
    author: { name: asText(name) },
    generator: false,
  });
  for (const day of days) {
    // The slug of that day: its editions know no later one, and a rename must not make old entries new.
    const slug = day.changes[0]?.slug ?? "";
    const link = page({ from: day.from_id, to: day.to_id, ...(subject && { [subject.kind]: slug }) });
    feed.addItem({
      id: `tag:${hostname},${day.day}:${subject ? `${subject.kind}s/${slug}` : "changes"}`,
      title: asHtml(titleOf(day, !subject, vocabulary)),
      link,
      date: new Date(day.to_as_of),
      content: String(<Entry day={day} href={link} vocabulary={vocabulary} />),
    });
  }
  // A day's entry is rewritten until the day ends, so even a pinned feed can change.
  if (c.req.query("edition")) c.header("Cache-Control", CACHE.live);
  return c.body(feed.atom1().replace(NOT_XML, "\uFFFD"), 200, {
    "Content-Type": "application/atom+xml; charset=utf-8",
  });
}

function until(c: WebContext, { as_of }: Edition): number | undefined {
  return c.req.query("edition") ? Date.parse(as_of) : undefined;
}

async function subjectFeed(c: WebContext, kind: SubjectChange["kind"], asked: string): Promise<Response> {
  const edition = await editionOf(c);
  const entry = subjectsIn(edition, kind).find((subject) => answersTo(subject, asked));
  const redirect = entry && redirectToSlug(c, `${kind}s`, entry.slug);
  if (redirect) return redirect;
  const days = await subjectDays(openDatabase(c.env), kind, [asked, ...(entry?.former_slugs ?? [])], until(c, edition));
  // One that has left the board keeps its feed, whose last entry says so.
  const subject = entry ?? days[0]?.changes[0];
  if (!subject) throw notListed(kind, asked);
  return feedReply(c, edition, days, { kind, slug: asked, name: subject.name });
}

export function addFeedRoutes(app: Hono<WebEnv>, boards: readonly Board[]): void {
  app.get("/feed.xml", async (c) => {
    const edition = await editionOf(c);
    return feedReply(c, edition, await boardDays(openDatabase(c.env), SUBJECTS_TOLD, until(c, edition)));
  });
  app.get("/agents/:slug/feed.xml", (c) => subjectFeed(c, "agent", c.req.param("slug")));
  if (boards.some(({ subject }) => subject === "tool"))
    app.get("/tools/:slug/feed.xml", (c) => subjectFeed(c, "tool", c.req.param("slug")));
}
