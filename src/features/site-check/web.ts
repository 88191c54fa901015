// What the form, the report, its JSON and its badge share: finding a site, and asking for a check within the limits.

import type { Collector } from "../../collect/admin.ts";
import { discovery } from "../../collect/sources/discovery/index.ts";
import { domainOf } from "../../collect/sources/discovery/site/hosts.ts";
import { whySwitchedOff } from "../../collect/sources/index.ts";
import { InputError } from "../../lib/errors.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../lib/time.ts";
import { counted } from "../../lib/wording.ts";
import { settingsOf } from "../../platform/settings.ts";
import { useAllowance } from "../../platform/store/allowances.ts";
import { openDatabase } from "../../platform/store/database.ts";
import type { WebContext } from "../../platform/web/context.ts";
import { Problem } from "../../platform/web/problem.ts";
import { type CheckedSite, docsAddress, SITE_CHECK_LIMITS } from "./model.ts";
import { withoutPath } from "./report.ts";
import { askForCheck, checkedSiteAt, checkedSiteOn } from "./store.ts";

declare module "../../platform/web/context.ts" {
  interface WebBindings {
    COLLECTOR_DISCOVERY?: Collector & { sendChecks(): Promise<void> };
  }
}

const { perSiteHourly, perBoardHourly, renewedAfterDays } = SITE_CHECK_LIMITS;

/** Null on a board that checks sites. */
export function whyNotChecking({ env }: WebContext): string | null {
  if (env.UNSCHEDULED && !env.UPSTREAM)
    return "This local board sends nothing to other sites. Start it with --live or --upstream to check them here.";
  if (whySwitchedOff(discovery, settingsOf(env)))
    return "This board checks no sites, as its discovery collector is switched off.";
  return env.COLLECTOR_DISCOVERY ? null : "This board checks no sites, as its discovery collector is not deployed.";
}

/** The row is the outbox, so whoever next looks at a pending check has it sent again. */
async function sendPending(c: WebContext): Promise<void> {
  if (!whyNotChecking(c)) await c.env.COLLECTOR_DISCOVERY?.sendChecks().catch(console.error);
}

/** Counts one check, and gives the milliseconds to wait if that is one too many. */
async function waitFor(c: WebContext, key: string, most: number): Promise<number | null> {
  const now = Date.now();
  const { used, resets_at } = await useAllowance(openDatabase(c.env), key, HOUR, now);
  return used > most ? resets_at - now : null;
}

const waitForBoard = (c: WebContext): Promise<number | null> => waitFor(c, "site checks", perBoardHourly);

function refuse(c: WebContext, rule: string, waitMs: number): never {
  c.header("Retry-After", String(Math.ceil(waitMs / SECOND)));
  throw new Problem(429, `${rule} Try again in ${counted(Math.ceil(waitMs / MINUTE), "minute")}.`);
}

async function queueCheck(c: WebContext, url: URL): Promise<void> {
  await askForCheck(openDatabase(c.env), url, Date.now());
  await sendPending(c);
}

/** A check of docs.acme.com also reads acme.com, so the two count as one site. */
export async function requestCheck(c: WebContext, url: URL): Promise<void> {
  const siteWait = await waitFor(c, `site checks of ${domainOf(url)}`, perSiteHourly);
  if (siteWait !== null) refuse(c, `One site may be checked ${perSiteHourly} times an hour, whoever asks.`, siteWait);
  const boardWait = await waitForBoard(c);
  if (boardWait !== null) refuse(c, `This board makes ${perBoardHourly} checks an hour, and has made them.`, boardWait);
  await queueCheck(c, url);
}

/** So that a badge in a README stays true, and is not pruned while people see it. */
export async function renewIfOld(c: WebContext, { url, asked_at, is_pending }: CheckedSite): Promise<void> {
  if (Date.now() - asked_at < renewedAfterDays * DAY || is_pending || whyNotChecking(c)) return;
  if ((await waitForBoard(c)) === null) await queueCheck(c, new URL(url));
}

export interface FoundSite {
  /** As it may be shown. */
  address: URL;
  /** Whether the address's path is that of the report. */
  showsPath: boolean;
  site: CheckedSite | undefined;
}

/** The site that a request names by its host and, with `?path=`, by the path of its docs. */
export async function findSite(c: WebContext, host: string): Promise<FoundSite> {
  // A report holds strangers' words. robots.txt leaves it open, since a crawler that is kept out never reads this.
  c.header("X-Robots-Tag", "noindex, nofollow");
  const [db, path] = [openDatabase(c.env), c.req.query("path")];
  if (/[/\\?#@]/.test(host)) throw new InputError("Give only the site's host, and the path of its docs as ?path=.");
  const address = docsAddress(`https://${host}/${path?.replace(/^\//, "") ?? ""}`);
  const site = await (path ? checkedSiteAt(db, address.href) : checkedSiteOn(db, address.hostname));
  if (site?.is_pending) await sendPending(c);
  if (!site || path || site.is_real_page || site.url === address.href)
    return { address: new URL(site?.url ?? address), showsPath: true, site };
  const trouble = site.trouble && "It got too few answers.";
  return { address, showsPath: false, site: { ...site, trouble, report: site.report && withoutPath(site.report) } };
}
