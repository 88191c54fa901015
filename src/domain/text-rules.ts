/** An agent's sentiment in one post is read from at most this many sentences. */
export const MAX_MENTION_SENTENCES = 5;
/** Specificity reads this many words on each side of the first mention. */
export const MENTION_WINDOW_WORDS = 200;

/** The language of a text this short is not detected; only its script is checked. */
export const SHORT_TEXT_CHARACTERS = 50;

/** Texts outside these lengths, in characters, get a lower length signal. */
export const MIN_NORMAL_LENGTH = 20;
export const MAX_NORMAL_LENGTH = 5000;

/** Matches of technical terms that earn full specificity. */
export const FULL_SPECIFICITY_MATCHES = 3;

/** Trigram Jaccard similarity from which two texts are near duplicates. */
export const NEAR_DUPLICATE_SIMILARITY = 0.85;
/** A post is a copy only of one that is at most this much older. */
export const DUPLICATE_WINDOW_DAYS = 7;
/**
 * Posts are compared if they share one of 22 bands, which finds 99.9% of the pairs at 0.85. Fewer, shorter bands find as
 * many, but strangers share them too, and the cost of looking those up grows with the square of a week's posts.
 */
export const MINHASH_BANDS = 22;
export const MINHASH_ROWS = 8;

/** A negation turns an aspect term that follows within this many words. */
export const NEGATION_REACH_WORDS = 3;
