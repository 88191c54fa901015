import * as z from "zod";
import { PLATFORMS } from "../../collect/posts/model.ts";
import { SENTIMENT_MODELS } from "../ensemble.ts";
import { ASPECTS, AspectScore, EXCLUSIONS, POOLS } from "../model.ts";

const Slice = z.object({ texts: z.int(), mean: z.number() });

const WeightyPost = z.object({
  platform: z.enum(PLATFORMS),
  id: z.string(),
  created_at: z.iso.datetime(),
  sentiment: z.number(),
  weight: z.number(),
});
export type WeightyPost = z.infer<typeof WeightyPost>;

/** What an edition says of the posts about one agent. */
export const SentimentSummary = z.object({
  pool: z.enum(POOLS).describe("`starter` is a bundled archive sample, and not a fair one"),
  caveat: z.string().nullable().describe("What to bear in mind about the starter pool"),
  texts: z.int().describe("How many count"),
  board_texts: z.int().describe("How many of the board's own count; the starter pool is used until there are enough"),
  mean: z
    .number()
    .nullable()
    .describe("Weighted, from -1 to 1; null with too few texts. Where there are `voices`, theirs, drawn toward 0."),
  voices: z
    .object({
      count: z.int().describe("An author is one voice, and so is each text whose author is unknown"),
      board_count: z.int().describe("How many the board's own texts have"),
      weight: z.number().describe("What they weigh together"),
      mean: z.number().nullable().describe("Weighted, before it is drawn toward 0"),
    })
    .nullish()
    .describe("Only by the board's method"),
  first: z.iso.datetime().nullable(),
  last: z.iso.datetime().nullable(),
  left_out: z.int(),
  excluded: z
    .partialRecord(z.enum(EXCLUSIONS), z.int())
    .describe("Texts left out for each reason; one can have several"),
  platforms: z.partialRecord(z.enum(PLATFORMS), Slice),
  weeks: z.array(Slice.extend({ week: z.iso.date().describe("Its Monday") })),
  aspects: z.partialRecord(z.enum(ASPECTS), AspectScore.extend({ texts: z.int() })),
  models: z.partialRecord(z.enum(SENTIMENT_MODELS), z.int()).describe("How many of the texts each model scored"),
  most_positive: z.array(WeightyPost),
  most_negative: z.array(WeightyPost),
});
export type SentimentSummary = z.infer<typeof SentimentSummary>;
