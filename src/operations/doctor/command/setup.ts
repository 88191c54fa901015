import { existsSync, readFileSync } from "node:fs";
import { readSettings } from "../../../collect/command/settings.ts";
import { SOURCES, whySwitchedOff } from "../../../collect/sources/index.ts";
import { InputError } from "../../../lib/errors.ts";
import { counted, listed } from "../../../lib/wording.ts";
import { Deployment } from "../../../platform/command/deployment.ts";
import { SETTINGS_FILE } from "../../../platform/command/files.ts";
import { readLogo } from "../../../platform/command/logo.ts";
import { type Logo, logoVariables } from "../../../platform/logo.ts";
import { boardId, type Settings } from "../../../platform/settings.ts";
import { subjectsCounted } from "../../../platform/subject.ts";
import { BUNDLED_REGISTRY, readRegistry } from "../../../registry/command/files.ts";
import { catalogueOf } from "../../../registry/own-catalogue.ts";
import { readRegistryAndRows } from "../../imports/workbook/command.ts";
import { CRITICS, collectorWorker, PUBLISHER, SCORER, WEB_WORKER } from "../../workers/command/plan.ts";
import { type Diagnosis, diagnosesOf, type Remedies } from "./diagnosis.ts";

// What can be checked on this machine, with no board.

const { ok, note, warning, problem } = diagnosesOf("configuration");

export interface LocalFiles {
  config?: string | undefined;
  registry?: string | undefined;
  data: string;
}

function unlessRefused(fix: string, check: () => Diagnosis[]): Diagnosis[] {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [problem(error.message.replace(", and nothing was changed", ""), fix)];
  }
}

/** In a clone, plain wrangler reads a copy of the settings. */
function checkWranglerFiles(settings: Settings, logo: Logo | undefined): Diagnosis[] {
  const committed = existsSync("wrangler.toml") ? readFileSync("wrangler.toml", "utf8") : "";
  const values = [JSON.stringify(settings), ...Object.values(logo ? logoVariables(logo) : {})];
  if (!committed.includes("generate:configs") || values.every((value) => committed.includes(JSON.stringify(value))))
    return [];
  return [
    warning(
      `The wrangler files hold other settings than ${SETTINGS_FILE}. Only plain wrangler reads them.`,
      'Run "npm run generate:configs".',
    ),
  ];
}

function checkDeployment(settings: Settings, data: string): Diagnosis[] {
  const { id, record } = new Deployment(data, boardId(settings));
  const [address] = record.addresses;
  if (record.unfinished) return [warning(`The last deploy of ${id} did not finish.`, 'Run "pulseboard deploy" again.')];
  if (!address || settings.url) return [];
  return [note("The settings have no url, so the collectors give upstreams no contact.", `Set "url" to "${address}".`)];
}

/** `settings` is left out if they were refused. */
export function checkFiles({ config, registry, data }: LocalFiles): { settings?: Settings; diagnoses: Diagnosis[] } {
  const file = config ?? SETTINGS_FILE;
  let settings: Settings | undefined;
  const ofSettings = unlessRefused(`Correct ${file}; docs/reference.md lists its fields.`, () => {
    settings = readSettings(config);
    const logo = readLogo(settings, config);
    const source = existsSync(file) ? `${file} is valid` : `There is no ${file}, so the defaults hold`;
    return [
      ok(`${source}: ${settings.name}, which deploys as ${boardId(settings)}.`),
      ...(config ? [] : checkWranglerFiles(settings, logo)),
    ];
  });
  const ofDeployment = unlessRefused(
    "Restore that file from your copy, or delete it and set PULSEBOARD_ADMIN_TOKEN.",
    () => (settings ? checkDeployment(settings, data) : []),
  );
  const ofRegistry = unlessRefused("Correct the registry; docs/registry.md lists its fields.", () => {
    const { agents, tools } = registry
      ? readRegistryAndRows(registry, catalogueOf(settings ?? {})).registry
      : readRegistry(BUNDLED_REGISTRY);
    const content = `${subjectsCounted(agents.length, settings?.subject)} and ${counted(tools.length, "tool")}`;
    return [ok(`${registry ?? "The bundled registry"} is valid: ${content}.`)];
  });
  return { settings, diagnoses: [...ofSettings, ...ofDeployment, ...ofRegistry] };
}

// Whether each secret is there. No value is ever read from a board.

interface Need {
  /** By its name on a local board. */
  worker: string;
  /** They work only together. */
  names: readonly string[];
  level: "note" | "warning" | "problem";
  /** What follows if they are missing. */
  so: string;
  /** The subject of `so`, where several can share it. */
  who?: string;
}

/** Whether a worker has a secret, or undefined if the worker could not be asked. */
export type HasSecret = (worker: string, name: string) => boolean | undefined;

function collectorNeeds(settings: Settings): Need[] {
  return SOURCES.filter((source) => !whySwitchedOff(source, settings)).flatMap((source): Need[] => {
    const { id, requiredSecrets = [], optionalSecrets = [] } = source;
    const worker = collectorWorker(source);
    return [
      { worker, names: requiredSecrets, level: settings.collectors[id] ? "problem" : "note", so: `${id} is off` },
      ...(source.secretsNamedIn?.(settings) ?? []).map(
        (name): Need => ({ worker, names: [name], level: "problem", so: `${id} cannot read the signals that name it` }),
      ),
      ...optionalSecrets.map((name): Need => ({ worker, names: [name], level: "note", who: id, so: "can read less" })),
    ];
  });
}

function needsOf(settings: Settings): Need[] {
  const usesHuggingFace = Object.values(settings.models).some(({ provider }) => provider === "hugging-face");
  const needs: (Need | false)[] = [
    usesHuggingFace && { worker: SCORER, names: ["HUGGING_FACE_TOKEN"], level: "problem", so: "no post can be scored" },
    settings.critics?.provider === "anthropic" && {
      worker: CRITICS,
      names: ["CRITICS_API_KEY"],
      level: "problem",
      so: "the critics cannot write",
    },
    ...collectorNeeds(settings),
    { worker: PUBLISHER, names: ["ALERT_WEBHOOK_URL"], level: "note", so: "nobody is told when data goes stale" },
    {
      worker: WEB_WORKER,
      names: ["GITHUB_CLIENT_ID", "GITHUB_CLIENT_SECRET"],
      level: "note",
      so: settings.private ? "readers cannot write reviews" : "visitors cannot sign in",
    },
    settings.private === true &&
      !settings.access && {
        worker: WEB_WORKER,
        names: ["PULSEBOARD_READ_TOKEN"],
        level: "note",
        so: "readers of this private board need the token that start or deploy makes",
      },
    !settings.private && {
      worker: WEB_WORKER,
      names: ["TURNSTILE_SITE_KEY", "TURNSTILE_SECRET_KEY"],
      level: "note",
      so: "forms have no challenge",
    },
  ];
  return needs.filter((need) => need !== false);
}

function consequencesOf(unmet: readonly Pick<Need, "so" | "who">[]): string {
  const clauses = [...Map.groupBy(unmet, ({ so }) => so)].map(([so, alike]) =>
    `${listed(alike.flatMap(({ who }) => who ?? []))} ${so}`.trimStart(),
  );
  return listed(clauses);
}

export function checkCredentials(settings: Settings, has: HasSecret, where: string, { redo }: Remedies): Diagnosis[] {
  const diagnosis = diagnosesOf("credentials");
  const needs = needsOf(settings);
  const present = new Set(needs.flatMap(({ worker, names }) => names.filter((name) => has(worker, name))));
  const unmet = needs.flatMap(({ worker, names, level, ...outcome }) => {
    const missing = names.filter((name) => has(worker, name) === false);
    // Half of a pair is a slip, and no choice.
    const isHalf = level === "note" && missing.length < names.length;
    return missing.length > 0
      ? { missing: listed(missing), level: isHalf ? ("warning" as const) : level, ...outcome }
      : [];
  });
  const groups = Map.groupBy(unmet, ({ missing, level }) => `${level} ${missing}`);
  return [
    ...(present.size > 0 ? [diagnosis.ok(`Set ${where}: ${listed([...present])}.`)] : []),
    ...[...groups.values()].flatMap((group) =>
      group
        .slice(0, 1)
        .map(({ missing, level }) =>
          diagnosis[level](
            `No ${missing} ${where}, so ${consequencesOf(group)}.`,
            `Put ${missing} in the environment, and ${redo}.`,
          ),
        ),
    ),
  ];
}
