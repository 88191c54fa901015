// Harbor Hub keeps one leaderboard for each version, with each row's current grade. The repository's folder of
// submissions mixes versions and regrades, so it is not read.
import * as z from "zod";
import { type Service, SourceFailure } from "../../../platform/upstream.ts";
import { costPerTask, entriesFrom, LeadingDay, Name, orNull } from "../../leaderboards/rows.ts";
import { plainModelName } from "../../results/attribution.ts";
import { keyOf } from "../../results/identity.ts";
import type { PublishedEntry } from "../../results/model.ts";
import { Count, json, type ResultSource, type RunContext } from "../../source.ts";

const PACKAGE = "terminal-bench/terminal-bench";
const PAGE_SIZE = 100;
const MOST_PAGES = 20;

/** 4.1 regrades 4.0's runs, which would count twice. A row gives its trials, but not how many tasks they were of. */
const BOARD = { name: "4-0-0", version: "4.0", tasks: 66 };
const PAGE = `https://hub.harborframework.com/datasets/${PACKAGE}/4`;

const service: Service = { name: "api.harborframework.com", limits: [{ requests: 2, seconds: 1 }] };

const Label = z.union([Name, z.object({ label: Name }).transform(({ label }) => label)]);

const Row = z.object({
  id: Name,
  status: z.string(),
  // The metadata's own date is the model's release.
  created_at: orNull(LeadingDay),
  metadata: z.object({ agent_display: Label, model_display: orNull(Label), reasoning_effort: orNull(Name) }),
  metrics: z.object({ accuracy: z.number(), n_trials: orNull(Count), total_cost_usd: orNull(z.number()) }),
});

function toEntry({ id, status, created_at, metadata, metrics }: z.infer<typeof Row>): PublishedEntry | null {
  if (status !== "display") return null;
  const { agent_display: entry, model_display: model } = metadata;
  const effort = metadata.reasoning_effort === "none" ? null : metadata.reasoning_effort;
  return {
    benchmark: "terminal-bench",
    version: BOARD.version,
    // The submission's file has another id and date than its row here.
    key: keyOf(entry, model && plainModelName(model), effort),
    entry,
    model: model && effort ? `${model} (${effort})` : model,
    score: metrics.accuracy,
    tasks: BOARD.tasks,
    cost_usd: costPerTask(metrics.total_cost_usd, metrics.n_trials),
    date: created_at,
    self_reported: null,
    source_url: `${PAGE}/leaderboards/${BOARD.name}/rows/${encodeURIComponent(id)}`,
  };
}

async function loadRows({ send }: RunContext, name: string): Promise<unknown[]> {
  const Page = z.object({
    leaderboard: z.object({ name: z.literal(name) }),
    rows: z.array(z.unknown()),
    pagination: z.object({ total_pages: Count.max(MOST_PAGES) }).optional(),
  });
  const rows: unknown[] = [];
  for (let page = 1, pages = 1; page <= pages; page++) {
    const reply = await send(
      {
        service,
        url: `https://${service.name}/functions/v1/leaderboard-read`,
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ package: PACKAGE, name, page, page_size: PAGE_SIZE }),
      },
      json(Page),
    );
    pages = reply.pagination?.total_pages ?? 1;
    if (page > 1 && reply.rows.length === 0) throw new SourceFailure(`${service.name} stopped before page ${page}`);
    rows.push(...reply.rows);
  }
  return rows;
}

async function load(run: RunContext): Promise<PublishedEntry[]> {
  return entriesFrom(`Terminal-Bench ${BOARD.version}`, await loadRows(run, BOARD.name), Row, toEntry);
}

export const terminalBench: ResultSource = {
  kind: "results",
  id: "terminal-bench",
  summary: "The Terminal-Bench 4.0 leaderboard",
  cron: "55 4 * * *",
  terms: "No licence is stated for the data.",
  load,
  figure: { signal: "terminal_bench_4_0", page: PAGE },
};
