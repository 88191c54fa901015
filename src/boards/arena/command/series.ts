// `arena run`: from its options to the runs, each printed, kept and sent before the next starts.

import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, quote } from "../../../lib/errors.ts";
import { counted, wholeNumber } from "../../../lib/wording.ts";
import { DataFolder, DEFAULT_DATA_FOLDER } from "../../../platform/command/data-folder.ts";
import { readTokenIn } from "../../../platform/command/environment.ts";
import { ROOT, SETTINGS_FILE } from "../../../platform/command/files.ts";
import {
  type BoardOptions,
  connect,
  connectAsReader,
  tokenFromEnvironment,
} from "../../../platform/command/options.ts";
import { PUBLISH_NEXT, printResult, showProgress } from "../../../platform/command/output.ts";
import { BUNDLED_REGISTRY, jsonFilesIn } from "../../../registry/command/files.ts";
import { type ListedTask, readTasks } from "../../../registry/command/task-files.ts";
import { readToolFiles } from "../../../registry/read.ts";
import { hostsLineFor, mentionsBoard } from "../../../registry/task.ts";
import { SURFACES, type Surface } from "../../../registry/tool.ts";
import { type ArenaRun, isCompleted, type RunUpload } from "../runs/model.ts";
import { evalScore } from "../score/grade.ts";
import type { AgentOptions, Reach } from "./agent.ts";
import { DEFAULT_AGENT } from "./agents/all.ts";
import { attempt, type RunPlan } from "./attempt.ts";
import { realPath } from "./host-paths.ts";
import { keep, prepareFolder, sendFile, unsentFiles } from "./kept-runs.ts";
import { describeKeys } from "./keyring.ts";
import { refusePrivateBoard, withSharedBoard } from "./private-board.ts";
import { DEFAULT_LIMITS } from "./sandbox/limits.ts";

export interface RunOptions extends BoardOptions, AgentOptions {
  registry?: string;
  surface?: Surface;
  runs: number;
  min?: number;
  agentName?: string;
  unaided?: boolean;
  isolation: boolean;
  allowPrivate?: boolean;
  shareBoard?: boolean;
  maxMemory?: number;
  maxProcesses?: number;
  send: boolean;
}

function findTask(slug: string, wanted: Surface | undefined, registry: string): ListedTask {
  const folder = join(registry, "tools");
  const tools = readToolFiles(jsonFilesIn(folder), folder);
  const tool = tools.find((listed) => [listed.slug, ...listed.former_slugs].includes(slug));
  if (!tool) {
    const slugs = tools.map((listed) => listed.slug).join(", ");
    throw new InputError(`There is no tool ${quote(slug)} in ${folder}.${slugs && ` There are: ${slugs}.`}`);
  }
  const own = readTasks(tools, registry).filter((listed) => listed.tool === tool);
  const offered = wanted ? [wanted] : SURFACES.filter((surface) => tool.surfaces.includes(surface));
  const open = offered.filter((surface) => !tool.skipped[surface]);
  const found = open.flatMap((surface) => own.filter((listed) => listed.surface === surface))[0];
  if (found) return found;
  if (open.length === 0)
    throw new InputError(
      `${tool.name} is skipped there (${offered.map((one) => tool.skipped[one]).join(", ")}). To run it, take that out of "skipped" in ${join(folder, `${tool.slug}.json`)}.`,
    );
  const file = join(registry, "tasks", `${tool.slug}.${open[0]}.json`);
  throw new InputError(`${tool.name} has no ${open[0]} task: there is no ${file}.`);
}

function reachOf(data: DataFolder, registry: string): Reach {
  const tasks = [registry, BUNDLED_REGISTRY].map((folder) => join(folder, "tasks"));
  const sealed = [data.path, DEFAULT_DATA_FOLDER, ...tasks].map(realPath);
  const isInProject = [SETTINGS_FILE, "package.json", ".git"].some((name) => existsSync(name));
  const others = [ROOT, registry, homedir(), tmpdir(), ...(isInProject ? ["."] : [])];
  return { sealed, hidden: [...sealed, ...others.map(realPath)] };
}

export function planRuns(slug: string, options: RunOptions): RunPlan {
  const { registry = BUNDLED_REGISTRY, unaided = false } = options;
  const [listed, data] = [findTask(slug, options.surface, registry), new DataFolder(options.data)];
  if (unaided && listed.task.unaided_prompt === null)
    throw new InputError(`The ${listed.surface} task of ${listed.tool.name} has no unaided_prompt.`);
  if (listed.task.keys.length > 0 && listed.task.hosts.length === 0)
    throw new InputError(
      `${join(registry, "tasks", `${listed.tool.slug}.${listed.surface}.json`)} has keys, but does not say where they may be sent. Check this line, and add it above "keys":\n  ${hostsLineFor(listed.task)}`,
    );
  const { maxMemory = DEFAULT_LIMITS.memoryMb, maxProcesses = DEFAULT_LIMITS.processes } = options;
  return {
    ...listed,
    agent: {
      ...options,
      name: options.agentName ?? (options.agentCommand ? "custom" : (options.agent ?? DEFAULT_AGENT)),
    },
    unaided,
    isolated: options.isolation,
    allowPrivate: options.allowPrivate ?? false,
    limits: { memoryMb: maxMemory, processes: maxProcesses },
    reach: reachOf(data, registry),
    boardUrl: connect(options).url,
    boardTokens: [tokenFromEnvironment(), data.savedToken(), readTokenIn(process.env), data.savedReadToken()].filter(
      (token) => token !== undefined,
    ),
  };
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function describeRun(run: ArenaRun): string[] {
  const passed = run.checks.filter((check) => check.passed).length;
  const score =
    run.kind === "task"
      ? `${passed} of ${counted(run.checks.length, "check")} passed`
      : run.found
        ? "found the tool"
        : "did not find the tool";
  const facts = [
    run.outcome,
    isCompleted(run) && score,
    run.cost_usd !== null && `$${run.cost_usd.toFixed(2)}`,
    run.tokens && `${wholeNumber(run.tokens.input)} tokens in and ${wholeNumber(run.tokens.output)} out`,
    run.tool_calls !== null && counted(run.tool_calls, "tool call"),
    run.errors !== null && counted(run.errors, "error"),
    run.seconds !== null && `${run.seconds.toFixed(1)} s`,
  ];
  return [
    facts.filter(Boolean).join(", "),
    ...(run.reason ? [run.reason] : []),
    ...run.checks.map(({ name, passed, detail }) => `${passed ? "pass" : "fail"}  ${name}${detail && `: ${detail}`}`),
  ];
}

/** The agent is in a session of its own, so Ctrl-C reaches it only through us. */
async function attemptAndKeep(plan: RunPlan, folder: string): Promise<{ upload: RunUpload; file: string }> {
  const interrupt = new AbortController();
  const stop = () =>
    interrupt.abort(new InputError("Stopped. The run under way was dropped; earlier ones were sent or kept."));
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    const upload = await attempt(plan, interrupt.signal);
    return { upload, file: keep(upload, folder) };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

/** Says how it went. */
function reachesMinimum(runs: readonly ArenaRun[], min: number): boolean {
  const judged = runs.filter(isCompleted);
  const score = evalScore(judged);
  if (score === null) console.error("No run was judged, so there is no eval to hold against --min.");
  else
    printResult(
      `Eval ${score} over ${counted(judged.length, "run")}: ${score < min ? "under" : "reaches"} the minimum of ${min}.`,
    );
  return score !== null && score >= min;
}

async function runAll(plan: RunPlan, options: RunOptions): Promise<boolean> {
  const data = new DataFolder(options.data);
  const folder = options.send ? data.unsentRuns : data.trialRuns;
  prepareFolder(folder);
  for (const line of describeKeys(plan)) console.error(line);
  if (!plan.isolated)
    console.error("No isolation: the agent has the real keys, and can read and change all that your account can.");
  const runs: ArenaRun[] = [];
  let [isSound, isNews] = [true, false];
  for (let number = 1; number <= options.runs; number++) {
    const title = `${plan.tool.slug} (${plan.surface}${plan.unaided ? ", unaided" : ""}), run ${number} of ${options.runs}`;
    showProgress(`${title}: working, for up to ${plan.task.limits.seconds} s`);
    const { upload, file } = await attemptAndKeep(plan, folder);
    runs.push(upload.run);
    printResult(`${title}: ${describeRun(upload.run).join("\n  ")}`);
    const receipt = options.send ? await sendFile(file, connect(options), data) : undefined;
    if (!options.send) console.error(`Not sent. The result and its transcript are in ${file}`);
    isSound &&= isCompleted(upload.run) && (!options.send || receipt !== undefined);
    isNews ||= receipt?.added === true && !receipt.not_counted;
    if (upload.run.outcome === "setup_failed") {
      console.error(
        `The set-up failed${number < options.runs ? ", so no more runs were started" : ""}. ${upload.run.reason}`,
      );
      break;
    }
  }
  const waiting = options.send ? unsentFiles(data).length : 0;
  if (waiting > 0) console.error(`${counted(waiting, "result")} kept. Send later with "pulseboard arena send".`);
  if (isNews) console.error(PUBLISH_NEXT);
  return (options.min === undefined || reachesMinimum(runs, options.min)) && isSound;
}

/** True if every run was completed and was sent if it was to be, and the eval reaches any minimum. */
export async function runSeries(slug: string, options: RunOptions): Promise<boolean> {
  const plan = planRuns(slug, options);
  if (!plan.unaided && mentionsBoard(plan.task)) {
    if (options.shareBoard)
      return withSharedBoard(connectAsReader(options), (boardUrl) => runAll({ ...plan, boardUrl }, options));
    await refusePrivateBoard(plan.boardUrl);
  }
  return runAll(plan, options);
}
