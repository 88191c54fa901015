// Lists that are read from D1 a page at a time.

import type { Child, FC } from "hono/jsx";
import type { WebContext } from "../../context.ts";
import { queryPage } from "../../parameters.ts";

const ITEMS_A_PAGE = 25;

/** This address with some parameters changed. Paging starts again, and a notice of what was just done is dropped. */
export function withQuery(c: WebContext, changes: Record<string, string | undefined>): string {
  const query = Object.entries<string | undefined>({ ...c.req.query(), page: undefined, done: undefined, ...changes });
  const given = query.filter((entry): entry is [string, string] => Boolean(entry[1]));
  return c.req.path + (given.length > 0 ? `?${new URLSearchParams(given)}` : "");
}

/** The items of the page that the address names, and the links to its neighbours. */
export async function paged<Item>(
  c: WebContext,
  read: (page: { limit: number; offset: number }) => Promise<Item[]>,
): Promise<{ items: Item[]; pager: Child }> {
  const number = queryPage(c);
  const found = await read({ limit: ITEMS_A_PAGE + 1, offset: (number - 1) * ITEMS_A_PAGE });
  const hasMore = found.length > ITEMS_A_PAGE;
  return {
    items: found.slice(0, ITEMS_A_PAGE),
    pager: (number > 1 || hasMore) && (
      <nav class="form-actions" aria-label="Pages">
        {number > 1 && <a href={withQuery(c, { page: String(number - 1) })}>Previous</a>}
        <span class="muted">{`Page ${number}`}</span>
        {hasMore && <a href={withQuery(c, { page: String(number + 1) })}>Next</a>}
      </nav>
    ),
  };
}

/** A link for each state that a list can be narrowed to. */
export const StateTabs: FC<{ c: WebContext; states: readonly string[]; current: string; usual: string }> = ({
  c,
  states,
  current,
  usual,
}) => (
  <nav class="form-actions state-tabs" aria-label="Which to show">
    {states.map((state) => (
      <a
        class="action quiet"
        href={withQuery(c, { state: state === usual ? undefined : state })}
        aria-current={state === current ? "page" : undefined}
      >
        {state}
      </a>
    ))}
  </nav>
);
