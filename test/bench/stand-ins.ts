// Every upstream at once, for a board of any size, and the limits that the real ones publish.
import { DAY, HOUR, MINUTE, SECOND } from "../../src/lib/time.ts";
import { standIn as searchOf } from "../collect/sources/posts-stand-ins.ts";
import { osvRecord } from "../support/advisories.ts";
import { json } from "../support/ask.ts";
import { chatReply, goodAnswer, questionIn } from "../support/language-models.ts";
import { toolSite } from "../support/sites.ts";
import { measuredAgent, upstreams } from "../support/upstreams.ts";
import { leaderboards } from "./leaderboards.ts";

export const MODEL_URL = "https://model.example.org/v1";
export const STATS_URL = "https://stats.example.org/";

/** By the start of the address, with a key where the upstream takes one. The others publish no limit. */
export const PUBLISHED_LIMITS = {
  "api.github.com/repos": [
    [5000, HOUR],
    [900, MINUTE],
  ],
  "api.github.com/graphql": [[5000, HOUR]],
  "api.github.com/search": [[30, MINUTE]],
  "pypistats.org": [
    [5, SECOND],
    [30, MINUTE],
  ],
  "hn.algolia.com": [[10_000, HOUR]],
  "api.stackexchange.com": [
    [30, SECOND],
    [10_000, DAY],
  ],
  "oauth.reddit.com": [[100, MINUTE]],
  "bsky.social": [[3000, 5 * MINUTE]],
  "mastodon.social": [[300, 5 * MINUTE]],
  "lemmy.": [[60, 10 * MINUTE]],
  "www.v2ex.com": [[600, HOUR]],
  "export.arxiv.org": [[1, 3 * SECOND]],
};

const PLATFORM_AT = {
  "hn.algolia.com": "hackernews",
  "api.stackexchange.com": "stackoverflow",
  "oauth.reddit.com": "reddit",
  "bsky.social": "bluesky",
  "mastodon.social": "mastodon",
  "lemmy.world": "lemmy",
  "dev.to": "devto",
  "www.v2ex.com": "v2ex",
  "export.arxiv.org": "arxiv",
};

/** Every ninth package has advisories, and the last of those names no fix, so the newest release is looked up too. */
function advisories({ host, pathname }, { body }) {
  if (host === "registry.npmjs.org") return json({ version: "2.0.0", bin: "cli.js" });
  if (host === "pypi.org" && pathname.endsWith("/json")) return json({ info: { version: "2.0.0" } });
  if (host !== "api.osv.dev") return undefined;
  const { name, ecosystem } = JSON.parse(body).package;
  if (!name.endsWith("9")) return json({});
  const vulns = [{ fixed: "1.2.0" }, { fixed: "1.4.0" }, { last_affected: "1.6.0" }].map((end, n) => {
    const ranges = [{ type: "ECOSYSTEM", events: [{ introduced: "0" }, end] }];
    return osvRecord(`GHSA-${name}-${n}`, [], { affected: [{ package: { ecosystem, name }, ranges }] });
  });
  return json({ vulns });
}

/** Gives each agent identifiers that the stand-ins know, and a second search term, which is the most that one can have. */
export function collectable(agents) {
  return agents.map((agent, place) => {
    const known = measuredAgent(agent.name.toLowerCase(), 1 + (place % 9));
    const { github_repo, npm_package, pypi_package, vscode_extension, docker_image } = known;
    return {
      ...agent,
      ...{ github_repo, pypi_package, vscode_extension, docker_image, aliases: [`${agent.name}bot`] },
      npm_package: place % 2 ? npm_package : `@acme/${npm_package}`,
      benchmark_entries: place % 5 ? {} : known.benchmark_entries,
    };
  });
}

/** The platforms serve those of `posts` that have been written by `now()`. Any other address is not found. */
export function everyUpstream({ agents, tools }, posts, now) {
  const others = [
    leaderboards(agents),
    advisories,
    ...tools.map(({ docs_url }) => toolSite(docs_url)),
    upstreams(agents),
  ];
  const slugOf = new Map(agents.map(({ name, slug }) => [name.toLowerCase(), slug]));
  const items = posts.map(({ platform, about, created_at, text }, n) => ({
    platform,
    about,
    n: n + 1,
    at: created_at,
    text,
  }));
  const written = Map.groupBy(items.toReversed(), ({ platform }) => platform);
  return (url, sent) => {
    const init = { ...sent, body: sent.body ?? "" };
    const { host, pathname } = url;
    if (url.href.startsWith(MODEL_URL)) return json(chatReply(goodAnswer(questionIn(JSON.parse(init.body)))));
    if (pathname.endsWith("/access_token")) return json({ access_token: "token" });
    if (pathname.endsWith("Session")) return json({ accessJwt: "access", refreshJwt: "refresh" });
    if (pathname.startsWith("/2.3/tags/")) return json({ items: [{ count: 40 }] });
    if (url.searchParams.get("tags") === "story") return json({ hits: [], nbHits: 40 });
    if (pathname === "/search/repositories") return json({ items: [] });
    if (url.href.startsWith(STATS_URL)) return json({ users: 40 });
    const platform = init.body.includes("discussionCount") ? "github-discussions" : PLATFORM_AT[host];
    if (!platform)
      return others
        .values()
        .map((respond) => respond(url, init))
        .find(Boolean);
    const words = decodeURIComponent(url.href + init.body)
      .toLowerCase()
      .match(/[a-z]+/g);
    const wanted = words.map((word) => slugOf.get(word)).find(Boolean);
    const found = written
      .get(platform)
      .filter(({ about, at }) => at <= now() && (platform === "v2ex" || about === wanted));
    return searchOf(platform, found, { now: now() })(url, init);
  };
}
