// What the sources of benchmark figures share: turning a list of published entries into each agent's best.
import { SourceFailure } from "../../platform/upstream.ts";
import type { Signal } from "../../registry/signals.ts";
import { BenchmarkEntry, bestFirst } from "../figures/model.ts";
import { claimOf } from "../results/attribution.ts";
import { type PublishedEntry, RESULT_SIGNALS } from "../results/model.ts";
import { conforming, type Probe, type ProbeResult, type ResultSource, type RunContext } from "../source.ts";

const ENTRIES_KEPT = 50;

export interface Row {
  name: string;
  /**
   * Called only for a row that a rule claims, so that a stranger's odd row fails nobody. Null when the row has no
   * comparable score.
   */
  read(): Omit<BenchmarkEntry, "name" | "source_url"> | null;
  source_url?: string;
}

export interface Leaderboard {
  rows: Row[];
  /** The list may have been cut short, so an agent's best entry, or its only one, may be missing from it. */
  mayBeCutShort?: boolean;
}

interface LeaderboardSpec {
  benchmark: string;
  signal: Signal;
  /** Where a visitor can check the figure. */
  page: string;
  load(run: RunContext): Promise<Leaderboard>;
}

export function leaderboardProbe({ benchmark, signal, page, load }: LeaderboardSpec): Probe {
  return {
    id: "leaderboard",
    batchSize: Number.POSITIVE_INFINITY,
    identify: ({ benchmark_entries }) => benchmark_entries[benchmark]?.[0],
    async read(subjects, run) {
      const { rows, mayBeCutShort } = await load(run);
      if (rows.length === 0) throw new SourceFailure("the leaderboard came back empty");
      const agents = subjects.map(({ agent }) => agent);
      const claimed = rows.map((row) => ({ row, claim: claimOf({ benchmark, entry: row.name.trim() }, agents) }));

      return ({ agent }): ProbeResult => {
        const own = claimed.flatMap(({ row, claim }) => {
          const fields = claim?.slug === agent.slug && row.read();
          if (!claim || !fields) return [];
          const entry = { ...fields, name: row.name.trim(), source_url: row.source_url ?? page };
          return { rule: claim.rule, entry: conforming(BenchmarkEntry, entry, "the leaderboard") };
        });
        const [best] = own.sort((a, b) => bestFirst(a.entry, b.entry));
        if (!best) {
          return {
            readings: mayBeCutShort ? [] : [{ signal, value: null, source_url: page }],
            note: "no entry with a score matches its rules",
          };
        }
        if (best.entry.score === 0 && rows.length > 1 && rows.every((row) => !row.read()?.score)) {
          throw new SourceFailure("every score on the leaderboard fell to zero");
        }
        const detail = { entries: own.slice(0, ENTRIES_KEPT).map(({ entry }) => entry) };
        return {
          readings: [
            {
              signal,
              value: best.entry.score,
              source_url: best.entry.source_url,
              identifier: best.rule,
              detail,
              isLowerBound: mayBeCutShort,
            },
          ],
        };
      };
    },
  };
}

/** The probe for a source's figure, if it has one. It reads nothing but the source's own entries. */
export function figureProbes(
  { figure }: ResultSource,
  entriesOf: (run: RunContext) => Promise<PublishedEntry[]>,
): Probe[] {
  const of = figure && RESULT_SIGNALS[figure.signal];
  if (!of) return [];
  const load = async (run: RunContext): Promise<Leaderboard> => ({
    rows: (await entriesOf(run))
      .filter(({ version }) => version === of.version)
      .map(({ entry, score, model, date, self_reported, source_url }) => ({
        name: entry,
        source_url,
        read: () => ({ score, model: model?.replaceAll(" + ", "; ") ?? null, entry_date: date, self_reported }),
      })),
  });
  return [leaderboardProbe({ ...figure, benchmark: of.benchmark, load })];
}
