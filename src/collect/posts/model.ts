import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod";
import { keysOf } from "../../lib/collections.ts";
import { quote } from "../../lib/errors.ts";
import { WebAddress } from "../../lib/fields.ts";

interface PlatformInfo {
  label: string;
  /** The paper's base credibility weight. It gives none for arXiv, whose weight is ours. */
  credibility: number;
  /** How long a post's words are kept after it arrives, for scoring it again. */
  keepTextDays: number;
}

const BY_ID = {
  hackernews: { label: "Hacker News", credibility: 0.85, keepTextDays: 30 },
  stackoverflow: { label: "Stack Overflow", credibility: 0.9, keepTextDays: 30 },
  reddit: { label: "Reddit", credibility: 0.7, keepTextDays: 2 },
  bluesky: { label: "Bluesky", credibility: 0.6, keepTextDays: 7 },
  mastodon: { label: "Mastodon", credibility: 0.65, keepTextDays: 7 },
  lemmy: { label: "Lemmy", credibility: 0.6, keepTextDays: 7 },
  devto: { label: "Dev.to", credibility: 0.55, keepTextDays: 30 },
  v2ex: { label: "V2EX", credibility: 0.6, keepTextDays: 7 },
  "github-discussions": { label: "GitHub Discussions", credibility: 0.85, keepTextDays: 30 },
  arxiv: { label: "arXiv", credibility: 0.8, keepTextDays: 30 },
} satisfies Record<string, PlatformInfo>;

/** Each is also the id of its collector. */
export type Platform = keyof typeof BY_ID;
export const PLATFORM_INFO: Record<Platform, PlatformInfo> = BY_ID;
export const PLATFORMS = keysOf(PLATFORM_INFO);

/** Sentiment is the mean over this many days, so a collector's first run reads back as far. */
export const SENTIMENT_WINDOW_DAYS = 90;

/** Longer than the window, so that a post which a backfill finds late still meets its copies. */
export const FINGERPRINT_KEPT_DAYS = 100;

/** Anything past this is cut off before a post is stored. */
export const LONGEST_POST_CHARACTERS = 100_000;

export const Post = z.object({
  platform: z.enum(PLATFORMS, { error: ({ input }) => `${quote(input)} is not one of ${PLATFORMS.join(", ")}` }),
  /** The platform's own, and the same however the post was found. */
  id: z.string("is required, as text").min(1).max(500),
  url: WebAddress.nullable(),
  created_at: z.int("is required, as a time").min(0).max(Date.UTC(9999, 0)),
  /** As the platform gives it, HTML or Markdown included: any title, a blank line, then the body. */
  text: z.string("is required, as text"),
  /** The paper's aggregate for the platform. Null if unknown. */
  engagement: z.number().nullable(),
  /** Anything that is the same for one person on one platform. Only a keyed hash of it is stored. */
  author: z.string().max(500).nullable(),
});
export type Post = z.infer<typeof Post>;

const HASH_CHARACTERS = 24;

/** Their ids are addresses with the author's handle in them. */
const NAMES_ITS_AUTHOR: readonly Platform[] = ["bluesky", "mastodon"];

/** The id under which a post appears in editions. */
export function publicId({ platform, id }: Pick<Post, "platform" | "id">): string {
  return NAMES_ITS_AUTHOR.includes(platform) ? bytesToHex(sha256(utf8ToBytes(id))).slice(0, HASH_CHARACTERS) : id;
}

/** Keyed, so that nobody can test a guessed name against it without the board's key. */
export function authorHash(key: string, author: string): string {
  return bytesToHex(hmac(sha256, utf8ToBytes(key), utf8ToBytes(author))).slice(0, HASH_CHARACTERS);
}

/** A post's address from its id alone, where the platform allows. Starter Reddit comments are `THREAD/COMMENT`. */
export function addressFromId(platform: Platform, id: string): string | null {
  if (platform === "hackernews" && /^\d+$/.test(id)) return `https://news.ycombinator.com/item?id=${id}`;
  if (platform === "devto" && /^\d+$/.test(id)) return `https://dev.to/api/articles/${id}`;
  const [, thread, comment] = (platform === "reddit" && /^t3_(\w+)(?:\/t1_(\w+))?$/.exec(id)) || [];
  return thread ? `https://www.reddit.com/comments/${thread}/${comment ? `comment/${comment}/` : ""}` : null;
}
