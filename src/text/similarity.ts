import { entryOf } from "../domain/collections.ts";
import { compareText } from "../domain/hash.ts";
import { DUPLICATE_WINDOW_DAYS, NEAR_DUPLICATE_SIMILARITY } from "../domain/text-rules.ts";
import { DAY } from "../domain/time.ts";
import { type Fingerprint, jaccard, sharedCount } from "./duplicates.ts";

export interface PrintedPost extends Fingerprint {
  platform: string;
  id: string;
  created_at: number;
}

export function comparePosts(a: PrintedPost, b: PrintedPost): number {
  return a.created_at - b.created_at || compareText(a.platform, b.platform) || compareText(a.id, b.id);
}

/** With more candidates than this, a post is in a flood of copies. */
const CROWD = 32;

/** The trigrams that only one of two sorted sets has. */
function difference(a: Uint32Array, b: Uint32Array): Uint32Array {
  const only: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const left = a[i] ?? Number.POSITIVE_INFINITY;
    const right = b[j] ?? Number.POSITIVE_INFINITY;
    if (left !== right) only.push(Math.min(left, right));
    if (left <= right) i++;
    if (right <= left) j++;
  }
  return Uint32Array.from(only);
}

/**
 * The same value as `jaccard`, from how each post differs from `pivot`. Copies of one text differ from it in a few
 * trigrams, so comparing a flood of them this way is many times faster.
 */
function similarityAround(pivot: PrintedPost): (a: PrintedPost, b: PrintedPost) => number {
  const differences = new Map<PrintedPost, Uint32Array>();
  const differenceOf = (post: PrintedPost): Uint32Array =>
    entryOf(differences, post, () => difference(post.trigrams, pivot.trigrams));
  return (a, b) => {
    const left = differenceOf(a);
    const right = differenceOf(b);
    const apart = left.length + right.length - 2 * sharedCount(left, right);
    const sizes = a.trigrams.length + b.trigrams.length;
    return (sizes - apart) / (sizes + apart);
  };
}

function directly(a: PrintedPost, b: PrintedPost): number {
  return jaccard(a.trigrams, b.trigrams);
}

/** Returns a function that gives the posts which share a band with a post, each once. */
function bandIndex<Post extends PrintedPost>(known: readonly Post[]): (post: Post) => Post[] {
  const inBand = new Map<number, number[]>();
  for (const [index, post] of known.entries()) {
    for (const band of post.bands) entryOf(inBand, band, () => []).push(index);
  }
  const isFound = new Uint8Array(known.length);
  return (post) => {
    const found: Post[] = [];
    isFound.fill(0);
    for (const band of post.bands) {
      for (const index of inBand.get(band) ?? []) {
        if (!isFound[index]) found.push(known[index] as Post);
        isFound[index] = 1;
      }
    }
    return found;
  };
}

/**
 * Compares each of `fresh` with those of `known` that share a band and are at most a week away. Of a matching pair the
 * later post is the copy, whichever arrived first. Returns each copy's highest similarity.
 */
export function findCopies<Post extends PrintedPost>(
  fresh: readonly Post[],
  known: readonly Post[],
): Map<Post, number> {
  const candidatesOf = bandIndex(known);
  const floods: { pivot: Post; compare: typeof directly }[] = [];
  const comparerInFlood = (post: Post): typeof directly => {
    const flood = floods.find(({ pivot }) => directly(pivot, post) >= NEAR_DUPLICATE_SIMILARITY) ?? {
      pivot: post,
      compare: similarityAround(post),
    };
    if (flood.pivot === post) floods.push(flood);
    return flood.compare;
  };
  const copies = new Map<Post, number>();
  for (const post of fresh) {
    const candidates = candidatesOf(post);
    const compare = candidates.length > CROWD ? comparerInFlood(post) : directly;
    for (const other of candidates) {
      const order = comparePosts(post, other);
      const copy = order > 0 ? post : other;
      const best = copies.get(copy) ?? 0;
      if (order === 0 || best === 1 || Math.abs(post.created_at - other.created_at) > DUPLICATE_WINDOW_DAYS * DAY)
        continue;
      const similarity = post.hash === other.hash ? 1 : compare(post, other);
      if (similarity >= NEAR_DUPLICATE_SIMILARITY && similarity > best) copies.set(copy, similarity);
    }
  }
  return copies;
}
