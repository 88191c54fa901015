// Freezes the mentions a posting day at a time, and reads from D1 only the days that have changed.

import { chunkedBySize, sum } from "../../lib/collections.ts";
import { canonicalJson, sha256 } from "../../lib/hash.ts";
import { DAY } from "../../lib/time.ts";
import { KEPT } from "../../platform/bucket-keys.ts";
import { openDatabase, type StoreBindings } from "../../platform/store/database.ts";
import type { Agent } from "../../registry/agent.ts";
import type { TextMethod } from "../../sentiment/method.ts";
import type { Mention, Pool } from "../../sentiment/model.ts";
import { type AuthorFlags, Authors, signalsFrom } from "../../sentiment/score/authors.ts";
import { assessPost } from "../../sentiment/score/quality.ts";
import { SentimentTally } from "../../sentiment/score/tally.ts";
import { dropStampsBefore, stampDays } from "../../sentiment/store/posting-days.ts";
import {
  type DayOfPostings,
  getStarterMentions,
  newestPostTime,
  type Period,
  postingsIn,
  scoredPosts,
} from "../../sentiment/store/window.ts";
import type { FrozenMentions } from "../inputs.ts";
import { addDigested, type DigestedFile, digested, mentionFiles } from "../snapshot/mention-files.ts";
import { hasInput, putInput } from "../store/files.ts";
import { dropKept, hashOfAll, keptKeys, type Shelf, shelfOf, valuesOn } from "../store/kept.ts";

/** About five seconds of CPU. */
const POSTS_PER_SLICE = 100_000;
/** Up to this many, the publish reads them itself. An hour changes the window's first week and its last. */
const FEW_POSTS = 40_000;
/** With more weeks than this to read for their postings, that is a slice too. */
const FEW_WEEKS = 3;
const FOLDER = `${KEPT}days/`;
const DAYS_PER_SHELF = 7;

/** What every day's files depend on, besides the day's posts and flags. */
interface Rules {
  method: TextMethod;
  /** From each slug that a listed agent has or had, to its present one. */
  slugs: Map<string, string>;
}

interface Day extends Period {
  posts: number;
  flags: AuthorFlags;
  /** Of all that its files depend on. */
  hash: string;
}

type StampedWeek = Shelf<Period & { hash: string }>;

/** One slice of a publish that has many days to read, such as the first. */
export type DaysToFreeze = { postings: StampedWeek[] } | { rules: Rules; weeks: Shelf<Day>[] };

/** Runs `freezeDays` in an invocation of its own. */
type InSlice = (slice: DaysToFreeze) => Promise<void>;

/** A post whose words are gone cannot be scored again, so its mentions keep the slug of their day. */
function listed<Each extends { agent: string }>(mentions: readonly Each[], { slugs }: Rules): Each[] {
  return mentions.flatMap((mention) => {
    const agent = slugs.get(mention.agent);
    return agent ? { ...mention, agent } : [];
  });
}

/** Streams mentions into input files in R2, so that only one file's are in memory at a time. */
async function storeFiles(
  bucket: R2Bucket,
  pool: Pool,
  pages: AsyncIterable<Mention[]> | Mention[][],
): Promise<DigestedFile[]> {
  const files: DigestedFile[] = [];
  for await (const file of mentionFiles(pool, pages)) {
    await putInput(bucket, file);
    files.push(await digested(file));
  }
  return files;
}

async function freezeDay(env: StoreBindings, rules: Rules, day: Day): Promise<DigestedFile[]> {
  const authors = signalsFrom(day.flags);
  async function* pages(): AsyncGenerator<Mention[]> {
    for await (const posts of scoredPosts(openDatabase(env), day))
      yield posts.flatMap((post) =>
        assessPost({ ...post, mentions: listed(post.mentions, rules) }, authors, rules.method),
      );
  }
  return storeFiles(env.BUCKET, "board", pages());
}

/** The files of each of its days. A day is frozen again if R2 no longer has one of those that its digests stand for. */
function filesOf(env: StoreBindings, rules: Rules, week: Shelf<Day>): Promise<DigestedFile[][]> {
  const areStored = async (files: DigestedFile[]): Promise<boolean> =>
    !(await Promise.all(files.map(({ sha256 }) => hasInput(env.BUCKET, sha256)))).includes(false);
  return valuesOn(env.BUCKET, week, (day) => freezeDay(env, rules, day), areStored);
}

function postingsOf(env: StoreBindings, week: StampedWeek): Promise<DayOfPostings[]> {
  return valuesOn(env.BUCKET, week, (day) => postingsIn(openDatabase(env), day));
}

export async function freezeDays(env: StoreBindings, slice: DaysToFreeze): Promise<void> {
  if ("postings" in slice) for (const week of slice.postings) await postingsOf(env, week);
  else for (const week of slice.weeks) await filesOf(env, slice.rules, week);
}

/** The weeks are counted from the epoch, so that a day stays on its shelf as the window moves. */
function byWeek<Part extends Period & { hash: string }>(
  kind: string,
  days: readonly Part[],
  kept: readonly string[],
): Promise<Shelf<Part>[]> {
  const weeks = Map.groupBy(days, ({ start }) => Math.floor(start / (DAYS_PER_SHELF * DAY)));
  return Promise.all([...weeks].map(([week, own]) => shelfOf(`${FOLDER}${kind}/${week}/`, own, kept)));
}

/** The days of a window, and the keys of all that is to be kept for them. */
async function weeksIn(
  env: StoreBindings,
  window: Period,
  rules: Rules,
  kept: readonly string[],
  inSlice: InSlice,
): Promise<{ weeks: Shelf<Day>[]; keys: string[] }> {
  const stamped = await Promise.all(
    (await stampDays(openDatabase(env), window)).map(async (day) => ({ ...day, hash: await hashOfAll(day) })),
  );
  const [ofPostings, authors, sizes] = [await byWeek("postings", stamped, kept), new Authors(), [] as number[]];
  const unread = ofPostings.filter(({ wasKept }) => !wasKept);
  if (unread.length > FEW_WEEKS) await inSlice({ postings: unread });
  for (const week of ofPostings) {
    for (const { posts, postings } of await postingsOf(env, week)) {
      authors.addDay(postings);
      sizes.push(posts);
    }
  }
  const allFlags = authors.flagsByDay(rules.method);
  const rulesHash = await sha256(canonicalJson([rules.method, Object.fromEntries(rules.slugs)]));
  const days = await Promise.all(
    stamped.map(async ({ start, end, hash }, place): Promise<Day> => {
      const [posts = 0, flags = {}] = [sizes[place], allFlags[place]];
      return { start, end, posts, flags, hash: await hashOfAll(hash, rulesHash, canonicalJson(flags)) };
    }),
  );
  const weeks = await byWeek("digests", days, kept);
  return { weeks, keys: [...ofPostings, ...weeks].map(({ key }) => key) };
}

/** It is not known yet how many of a changed week's days have. A request may pass through 32 workers, and there are 14 weeks. */
function slicesOf(weeks: readonly Shelf<Day>[]): Shelf<Day>[][] {
  const changed = weeks.filter(({ wasKept }) => !wasKept);
  const postsIn = ({ parts }: Shelf<Day>): number => sum(parts.map(({ posts }) => posts));
  return sum(changed.map(postsIn)) <= FEW_POSTS ? [] : chunkedBySize(changed, postsIn, POSTS_PER_SLICE);
}

interface Freezing {
  agents: readonly Agent[];
  method: TextMethod;
  asOf: number;
  /** Then what is kept for any other window is dropped. A publish about the past leaves it for the next hour's. */
  isCurrent: boolean;
  inSlice: InSlice;
}

/** The window ends at the board's newest post, not at `asOf`, so that an outage empties nothing. */
export async function freezeMentions(
  env: StoreBindings,
  { agents, method, asOf, isCurrent, inSlice }: Freezing,
): Promise<FrozenMentions> {
  const [db, bucket] = [openDatabase(env), env.BUCKET];
  const slugs = new Map(
    agents.flatMap(({ slug, former_slugs }) => [slug, ...former_slugs].map((name) => [name, slug])),
  );
  const rules = { method, slugs };
  const [end, kept] = [await newestPostTime(db, asOf), await keptKeys(bucket, FOLDER)];
  const window = end === undefined ? undefined : { start: end - method.window_days * DAY, end };
  const { weeks, keys } = window
    ? await weeksIn(env, window, rules, kept, inSlice)
    : { weeks: [], keys: [] as string[] };

  for (const slice of slicesOf(weeks)) await inSlice({ rules, weeks: slice });
  const frozen: FrozenMentions = { files: {}, tally: new SentimentTally(method) };
  for (const week of weeks) addDigested(frozen, "board", (await filesOf(env, rules, week)).flat());
  if (isCurrent) {
    await dropKept(
      bucket,
      kept.filter((key) => !keys.includes(key)),
    );
    if (window) await dropStampsBefore(db, window.start);
  }

  const starter = listed(await getStarterMentions(bucket), rules).filter(
    ({ created_at }) => Date.parse(created_at) <= asOf,
  );
  addDigested(frozen, "starter", await storeFiles(bucket, "starter", [starter]));
  return frozen;
}
