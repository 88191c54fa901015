// The steps of a deploy, in order. Each can be repeated.

import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { InputError, messageOf } from "../../../lib/errors.ts";
import { sha256 } from "../../../lib/hash.ts";
import { HOUR, MINUTE } from "../../../lib/time.ts";
import { listed } from "../../../lib/wording.ts";
import { BoardConnection, NoAnswer } from "../../../platform/command/board-connection.ts";
import { newToken } from "../../../platform/command/data-folder.ts";
import { Deployment } from "../../../platform/command/deployment.ts";
import { refuseSameTokens, serviceTokenIn } from "../../../platform/command/environment.ts";
import { configOption, dataOption, parseAddress, withContentOptions } from "../../../platform/command/options.ts";
import { inert, printResult, showProgress } from "../../../platform/command/output.ts";
import { VERSION } from "../../../platform/release.ts";
import { fetchCheckup } from "../../doctor/command/checkup.ts";
import { whyStillOpen } from "../../doctor/command/privacy.ts";
import { customDomainOf, type PlannedWorker } from "../../workers/command/plan.ts";
import {
  describeContent,
  KEPT_OWN_REGISTRY,
  publishAfter,
  type Seeded,
  seedDeployed,
} from "../../workers/command/seed.ts";
import { Account } from "./account.ts";
import { refuseHeldDomain, refuseMixUps, type Survey, survey } from "./guards.ts";
import { inDeployOrder, queuesOf, type Release, type ReleaseOptions, secretsFor, stage } from "./prepare.ts";
import { type Runner, runProgram, Wrangler } from "./wrangler.ts";

interface AdminToken {
  value: string;
  /** A kept token is never sent over the board's, which somebody may have changed on purpose. */
  needsSetting: boolean;
}

/** The given token; else the kept one; else a new one, which is on disk before it is sent anywhere. */
function chooseToken(given: string | undefined, deployment: Deployment, boardHasOne: boolean): AdminToken {
  if (given) return { value: given, needsSetting: true };
  const kept = deployment.token;
  if (kept) return { value: kept, needsSetting: !boardHasOne };
  if (boardHasOne) {
    throw new InputError(
      `${deployment.id} has an admin token, and this machine does not. Set PULSEBOARD_ADMIN_TOKEN to it, or to a new one that replaces it.`,
    );
  }
  const token = newToken();
  deployment.save({ token });
  return { value: token, needsSetting: true };
}

/** The given one; else, where readers would have no way in, one that is on disk before it is sent anywhere. */
function readTokenToSet({ settings, secrets }: Release, deployment: Deployment, found: Survey): string | undefined {
  if (secrets.PULSEBOARD_READ_TOKEN) return secrets.PULSEBOARD_READ_TOKEN;
  if (!settings.private || settings.access || found.hasReadToken) return undefined;
  const read_token = deployment.record.read_token ?? newToken();
  deployment.save({ read_token });
  return read_token;
}

const ASK_EVERY_MS = 2000;

/** Why this is not yet the board that was just deployed, or null if it is. */
async function whyNotReady(board: BoardConnection, { plan: [web] }: Release): Promise<string | null> {
  const checkup = await fetchCheckup(board).catch((error) =>
    // That error's own advice is to start a local board.
    error instanceof NoAnswer ? `It does not answer (${error.why}).` : messageOf(error),
  );
  if (typeof checkup === "string") return checkup;
  const jobs = (web.config.services ?? []).map(({ binding, service }) => [service, checkup.jobs?.[binding]] as const);
  for (const [name, report] of [[web.config.name, checkup.web] as const, ...jobs]) {
    if (!report) return `The worker ${name} is not bound.`;
    if ("error" in report) return `The worker ${name} does not answer: ${report.error}`;
    if (report.version !== VERSION || report.settings !== web.config.vars.SETTINGS)
      return `The worker ${name} has another release or other settings than were just deployed.`;
  }
  return null;
}

/** A new address, certificate, secret or version takes a while to reach every data centre. */
async function waitUntil(whyNot: () => Promise<string | null>, patienceMs: number): Promise<void> {
  const deadline = Date.now() + patienceMs;
  for (let reason = await whyNot(); reason; reason = await whyNot()) {
    if (Date.now() >= deadline) throw new InputError(reason);
    await sleep(ASK_EVERY_MS);
  }
}

/** After this long, somebody else may have deployed, so every worker is uploaded again. */
const RESUMABLE_FOR_MS = HOUR;

export interface DeployOptions {
  data: string;
  /** Where to reach the board, if not at its own address. */
  url?: string | undefined;
  /** Takes a line for each step that is done. */
  report(line: string): void;
  runner?: Runner;
  patienceMs?: number;
}

interface Run {
  release: Release;
  account: Account;
  deployment: Deployment;
  /** `work` returns what came of it, for the report. */
  step(title: string, work: () => Promise<string>): Promise<void>;
}

/** Returns the database's uuid. */
async function provide({ release, account, deployment, step }: Run, found: Survey): Promise<string> {
  const ensure = async (isThere: boolean, create: () => Promise<unknown>): Promise<string> =>
    isThere ? "found" : create().then(() => "created");
  let databaseId = found.databaseId ?? "";
  await step(`Database ${release.id}`, () =>
    ensure(databaseId !== "", async () => {
      databaseId = await account.createDatabase();
    }),
  );
  stage(release, deployment.stage, databaseId);
  await step(`Bucket ${release.id}`, () => ensure(found.hasBucket, () => account.createBucket()));
  for (const queue of queuesOf(release.plan))
    await step(`Queue ${queue}`, async () => ensure(await account.hasQueue(queue), () => account.createQueue(queue)));
  await step("Migrations", () => account.migrate().then(() => "up to date"));
  return databaseId;
}

/** Cloudflare is asked who holds a domain on behalf of a worker, so a new one first goes up with no address. */
async function clearDomain({ release, account, deployment }: Run, databaseId: string): Promise<void> {
  const domain = customDomainOf(release.settings);
  if (!domain) return;
  const [web, ...jobs] = release.plan;
  const config = { ...web.config, routes: undefined, workers_dev: false, preview_urls: false };
  stage({ ...release, plan: [{ ...web, config }, ...jobs] }, deployment.stage, databaseId);
  await account.deployWorker(release.id, false);
  stage(release, deployment.stage, databaseId);
  await refuseHeldDomain(account, domain, release.id);
}

/** Returns the web worker's workers.dev address, if it has one. */
async function upload(run: Run, found: Survey, databaseId: string, token: AdminToken): Promise<string | undefined> {
  const { release, account, deployment, step } = run;
  const earlier = deployment.record.unfinished;
  const journal =
    earlier && Date.now() - earlier.started_at < RESUMABLE_FOR_MS ? earlier : { started_at: Date.now(), workers: {} };
  const secrets = {
    ...release.secrets,
    PULSEBOARD_ADMIN_TOKEN: token.needsSetting ? token.value : undefined,
    PULSEBOARD_READ_TOKEN: readTokenToSet(release, deployment, found),
  };
  const hashOf = (worker: PlannedWorker): Promise<string> =>
    sha256(databaseId + JSON.stringify([worker.config, release.bundles.get(worker.entry)]));

  let address: string | undefined;
  for (const worker of inDeployOrder(release.plan)) {
    const [{ name }, isWeb, hash] = [worker.config, worker === release.plan[0], await hashOf(worker)];
    await step(`Worker ${name}`, async () => {
      // Only wrangler can tell the web worker's address.
      if (!isWeb && journal.workers[name] === hash) return "deployed by the last attempt";
      // An upload that fails half way may have replaced what the journal vouches for.
      delete journal.workers[name];
      deployment.save({ unfinished: journal });
      if (isWeb && !found.hasWebWorker) await clearDomain(run, databaseId);
      address = await account.deployWorker(name, isWeb);
      journal.workers[name] = hash;
      deployment.save({ unfinished: journal });
      return "deployed";
    });
    const own = secretsFor(worker, secrets);
    if (Object.keys(own).length > 0)
      await step(`Secrets of ${name}`, () =>
        account.putSecrets(name, own).then(() => `set ${listed(Object.keys(own))}`),
      );
  }
  if (deployment.record.token !== token.value) deployment.save({ token: null });
  const givenReadToken = release.secrets.PULSEBOARD_READ_TOKEN;
  if (givenReadToken && deployment.record.read_token !== givenReadToken) deployment.save({ read_token: undefined });
  return address;
}

async function fill({ release, deployment, step }: Run, board: BoardConnection, patienceMs: number): Promise<void> {
  let seeded: Seeded = "loaded";
  await step(`Board at ${board.url}`, () =>
    waitUntil(() => whyNotReady(board, release), patienceMs).then(() => "every worker answers"),
  );
  // Before the registry, which may be what the board was closed for.
  if (release.settings.private)
    await step("Privacy", () =>
      waitUntil(() => whyStillOpen(board), patienceMs).then(() => "strangers are turned away"),
    );
  await step("Registry", async () => {
    seeded = await seedDeployed(board, release);
    return seeded === "kept" ? KEPT_OWN_REGISTRY : describeContent(release);
  });
  await step("Edition", async () => {
    const { id, result, hold } = await publishAfter(board, seeded);
    if (result !== "held") return `${id}, ${result}`;
    return `${id} stays served until you run "pulseboard publish". ${inert(hold?.reason ?? "")}`;
  });
  deployment.save({ unfinished: null });
}

/** Returns once the board serves an edition. */
export async function deploy(
  release: Release,
  options: DeployOptions,
): Promise<{ url: string; deployment: Deployment }> {
  const { data, report, runner = runProgram, patienceMs = 3 * MINUTE } = options;
  const step: Run["step"] = async (title, work) => {
    showProgress(title);
    try {
      report(`${title}: ${await work()}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `${title}: failed. ${error.message}\nMend that and run the same command again; it carries on from here.`,
      );
    }
  };
  refuseMixUps(release, data);
  const deployment = new Deployment(data, release.id);
  const unlock = deployment.lock();
  try {
    stage(release, deployment.stage);
    const account = new Account(new Wrangler(deployment.stage, release.secrets, runner), deployment.stage, release.id);
    const run = { release, account, deployment, step };
    showProgress("Looking at the account");
    const found = await survey(account, release, data);
    const token = chooseToken(release.secrets.PULSEBOARD_ADMIN_TOKEN, deployment, found.hasAdminToken);
    refuseSameTokens(token.value, release.secrets.PULSEBOARD_READ_TOKEN);
    deployment.save({ settings_file: release.settingsFile });

    const workersDev = await upload(run, found, await provide(run, found), token);
    const domain = customDomainOf(release.settings);
    const addresses = [domain && `https://${domain}`, workersDev, options.url].filter((one) => typeof one === "string");
    const [url] = addresses;
    if (!url) throw new InputError("Wrangler named no address for the board. Give it with --url.");
    deployment.save({ addresses: [...new Set(addresses.map((address) => new URL(address).origin))] });
    await fill(run, new BoardConnection(options.url ?? url, token.value, [], serviceTokenIn(process.env)), patienceMs);
    return { url, deployment };
  } finally {
    unlock();
  }
}

interface Options extends ReleaseOptions {
  dryRun?: boolean;
  url?: string;
  data: string;
}

function note(line: string): void {
  showProgress("");
  console.error(line);
}

export function addDeploy(program: Command): void {
  withContentOptions(program.command("deploy"))
    .description("put the board on Cloudflare, or bring it up to date; run it again after a failure")
    .option("--dry-run", "bundle every worker and print the plan, with no account and no network")
    .option("--url <url>", "where to reach the board to load and publish (default: its own address)", parseAddress)
    .addOption(configOption())
    .addOption(dataOption())
    .action(async (options: Options) => {
      // Loaded here, because the other commands can spare the bundler.
      const { prepare } = await import("./prepare.ts");
      const { cautions, describePlan, rehearse } = await import("./dry-run.ts");
      const { refuseMixUps } = await import("./guards.ts");
      const { deploy } = await import("./deploy.ts");

      showProgress("Bundling the workers");
      const release = await prepare(options, process.env);
      if (options.dryRun) {
        refuseMixUps(release, options.data);
        await rehearse(release);
        printResult([...describePlan(release), ...cautions(release), "Nothing was deployed."].join("\n"));
        return;
      }
      cautions(release).forEach(note);
      const { url, deployment } = await deploy(release, { ...options, report: note });
      if (deployment.record.token)
        note(`The admin token is in ${deployment.file}, where commands with --url ${url} find it. Keep a copy.`);
      if (release.settings.private && deployment.record.read_token)
        note(
          `The board is private. Give its readers the read_token in ${deployment.file}, and keep the rest to yourself.`,
        );
      printResult(`Deployed: ${url}`);
    });
}
