import { isIP } from "node:net";
import { type Source, secretNamesOf } from "../../../collect/source.ts";
import { discovery } from "../../../collect/sources/discovery/index.ts";
import { bindingOf, SOURCES, whySwitchedOff } from "../../../collect/sources/index.ts";
import { MINUTE } from "../../../lib/time.ts";
import { type Logo, logoVariables } from "../../../platform/logo.ts";
import { DEAD_LETTER_SUFFIX } from "../../../platform/queues.ts";
import { boardId, CRITIC_SECRETS, DEFAULT_BOARD_ID, type Settings } from "../../../platform/settings.ts";
import { VISITOR_SECRETS } from "../../../platform/visitor-secrets.ts";
import { MODEL_SECRETS } from "../../../sentiment/ensemble.ts";

interface QueueConsumer {
  queue: string;
  max_batch_size: number;
  max_batch_timeout: number;
  max_concurrency?: number;
  max_retries?: number;
  dead_letter_queue?: string;
}

export interface WorkerConfig extends Record<string, unknown> {
  name: string;
  main: string;
  compatibility_date: string;
  compatibility_flags?: string[];
  vars: Record<string, string>;
  d1_databases: { binding: string; database_name: string; migrations_dir: string; database_id?: string }[];
  r2_buckets: { binding: string; bucket_name: string }[];
  triggers?: { crons: string[] };
  services?: { binding: string; service: string }[];
  queues?: {
    producers: { binding: string; queue: string }[];
    consumers?: QueueConsumer[];
  };
  durable_objects?: { bindings: { name: string; class_name: string; script_name: string }[] };
  exports?: Record<string, { type: string; storage: string }>;
  ai?: { binding: string };
}

export interface PlannedWorker {
  /** Its wrangler configuration's place in the repository. */
  file: string;
  /** Its entry point's. All collectors share one. */
  entry: string;
  /** The secrets that it reads. */
  secrets: readonly string[];
  config: WorkerConfig;
}

export type Plan = [web: PlannedWorker, ...jobs: PlannedWorker[]];

function namesOf(board: string) {
  return {
    web: board,
    scorer: `${board}-scorer`,
    posts: `${board}-posts`,
    critics: `${board}-critics`,
    panels: `${board}-panels`,
    checks: `${board}-checks`,
    publisher: `${board}-publisher`,
  };
}

/** The names on a local board, whatever it is called. */
export const {
  web: WEB_WORKER,
  scorer: SCORER,
  critics: CRITICS,
  panels: PANELS_QUEUE,
  publisher: PUBLISHER,
} = namesOf(DEFAULT_BOARD_ID);

export const WEB_ENTRY = "workers/web/index.ts";
/** Where "npm run build:web" leaves the web worker's modules for plain wrangler. */
export const WEB_BUILD = ".wrangler/web";

/** Has wrangler upload the modules in `folder` as they are. */
export function prebuiltIn(folder: string) {
  const rules = [{ type: "ESModule", globs: ["*.js"] }];
  return { main: `${folder}/index.js`, no_bundle: true, find_additional_modules: true, rules };
}

/** After the hourly collectors have run. */
const PUBLISHER_CRON = "58 * * * *";
/** In time for the next edition. */
const CRITICS_CRON = "45 * * * *";
const SWEEP_CRON = "*/5 * * * *";

export function collectorWorker({ id }: Pick<Source, "id">): string {
  return collectorOf(DEFAULT_BOARD_ID, id);
}

function collectorOf(board: string, source: string): string {
  return `${board}-collector-${source}`;
}

/** The host of `url`, if the board has all of it. A path or a port means that something else stands in front. */
export function customDomainOf({ url }: Settings): string | null {
  const { href, hostname } = URL.parse(url ?? "") ?? {};
  if (!hostname?.includes(".") || href !== `https://${hostname}/`) return null;
  return isIP(hostname) || /\.(workers\.dev|localhost)$/.test(hostname) ? null : hostname;
}

/** `toRoot` leads from the configuration's folder to the top of the repository. */
function common(board: string, toRoot: string) {
  return {
    compatibility_date: "2026-12-01",
    d1_databases: [{ binding: "DB", database_name: board, migrations_dir: `${toRoot}migrations` }],
    r2_buckets: [{ binding: "BUCKET", bucket_name: board }],
  };
}

/** Every worker of a board, the web worker first. The committed wrangler files are written from this. */
export function planWorkers(settings: Settings, board = boardId(settings)): Plan {
  const names = namesOf(board);
  const domain = customDomainOf(settings);
  const vars = { SETTINGS: JSON.stringify(settings) };
  // A job is reached only through its cron and the web worker's service binding.
  const job = { main: "index.ts", workers_dev: false, preview_urls: false, ...common(board, "../../") };
  const web: PlannedWorker = {
    file: "wrangler.toml",
    entry: WEB_ENTRY,
    secrets: ["PULSEBOARD_ADMIN_TOKEN", "PULSEBOARD_READ_TOKEN", ...VISITOR_SECRETS],
    config: {
      name: names.web,
      // Wrangler's own bundler makes one script, all of which an isolate would compile before its first reply.
      build: { command: "npm run -s build:web", watch_dir: ["src", "public", "workers/web"] },
      ...prebuiltIn(WEB_BUILD),
      ...common(board, ""),
      vars,
      ...(domain && { routes: [{ pattern: domain, custom_domain: true }] }),
      // The cache answers before the worker does, and a preview address runs an earlier version, which may be public.
      cache: { enabled: !settings.private },
      ...(settings.private && { preview_urls: false }),
      services: [
        { binding: "PUBLISHER", service: names.publisher },
        { binding: "SCORER", service: names.scorer },
        { binding: "CRITICS", service: names.critics },
        ...SOURCES.map((source) => ({ binding: bindingOf(source), service: collectorOf(board, source.id) })),
      ],
    },
  };
  const publisher: PlannedWorker = {
    file: "workers/publisher/wrangler.toml",
    entry: "workers/publisher/index.ts",
    secrets: ["ALERT_WEBHOOK_URL"],
    config: {
      name: names.publisher,
      ...job,
      vars,
      // It never evaluates a board's pages, but the bundler follows the lazy import to their styles.
      rules: [{ type: "Text", globs: ["**/*.css", "**/*.svg", "**/*.client.js"], fallthrough: true }],
      // A command's publish would get 30 seconds, which a board of 2,000 agents can pass. This is the most allowed.
      limits: { cpu_ms: 5 * MINUTE },
      triggers: { crons: [PUBLISHER_CRON] },
      exports: { Gate: { type: "durable-object", storage: "sqlite" } },
    },
  };
  const producers = [{ binding: "POSTS", queue: names.posts }];
  const batching = { max_batch_size: 100, max_batch_timeout: 1 };
  const scorer: PlannedWorker = {
    file: "workers/scorer/wrangler.toml",
    entry: "workers/scorer/index.ts",
    secrets: MODEL_SECRETS,
    config: {
      name: names.scorer,
      ...job,
      vars,
      r2_buckets: [],
      triggers: { crons: [SWEEP_CRON] },
      queues: {
        producers,
        consumers: [
          { queue: names.posts, ...batching, max_retries: 3, dead_letter_queue: names.posts + DEAD_LETTER_SUFFIX },
          { queue: names.posts + DEAD_LETTER_SUFFIX, ...batching },
        ],
      },
      ...(settings.models.distilbert?.provider === "workers-ai" && { ai: { binding: "AI" } }),
    },
  };
  // One message is a whole panel, which can take minutes.
  const oneByOne = { max_batch_size: 1, max_batch_timeout: 0, max_concurrency: 2 };
  const critics: PlannedWorker = {
    file: "workers/critics/wrangler.toml",
    entry: "workers/critics/index.ts",
    secrets: CRITIC_SECRETS,
    config: {
      name: names.critics,
      ...job,
      vars,
      r2_buckets: [],
      triggers: { crons: settings.critics ? [CRITICS_CRON] : [] },
      queues: {
        producers: [{ binding: "PANELS", queue: names.panels }],
        consumers: [
          { queue: names.panels, ...oneByOne, max_retries: 3, dead_letter_queue: names.panels + DEAD_LETTER_SUFFIX },
          { queue: names.panels + DEAD_LETTER_SUFFIX, ...batching },
        ],
      },
      ...(settings.critics?.provider === "workers-ai" && { ai: { binding: "AI" } }),
    },
  };
  // One message is a whole site. D1 has each pending check, so the queue needs no retries and no dead letters.
  const withChecks = {
    producers: [...producers, { binding: "CHECKS", queue: names.checks }],
    consumers: [{ queue: names.checks, ...oneByOne, max_concurrency: 10, max_retries: 0 }],
  };
  const collectors = SOURCES.map(
    (source): PlannedWorker => ({
      file: `workers/collector/${source.id}.toml`,
      entry: "workers/collector/index.ts",
      secrets: secretNamesOf(source, settings),
      config: {
        name: collectorOf(board, source.id),
        ...job,
        compatibility_flags: ["global_fetch_strictly_public"],
        vars: { COLLECTOR: source.id, ...vars },
        triggers: { crons: whySwitchedOff(source, settings) ? [] : [source.cron] },
        queues: source === discovery ? withChecks : { producers },
        durable_objects: { bindings: [{ name: "GATE", class_name: "Gate", script_name: names.publisher }] },
      },
    }),
  );
  return [web, publisher, scorer, critics, ...collectors];
}

/** The logo is no part of the settings' text, and only the web worker needs it. */
export function withLogo([web, ...jobs]: Plan, logo: Logo | undefined): Plan {
  const vars = { ...web.config.vars, ...(logo && logoVariables(logo)) };
  return [{ ...web, config: { ...web.config, vars } }, ...jobs];
}

export function cronsOf({ config }: PlannedWorker): string[] {
  return config.triggers?.crons ?? [];
}
