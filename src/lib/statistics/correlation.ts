import { mean } from "../collections.ts";

const TOLERANCE = 1e-15;
/** The fraction needs about the square root of the degrees of freedom. */
const MOST_STEPS = 10_000;

/** B(freedom / 2, 1 / 2), built up from B(1/2, 1/2) = π or B(1, 1/2) = 2, so that no gamma function is approximated. */
function halfBeta(freedom: number): number {
  const isOdd = freedom % 2 === 1;
  let beta = isOdd ? Math.PI : 2;
  for (let step = isOdd ? 1 : 2; step < freedom; step += 2) beta *= step / (step + 1);
  return beta;
}

/** The continued fraction of the incomplete beta function, by Lentz's method. Quick for x under (a + 1) / (a + b + 2). */
function betaFraction(x: number, a: number, b: number): number {
  let [fraction, upper, lower] = [1, 1, 0];
  for (let step = 1; step < MOST_STEPS; step++) {
    const m = Math.floor(step / 2);
    const term = (x * (step % 2 === 1 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + step - 1) * (a + step));
    upper = 1 + term / upper;
    lower = 1 / (1 + term * lower);
    fraction *= upper * lower;
    if (Math.abs(upper * lower - 1) < TOLERANCE) break;
  }
  return 1 / fraction;
}

/** Two-sided, from Student's t with n − 2 degrees of freedom, which is I(1 − r²; (n − 2) / 2, 1 / 2). Needs n of 3 or more. */
export function correlationPValue(r: number, n: number): number {
  const [a, b] = [(n - 2) / 2, 1 / 2];
  const x = (1 - r) * (1 + r);
  const front = (x ** a * Math.abs(r)) / halfBeta(n - 2);
  return x < (a + 1) / (a + b + 2) ? (front * betaFraction(x, a, b)) / a : 1 - (front * betaFraction(r * r, b, a)) / b;
}

export interface Association {
  coefficient: number;
  p: number;
}

export function isConstant(values: readonly number[]): boolean {
  return values.every((value) => value === values[0]);
}

/** From 1 for the smallest. Equal values share the mean of their ranks. */
export function averageRanks(values: readonly number[]): number[] {
  const spans = new Map<number, { first: number; last: number }>();
  for (const [index, value] of values.toSorted((a, b) => a - b).entries())
    spans.set(value, { first: spans.get(value)?.first ?? index, last: index });
  return values.map((value) => {
    const { first, last } = spans.get(value) as { first: number; last: number };
    return (first + last) / 2 + 1;
  });
}

/** From the sums of squares and products about the means. */
function associationOf(xx: number, yy: number, xy: number, n: number): Association {
  const coefficient = Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
  return { coefficient, p: correlationPValue(coefficient, n) };
}

/** Null with fewer than three pairs or a constant column, where there is no coefficient or no p-value. */
export function pearson(xs: readonly number[], ys: readonly number[]): Association | null {
  if (xs.length < 3 || isConstant(xs) || isConstant(ys)) return null;
  const [meanX, meanY] = [mean(xs), mean(ys)];
  let [xx, yy, xy] = [0, 0, 0];
  for (let index = 0; index < xs.length; index++) {
    const x = (xs[index] as number) - meanX;
    const y = (ys[index] as number) - meanY;
    xx += x * x;
    yy += y * y;
    xy += x * y;
  }
  return associationOf(xx, yy, xy, xs.length);
}

export function spearman(xs: readonly number[], ys: readonly number[]): Association | null {
  return pearson(averageRanks(xs), averageRanks(ys));
}

const Z_95 = 1.959963984540054;
/** Ranks vary this much more than the values that Fisher's transformation is exact for. */
const RANK_VARIANCE = 1.06;

/** An approximate 95% interval of Spearman's coefficient, by Fisher's transformation. Needs n of 4 or more. */
export function spearmanInterval(coefficient: number, n: number): { low: number; high: number } {
  const [centre, reach] = [Math.atanh(coefficient), Z_95 * Math.sqrt(RANK_VARIANCE / (n - 3))];
  return { low: Math.tanh(centre - reach), high: Math.tanh(centre + reach) };
}

/**
 * Spearman's correlation with each pair left out in turn. Dropping a value lowers each rank above it by 1 and each that
 * tied with it by a half, so nothing is sorted again, and the mean rank is always half of the whole count.
 */
export function spearmanLeavingOneOut(xs: readonly number[], ys: readonly number[]): (Association | null)[] {
  const n = xs.length;
  const centred = (values: readonly number[]): Float64Array =>
    Float64Array.from(averageRanks(values), (rank) => rank - n / 2);
  const [ranksX, ranksY] = [centred(xs), centred(ys)];
  const without = (gone: number, rank: number): number => rank - Number(rank >= gone) / 2 - Number(rank > gone) / 2;
  return xs.map((_, dropped) => {
    const [goneX, goneY] = [ranksX[dropped] as number, ranksY[dropped] as number];
    let [xx, yy, xy] = [0, 0, 0];
    for (let index = 0; index < n; index++) {
      if (index === dropped) continue;
      const x = without(goneX, ranksX[index] as number);
      const y = without(goneY, ranksY[index] as number);
      xx += x * x;
      yy += y * y;
      xy += x * y;
    }
    return n - 1 < 3 || xx === 0 || yy === 0 ? null : associationOf(xx, yy, xy, n - 1);
  });
}

/** How many pairs the two columns put in opposite orders. */
export function discordantPairs(xs: readonly number[], ys: readonly number[]): number {
  let count = 0;
  for (const [index, x] of xs.entries()) {
    for (let other = 0; other < index; other++)
      if ((x - (xs[other] as number)) * ((ys[index] as number) - (ys[other] as number)) < 0) count++;
  }
  return count;
}
