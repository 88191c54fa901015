import type { Child } from "hono/jsx";
import { isoTime } from "../../domain/time.ts";
import type { Edition } from "../../editions/shapes.ts";
import { openDatabase } from "../../store/database.ts";
import { withdrawnAt } from "../../store/edition-lookups.ts";
import { CACHE } from "../caching.ts";
import type { WebContext } from "../context.ts";
import { formatMoment } from "../format.ts";
import { inEdition } from "./links.ts";

/** Heads a page that `?edition=` pins. A rollback changes what it says, so the page cannot be cached for good. */
export async function pinnedNotice(c: WebContext, { id, as_of }: Edition): Promise<Child> {
  const isServed = id === (await c.var.editions.servedId(c.env, c.executionCtx));
  const withdrawn = isServed ? null : await withdrawnAt(openDatabase(c.env), id);
  if (c.res.headers.get("Cache-Control") === CACHE.pinned)
    c.header("Cache-Control", isServed ? CACHE.current : CACHE.pastPage);
  return (
    <p class={withdrawn === null ? "notice" : "notice refused"}>
      {withdrawn !== null && <b>The maintainer withdrew this edition on {formatMoment(isoTime(withdrawn))}. </b>}
      You are reading the edition of {formatMoment(as_of)}, which never changes.{" "}
      <a href={inEdition(c, undefined)}>Go to the current one.</a>
    </p>
  );
}
