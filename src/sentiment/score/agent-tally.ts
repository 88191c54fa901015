// What an edition says of one agent's mentions in one pool, from running sums.

import type { Platform } from "../../collect/posts/model.ts";
import { entryOf } from "../../lib/collections.ts";
import { type Stratum, weightedMean } from "../../lib/statistics/bootstrap.ts";
import { DAY, isoDay, isoTime } from "../../lib/time.ts";
import { SENTIMENT_MODELS } from "../ensemble.ts";
import { ASPECTS, type Exclusion } from "../model.ts";
import type { Digest } from "./digest.ts";
import type { SentimentSummary, WeightyPost } from "./summary.ts";

const POSTS_SHOWN_EACH_WAY = 5;
/** The epoch was a Thursday. */
const FIRST_MONDAY = 4 * DAY;
const WEEK = 7 * DAY;

class RunningMean {
  texts = 0;
  #total = 0;
  #weight = 0;

  add(value: number, weight: number): void {
    this.texts++;
    this.#total += value * weight;
    this.#weight += weight;
  }

  get mean(): number {
    return this.#total / this.#weight;
  }
}

const newMean = (): RunningMean => new RunningMean();
const newAspect = (): Record<"score" | "intensity", RunningMean> => ({ score: newMean(), intensity: newMean() });

type Post = Omit<WeightyPost, "created_at"> & { created_at: number };

const pullOf = ({ weight, sentiment }: Post): number => weight * Math.abs(sentiment);

/** The posts that pull hardest one way. Of two that pull alike, the earlier comes first. */
class Weightiest {
  readonly #posts: Post[] = [];
  /** What a post has to pull harder than. */
  bar = Number.NEGATIVE_INFINITY;

  add(post: Post): void {
    const posts = this.#posts;
    posts.splice(posts.findLastIndex((kept) => pullOf(kept) >= pullOf(post)) + 1, 0, post);
    if (posts.length > POSTS_SHOWN_EACH_WAY) posts.pop();
    if (posts.length === POSTS_SHOWN_EACH_WAY) this.bar = pullOf(posts.at(-1) as Post);
  }

  get posts(): WeightyPost[] {
    return this.#posts.map((post) => ({ ...post, created_at: isoTime(post.created_at) }));
  }
}

/** The part of a summary that is the same by either method. */
export type Breakdown = Omit<SentimentSummary, "pool" | "caveat" | "board_texts" | "mean" | "voices">;

/** Its mentions are added oldest first. */
export class AgentTally {
  /** The number of its stratum on each platform. */
  readonly strata = new Map<Platform, number>();
  readonly #weeks = new Map<number, RunningMean>();
  readonly #aspects = new Map<number, ReturnType<typeof newAspect>>();
  /** How many texts each set of models scored. */
  readonly #scoredBy = new Map<number, number>();
  readonly #positive = new Weightiest();
  readonly #negative = new Weightiest();
  readonly #excluded: Breakdown["excluded"] = {};
  #leftOut = 0;
  #texts = 0;
  #first = Number.NaN;
  #last = Number.NaN;

  leaveOut(reasons: readonly Exclusion[]): void {
    this.#leftOut++;
    for (const reason of reasons) this.#excluded[reason] = (this.#excluded[reason] ?? 0) + 1;
  }

  addText({ texts }: Digest, row: number, platform: Platform, weight: number): void {
    const created_at = texts.created_at[row] as number;
    const sentiment = texts.sentiment[row] as number;
    const models = texts.models[row] as number;
    if (this.#texts++ === 0) this.#first = created_at;
    this.#last = created_at;
    this.#scoredBy.set(models, (this.#scoredBy.get(models) ?? 0) + 1);
    entryOf(this.#weeks, Math.floor((created_at - FIRST_MONDAY) / WEEK), newMean).add(sentiment, weight);
    const side = sentiment > 0 ? this.#positive : this.#negative;
    if (sentiment !== 0 && weight * Math.abs(sentiment) > side.bar)
      side.add({ platform, id: texts.id[row] as string, created_at, sentiment, weight });
  }

  addAspect({ aspects }: Digest, row: number, weight: number): void {
    const { score, intensity } = entryOf(this.#aspects, aspects.aspect[row] as number, newAspect);
    score.add(aspects.score[row] as number, weight);
    intensity.add(aspects.intensity[row] as number, weight);
  }

  /** `all` are every agent's strata, by number. */
  breakdown(all: readonly Stratum[]): Breakdown {
    const models: Breakdown["models"] = {};
    for (const [bits, texts] of this.#scoredBy)
      for (const model of SENTIMENT_MODELS.filter((_, place) => bits & (1 << place)))
        models[model] = (models[model] ?? 0) + texts;
    const sliceOf = (own: Stratum) => ({ texts: own.values.length, mean: weightedMean([own]) });
    return {
      texts: this.#texts,
      first: this.#texts > 0 ? isoTime(this.#first) : null,
      last: this.#texts > 0 ? isoTime(this.#last) : null,
      left_out: this.#leftOut,
      excluded: this.#excluded,
      models,
      most_positive: this.#positive.posts,
      most_negative: this.#negative.posts,
      platforms: Object.fromEntries(
        [...this.strata].map(([platform, stratum]) => [platform, sliceOf(all[stratum] as Stratum)]),
      ),
      weeks: [...this.#weeks].map(([week, { texts, mean }]) => ({
        week: isoDay(week * WEEK + FIRST_MONDAY),
        texts,
        mean,
      })),
      aspects: Object.fromEntries(
        [...this.#aspects].map(([aspect, { score, intensity }]) => [
          ASPECTS[aspect],
          { texts: score.texts, score: score.mean, intensity: intensity.mean },
        ]),
      ),
    };
  }
}
