import * as z from "zod";
import { BoardId } from "./board-id.ts";
import { CriticSettings } from "./critic-settings.ts";
import { Label } from "./fields.ts";
import { ModelSettings } from "./sentiment-models.ts";
import { WebAddress } from "./web-address.ts";
import { DEFAULT_WEIGHTS } from "./weights.ts";

const Weight = z.number().min(0);

/** The contents of pulseboard.json, which every worker gets as its `SETTINGS` variable. */
export const Settings = z.strictObject({
  format: z.literal(1, "this release reads settings format 1; upgrade Pulseboard").default(1),
  name: z.string().min(1).max(60).default("Pulseboard"),
  /** What its resources on Cloudflare are called, if not after its name. */
  id: BoardId.optional(),
  /** The board's public address, which collectors give upstreams as their contact. */
  url: WebAddress.nullable().default(null),
  weights: z
    .strictObject({ benchmark: Weight, adoption: Weight, sentiment: Weight, ecosystem: Weight })
    .refine((weights) => Object.values(weights).some((weight) => weight > 0), "cannot all be zero")
    .default(DEFAULT_WEIGHTS),
  /** Switches collectors on or off by id. Those not named keep their default. */
  collectors: z.record(z.string(), z.boolean()).default({}),
  models: ModelSettings.default({}),
  /** The language model that writes the critics' reviews. With none, their rubrics are applied directly. */
  critics: CriticSettings.nullable().default(null),
  /** The one coding agent whose Arena runs count. */
  arena: z.strictObject({ agent: Label.default("claude-code") }).prefault({}),
  /** The servers through which the two federated networks are read. */
  instances: z
    .strictObject({ mastodon: z.hostname().default("mastodon.social"), lemmy: z.hostname().default("lemmy.world") })
    .prefault({}),
});
export type Settings = z.infer<typeof Settings>;

let last: { text: string; settings: Settings } | undefined;

/** The same object for as long as the settings stay the same. */
export function settingsOf({ SETTINGS: text = "{}" }: { SETTINGS?: string }): Settings {
  if (last?.text !== text) last = { text, settings: Settings.parse(JSON.parse(text)) };
  return last.settings;
}
