import type { Agent } from "../domain/agent.ts";
import type { MentionScores, PostAnalysis } from "../domain/mention.ts";
import { type NeuralScorer, NO_NEURAL_SCORES } from "../domain/sentiment-models.ts";
import { createAnalyser, finishAll } from "./analyse.ts";
import { lexiconScores } from "./sentiment/devtext-model.ts";
import { type SentimentScores, scoreSentiment } from "./sentiment/ensemble.ts";

/** A line of `score-text`. `vader` and `textblob` are of the text exactly as given, the rest of the cleaned text. */
export interface TextReport extends SentimentScores, Pick<PostAnalysis, "spam" | "english"> {
  mentions: ({ agent: string } & Pick<MentionScores, "sentiment" | "aspects">)[];
}

export function createTextReporter(
  agents: readonly Agent[],
  scoreNeurally: NeuralScorer,
): (texts: readonly string[]) => Promise<TextReport[]> {
  const analyse = createAnalyser(agents);
  return async (texts) => {
    const drafts = texts.map(analyse);
    const analyses = await finishAll(drafts, scoreNeurally);
    const neural = await scoreNeurally(drafts.map(({ cleaned }) => cleaned));
    return analyses.map(({ spam, english, mentions }, index) => {
      const [raw = "", cleaned = ""] = [texts[index], drafts[index]?.cleaned];
      const scores = scoreSentiment(cleaned, neural[index] ?? NO_NEURAL_SCORES);
      const { devtext, finbert, distilbert, sentiment, sarcastic } = scores;
      const { vader, textblob } = raw === cleaned ? scores : lexiconScores(raw);
      const relevant = mentions
        .filter((mention) => mention.sentiment !== null)
        .map(({ agent, sentiment, aspects }) => ({ agent, sentiment, aspects }));
      return { vader, textblob, devtext, finbert, distilbert, sentiment, sarcastic, spam, english, mentions: relevant };
    });
  };
}
