import { counted, listed, wholeNumber } from "../../../lib/wording.ts";
import { showProgress } from "../../../platform/command/output.ts";
import { configFile, inTemporaryFolder } from "../../workers/command/config-files.ts";
import { compareMigrations } from "../../workers/command/migration-files.ts";
import { cronsOf, customDomainOf, type PlannedWorker } from "../../workers/command/plan.ts";
import { describeContent } from "../../workers/command/seed.ts";
import { inDeployOrder, queuesOf, type Release, secretsFor, stage } from "./prepare.ts";
import { type Runner, runProgram, Wrangler } from "./wrangler.ts";

const FREE_PLAN_CRONS = 5;

/** Has wrangler build the upload of each bundle, which needs no account and no network. */
export function rehearse(release: Release, runner: Runner = runProgram): Promise<void> {
  return inTemporaryFolder(async (folder) => {
    stage(release, folder);
    const wrangler = new Wrangler(folder, release.secrets, runner);
    for (const { config } of new Map(release.plan.map((worker) => [worker.entry, worker])).values()) {
      showProgress(`Checking ${config.name}`);
      await wrangler.run(["deploy", "--dry-run", "--config", configFile(folder, config.name)]);
    }
  });
}

/** What a maintainer should know before the first step. */
export function cautions({ plan, settings }: Release): string[] {
  const crons = plan.flatMap(cronsOf).length;
  const isOwnAddress =
    !settings.url || customDomainOf(settings) || new URL(settings.url).hostname.endsWith(".workers.dev");
  return [
    crons > FREE_PLAN_CRONS &&
      `This board has ${crons} crons. More than ${FREE_PLAN_CRONS} in an account needs the Workers Paid plan.`,
    !isOwnAddress && `${settings.url} is not of the form https://HOST, so no custom domain is set for it.`,
  ].filter((line) => line !== false);
}

function workerLines({ plan, bundles, secrets }: Release): string[] {
  const width = Math.max(...plan.map(({ config }) => config.name.length));
  const schedule = (worker: PlannedWorker): string =>
    worker.config.triggers ? cronsOf(worker).join(", ") || "off, no cron" : "serves the site";
  return inDeployOrder(plan).map((worker) => {
    const code = (bundles.get(worker.entry) ?? []).map((module) => module.code).join("");
    const size = `${wholeNumber(Buffer.byteLength(code) / 1024)} KiB`;
    const names = Object.keys(secretsFor(worker, secrets)).join(", ");
    return `     ${worker.config.name.padEnd(width)}  ${size.padStart(9)}  ${schedule(worker).padEnd(15)}  ${names}`.trimEnd();
  });
}

/** Secrets appear by name only. */
export function describePlan(release: Release): string[] {
  const { id, settings, plan, secrets } = release;
  const domain = customDomainOf(settings);
  const makesReadToken = settings.private && !settings.access && !secrets.PULSEBOARD_READ_TOKEN;
  const made = ["PULSEBOARD_ADMIN_TOKEN", ...(makesReadToken ? ["PULSEBOARD_READ_TOKEN"] : [])];
  const unset = Object.keys(secrets).filter((name) => !secrets[name] && !made.includes(name));
  return [
    `Plan for ${settings.name}:`,
    `1. Find or create the D1 database ${id} and the R2 bucket ${id}.`,
    `2. Find or create the queues ${listed(queuesOf(plan))}.`,
    `3. Apply those of ${counted(compareMigrations([]).pending.length, "migration")} that are new to the database.`,
    `4. Deploy ${counted(plan.length, "worker")} in this order, with these crons and secrets:`,
    ...workerLines(release),
    ...(secrets.PULSEBOARD_ADMIN_TOKEN
      ? []
      : ["   Make an admin token and keep it in the data folder, unless the board has one."]),
    ...(makesReadToken
      ? ["   Make a read token and keep it there too, unless the board has one. PULSEBOARD_READ_TOKEN sets your own."]
      : []),
    ...(unset.length > 0 ? [`   Not set here, so left as they are: ${unset.join(", ")}.`] : []),
    `5. Serve it at ${domain ? `the custom domain https://${domain}` : `https://${id}.SUBDOMAIN.workers.dev`}.`,
    ...(settings.private
      ? ["   It is private: turn Cloudflare's cache and preview addresses off, and check that strangers get nothing."]
      : []),
    `6. Load ${describeContent(release)}, and publish.`,
    ...(release.list === "default" ? ["   A board that has its own list keeps it, and gets none of these."] : []),
  ];
}
