// How much a post counts: the two bot signals that depend on its author's other posts, and the weight that follows.

import type { Platform } from "../../collect/posts/model.ts";
import { entryOf, mean } from "../../lib/collections.ts";
import { median, weightedMedian } from "../../lib/statistics/quantiles.ts";
import { isoTime } from "../../lib/time.ts";
import type { TextMethod } from "../method.ts";
import { EXCLUSIONS, type Exclusion, type Mention, type PostAnalysis } from "../model.ts";
import { voiceOf } from "./voices.ts";

/** One author; or, with `author` null, a number of authors who each posted too little for either signal to fire. */
export interface AuthorGroup {
  platform: Platform;
  author: string | null;
  authors: number;
  posts_each: number;
  /** Of the author's posts, where it is known. */
  engagements: number[];
}

interface Authored {
  platform: Platform;
  author: string | null;
  engagement: number | null;
}

/** Each is 1 where the post passes, and 0 where it is flagged. */
export type AuthorSignals = (post: Authored) => { frequency: number; engagement: number };

/** An unknown author passes both. */
export function authorSignals(groups: readonly AuthorGroup[], { authors: rules }: TextMethod): AuthorSignals {
  const habits = new Map<Platform, Map<string | null, { postsTooOften: boolean; usual: number | null }>>();
  for (const [platform, own] of Map.groupBy(groups, (group) => group.platform)) {
    const typical = weightedMedian(own.map(({ posts_each, authors }) => ({ value: posts_each, count: authors })));
    const byAuthor = entryOf(habits, platform, () => new Map());
    for (const { author, posts_each, engagements } of own) {
      const usual =
        engagements.length >= rules.fewest_for_history ? median(engagements.map((value) => Math.max(0, value))) : null;
      byAuthor.set(author, { postsTooOften: posts_each > rules.frequency_multiple * typical, usual });
    }
  }
  return ({ platform, author, engagement }) => {
    const { postsTooOften = false, usual = null } = (author !== null && habits.get(platform)?.get(author)) || {};
    const ratio = usual === null || engagement === null ? 1 : (Math.max(0, engagement) + 1) / (usual + 1);
    return {
      frequency: Number(!postsTooOften),
      engagement: Number(Math.max(ratio, 1 / ratio) <= rules.anomaly_multiple),
    };
  };
}

export interface ScoredPost extends Authored, PostAnalysis {
  /** As it may be published. */
  id: string;
  created_at: number;
  /** To the closest earlier post, if it is a copy of one; else 0. */
  similarity: number;
}

type Reception = Pick<Mention, "platform" | "engagement">;

/** Unknown or negative engagement counts as 0. */
function reactionsOf({ engagement }: Reception): number {
  return Math.max(0, engagement ?? 0);
}

export function credibilityOf(post: Reception, { credibility, booster }: TextMethod): number {
  return (
    credibility[post.platform] * Math.min(1, booster.base + booster.per_decade * Math.log10(reactionsOf(post) + 1))
  );
}

/** A text's weight in the mean: its engagement weight times its platform's base credibility. */
export function mentionWeight(post: Reception, { credibility, engagement }: TextMethod): number {
  return (
    credibility[post.platform] * Math.min(engagement.base + Math.log10(Math.max(reactionsOf(post), 1)), engagement.most)
  );
}

/** A post's mentions as an edition holds them, each with its quality and any reasons for leaving it out. */
export function assessPost(post: ScoredPost, authors: AuthorSignals, method: TextMethod): Mention[] {
  const { platform, id, engagement, similarity } = post;
  const author = authors(post);
  const parts = {
    uniqueness: 1 - similarity,
    bot: mean([post.length_signal, Number(!post.spam), author.frequency, author.engagement]),
    credibility: credibilityOf(post, method),
  };
  const weights = method.quality;
  const ofPost =
    weights.uniqueness * parts.uniqueness + weights.bot * parts.bot + weights.credibility * parts.credibility;
  return post.mentions.map((scores) => {
    const quality = ofPost + weights.specificity * scores.specificity;
    const applies: Record<Exclusion, boolean> = {
      off_topic: scores.sentiment === null,
      not_english: !post.english,
      duplicate: similarity === 1,
      near_duplicate: similarity > 0 && similarity < 1,
      spam: post.spam,
      low_quality: quality < weights.threshold,
    };
    const excluded = EXCLUSIONS.filter((reason) => applies[reason]);
    const voice = post.author && excluded.length === 0 ? { voice: voiceOf(post.author, scores.agent) } : {};
    const created_at = isoTime(post.created_at);
    return { platform, id, ...voice, created_at, engagement, ...scores, ...parts, quality, excluded };
  });
}
