// Following a sample of the links in an llms.txt.

import { whyRefused } from "../../../../platform/upstream.ts";
import { distinct } from "./hosts.ts";
import { type Page, pageOf, proseLines } from "./page.ts";
import type { Fetched } from "./reader.ts";
import type { Site } from "./survey.ts";

const LINKS_FOLLOWED = 5;

/**
 * Spread over the whole file, and the same on every visit. An address in a code sample or a sentence is often an
 * endpoint, and other people's pages say nothing of the docs, so those are followed only for want of better.
 */
function sampleOf(file: Page, { isOwn }: Site): URL[] {
  const prose = pageOf({ url: file.url.href, text: proseLines(file.text).join("\n") });
  const links = prose.links.filter(({ url }) => url.href !== file.url.href);
  const labelled = links.filter(({ label }) => label);
  const best = [labelled.filter(({ url }) => isOwn(url)), labelled].find((some) => some.length > 0) ?? links;
  const urls = distinct(best.map(({ url }) => url));
  const count = Math.min(LINKS_FOLLOWED, urls.length);
  return Array.from({ length: count }, (_, turn) => urls[Math.floor(((turn + 0.5) * urls.length) / count)] as URL);
}

async function follow(url: URL, file: Page, { reader, addresses }: Site): Promise<Fetched> {
  const fetched = await reader.page(url);
  // A file that was built on a developer's machine often still points there.
  if (fetched.is === "unknown" && url.host !== file.url.host && whyRefused(URL.parse(`https://${url.hostname}`)))
    return { is: "missing", why: `${url.host} is not a public host`, url: url.href };
  // A site that sends every wrong address to its front page still has a front page.
  if (fetched.is !== "page" || addresses.some(({ href }) => href === url.href)) return fetched;
  const confirmed = await reader.confirm(fetched.page, url);
  return confirmed.is === "missing" ? confirmed : fetched;
}

/** The nearest llms.txt that conforms. */
export function llmsFileOf({ llms }: Site): Page | undefined {
  return llms.files.find(({ title }) => title);
}

/** What came of each link in the sample. The reader remembers, so asking twice sends nothing more. */
export async function followLinks(site: Site): Promise<Fetched[]> {
  const file = llmsFileOf(site);
  if (!file) return [];
  const followed: Fetched[] = [];
  for (const url of sampleOf(file, site)) followed.push(await follow(url, file, site));
  return followed;
}
