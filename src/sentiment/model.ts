import * as z from "zod";
import { ImportCommit } from "../collect/imports.ts";
import { PLATFORMS, Post } from "../collect/posts/model.ts";
import { keysOf } from "../lib/collections.ts";
import { Slug } from "../lib/fields.ts";

export const ASPECT_LABELS = {
  performance: "Performance",
  reliability: "Reliability",
  cost: "Cost",
  innovation: "Innovation",
  adoption: "Adoption",
  code_quality: "Code quality",
  debugging: "Debugging",
  multi_file_editing: "Multi-file editing",
  agentic_reliability: "Agentic reliability",
  ide_integration: "IDE integration",
} as const;
export type Aspect = keyof typeof ASPECT_LABELS;
export const ASPECTS = keysOf(ASPECT_LABELS);

/** δ of the paper's equation 8: the number of matching terms at which intensity reaches 1. */
const PERFORMANCE_SATURATION = 5;
const DEFAULT_SATURATION = 3;

export function saturationOf(aspect: Aspect): number {
  return aspect === "performance" ? PERFORMANCE_SATURATION : DEFAULT_SATURATION;
}

export const EXCLUSION_LABELS = {
  off_topic: "Not about this agent",
  not_english: "Not in English",
  duplicate: "A copy of an earlier post",
  near_duplicate: "Nearly a copy of an earlier post",
  spam: "Spam",
  low_quality: "Below the quality threshold",
} as const;
export type Exclusion = keyof typeof EXCLUSION_LABELS;
export const EXCLUSIONS = keysOf(EXCLUSION_LABELS);

const Unit = z.number().min(0).max(1);
const Polarity = z.number().min(-1).max(1);

export const AspectScore = z.object({ score: Polarity, intensity: Unit });

/** What one post says of one agent. A model's score is null if it was off, and all are if the post is off-topic. */
export const MentionScores = z.object({
  vader: Polarity.nullable(),
  textblob: Polarity.nullable(),
  devtext: Polarity.nullable(),
  finbert: Polarity.nullable(),
  distilbert: Polarity.nullable(),
  sentiment: Polarity.nullable(),
  sarcastic: z.boolean(),
  specificity: Unit,
  aspects: z.partialRecord(z.enum(ASPECTS), AspectScore),
});
export type MentionScores = z.infer<typeof MentionScores>;

/** All that can be said of a post from its own text. */
export interface PostAnalysis {
  english: boolean;
  spam: boolean;
  length_signal: number;
  mentions: (MentionScores & { agent: string })[];
}

/** A mention as an edition holds it: numbers and an id, with no text, link or author. */
export const Mention = MentionScores.extend({
  agent: Slug,
  platform: z.enum(PLATFORMS),
  id: z.string(),
  /** The same for one author's texts about one agent. A text without one is a voice of its own. */
  voice: z
    .string()
    .regex(/^[0-9a-f]{12}$/)
    .exactOptional(),
  created_at: z.iso.datetime(),
  engagement: z.number().nullable(),
  uniqueness: Unit,
  bot: Unit,
  credibility: Unit,
  quality: Unit,
  /** Why it is left out of the mean; empty if it counts. */
  excluded: z.array(z.enum(EXCLUSIONS)),
});
export type Mention = z.infer<typeof Mention>;

/** The board's own mentions, and the bundled archive sample that stands in until there are enough of them. */
export const POOLS = ["board", "starter"] as const;
export type Pool = (typeof POOLS)[number];

export const STARTER_CAVEAT =
  "They are an archive sample and not a fair one: mostly Reddit and Hacker News, much of it gathered to compare Claude Code with Codex, so counts do not show popularity.";

export const PostsPart = z.strictObject({
  /** The place of the first of them in the whole import. */
  offset: z.int().min(0),
  posts: z.array(Post),
});

export const PostsCommit = ImportCommit.pick({ rows: true });

export const SweepRequest = z.strictObject({
  /** Send posts in these states now, however recently they were last sent. */
  resend: z.array(z.enum(["pending", "dead"])).optional(),
});
export type SweepRequest = z.infer<typeof SweepRequest>;

export const Backlog = z.object({
  pending: z.int().describe("Posts that are waiting to be scored"),
  dead: z.int().describe("Dead letters: posts that failed every attempt, and are tried again each hour"),
  error: z.string().nullable().describe("Why one of them failed"),
});
export type Backlog = z.infer<typeof Backlog>;

export interface DeadLetter extends Pick<Post, "platform" | "id"> {
  error: string | null;
}
