import { existsSync } from "node:fs";
import type { Command } from "commander";
import { InputError, messageOf } from "../../../lib/errors.ts";
import { secretsFrom } from "../../../lib/secrets.ts";
import { SECOND } from "../../../lib/time.ts";
import {
  type BoardConnection,
  isLocal,
  isStoppedByAccess,
  NoAnswer,
  stoppedByAccess,
} from "../../../platform/command/board-connection.ts";
import { deploymentAt, deploymentsIn } from "../../../platform/command/deployment.ts";
import { SETTINGS_FILE } from "../../../platform/command/files.ts";
import { type BoardOptions, configOption, connect, withBoardOptions } from "../../../platform/command/options.ts";
import { printResult, showProgress } from "../../../platform/command/output.ts";
import { boardId, DEFAULT_BOARD_ID, Settings } from "../../../platform/settings.ts";
import { planWorkers } from "../../workers/command/plan.ts";
import { fetchCheckup } from "./checkup.ts";
import { type Diagnosis, describeDiagnoses, diagnosesOf, type Remedies, remediesFor } from "./diagnosis.ts";
import { checkClosed, checkWhatLeaves } from "./privacy.ts";
import { checkBindings, checkDrift, checkFreshness, checkMigrations, reportsOf, Status } from "./running.ts";
import { checkCredentials, checkFiles, type HasSecret, type LocalFiles } from "./setup.ts";

type DoctorOptions = BoardOptions & LocalFiles;

const ANSWER_WITHIN_MS = 20 * SECOND;

/** `detail` is a board's own account of why it has no status; `silence` means that no board answered. */
async function askStatus(
  board: BoardConnection,
): Promise<{ status: Status } | { detail: string } | { silence: string }> {
  try {
    const response = await board.request("/api/v1/status", { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
    if (isStoppedByAccess(response)) return { detail: stoppedByAccess(board.url).message };
    const body: unknown = await response.json().catch(() => null);
    const { data: status } = Status.safeParse(body);
    if (status) return { status };
    const { detail, collectors } = (body ?? {}) as { detail?: unknown; collectors?: unknown };
    if (collectors) return { detail: "Its status is of another release." };
    if ((response.status >= 500 || [401, 429].includes(response.status)) && typeof detail === "string")
      return { detail };
    return { silence: `HTTP ${response.status}, and not from a Pulseboard` };
  } catch (error) {
    if (error instanceof NoAnswer) return { silence: error.why };
    throw error;
  }
}

function noBoard(url: string, silence: string, data: string): Diagnosis {
  const others = deploymentsIn(data)
    .flatMap(({ record }) => record.addresses.slice(0, 1))
    .filter((other) => other !== url);
  const ways = [
    isLocal(url) ? 'Run "pulseboard start".' : 'Check the address, or run "pulseboard deploy".',
    `For another board, add --url ${others.length > 0 ? others.join(" or --url ") : "URL"}.`,
  ];
  return diagnosesOf("bindings").problem(`No board answers at ${url} (${silence}).`, ways.join(" "));
}

async function examineWorkers(
  board: BoardConnection,
  onDisk: Settings | undefined,
  remedies: Remedies,
): Promise<Diagnosis[]> {
  const credentials = diagnosesOf("credentials");
  const checkup = await fetchCheckup(board).catch(messageOf);
  if (typeof checkup === "string") {
    const fix = `Set PULSEBOARD_ADMIN_TOKEN to the board's. If it is lost or the board has none, set a new one and ${remedies.redo}.`;
    return [credentials.problem(`The board's workers could not be examined. ${checkup}`, fix)];
  }
  const { data: running } = Settings.safeParse(JSON.parse(checkup.web.settings ?? "{}"));
  if (!running) {
    const fix = `With the later of the two releases, ${remedies.redo}.`;
    return [diagnosesOf("configuration").problem("This release cannot read the board's settings.", fix)];
  }
  const reports = [...reportsOf(planWorkers(running, DEFAULT_BOARD_ID), checkup)];
  const has: HasSecret = (worker, name) => {
    const [, report] = reports.find(([{ config }]) => config.name === worker) ?? [];
    return report && "has" in report ? report.has.includes(name) : undefined;
  };
  return [
    ...checkDrift(checkup.web, running, onDisk, remedies),
    ...checkBindings(planWorkers(running, remedies.isLocal ? DEFAULT_BOARD_ID : boardId(running)), checkup, remedies),
    ...checkMigrations(checkup, remedies),
    credentials.ok("The board accepts the admin token."),
    ...checkCredentials(running, has, "on the board", remedies),
    ...(running.private ? [await checkClosed(board, remedies), ...checkWhatLeaves(running)] : []),
  ];
}

async function examineBoard(options: DoctorOptions, settings: Settings | undefined): Promise<Diagnosis[]> {
  const board = connect(options);
  const isStarted = isLocal(board.url) && !deploymentAt(options.data, board.url);
  const remedies = remediesFor(board.url, isStarted, options.url !== undefined);
  const answer = await askStatus(board);
  if ("silence" in answer) {
    // What `start` or `deploy` would be given.
    const has: HasSecret = (_worker, name) => secretsFrom(process.env, [name])[name] !== undefined;
    return [
      noBoard(board.url, answer.silence, options.data),
      ...(settings ? checkCredentials(settings, has, "in this shell", remedies) : []),
      ...(settings?.private ? checkWhatLeaves(settings) : []),
    ];
  }
  const onDisk = existsSync(options.config ?? SETTINGS_FILE) ? settings : undefined;
  return [
    ...(await examineWorkers(board, onDisk, remedies)),
    ...("status" in answer
      ? checkFreshness(answer.status, remedies)
      : [
          diagnosesOf("freshness").problem(
            `The board gives no status. ${answer.detail}`,
            "Mend the problems above first.",
          ),
        ]),
  ];
}

export async function examine(options: DoctorOptions): Promise<Diagnosis[]> {
  const { settings, diagnoses } = checkFiles(options);
  try {
    return [...diagnoses, ...(await examineBoard(options, settings))];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The token or the data folder could not be read, which the checks of the files may have said already.
    const isKnown = diagnoses.some(({ message }) => message === error.message);
    return isKnown
      ? diagnoses
      : [...diagnoses, diagnosesOf("configuration").problem(error.message, "Mend that, and run doctor again.")];
  }
}

export function addDoctor(program: Command): void {
  withBoardOptions(program.command("doctor"))
    .description("check configuration, bindings, migrations, credentials and freshness; exits 1 on a problem")
    .addOption(configOption())
    .option("--registry <path>", "check this list of agents and tools, and not the bundled one")
    .option("--json", "print the findings as JSON")
    .action(async (options: DoctorOptions & { json?: boolean }) => {
      showProgress("Examining the board");
      const diagnoses = await examine(options);
      printResult(options.json ? JSON.stringify({ findings: diagnoses }, null, 2) : describeDiagnoses(diagnoses));
      if (diagnoses.some(({ level }) => level === "problem")) process.exitCode = 1;
    });
}
