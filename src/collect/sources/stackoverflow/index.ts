import * as z from "zod";
import { HOUR, SECOND } from "../../../lib/time.ts";
import { type Reply, type Send, type Service, SourceFailure } from "../../../platform/upstream.ts";
import { searchTermsFor } from "../../../registry/names.ts";
import {
  address,
  type Entry,
  EpochSeconds,
  engagementOf,
  epochSeconds,
  type Feed,
  Items,
  looseJson,
  quoted,
  Tally,
  textOf,
} from "../../posts/feed.ts";
import { postsProbe } from "../../posts/probe.ts";
import { Count, gone, json, oneByOne, type Probe, readingsFrom, type Source } from "../../source.ts";

const HOST = "api.stackexchange.com";
/** Waiting exactly as long as `backoff` says has been seen to fall short. */
const BACKOFF_MARGIN_SECONDS = 2;

/** The fields that any reply may have, whatever its status. */
const Wrapper = z.object({
  backoff: z.number().optional(),
  quota_remaining: z.number().optional(),
  error_name: z
    .string()
    .regex(/^\w{1,60}$/)
    .optional(),
  error_message: z.string().optional(),
});

function wrapperOf(reply: Reply): z.infer<typeof Wrapper> {
  return looseJson(Wrapper, reply) ?? {};
}

const service: Service = {
  name: HOST,
  limits: [{ requests: 10, seconds: 1 }],
  isThrottled: (reply) => wrapperOf(reply).error_name === "throttle_violation",
  quietUntil(reply, now) {
    const { backoff, quota_remaining, error_message = "" } = wrapperOf(reply);
    // The reply does not say when the day's quota comes back.
    if (quota_remaining === 0) return now + HOUR;
    const seconds = backoff ?? Number(/available in (\d+) seconds/.exec(error_message)?.[1]);
    return seconds > 0 ? now + (seconds + BACKOFF_MARGIN_SECONDS) * SECOND : null;
  },
};

/** Without the key, so that it can be published. */
function apiAddress(path: string, parameters: Parameters<typeof address>[1] = {}): string {
  return address(`https://${HOST}/2.3${path}`, { ...parameters, site: "stackoverflow" });
}

function get<T>(send: Send, url: string, key: string | undefined, schema: z.ZodType<T>): Promise<T> {
  return send({ service, url: key ? `${url}&key=${encodeURIComponent(key)}` : url }, (reply) => {
    const { error_name, error_message = "" } = wrapperOf(reply);
    if (!error_name) return json(schema)(reply);
    const advice = key && /\bkey\b/.test(error_message) ? "; check STACKEXCHANGE_KEY" : "";
    throw new SourceFailure(`${HOST} reported ${error_name} (HTTP ${reply.status})${advice}`);
  });
}

/** A key allows 10,000 requests a day. A search for an agent takes two and a tag one, and the rest is for further pages. */
const [SEARCHED_A_DAY, TAGS_A_DAY] = [4000, 1000];

const Questions = z.object({ items: Items, has_more: z.boolean() });
const Tags = z.object({ items: z.array(z.object({ count: Count })) });

const Question = z
  .object({
    question_id: Count,
    creation_date: EpochSeconds,
    title: z.string(),
    body: z.string().nullish(),
    score: Tally,
    answer_count: Tally,
    owner: z.object({ user_id: z.int().optional() }).nullish(),
  })
  .transform(
    (question): Entry => ({
      post: {
        platform: "stackoverflow",
        id: String(question.question_id),
        url: `https://stackoverflow.com/questions/${question.question_id}`,
        created_at: question.creation_date,
        text: textOf(question.title, question.body),
        engagement: engagementOf(question.score, question.answer_count),
        author: question.owner?.user_id?.toString() ?? null,
      },
    }),
  );

function feed(key: string | undefined): Feed {
  return {
    host: HOST,
    paging: "by-time",
    terms: searchTermsFor,
    item: Question,
    async page({ term, since, until, token = "1" }, { send }) {
      const url = apiAddress("/search/advanced", {
        q: quoted(term),
        sort: "creation",
        order: "desc",
        fromdate: epochSeconds(since),
        todate: epochSeconds(until) + 1,
        pagesize: 100,
        page: token,
        filter: "withbody",
      });
      const { items, has_more } = await get(send, url, key, Questions);
      return { items, next: has_more ? { token: String(Number(token) + 1) } : null };
    },
  };
}

function questionCount(key: string | undefined): Probe {
  return {
    id: "questions",
    everyHours: 24,
    subjectsADay: TAGS_A_DAY,
    identify: ({ stackoverflow_tag }) => stackoverflow_tag?.toLowerCase(),
    ...oneByOne(async ({ identifier }, { send }) => {
      const url = apiAddress(`/tags/${encodeURIComponent(identifier)}/info`);
      const [tag] = (await get(send, url, key, Tags)).items;
      if (!tag) return gone(url, ["stackoverflow_questions"], `the tag ${identifier}`);
      return { readings: readingsFrom(url, { stackoverflow_questions: tag.count }) };
    }),
  };
}

export const stackoverflow: Source = {
  id: "stackoverflow",
  summary: "Stack Overflow questions, and the count for each tag",
  cron: "35 * * * *",
  terms:
    "Without STACKEXCHANGE_KEY the quota is 300 requests a day, so questions are read daily. " +
    "With a key or without, the quota is shared by everyone at one address.",
  optionalSecrets: ["STACKEXCHANGE_KEY"],
  // A hundred agents with two terms each take 200 requests a round, and their tags a few more.
  probes: ({ STACKEXCHANGE_KEY: key }) => [
    questionCount(key),
    { ...postsProbe(feed(key)), everyHours: key ? undefined : 24, subjectsADay: SEARCHED_A_DAY },
  ],
};
