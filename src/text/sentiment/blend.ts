import { keysOf, sum } from "../../domain/collections.ts";
import { ensembleWeights, type SentimentModel } from "../../domain/sentiment-models.ts";
import { isSarcastic } from "./sarcasm.ts";

type ModelScores = Record<SentimentModel, number | null>;

/** The weighted mean of the models that are on. */
export function literalScore(scores: ModelScores): number {
  const weights = ensembleWeights((model) => scores[model] !== null);
  return sum(keysOf(weights).map((model) => weights[model] * (scores[model] ?? 0)));
}

/** The literal score, with its sign flipped for a sarcastic text. */
export function blend(cleaned: string, scores: ModelScores): { sarcastic: boolean; sentiment: number } {
  const literal = literalScore(scores);
  const sarcastic = isSarcastic(cleaned, literal);
  return { sarcastic, sentiment: Math.max(-1, Math.min(sarcastic ? 0 - literal : literal, 1)) };
}
