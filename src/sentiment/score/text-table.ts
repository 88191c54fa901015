import type { VoicedTexts } from "./voices.ts";

/** Some texts as they were added. `strata` has the number of each one's stratum: one agent's texts on one platform. */
export interface TextBlock extends VoicedTexts {
  strata: Uint32Array;
}

export function textsOfSize(size: number): VoicedTexts {
  return { weights: new Float64Array(size), values: new Float64Array(size), voices: new Float64Array(size) };
}

/** Each stratum's texts, in the order in which they were added. They share three columns, and `blocks` is emptied. */
export function byStratum(blocks: TextBlock[], sizes: readonly number[]): VoicedTexts[] {
  let total = 0;
  const starts = sizes.map((size) => {
    total += size;
    return total - size;
  });
  const [{ weights, values, voices }, next] = [textsOfSize(total), [...starts]];
  for (const block of blocks.splice(0)) {
    for (let row = 0; row < block.strata.length; row++) {
      const place = (next[block.strata[row] as number] as number)++;
      weights[place] = block.weights[row] as number;
      values[place] = block.values[row] as number;
      voices[place] = block.voices[row] as number;
    }
  }
  return starts.map((start, stratum) => ({
    weights: weights.subarray(start, next[stratum]),
    values: values.subarray(start, next[stratum]),
    voices: voices.subarray(start, next[stratum]),
  }));
}
