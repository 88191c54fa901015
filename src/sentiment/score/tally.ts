import { PLATFORMS, type Platform } from "../../collect/posts/model.ts";
import { entryOf, recordOf, sum } from "../../lib/collections.ts";
import { sha256 } from "../../lib/hash.ts";
import { type Shares, type Stratum, weightedMean } from "../../lib/statistics/bootstrap.ts";
import type { TextMethod, VoiceMethod } from "../method.ts";
import { type Mention, POOLS, type Pool, STARTER_CAVEAT } from "../model.ts";
import { AgentTally, type Breakdown } from "./agent-tally.ts";
import { type Digest, digestOf } from "./digest.ts";
import { mentionWeight } from "./quality.ts";
import { type QualitySummary, qualitySummary } from "./quality-tally.ts";
import type { SentimentSummary } from "./summary.ts";
import { byStratum, type TextBlock, textsOfSize } from "./text-table.ts";
import { neutralWeight, renumberVoices, type VoicedTexts, voicesOf } from "./voices.ts";

interface AgentSentiment {
  summary: SentimentSummary;
  /** The texts or voices that count, by platform, for the bootstrap. */
  strata: Stratum[];
  /** How they are resampled, in an edition that has too many texts to draw each resample whole. */
  shares: Shares | undefined;
}

/** One agent's mentions in one pool, once all are added. */
interface Tallied {
  breakdown: Breakdown;
  /** In the order of `PLATFORMS`. */
  texts: VoicedTexts[];
}

/**
 * Every agent's sentiment, from an edition's mentions in their frozen order. It keeps sums and three numbers of each, so
 * that 600,000 fit in a Worker. Once it has been read, it takes no more.
 */
export class SentimentTally {
  readonly #method: TextMethod;
  readonly #running = recordOf(POOLS, () => new Map<string, AgentTally>());
  readonly #quality = recordOf(POOLS, (): Digest["quality"] => []);
  readonly #blocks: TextBlock[] = [];
  /** How many texts each stratum has, and all together. */
  readonly #sizes: number[] = [];
  #size = 0;
  #tallied: Record<Pool, Map<string, Tallied>> | undefined;
  #voicesHash: Promise<string | undefined> | undefined;

  constructor(method: TextMethod) {
    this.#method = method;
  }

  add(pool: Pool, mentions: readonly Mention[]): void {
    this.addDigest(pool, digestOf(mentions));
  }

  addDigest(pool: Pool, digest: Digest): void {
    if (this.#tallied) throw new Error("A tally that has been read takes no more texts.");
    const [{ texts, aspects }, sizes] = [digest, this.#sizes];
    const tallyOf = (agent: string): AgentTally => entryOf(this.#running[pool], agent, () => new AgentTally());
    const tallies = digest.agents.map(tallyOf);
    const tallyAt = (row: number): AgentTally => tallies[texts.agent[row] as number] as AgentTally;
    const newStratum = (): number => sizes.push(0) - 1;

    const block = { ...textsOfSize(texts.id.length), strata: new Uint32Array(texts.id.length) };
    block.values.set(texts.sentiment);
    block.voices.set(texts.voice);
    for (let row = 0; row < texts.id.length; row++) {
      const platform = PLATFORMS[texts.platform[row] as number] as Platform;
      const weight = mentionWeight({ platform, engagement: texts.engagement[row] as number }, this.#method);
      const stratum = entryOf(tallyAt(row).strata, platform, newStratum);
      tallyAt(row).addText(digest, row, platform, weight);
      block.weights[row] = weight;
      block.strata[row] = stratum;
      (sizes[stratum] as number)++;
    }
    this.#blocks.push(block);
    this.#size += texts.id.length;
    aspects.text.forEach((text, row) => {
      tallyAt(text).addAspect(digest, row, block.weights[text] as number);
    });
    for (const [agent, reasons] of digest.left_out) tallyOf(agent).leaveOut(reasons);
    this.#quality[pool].push(...digest.quality);
  }

  get #pools(): Record<Pool, Map<string, Tallied>> {
    if (this.#tallied) return this.#tallied;
    const strata = byStratum(this.#blocks, this.#sizes);
    const closed = (tally: AgentTally): Tallied => {
      const texts = PLATFORMS.flatMap((platform) => strata[tally.strata.get(platform) ?? -1] ?? []);
      renumberVoices(texts);
      return { breakdown: tally.breakdown(strata), texts };
    };
    this.#tallied = recordOf(POOLS, (pool) => {
      const agents = new Map(this.#running[pool].entries().map(([slug, tally]) => [slug, closed(tally)]));
      this.#running[pool].clear();
      return agents;
    });
    return this.#tallied;
  }

  /** Of which texts share a voice, whatever the voices are called. Undefined if no text has one. */
  voicesHash(): Promise<string | undefined> {
    this.#voicesHash ??= this.#hashVoices();
    return this.#voicesHash;
  }

  async #hashVoices(): Promise<string | undefined> {
    const places = new DataView(new ArrayBuffer(4 * this.#size));
    let [next, hasVoices] = [0, false];
    for (const { voices } of POOLS.flatMap((pool) => [...this.#pools[pool].values()].flatMap(({ texts }) => texts))) {
      for (let text = 0; text < voices.length; text++) {
        places.setUint32(4 * next++, voices[text] as number);
        hasVoices ||= voices[text] !== 0;
      }
    }
    return hasVoices ? sha256(new Uint8Array(places.buffer)) : undefined;
  }

  /** Of a pool's mentions on one platform or on all, whichever agents they name. Null if there are none. */
  quality(pool: Pool, platform: Platform | "all"): QualitySummary | null {
    const parts = this.#quality[pool].flatMap(([own, sums]) => (platform === "all" || own === platform ? sums : []));
    return parts.length > 0 ? qualitySummary(parts) : null;
  }

  /** By texts, as the paper has it, or by `voices`. The pools never mix: the starter one only stands in. */
  of(slug: string, voices?: VoiceMethod | null): AgentSentiment | null {
    const [board, starter] = POOLS.map((pool) => {
      const tallied = this.#pools[pool].get(slug);
      if (!tallied) return undefined;
      const strata = voices ? voicesOf(tallied.texts, voices) : tallied.texts;
      return { pool, breakdown: tallied.breakdown, strata, count: sum(strata.map(({ values }) => values.length)) };
    });
    const [own, archived] = [board?.count ?? 0, starter?.count ?? 0];
    const fewest = voices ? 1 : this.#method.fewest_texts;
    const standsIn = archived >= fewest && (voices ? own < voices.replace_starter && own <= archived : own < fewest);
    const chosen = standsIn ? starter : (board ?? starter);
    if (!chosen) return null;
    const { pool, breakdown, strata, count } = chosen;
    const meanWith = (neutral: number): number | null => (count >= fewest ? weightedMean(strata, neutral) : null);
    const weightOfAll = (): number => sum(strata.map(({ weights }) => weights.reduce((all, one) => all + one, 0)));
    const { shares } = this.#method.bootstrap;
    return {
      strata,
      shares: shares && this.#size > shares.above_texts ? shares : undefined,
      summary: {
        pool,
        caveat: pool === "starter" ? STARTER_CAVEAT : null,
        mean: meanWith(neutralWeight(voices)),
        ...(voices && { voices: { count, board_count: own, weight: weightOfAll(), mean: meanWith(0) } }),
        board_texts: board?.breakdown.texts ?? 0,
        ...breakdown,
      },
    };
  }
}
