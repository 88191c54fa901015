import { entryOf } from "../../lib/collections.ts";
import type { WebContext } from "../web/context.ts";

export type Link = (path: string, query?: Record<string, string | undefined>, fragment?: string) => string;

/** How the visitor has chosen to have Pulse scored. It follows them from page to page. */
function scoringOf(c: WebContext): Record<"weights" | "method", string | undefined> {
  return { weights: c.req.queries("weights")?.join(), method: c.req.query("method") };
}

/** A page has hundreds of links and only a few parameters, so each is encoded once for all that one of these makes. */
function addresser(): Link {
  const encoded = new Map<string, Map<string, string>>();
  return (path, query = {}, fragment) => {
    let search = "";
    for (const name of Object.keys(query)) {
      const value = query[name];
      if (!value) continue;
      const values = entryOf(encoded, name, () => new Map<string, string>());
      search += (search ? "&" : "?") + entryOf(values, value, () => String(new URLSearchParams({ [name]: value })));
    }
    return path + search + (fragment ? `#${fragment}` : "");
  };
}

/**
 * Makes links that stay in the edition which the visitor pinned, with the weights and method which they chose. A query
 * that names either of those two overrides it, and undefined takes it away.
 */
export function linker(c: WebContext): Link {
  const [edition, chosen, address] = [c.req.query("edition"), scoringOf(c), addresser()];
  return (path, query = {}, fragment) => {
    // Few routes of the API take weights, and the others would seem to have used them.
    const { weights, method } = { ...chosen, ...(path.startsWith("/api/") && { weights: undefined }), ...query };
    return address(path, { ...query, weights, method, edition }, fragment);
  };
}

/** For a page that no edition pins, or a link to one: only the weights and the method follow. */
export function unpinnedLinker(c: WebContext): Link {
  const [chosen, address] = [scoringOf(c), addresser()];
  return (path, query, fragment) => address(path, { ...query, ...chosen }, fragment);
}

/** This same view in another edition, or with none in the served one. */
export function inEdition(c: WebContext, id: string | undefined): string {
  const query = new URL(c.req.url).searchParams;
  query.delete("edition");
  if (id) query.set("edition", id);
  return c.req.path + (query.size > 0 ? `?${query}` : "");
}

/** The view that the visitor is on, as a starting point for the next. */
export interface Here {
  path: string;
  query: Record<string, string>;
  /** Undefined takes a parameter away. */
  with(changes: Record<string, string | undefined>): string;
}

/** The form for a dispute, with the edition and the subject filled in. */
export function disputeLink({ id }: { id: string }, subject: Record<string, string>): string {
  return `/disputes/new?${new URLSearchParams({ ...subject, edition: id })}`;
}

export function reviewsPath({ slug }: { slug: string }): string {
  return `/agents/${slug}/reviews`;
}

/** A private board's gate answers it. */
export const SIGN_OUT = "/sign-out";
