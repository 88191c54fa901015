// What can be checked on this machine, with no board.
import { existsSync, readFileSync } from "node:fs";
import { boardId } from "../../domain/board-id.ts";
import { InputError } from "../../domain/errors.ts";
import type { Settings } from "../../domain/settings.ts";
import { counted } from "../../domain/wording.ts";
import { Deployment } from "../deploy/deployment.ts";
import { BUNDLED_REGISTRY, readSettings, SETTINGS_FILE } from "../files.ts";
import { readRegistry } from "../registry-files.ts";
import { type Finding, findingsOf } from "./finding.ts";

const { ok, note, warning, problem } = findingsOf("configuration");

export interface LocalFiles {
  config?: string | undefined;
  registry?: string | undefined;
  data: string;
}

function unlessRefused(fix: string, check: () => Finding[]): Finding[] {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [problem(error.message.replace(", and nothing was changed", ""), fix)];
  }
}

/** In a clone, plain wrangler reads a copy of the settings. */
function checkWranglerFiles(settings: Settings): Finding[] {
  const committed = existsSync("wrangler.toml") ? readFileSync("wrangler.toml", "utf8") : "";
  if (!committed.includes("generate:configs") || committed.includes(JSON.stringify(JSON.stringify(settings))))
    return [];
  return [
    warning(
      `The wrangler files hold other settings than ${SETTINGS_FILE}. Only plain wrangler reads them.`,
      'Run "npm run generate:configs".',
    ),
  ];
}

function checkDeployment(settings: Settings, data: string): Finding[] {
  const { id, record } = new Deployment(data, boardId(settings));
  const [address] = record.addresses;
  if (record.unfinished) return [warning(`The last deploy of ${id} did not finish.`, 'Run "pulseboard deploy" again.')];
  if (!address || settings.url) return [];
  return [note("The settings have no url, so the collectors give upstreams no contact.", `Set "url" to "${address}".`)];
}

/** `settings` is left out if they were refused. */
export function checkFiles({ config, registry, data }: LocalFiles): { settings?: Settings; findings: Finding[] } {
  const file = config ?? SETTINGS_FILE;
  let settings: Settings | undefined;
  const ofSettings = unlessRefused(`Correct ${file}; docs/settings.md lists its fields.`, () => {
    settings = readSettings(config);
    const source = existsSync(file) ? `${file} is valid` : `There is no ${file}, so the defaults hold`;
    return [
      ok(`${source}: ${settings.name}, which deploys as ${boardId(settings)}.`),
      ...(config ? [] : checkWranglerFiles(settings)),
    ];
  });
  const ofDeployment = unlessRefused(
    "Restore that file from your copy, or delete it and set PULSEBOARD_ADMIN_TOKEN.",
    () => (settings ? checkDeployment(settings, data) : []),
  );
  const ofRegistry = unlessRefused("Correct the registry; docs/registry.md lists its fields.", () => {
    const { agents, tools } = readRegistry(registry ?? BUNDLED_REGISTRY);
    const content = `${counted(agents.length, "agent")} and ${counted(tools.length, "tool")}`;
    return [ok(`${registry ?? "The bundled registry"} is valid: ${content}.`)];
  });
  return { settings, findings: [...ofSettings, ...ofDeployment, ...ofRegistry] };
}
