// A page under a visitor's own weights is drawn for that visitor alone, though most of it is the same under any.

import { html, raw } from "hono/html";
import type { Child } from "hono/jsx";

/** Turns elements into their text now, so that it can be kept with an edition and put in many pages. Strings are escaped. */
export function drawn(child: Child): Child {
  const text = html`${child}`;
  if (text instanceof Promise) throw new Error("An element that waits for something cannot be drawn ahead.");
  // A copy is one string, where the original still holds every piece that it was joined from.
  return raw(structuredClone(String(text)));
}
