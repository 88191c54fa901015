// The settings that give a board its own categories, groups, benchmarks and signals. Each is checked here by itself;
// `registry/own-catalogue.ts` checks them against the bundled ones.

import * as z from "zod";
import { looseName } from "../lib/collections.ts";
import { quote } from "../lib/errors.ts";
import { isWebAddress, line, matching, oneOf, only, WebAddress } from "../lib/fields.ts";
import { whyRefused } from "./upstream.ts";
import { FACTORS } from "./weights.ts";

const ID = /^[a-z][a-z0-9_-]{0,39}$/;
const AN_ID = "an id (a lower-case letter, then up to 39 letters, digits, hyphens or underscores)";

/** Every object has a `constructor`, so a look-up by that id would find something. */
const Id = matching(ID, AN_ID).refine((id) => !(id in {}), `is reserved; choose another id`);
const Name = line(60).regex(/^\S(.*\S)?$/, "must not be blank, or begin or end with a space");
const Amount = z.number("must be a number");

/** Files may spell a name in any case and with any punctuation, so two must differ by more than those. */
function apart(names: readonly string[], context: z.RefinementCtx): void {
  for (const [first, second] of Map.groupBy(names, looseName).values())
    if (second !== undefined) context.addIssue(`${quote(first)} and ${quote(second)} are too alike to tell apart`);
}

function byId<Value>(value: z.ZodType<Value>, example: string): z.ZodType<Record<string, Value>> {
  return z
    .record(Id, value, {
      error: (issue) =>
        issue.code === "invalid_key" ? issue.issues[0]?.message : `must be an object, such as ${example}`,
    })
    .superRefine((entries, context) => apart(Object.keys(entries), context));
}

export const SLUG_PLACE = "{slug}";

// A key may be pasted into either, so these do not repeat what was given.
const A_SECRET = "must be the name of a secret that begins with CUSTOM_, such as CUSTOM_STATS, and not its value";
const A_HEADER = "must be a header's name alone, such as X-Api-Key";

const SignalSource = only({
  url: z
    .string("is required, as a web address")
    // The address may hold a key, so no message repeats it.
    .refine(isWebAddress, "must be a web address (https://…, with no password in it)")
    .refine((url) => !/^[^/]*\/\/[^/?#]*[{}]/.test(url), `may have ${SLUG_PLACE} only after its host`)
    .describe(`A JSON address. \`${SLUG_PLACE}\` stands for each subject's slug`),
  path: matching(/^[^.]+(\.[^.]+)*$/, "a path (keys with dots between, such as data.users)").describe(
    `The keys that lead to the number, with dots between. It can hold \`${SLUG_PLACE}\` too`,
  ),
  every_hours: z
    .int("must be a whole number of hours, 1 or more")
    .min(1)
    .default(24)
    .describe("How often it is read, which also decides when a figure is stale"),
  // A name of our own, so that no setting can send another secret of the shell or the board away.
  secret: z
    .string(A_SECRET)
    .regex(/^CUSTOM_[A-Z0-9_]+$/, A_SECRET)
    .optional()
    .describe("The name of the secret that holds the header's whole value. It begins with `CUSTOM_`"),
  header: z
    .string(A_HEADER)
    .regex(/^[A-Za-z][\w-]*$/, A_HEADER)
    .optional()
    .describe("The header that the secret is sent in, if not `Authorization`"),
  link: WebAddress.optional().describe(`The page that receipts link to instead. It can hold \`${SLUG_PLACE}\``),
}).superRefine(({ url, path, secret, header }, context) => {
  const fault = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
  if (!(url + path).includes(SLUG_PLACE))
    fault("url", `needs ${SLUG_PLACE} in it or in path, or every subject would get the same number`);
  if (/[{}]/.test((url + path).replaceAll(SLUG_PLACE, ""))) fault("url", `takes no placeholder but ${SLUG_PLACE}`);
  if (header && !secret) fault("secret", "is required with header, as the name of the secret that holds its value");
  const refused = isWebAddress(url) && whyRefused(URL.parse(url));
  if (refused) fault("url", `must be https:// at a public host name, with no port, and ${refused}`);
});
export type SignalSource = z.infer<typeof SignalSource>;

const SCALES = ["linear", "log"] as const;

export const SignalSettings = only({
  label: Name.optional().describe("What pages call it. A signal of your own needs one"),
  kind: oneOf(["number", "count", "percent"])
    .optional()
    .describe("Which values are taken: any `number` (the default), a whole `count`, or a `percent` from 0 to 100"),
  factor: oneOf(FACTORS).optional().describe("The factor of Pulse that it counts in. With none it is only shown"),
  share: Amount.min(0, "must be 0 or more")
    .max(1000, "must be 1000 or less")
    .optional()
    .describe("Its weight beside the factor's other terms, 1 by default. 0 switches the term off"),
  scale: oneOf(SCALES).optional().describe("`linear` (the default) or `log`"),
  floor: Amount.optional().describe("The value that scores 0. Above the ceiling, it means that less is better"),
  ceiling: Amount.optional().describe("The value that scores 1"),
  source: SignalSource.optional().describe("Where the `custom` collector reads it"),
}).superRefine((signal, context) => {
  const fault = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
  for (const [end, scores] of [["floor", 0] as const, ["ceiling", 1] as const]) {
    const value = signal[end];
    if (signal.factor && value === undefined)
      fault(end, `is required with factor, as the number that scores ${scores}`);
    if (signal.scale === "log" && value !== undefined && value <= 0) fault(end, "must be above 0 on a log scale");
  }
  if (signal.floor !== undefined && signal.floor === signal.ceiling) fault("ceiling", "must differ from floor");
});
export type SignalSettings = z.infer<typeof SignalSettings>;

export const BenchmarkSettings = only({
  label: Name.optional().describe("What pages call it. A benchmark of your own needs one"),
  family: Id.optional().describe("Benchmarks of one family are put on one scale. With none it is its own"),
  measures: line(300).optional().describe("One sentence on what it measures"),
  homepage: WebAddress.optional().describe("Where it is described"),
  scored: z.boolean("must be true or false").optional().describe("With `false` its results are only shown"),
});

/** None has a default, so that a board without them keeps the settings and the editions that it had. */
export const CATALOGUE_SETTINGS = {
  categories: byId(Name, '{"database": "Databases"}')
    .refine((categories) => Object.keys(categories).length > 0, "needs at least one category")
    .optional()
    .describe("Each category's label by its id, in place of the bundled ones"),
  groups: z
    .array(
      // A filter takes several with commas between, and `all` for every one.
      Name.refine((name) => !name.includes(",") && looseName(name) !== "all", 'must have no comma, and not be "all"'),
      'must be a list, such as ["Internal", "Vendor"]',
    )
    .superRefine(apart)
    .optional()
    .describe("The groups, in place of the bundled ones"),
  benchmarks: byId(BenchmarkSettings, '{"acme_eval": {"label": "Acme eval"}}')
    .optional()
    .describe("Benchmarks by id, added to the bundled ones"),
  signals: byId(SignalSettings, '{"weekly_users": {"label": "Weekly users"}}')
    .optional()
    .describe("Signals by id, added to the bundled ones. A bundled one takes a new `share`"),
};
export type CatalogueSettings = z.infer<z.ZodObject<typeof CATALOGUE_SETTINGS>>;
