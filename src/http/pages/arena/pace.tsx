// The source's rules of thumb for calls and time, in words.
import type { FC } from "hono/jsx";
import { keysOf } from "../../../domain/collections.ts";
import { MINUTE, SECOND } from "../../../domain/time.ts";
import { counted } from "../../../domain/wording.ts";
import { type Pace, type PacedMetric, paceOf, RULES_OF_THUMB } from "../../../scoring/arena/rules-of-thumb.ts";
import { Pill } from "../parts/small.tsx";
import { METRIC_LABELS } from "./parts.tsx";

const { tool_calls: calls, seconds } = RULES_OF_THUMB;
const minutes = (time: number): string => counted((time * SECOND) / MINUTE, "minute");

export const PACE_RULE = `As a rule of thumb, Lightsage’s best tools take ${calls.usual_from} to ${calls.best_to} calls and under ${minutes(seconds.best_under)}, and those that struggle take over ${calls.struggling_over} calls or ${minutes(seconds.struggling_over)}. That is on its own tasks, and a run that gives up early is quick too.`;

const PACES: Record<Pace, { tone: string; words: string }> = {
  best: { tone: "measured", words: "like the best" },
  between: { tone: "quiet", words: "in between" },
  struggling: { tone: "failed", words: "like those that struggle" },
};

export const Paces: FC<{ of: Record<PacedMetric, number | null> }> = ({ of }) => {
  const known = keysOf(RULES_OF_THUMB).flatMap((metric) => {
    const mean = of[metric];
    return mean === null ? [] : { metric, ...PACES[paceOf(metric, mean)] };
  });
  if (known.length === 0) return null;
  return (
    <p class="footnote">
      {known.map(({ metric, tone, words }) => (
        <>
          <Pill tone={tone}>
            {METRIC_LABELS[metric]}: {words}
          </Pill>{" "}
        </>
      ))}
      {PACE_RULE}
    </p>
  );
};
