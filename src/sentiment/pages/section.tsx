import type { FC } from "hono/jsx";
import { addressFromId, PLATFORM_INFO, PLATFORMS } from "../../collect/posts/model.ts";
import { formatDay, formatShare, formatSigned, svgPercent } from "../../lib/format.ts";
import { DAY } from "../../lib/time.ts";
import { counted, wholeNumber } from "../../lib/wording.ts";
import { Day, Head, Outside, Section } from "../../platform/pages/elements.tsx";
import { openDatabase, type StoreBindings } from "../../platform/store/database.ts";
import { say } from "../../platform/web/brand.ts";
import { MODEL_NAMES, SENTIMENT_MODELS } from "../ensemble.ts";
import type { TextMethod, VoiceMethod } from "../method.ts";
import { ASPECT_LABELS, ASPECTS, EXCLUSION_LABELS, EXCLUSIONS } from "../model.ts";
import type { SentimentSummary, WeightyPost } from "../score/summary.ts";
import { postLinks } from "../store/window.ts";

const WEEK = 7 * DAY;
/** Keeps a bar from filling the chart when there are only a few weeks. */
const FEWEST_SLOTS = 13;
/** A mean nearer to 0 than this is drawn as neutral. */
const NEUTRAL_BAND = 0.05;

function toneOf(sentiment: number): "positive" | "negative" | "neutral" {
  return sentiment >= NEUTRAL_BAND ? "positive" : sentiment <= -NEUTRAL_BAND ? "negative" : "neutral";
}

/** A value from −1 to 1, as a bar that leaves the middle. */
const Leaning: FC<{ value: number }> = ({ value }) => (
  <span class="leaning">
    <svg aria-hidden="true">
      <rect class="track" width="100%" height="100%" rx="2" />
      <rect
        class={toneOf(value)}
        x={svgPercent(0.5 + Math.min(value, 0) / 2)}
        width={svgPercent(Math.abs(value) / 2)}
        height="100%"
      />
      <rect class="axis" x="50%" width="1" height="100%" />
    </svg>
    <span>{formatSigned(value)}</span>
  </span>
);

/** Texts a week, placed by date so that a week with none is a gap. */
const WeeklyChart: FC<{ weeks: SentimentSummary["weeks"] }> = ({ weeks }) => {
  const last = weeks.at(-1);
  if (!last) return null;
  const weeksBeforeLast = (week: string): number => (Date.parse(last.week) - Date.parse(week)) / WEEK;
  const slots = Math.max(FEWEST_SLOTS, weeksBeforeLast(weeks[0]?.week ?? last.week) + 1);
  const most = Math.max(...weeks.map(({ texts }) => texts));
  const start = new Date(Date.parse(last.week) - (slots - 1) * WEEK).toISOString();
  return (
    <figure class="weekly">
      <figcaption>
        <b>Texts a week</b>
        <span>
          <i class="swatch positive" />
          positive on average
        </span>
        <span>
          <i class="swatch neutral" />
          neutral
        </span>
        <span>
          <i class="swatch negative" />
          negative
        </span>
      </figcaption>
      <small>{counted(most, "text")}</small>
      <svg role="img" aria-label={`Texts in each of ${counted(weeks.length, "week")}; the busiest had ${most}`}>
        {weeks.map(({ week, texts, mean }) => {
          const height = Math.max(texts / most, 0.02);
          return (
            <rect
              class={toneOf(mean)}
              x={svgPercent((slots - 1 - weeksBeforeLast(week) + 0.1) / slots)}
              width={svgPercent(0.8 / slots)}
              y={svgPercent(1 - height)}
              height={svgPercent(height)}
            >
              <title>{`Week of ${formatDay(week)}: ${counted(texts, "text")}, mean ${formatSigned(mean)}`}</title>
            </rect>
          );
        })}
      </svg>
      <div class="ends">
        <small>{formatDay(start)}</small>
        <small>Week of {formatDay(last.week)}</small>
      </div>
    </figure>
  );
};

type LinkToPost = (post: WeightyPost) => string | null;

/** Editions hold no links, so those of the board's own posts come from D1, where a deleted post has none. */
export async function linksToPosts(env: StoreBindings, summary: SentimentSummary | null): Promise<LinkToPost> {
  const stored =
    summary?.pool === "board"
      ? await postLinks(openDatabase(env), [...summary.most_positive, ...summary.most_negative])
      : [];
  return ({ platform, id }) => {
    const post = stored.find((row) => row.platform === platform && row.id === id);
    return post?.state === "deleted" ? null : (post?.url ?? addressFromId(platform, id));
  };
}

const Platforms: FC<Pick<SentimentSummary, "platforms">> = ({ platforms }) => (
  <table class="compact">
    <Head columns={["Platform", "Texts", "Mean"]} numeric={["Texts", "Mean"]} />
    <tbody>
      {PLATFORMS.flatMap((platform) => (platforms[platform] ? { platform, ...platforms[platform] } : []))
        .sort((a, b) => b.texts - a.texts)
        .map(({ platform, texts, mean }) => (
          <tr>
            <th scope="row">{PLATFORM_INFO[platform].label}</th>
            <td class="number">{wholeNumber(texts)}</td>
            <td class="number">
              <Leaning value={mean} />
            </td>
          </tr>
        ))}
    </tbody>
  </table>
);

const Aspects: FC<Pick<SentimentSummary, "aspects">> = ({ aspects }) => {
  const rows = ASPECTS.flatMap((aspect) => (aspects[aspect] ? { aspect, ...aspects[aspect] } : []));
  if (rows.length === 0) return <p class="footnote">No text speaks of an aspect such as cost or reliability.</p>;
  return (
    <table class="compact">
      <Head columns={["Aspect", "Texts", "Score"]} numeric={["Texts", "Score"]} />
      <tbody>
        {rows.map(({ aspect, texts, score, intensity }) => (
          <tr>
            <th scope="row">
              {ASPECT_LABELS[aspect]}
              <small>intensity {formatShare(intensity)}</small>
            </th>
            <td class="number">{wholeNumber(texts)}</td>
            <td class="number">
              <Leaning value={score} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
};

const Posts: FC<{ title: string; posts: WeightyPost[]; linkTo: LinkToPost }> = ({ title, posts, linkTo }) =>
  posts.length === 0 ? null : (
    <table class="compact">
      <Head columns={[title, "Weight", "Score"]} numeric={["Weight", "Score"]} />
      <tbody>
        {posts.map((post) => {
          const [href, label] = [
            linkTo(post),
            <>
              {PLATFORM_INFO[post.platform].label}, <Day iso={post.created_at} />
            </>,
          ];
          return (
            <tr>
              <th scope="row">{href ? <Outside href={href}>{label}</Outside> : label}</th>
              <td class="number">{post.weight.toFixed(2)}</td>
              <td class="number">{formatSigned(post.sentiment)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );

function overview({ texts, mean, voices, first, last }: SentimentSummary, { fewest_texts }: TextMethod): string {
  if (voices && (mean === null || !first || !last))
    return "No text counts so far, and sentiment is missing until one does.";
  if (mean === null || !first || !last)
    return `${counted(texts, "text")} so far. Sentiment needs ${fewest_texts}, and is missing until then.`;
  const period = `${counted(texts, "text")} from ${formatDay(first)} to ${formatDay(last)}`;
  return voices
    ? `${period}, in ${counted(voices.count, "voice")}. Drawn toward neutral, their mean is ${formatSigned(mean)} (−1 to +1). Below, each text counts by itself.`
    : `${period}, with a weighted mean of ${formatSigned(mean)} (−1 to +1).`;
}

function provenance({ models, texts, left_out, excluded }: SentimentSummary): string {
  const scorers = SENTIMENT_MODELS.filter((model) => models[model]).map(
    (model) => MODEL_NAMES[model] + (models[model] === texts ? "" : ` (${models[model]} of them)`),
  );
  const reasons = EXCLUSIONS.filter((reason) => excluded[reason]).map(
    (reason) => `${say(EXCLUSION_LABELS[reason])} (${wholeNumber(excluded[reason] ?? 0)})`,
  );
  return [
    scorers.length > 0 && `Scored by ${scorers.join(", ")}.`,
    left_out > 0 && `${counted(left_out, "other text")} left out: ${reasons.join("; ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const Sentiment: FC<{
  summary: SentimentSummary;
  method: TextMethod;
  voices: VoiceMethod | null | undefined;
  linkTo: LinkToPost;
}> = ({ summary, method, voices, linkTo }) => (
  <Section id="sentiment" title="What developers say" lead={overview(summary, method)}>
    {summary.caveat && (
      <p class="notice">
        <b>Starter mentions.</b> {summary.caveat} They stand in until the board has{" "}
        {voices
          ? say`${voices.replace_starter} voices of its own about this agent, or more than these; it has ${summary.voices?.board_count}.`
          : say`${method.fewest_texts} texts of its own about this agent; it has ${summary.board_texts}.`}
      </p>
    )}
    {summary.mean !== null && (
      <>
        <WeeklyChart weeks={summary.weeks} />
        <div class="columns stacks">
          <div>
            <Platforms platforms={summary.platforms} />
            <Posts title="Weighing most for" posts={summary.most_positive} linkTo={linkTo} />
            <Posts title="Weighing most against" posts={summary.most_negative} linkTo={linkTo} />
          </div>
          <div>
            <Aspects aspects={summary.aspects} />
          </div>
        </div>
      </>
    )}
    <p class="footnote">{provenance(summary)}</p>
  </Section>
);
