// An author is one voice for an agent, however often they post.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { entryOf, sum } from "../../lib/collections.ts";
import type { Stratum } from "../../lib/statistics/bootstrap.ts";
import type { VoiceMethod } from "../method.ts";

const VOICE_BYTES = 6;

/** `author` is a hash under the board's secret key, so a voice can be matched to no name, nor to another agent's voices. */
export function voiceOf(author: string, agent: string): string {
  return bytesToHex(sha256(utf8ToBytes(`${author} ${agent}`)).subarray(0, VOICE_BYTES));
}

/** From 1, since 0 is an unknown author. Six bytes fit in a number, which takes far less memory than their name. */
export function voiceNumber(voice: string | undefined): number {
  return voice === undefined ? 0 : Number.parseInt(voice, 16) + 1;
}

/** One platform's texts. `voices` has the number of each one's voice, or 0 for an unknown author. */
export interface VoicedTexts extends Stratum {
  voices: Float64Array;
}

/** Numbers one agent's voices afresh, from 1 in the order in which they are heard. `voicesOf` needs them so. */
export function renumberVoices(platforms: readonly VoicedTexts[]): void {
  const heard = new Map([[0, 0]]);
  const next = (): number => heard.size;
  for (const { voices } of platforms)
    for (let text = 0; text < voices.length; text++) voices[text] = entryOf(heard, voices[text] as number, next);
}

/**
 * Each voice says the weighted mean of its texts, and weighs what they do on average, up to the caps. One that posts on
 * several platforms counts under the first of them.
 */
export function voicesOf(platforms: readonly VoicedTexts[], { most_weight, most_pull }: VoiceMethod): Stratum[] {
  const size = sum(platforms.map(({ voices }) => voices.length));
  const column = (): Float64Array => new Float64Array(size + 1);
  const [textsBy, weightBy, totalBy] = [column(), column(), column()];
  for (const { voices, weights, values } of platforms) {
    for (let text = 0; text < voices.length; text++) {
      const voice = voices[text] as number;
      (textsBy[voice] as number)++;
      (weightBy[voice] as number) += weights[text] as number;
      (totalBy[voice] as number) += (weights[text] as number) * (values[text] as number);
    }
  }
  const said = { weights: column(), values: column() };
  let [count, heard] = [0, 0];
  return platforms.map(({ voices, weights, values }) => {
    const first = count;
    for (let text = 0; text < voices.length; text++) {
      const voice = voices[text] as number;
      if (voice !== 0 && voice <= heard) continue;
      heard = Math.max(heard, voice);
      const value = voice ? (totalBy[voice] as number) / (weightBy[voice] as number) : (values[text] as number);
      const weight = voice ? (weightBy[voice] as number) / (textsBy[voice] as number) : (weights[text] as number);
      said.values[count] = value;
      said.weights[count++] = Math.min(weight, most_weight, most_pull / Math.abs(value));
    }
    return { weights: said.weights.subarray(first, count), values: said.values.subarray(first, count) };
  });
}

/** What the neutral voices weigh together. The paper's method has none. */
export function neutralWeight(voices: VoiceMethod | null | undefined): number {
  return voices ? voices.neutral * voices.most_weight : 0;
}
