// Further copies of the web worker, each a cold isolate on workerd's own socket, which count what they do.
import { join } from "node:path";

export const SOCKET = [{ host: "127.0.0.1", port: 0 }];

/** A reply is hashed once each time that it is rendered. */
const COUNTING = `import site from "./web/index.js";
const none = () => ({ requests: 0, renders: 0, statements: 0, pointerReads: 0, loads: 0, excerpts: 0, rosters: 0, mostLoadsAtOnce: 0, purges: 0 });
let [counts, loading, collects, hangs] = [none(), 0, false, false];
const never = { bind: () => never, raw: () => scheduler.wait(3_600_000) };
const digest = crypto.subtle.digest.bind(crypto.subtle);
crypto.subtle.digest = (...given) => {
  if (++counts.renders % 4 === 0 && collects) gc();
  return digest(...given);
};
export default {
  fetch(request, env, ctx) {
    if (request.url.endsWith("/counts")) return Response.json([counts, (counts = none())][0]);
    if (request.url.endsWith("/collect")) return Response.json(gc() ?? gc() ?? null);
    if (request.url.endsWith("/keep-collecting")) return Response.json((collects = true));
    if (request.url.endsWith("/hang-next-read")) return Response.json((hangs = true));
    let isLoad = false;
    const prepare = (sql) => {
      counts[sql.endsWith('from "pointer"') ? "pointerReads" : "statements"]++;
      if (hangs) return (hangs = false) || never;
      const [readsStandings, readsRoster] = [sql.includes('from "standings"'), sql.includes("rosters")];
      if (readsStandings && readsRoster) counts.excerpts++;
      if (sql.startsWith('select "roster"')) counts.rosters++;
      isLoad = readsStandings && !readsRoster;
      return env.DB.prepare(sql);
    };
    const batch = (all) => {
      if (!isLoad) return env.DB.batch(all);
      if (collects) gc();
      counts.loads++;
      counts.mostLoadsAtOnce = Math.max(counts.mostLoadsAtOnce, ++loading);
      return env.DB.batch(all).finally(() => loading--);
    };
    counts.requests++;
    const cache = { purge: async () => ({ success: ++counts.purges > 0, errors: [] }) };
    return site.fetch(request, { ...env, DB: { prepare, batch } }, { cache, waitUntil: (work) => ctx.waitUntil(work) });
  },
};`;

/** For `adjustWorkers`. */
export function countedCopies(web, names) {
  const [main] = web.modules;
  const wrapper = { type: "ESModule", path: join(main.path, "../../counting.js"), contents: COUNTING };
  return names.map((name) => ({ ...web, name, modules: [wrapper, ...web.modules], unsafeDirectSockets: SOCKET }));
}

/** `counts` gives those since it was last called. */
export async function countedSite(runtime, name) {
  const { origin } = await runtime.unsafeGetDirectURL(name);
  return { origin, counts: async () => (await fetch(`${origin}/counts`)).json() };
}

/** Stores the served edition again under other ids, which is quicker than publishing. */
export async function copyEdition(db, count) {
  const ids = Array.from({ length: count }, (_, n) => String(n).padStart(16, "0"));
  const served = "(select edition_id from pointer)";
  const copies = [
    `insert into editions (id, as_of, published_at, content_hash, header)
      select ?1, as_of, published_at - 1, ?1, json_set(header, '$.id', ?1) from editions where id = ${served}`,
    `insert into standings select ?1, position, standing from standings where edition_id = ${served}`,
  ];
  for (const id of ids) await db.batch(copies.map((sql) => db.prepare(sql).bind(id)));
  return ids;
}
