// The work of a collector that reads a leaderboard: every result, and each agent's best as a figure where there is one.

import { counted } from "../../lib/wording.ts";
import { openCoordinator } from "../../platform/client/coordinator.ts";
import { figureProbes } from "../leaderboards/best-entry.ts";
import type { PublishedEntry, StoredResult } from "../results/model.ts";
import { newsIn } from "../results/news.ts";
import { dropResults, knownResults, storeCollected, whatIsRetracted } from "../results/store/results.ts";
import type { ResultSource } from "../source.ts";
import { askAboutAgents, disbelieved, withObjections } from "./agents.ts";
import { runContext } from "./asking.ts";
import { type Harvest, type Run, troubleFrom } from "./run.ts";
import type { RunVerdict } from "./verdict.ts";

function logged({ id, version, entry, model, score }: StoredResult, result: string): object {
  return { id, version, entry, model, score, result };
}

function finding({ id, entry, score }: StoredResult): string {
  return `the result ${id} (${entry}, ${score}) has vanished from the leaderboard, and keeps counting`;
}

export async function readLeaderboard(source: ResultSource, run: Run): Promise<Harvest> {
  const { db, env, send, clock, occasion, request } = run;
  const nothing = (verdict: RunVerdict): Harvest => ({ ...verdict, finishedAt: clock.now(), subjects: [], writes: [] });
  let entries: PublishedEntry[];
  try {
    const memory = openCoordinator(env.GATE, `memory ${source.id}`);
    entries = await source.load(runContext({ send, now: occasion.now, memory }), run.secrets);
  } catch (error) {
    const { result, reason } = troubleFrom(error);
    return nothing({ outcome: result === "failed" ? "failed" : "throttled", message: reason, isUnfinished: false });
  }

  const benchmarks = [...new Set(entries.map(({ benchmark }) => benchmark))];
  const [stored, retracted] = await Promise.all([knownResults(db, source.id, benchmarks), whatIsRetracted(db)]);
  const { read, added, changed, vanished, collapse } = await newsIn(entries, stored, occasion.now);
  if (collapse && !request.accept_zeros) return nothing(disbelieved(collapse));

  const retractedIds = new Set<string | undefined>(retracted.results.map(({ id }) => id));
  const standing = entries.filter((_, place) => !retractedIds.has(read[place]?.id));
  const probes = figureProbes(source, async () => standing);
  const figures = await askAboutAgents({ ...source, kind: "agents", probes: () => probes }, run);
  if (figures.outcome === "failed") return figures;

  const message = [
    `${counted(read.length, "result")}, ${added.length} of them new`,
    ...(figures.subjects.length > 0 ? [figures.message] : []),
  ].join("; ");
  const findings = request.accept_zeros ? [] : vanished.filter(({ id }) => !retractedIds.has(id)).map(finding);
  return {
    ...withObjections({ ...figures, message }, findings),
    finishedAt: figures.finishedAt,
    subjects: [
      ...figures.subjects,
      ...Object.entries({ added, changed, vanished }).flatMap(([result, rows]) =>
        rows.map((row) => logged(row, result)),
      ),
    ],
    writes: [
      ...figures.writes,
      ...storeCollected(db, source.id, [...added, ...changed], figures.finishedAt),
      ...(request.accept_zeros ? [dropResults(db, vanished)] : []),
    ],
  };
}
