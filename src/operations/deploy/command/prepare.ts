// Everything that a deploy can read, check and build before it touches the network.

import { rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { stop as stopBundler } from "esbuild";
import { readSettings } from "../../../collect/command/settings.ts";
import { InputError } from "../../../lib/errors.ts";
import type { Secrets } from "../../../lib/secrets.ts";
import { checkedSecrets, checkedToken, readTokenIn, refuseSameTokens } from "../../../platform/command/environment.ts";
import { SETTINGS_FILE } from "../../../platform/command/files.ts";
import { readLogo } from "../../../platform/command/logo.ts";
import { boardId, type Settings } from "../../../platform/settings.ts";
import { catalogueOf } from "../../../registry/own-catalogue.ts";
import { type Modules, modulesOf, writeModules } from "../../workers/command/bundle.ts";
import { writeConfig } from "../../workers/command/config-files.ts";
import {
  cronsOf,
  type Plan,
  type PlannedWorker,
  planWorkers,
  prebuiltIn,
  withLogo,
} from "../../workers/command/plan.ts";
import { type Content, type ContentOptions, readContent } from "../../workers/command/seed.ts";
import { CLOUDFLARE_SECRETS } from "./wrangler.ts";

export interface ReleaseOptions extends ContentOptions {
  config?: string | undefined;
}

export interface Release extends Content {
  id: string;
  settings: Settings;
  settingsFile: string;
  plan: Plan;
  /** By entry point. */
  bundles: ReadonlyMap<string, Modules>;
  /** Every secret that a worker reads, with a value if the environment has one. */
  secrets: Secrets;
}

export async function prepare(options: ReleaseOptions, environment: object): Promise<Release> {
  const settings = readSettings(options.config);
  const content = readContent(options, catalogueOf(settings));
  const plan = withLogo(planWorkers(settings), readLogo(settings, options.config));
  // A shell may hold the read token of somebody else's board.
  const names = plan
    .flatMap((worker) => worker.secrets)
    .filter((name) => settings.private || name !== "PULSEBOARD_READ_TOKEN");
  const secrets = checkedSecrets(environment, [...new Set(names)]);
  refuseSameTokens(checkedToken(secrets.PULSEBOARD_ADMIN_TOKEN, "PULSEBOARD_ADMIN_TOKEN"), readTokenIn(secrets));
  checkedSecrets(environment, CLOUDFLARE_SECRETS);
  // It would replace the board's lasting token, and stop working within the day.
  if (secrets.GITHUB_TOKEN?.startsWith("ghs_"))
    throw new InputError("GITHUB_TOKEN is a job's or an app's token, which expires. Give a personal one, or unset it.");
  const bundling = [...new Set(plan.map(({ entry }) => entry))].map(
    async (entry) => [entry, await modulesOf(entry)] as const,
  );
  return {
    id: boardId(settings),
    settings,
    settingsFile: resolve(options.config ?? SETTINGS_FILE),
    ...content,
    plan,
    bundles: new Map(await Promise.all(bundling).finally(stopBundler)),
    secrets,
  };
}

/**
 * A binding needs its target to exist: the collectors bind to the publisher's Durable Object, and the web worker to
 * every job. Workers with no cron go early, so that an account at its limit has room for the new ones.
 */
export function inDeployOrder([web, ...jobs]: Plan): PlannedWorker[] {
  const turn = (job: PlannedWorker): number => (job.config.exports ? 0 : 1 + Math.sign(cronsOf(job).length));
  return [...jobs.toSorted((a, b) => turn(a) - turn(b)), web];
}

/** The main queues and their dead letters' queues. */
export function queuesOf(plan: Plan): string[] {
  return plan.flatMap(({ config }) => config.queues?.consumers ?? []).map(({ queue }) => queue);
}

export function secretsFor(worker: PlannedWorker, secrets: Secrets): Secrets {
  return Object.fromEntries(worker.secrets.flatMap((name) => (secrets[name] ? [[name, secrets[name]]] : [])));
}

/**
 * Writes the bundles, and a wrangler file for each worker. Wrangler uploads the bundles as they are, so Cloudflare runs
 * the code that `start` runs; its own bundler would ignore the JSX settings of a copy under node_modules.
 */
export function stage({ plan, bundles }: Release, folder: string, database_id?: string): void {
  const placeOf = (entry: string): string => `bundles/${basename(dirname(entry))}`;
  rmSync(folder, { recursive: true, force: true });
  for (const [entry, modules] of bundles) writeModules(join(folder, placeOf(entry)), modules);
  for (const worker of plan) {
    const { build: _build, ...config } = worker.config;
    writeConfig(folder, {
      ...config,
      ...prebuiltIn(placeOf(worker.entry)),
      d1_databases: config.d1_databases.map((database) => ({ ...database, database_id })),
    });
  }
}
