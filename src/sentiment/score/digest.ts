// All that the tally takes from some mentions. It is plain JSON and depends on nothing else, so a past day's can be kept.

import { PLATFORMS, type Platform } from "../../collect/posts/model.ts";
import { entryOf, keysOf } from "../../lib/collections.ts";
import { SENTIMENT_MODELS } from "../ensemble.ts";
import { ASPECTS, type Exclusion, type Mention } from "../model.ts";
import { type QualitySums, qualitySums } from "./quality-tally.ts";
import { voiceNumber } from "./voices.ts";

/** The texts that count, as columns, in the mentions' order. Every publish reads them all. */
interface Texts {
  id: string[];
  /** Places in the digest's `agents`, and in `PLATFORMS`. */
  agent: number[];
  platform: number[];
  created_at: number[];
  /** 0 where it is unknown, which weighs the same. */
  engagement: number[];
  sentiment: number[];
  /** 0 for an unknown author. */
  voice: number[];
  /** A bit for each of `SENTIMENT_MODELS` that scored it. */
  models: number[];
}

export interface Digest {
  agents: string[];
  texts: Texts;
  /** A row for each aspect of each text. `text` is a place in `texts`, and `aspect` one in `ASPECTS`. */
  aspects: Record<"text" | "aspect" | "score" | "intensity", number[]>;
  left_out: [agent: string, reasons: Exclusion[]][];
  quality: [platform: Platform, sums: QualitySums][];
}

export function digestOf(mentions: readonly Mention[]): Digest {
  const agents = new Map<string, number>();
  const { texts, aspects, left_out }: Omit<Digest, "agents" | "quality"> = {
    texts: { id: [], agent: [], platform: [], created_at: [], engagement: [], sentiment: [], voice: [], models: [] },
    aspects: { text: [], aspect: [], score: [], intensity: [] },
    left_out: [],
  };
  for (const mention of mentions) {
    const { agent, sentiment, excluded } = mention;
    if (excluded.length > 0 || sentiment === null) {
      left_out.push([agent, excluded]);
      continue;
    }
    for (const aspect of keysOf(mention.aspects)) {
      aspects.text.push(texts.id.length);
      aspects.aspect.push(ASPECTS.indexOf(aspect));
      aspects.score.push(mention.aspects[aspect]?.score ?? 0);
      aspects.intensity.push(mention.aspects[aspect]?.intensity ?? 0);
    }
    texts.id.push(mention.id);
    texts.agent.push(entryOf(agents, agent, () => agents.size));
    texts.platform.push(PLATFORMS.indexOf(mention.platform));
    texts.created_at.push(Date.parse(mention.created_at));
    texts.engagement.push(mention.engagement ?? 0);
    texts.sentiment.push(sentiment);
    texts.voice.push(voiceNumber(mention.voice));
    texts.models.push(
      SENTIMENT_MODELS.reduce((bits, model, place) => bits + (mention[model] === null ? 0 : 2 ** place), 0),
    );
  }
  const byPlatform = Map.groupBy(mentions, ({ platform }) => platform);
  const quality = [...byPlatform].map(([platform, own]): Digest["quality"][number] => [platform, qualitySums(own)]);
  return { agents: [...agents.keys()], texts, aspects, left_out, quality };
}
