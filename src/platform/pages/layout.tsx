import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { formatMoment } from "../../lib/format.ts";
import { settingsOf } from "../settings.ts";
import { utf8 } from "../web/bodies.ts";
import { type EditionRef, originOf, type SiteLink, type WebContext } from "../web/context.ts";
import { inEdition, type Link, linker, SIGN_OUT, unpinnedLinker } from "./links.ts";

/** Pages have no inline style or script, and load nothing from elsewhere but the challenge on a form. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
];

const SCRIPT_POLICY = ["script-src 'self'", "connect-src 'self'"];

/** A browser obeys only the first of two directives with one name, so a page's sources join the common ones. */
function policyWith(added: readonly string[]): string {
  const byName = Map.groupBy([...CONTENT_SECURITY_POLICY, ...added], (directive) => directive.split(" ")[0]);
  return [...byName]
    .map(([name, all]) => [name, ...new Set(all.flatMap((directive) => directive.split(" ").slice(1)))].join(" "))
    .join("; ");
}

/** `added` are a page's own directives. */
function contentPolicy(added: readonly string[], isScriptless: boolean): string {
  return policyWith(isScriptless ? ["script-src 'none'"] : [...SCRIPT_POLICY, ...added]);
}

function currency(here: string, { path, under }: SiteLink): "page" | "true" | undefined {
  if (here === path) return "page";
  return under && here.startsWith(under) ? "true" : undefined;
}

interface PageOptions {
  title: string;
  description: string;
  edition?: EditionRef | undefined;
  /** Directives that this page adds to the content security policy. */
  policy?: readonly string[];
  /** The address of the feed about this page's subject. */
  feed?: string;
  /** The maintainer's pages show strangers' words beside buttons that act, so they run not even the site's own script. */
  isScriptless?: boolean;
  /** The weights or the method may be what was refused, so the page's links leave them behind. */
  isRefusal?: boolean;
}

export async function page(
  c: WebContext,
  {
    title,
    description,
    edition,
    policy = [],
    feed = "/feed.xml",
    isScriptless = false,
    isRefusal = false,
  }: PageOptions,
  content: Child,
): Promise<Response> {
  const { name } = settingsOf(c.env);
  const unpinned: Link = isRefusal ? (path) => path : unpinnedLinker(c);
  const link = edition ? linker(c) : unpinned;
  const { links, assets, pinnedNotice } = c.var.frame;
  const linksIn = (place: SiteLink["place"]): SiteLink[] => links.filter((one) => one.place === place);
  const hrefOf = ({ path, place, keepsEdition }: SiteLink): string =>
    place === "files" ? path : (keepsEdition ? link : unpinned)(path);
  c.header("Content-Security-Policy", contentPolicy(policy, isScriptless));
  c.header("Content-Type", "text/html; charset=UTF-8");
  const notice = edition && c.req.query("edition") ? await pinnedNotice(c, edition) : null;
  const document = (
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="color-scheme" content="light dark" />
          <title>{`${title} · ${name}`}</title>
          <meta name="description" content={description} />
          <meta property="og:site_name" content={name} />
          <meta property="og:type" content="website" />
          <meta property="og:title" content={title} />
          <meta property="og:description" content={description} />
          <meta property="og:url" content={originOf(c) + c.req.path + new URL(c.req.url).search} />
          <meta name="twitter:card" content="summary" />
          <link rel="alternate" type="application/atom+xml" title="Changes" href={feed} />
          <link rel="stylesheet" href={assets.stylesheet.href} />
          <link rel="icon" href={assets.icon.href} type={assets.icon.type} />
          {!isScriptless && <script type="module" src={assets.script.href} />}
        </head>
        <body>
          <a class="skip" href="#main">
            Skip to the content
          </a>
          <header id="masthead" class="masthead" data-swap>
            <a class="wordmark" href={unpinned("/")}>
              <img src={assets.icon.href} alt="" height="28" />
              {name}
            </a>
            <nav aria-label="Site">
              {linksIn("navigation").map((one) => (
                <a href={hrefOf(one)} aria-current={currency(c.req.path, one)}>
                  {one.label}
                </a>
              ))}
            </nav>
          </header>
          <main id="main">
            {notice}
            {content}
          </main>
          <footer id="colophon" class="colophon" data-swap>
            <nav aria-label="More">
              {[...linksIn("footer"), ...linksIn("files")].map((one) => (
                <a href={hrefOf(one)}>{one.label}</a>
              ))}
              {settingsOf(c.env).private && <a href={SIGN_OUT}>Sign out</a>}
            </nav>
            {edition && (
              <p>
                Edition{" "}
                <a href={inEdition(c, edition.id)}>
                  <code>{edition.id}</code>
                </a>
                , as of {formatMoment(edition.as_of)}
              </p>
            )}
            <p>
              Scores are CC BY 4.0; figures keep <a href={link("/about", {}, "sources")}>their sources’ terms</a>.
            </p>
          </footer>
        </body>
      </html>
    </>
  );
  return c.body(utf8(String(await document.toString())));
}
