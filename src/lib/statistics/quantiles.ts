export interface Range {
  low: number;
  high: number;
}

/** Of values that each occur `count` times. */
export function weightedMedian(items: readonly { value: number; count: number }[]): number {
  const sorted = items.toSorted((a, b) => a.value - b.value);
  const total = sorted.reduce((sum, { count }) => sum + count, 0);
  const at = (position: number): number => {
    let passed = 0;
    for (const { value, count } of sorted) {
      passed += count;
      if (position < passed) return value;
    }
    return Number.NaN;
  };
  return (at(Math.floor((total - 1) / 2)) + at(Math.floor(total / 2))) / 2;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(values.length - 1) >> 1] as number) + (sorted[values.length >> 1] as number)) / 2;
}

/** The value that has `cut` others below it, or with `sign` -1 above it. Only that tail is sorted. */
function endOf(sample: Float64Array | Uint32Array, cut: number, sign: 1 | -1): number {
  const tail: number[] = Array(cut + 1).fill(Number.POSITIVE_INFINITY);
  for (let index = 0; index < sample.length; index++) {
    const value = sign * (sample[index] as number);
    if (value >= (tail[cut] as number)) continue;
    let place = cut;
    for (; place > 0 && (tail[place - 1] as number) > value; place--) tail[place] = tail[place - 1] as number;
    tail[place] = value;
  }
  return sign * (tail[cut] as number);
}

/** The central part of a sample, after the same number of values is cut from each end: 25 of 1,000 for 95%. */
export function percentileInterval(sample: Float64Array | Uint32Array, confidence: number): Range {
  const cut = Math.round((sample.length * (1 - confidence)) / 2);
  return { low: endOf(sample, cut, 1), high: endOf(sample, cut, -1) };
}
