import type { NeuralScores } from "../../domain/sentiment-models.ts";
import { blend } from "./blend.ts";
import { devtext } from "./devtext.ts";
import { type LexiconScores, lexiconScores, type Subject } from "./devtext-model.ts";
import { wordsOf } from "./words.ts";

export interface SentimentScores extends LexiconScores, NeuralScores {
  /** Null when both neural models are on, which leaves it no weight. */
  devtext: number | null;
  sarcastic: boolean;
  /** The ensemble, after the sarcasm rule. */
  sentiment: number;
}

export function scoreSentiment(
  cleaned: string,
  { finbert, distilbert }: NeuralScores,
  subject?: Subject,
): SentimentScores {
  const words = wordsOf(cleaned);
  const lexicons = lexiconScores(cleaned, words);
  const { vader, textblob } = lexicons;
  const own = finbert === null || distilbert === null ? devtext(cleaned, lexicons, subject, words) : null;
  const { sarcastic, sentiment } = blend(cleaned, { vader, textblob, devtext: own, finbert, distilbert });
  return { vader, textblob, devtext: own, finbert, distilbert, sarcastic, sentiment };
}
