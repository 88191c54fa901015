import { expect, test } from "vitest";
import { lemmy } from "../../../src/collect/sources/lemmy/index.ts";
import { isoTime } from "../../../src/lib/time.ts";
import { ask, json } from "../../support/ask.ts";
import { agent } from "../../support/samples.ts";
import { collect, SAMPLE, series, serving, standIn, ZED } from "./posts-stand-ins.ts";

const views = (fieldSets) =>
  serving("lemmy", fieldSets, (item, { post, ...rest }) => ({ ...rest, post: { ...item.post, ...post } }));

test("reads posts by their global address, and reports those that are marked as deleted or removed", async () => {
  const { posts, deleted } = await collect(
    "lemmy",
    views([
      { post: { id: 77, body: "**Good**" }, counts: { score: 5, comments: 2 }, creator: { actor_id: "ann" } },
      { post: { deleted: true } },
      { post: { removed: true } },
      { post: { name: "Zedbotany" } },
    ]),
  );
  const url = "https://lem.example/post/1";
  const text = "Zedbot 1\n\n**Good**";
  expect(posts).toEqual([
    { platform: "lemmy", id: url, url, created_at: SAMPLE.at, text, engagement: 7, author: "ann" },
  ]);
  expect(deleted).toEqual([2, 3].map((n) => ({ platform: "lemmy", id: `https://lem.example/post/${n}` })));
});

test("skips a post whose address is no web address", async () => {
  const { posts } = await collect("lemmy", views([{ post: { ap_id: "javascript:alert(1)" } }, {}]));
  expect(posts.map(({ text }) => text)).toEqual(["Zedbot 2"]);
});

test("asks the configured instance for the broadest term alone", async () => {
  const agents = [agent("flint", { name: "Acme Flint", aliases: ["Flint"], needs_context: true })];
  const { searches } = await collect("lemmy", views([]), { agents, settings: { instances: { lemmy: "lem.example" } } });
  expect(searches.map(({ url }) => url.href)).toEqual([
    "https://lem.example/api/v3/search?q=Flint&type_=Posts&sort=New&listing_type=All&limit=50&page=1",
  ]);
});

test("tells throttling from other 400s", async () => {
  expect((await collect("lemmy", () => json({ error: "rate_limit_error" }, 400))).outcome).toBe("throttled");
  expect((await collect("lemmy", () => json({ error: "unknown" }, 400))).outcome).toBe("failed");
});

/** Lemmy 1.0. Its old search gives the first few posts whatever is asked, and its list defaults to another order. */
const version1 =
  (posts) =>
  ({ pathname, searchParams: query }) => {
    const views = posts.map(({ n, at, text }) => ({
      post: { ap_id: `https://lem.example/post/${n}`, name: text, published_at: isoTime(at), score: 5, comments: 2 },
      creator: { ap_id: "ann" },
    }));
    if (pathname !== "/api/v4/post/list") return json({ posts: views.slice(0, 20) });
    const cursor = query.get("page_cursor") ?? "P0";
    if (!cursor.startsWith("P")) return json({ error: "couldnt_parse_pagination_token" }, 400);
    const isAsked = ["search_term=Zedbot", "sort=new", "type_=all"].every((part) => String(query).includes(part));
    const [start, limit] = [Number(cursor.slice(1)), Number(query.get("limit"))];
    const items = isAsked ? views.slice(start, start + limit) : [];
    return json({ items, next_page: start + limit < views.length ? `P${start + limit}` : undefined });
  };

test("reads every post of a 1.0 instance, over two runs", async () => {
  const first = await ask(lemmy, [ZED], version1(series(620)));
  const second = await ask(lemmy, [ZED], version1(series(620)), first);
  expect(first.posts[0]).toMatchObject({ created_at: SAMPLE.at, engagement: 7, author: "ann" });
  expect([first.posts.length, new Set([...first.posts, ...second.posts].map(({ id }) => id)).size]).toEqual([500, 620]);
});

test("a backfill that began under 0.19 goes on after the instance's upgrade", async () => {
  const before = await collect("lemmy", standIn("lemmy", series(620)));
  const during = await ask(lemmy, [ZED], version1(series(620)), before);
  const after = await ask(lemmy, [ZED], version1(series(620)), during);
  const ids = [before, during, after].flatMap(({ posts }) => posts.map(({ id }) => id));
  expect([during.outcome, new Set(ids).size]).toEqual(["ok", 620]);
});

test("a backfill by page number misses no post when some that it has read are deleted", async () => {
  const all = series(620);
  const first = await collect("lemmy", standIn("lemmy", all));
  const second = await collect("lemmy", standIn("lemmy", all.slice(30)), { visits: first.visits });
  const ids = [first, second].flatMap(({ posts }) => posts.map(({ id }) => id));
  expect([first.posts.length, new Set(ids).size]).toEqual([500, 620]);
});
