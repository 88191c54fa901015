export interface Stratum {
  weights: Float64Array;
  values: Float64Array;
}

/** Mulberry32 adds this to its state for each number. */
const STEP = 0x6d2b79f5;

/** 32 random bits. */
function bitsOf(state: number): number {
  const once = Math.imul(state ^ (state >>> 15), state | 1);
  const twice = once ^ (once + Math.imul(once ^ (once >>> 7), once | 61));
  return twice ^ (twice >>> 14);
}

function scrambled(state: number): number {
  return (bitsOf(state) >>> 0) / 2 ** 32;
}

/** Mulberry32: numbers in [0, 1) that are the same in every runtime. */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + STEP) | 0;
    return scrambled(state);
  };
}

/** `atZero` is a further weight on the value 0, which draws the mean toward it. */
export function weightedMean(strata: readonly Stratum[], atZero = 0): number {
  let [total, weight] = [0, atZero];
  for (const { weights, values } of strata) {
    for (let place = 0; place < values.length; place++) {
      total += (weights[place] as number) * (values[place] as number);
      weight += weights[place] as number;
    }
  }
  return total / weight;
}

/**
 * The weighted mean of each resample, drawn with replacement and keeping the size of every stratum. The draws are those
 * of `seededRandom(seed)`, in order.
 */
export function bootstrapMeans(strata: readonly Stratum[], resamples: number, seed: number, atZero = 0): Float64Array {
  const means = new Float64Array(resamples);
  let state = seed | 0;
  for (let round = 0; round < resamples; round++) {
    let [total, weight] = [0, atZero];
    for (const { weights, values } of strata) {
      for (let draw = 0; draw < values.length; draw++) {
        state = (state + STEP) | 0;
        const place = Math.floor(scrambled(state) * values.length);
        total += (weights[place] as number) * (values[place] as number);
        weight += weights[place] as number;
      }
    }
    means[round] = total / weight;
  }
  return means;
}

/** A resample is cut into `count` shares, and each share is drawn `draws` times, which is a power of two. */
export interface Shares {
  count: number;
  draws: number;
}

/** Each draw of each share: its weighted total, and then its weight. Every value is dealt `draws` times. */
function dealShares(strata: readonly Stratum[], seed: number, { count, draws }: Shares): Float64Array {
  const sums = new Float64Array(2 * count * draws);
  const deck = new Uint32Array(Math.max(0, ...strata.map(({ values }) => values.length)) * draws);
  let state = seed | 0;
  let cell = 0;
  for (const { weights, values } of strata) {
    for (let place = 0; place < values.length; place++) deck.fill(place, place * draws, (place + 1) * draws);
    for (let left = values.length * draws; left > 0; left--) {
      state = (state + STEP) | 0;
      const card = Math.trunc(scrambled(state) * left);
      const place = deck[card] as number;
      deck[card] = deck[left - 1] as number;
      (sums[cell++] as number) += (weights[place] as number) * (values[place] as number);
      (sums[cell++] as number) += weights[place] as number;
      if (cell === sums.length) cell = 0;
    }
  }
  return sums;
}

/**
 * As `bootstrapMeans`, for `draws` times the sample's size and not `resamples` times: a resample takes one draw of each
 * share. The draws are balanced, with every value in as many as every other, so that reusing them shifts nothing.
 */
export function bootstrapMeansInShares(
  strata: readonly Stratum[],
  resamples: number,
  seed: number,
  atZero: number,
  shares: Shares,
): Float64Array {
  const [sums, means] = [dealShares(strata, seed, shares), new Float64Array(resamples)];
  const { count, draws } = shares;
  const bitsPerDraw = 31 - Math.clz32(draws);
  // These numbers are those before the seed, and the dealing took those after it.
  let state = seed | 0;
  let bits = 0;
  let bitsLeft = 0;
  for (let round = 0; round < resamples; round++) {
    let total = 0;
    let weight = atZero;
    for (let share = 0; share < count; share++) {
      if (bitsLeft < bitsPerDraw) {
        state = (state - STEP) | 0;
        bits = bitsOf(state);
        bitsLeft = 32;
      }
      const drawn = 2 * (share * draws + (bits & (draws - 1)));
      bits >>= bitsPerDraw;
      bitsLeft -= bitsPerDraw;
      total += sums[drawn] as number;
      weight += sums[drawn + 1] as number;
    }
    means[round] = total / weight;
  }
  return means;
}
