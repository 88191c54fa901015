// How well a site's pages suit an agent. A site's report shows this, and no score counts it.

import { counted, wholeNumber } from "../../../lib/wording.ts";
import type { AdviceItem, Verdict } from "./model.ts";
import { followLinks, llmsFileOf } from "./site/links.ts";
import type { Page } from "./site/page.ts";
import type { Site } from "./site/survey.ts";
import { fail, type Gap, pass, unchecked } from "./verdicts.ts";

/** Where the Agent-Friendly Documentation Spec (agentdocsspec.com) fails a page, as agents cut it off there. */
export const LONGEST_PAGE_CHARACTERS = 100_000;
const PAGES_TRIED_AS_MARKDOWN = 3;
/** Downloads, data and indexes, which nobody reads as a page. */
const NO_PAGE = /\.(txt|pdf|zip|t?gz|png|jpe?g|gif|svg|webp|ya?ml|json|csv)$/i;

function markdownTwinOf({ origin, pathname }: URL): URL[] {
  const stem = pathname.replace(/\.html?$|\/$/, "");
  const paths = [stem && `${stem}.md`, pathname.endsWith("/") ? `${pathname}index.md` : `${pathname}.md`];
  return [...new Set(paths)].filter(Boolean).map((path) => new URL(origin + path));
}

/** The page in Markdown, or why that is not known, or null if there is none. */
async function markdownOf(page: Page, { reader }: Site): Promise<Page | Gap | null> {
  if (page.format === "text") return page;
  const isMarkdown = ({ format, text }: Page): boolean => format === "text" && text.trim() !== "";
  const negotiated = await reader.get(page.url, { accept: "text/markdown" });
  if (negotiated.is === "page" && isMarkdown(negotiated.page)) return negotiated.page;
  let gap = negotiated.is === "unknown" && negotiated.isFailure ? negotiated : null;
  for (const url of markdownTwinOf(page.url)) {
    let twin = await reader.page(url);
    if (twin.is === "page" && isMarkdown(twin.page)) twin = await reader.confirm(twin.page, url);
    if (twin.is === "page" && isMarkdown(twin.page)) return twin.page;
    if (twin.is === "unknown" && twin.isFailure) gap ??= twin;
  }
  return gap;
}

async function adviseOnMarkdown(pages: readonly [Page, ...Page[]], site: Site): Promise<Verdict> {
  const tried = pages.slice(0, PAGES_TRIED_AS_MARKDOWN);
  const [served, lacking]: [Page[], Page[]] = [[], []];
  for (const page of tried) {
    const markdown = await markdownOf(page, site);
    if (markdown && "why" in markdown) return unchecked(markdown);
    if (markdown) served.push(markdown);
    else lacking.push(page);
  }
  const share = `${served.length} of ${counted(tried.length, "page")} tried came as Markdown`;
  const { href } = (served.length >= lacking.length ? served : lacking)[0]?.url ?? pages[0].url;
  if (served.length >= lacking.length) return pass(`${share}, such as ${href}.`, href);
  return fail(
    `${share}. ${href} gives none for "Accept: text/markdown", or with .md at its end.`,
    'Serve each page as Markdown too, at its address with .md added or in answer to "Accept: text/markdown", and link to those from llms.txt.',
    href,
  );
}

function adviseOnLength(pages: readonly Page[]): Verdict {
  const { text, url } = pages.reduce((longest, page) => (page.text.length > longest.text.length ? page : longest));
  const evidence = `The longest of ${counted(pages.length, "page")} read, ${url.href}, has ${counted(text.length, "character")} of text.`;
  if (text.length <= LONGEST_PAGE_CHARACTERS) return pass(evidence, url.href);
  const remedy = `Split it into pages of well under ${wholeNumber(LONGEST_PAGE_CHARACTERS)} characters. An agent may lose the rest without noticing.`;
  return fail(evidence, remedy, url.href);
}

/** From the pages that llms.txt leads to, and the docs page. */
export async function adviceOn(site: Site): Promise<Record<AdviceItem, Verdict>> {
  const read = [...(await followLinks(site)), site.docs].flatMap((one) => (one.is === "page" ? one.page : []));
  const [first, ...rest] = [...new Set(read)].filter(
    ({ url, format }) => format !== "data" && !NO_PAGE.test(url.pathname),
  );
  if (!first) {
    const none = unchecked(site.docs.is === "page" ? { why: "no page of docs was found", url: null } : site.docs);
    return { markdown: none, page_length: none };
  }
  const file = llmsFileOf(site);
  return {
    markdown: await adviseOnMarkdown([first, ...rest], site),
    page_length: adviseOnLength([first, ...rest, ...(file ? [file] : [])]),
  };
}
