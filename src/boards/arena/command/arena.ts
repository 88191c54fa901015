import { type Command, InvalidArgumentError, Option } from "commander";
import type * as z from "zod";
import { describeIssues } from "../../../lib/errors.ts";
import { Label } from "../../../lib/fields.ts";
import { counted } from "../../../lib/wording.ts";
import { DataFolder } from "../../../platform/command/data-folder.ts";
import { type BoardOptions, connect, parseAddress, withBoardOptions } from "../../../platform/command/options.ts";
import { PUBLISH_NEXT, printResult } from "../../../platform/command/output.ts";
import { VariableName } from "../../../registry/task.ts";
import { SURFACES } from "../../../registry/tool.ts";
import { Price } from "../runs/model.ts";
import { CODING_AGENTS, DEFAULT_AGENT } from "./agents/all.ts";
import { sendFile, unsentFiles } from "./kept-runs.ts";
import { DEFAULT_LIMITS } from "./sandbox/limits.ts";
import { type RunOptions, runSeries } from "./series.ts";

const MOST_RUNS = 100;

function parsed(schema: z.ZodType<string>, text: string): string {
  const { data, error } = schema.safeParse(text);
  if (error) throw new InvalidArgumentError(`${describeIssues(error).join("; ")}.`);
  return data;
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** An empty one, from an unset variable say, must not start Claude Code instead. */
function parseCommand(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError("Give a command.");
}

function parsePrice(text: string): Price {
  const amounts = text.split(",").map((part) => Number(/^\s*\$?(\d{0,6}\.?\d+)\s*$/.exec(part)?.[1]));
  const [input, output, cached = input] = amounts;
  const { data } = Price.safeParse({ input, output, cached });
  if (data && amounts.length <= 3) return data;
  throw new InvalidArgumentError(
    "Give dollars for a million tokens in, out and optionally cached, such as 1.25,10,0.125.",
  );
}

function parseSetting(text: string): [string, string] {
  const [, name, value = ""] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give NAME=VALUE. For a key, use --agent-key NAME.");
  return [parsed(VariableName, name), value];
}

function repeatable<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

async function sendKept(named: string[], options: BoardOptions): Promise<void> {
  const [data, board] = [new DataFolder(options.data), connect(options)];
  const files = named.length > 0 ? named : unsentFiles(data);
  if (files.length === 0) printResult(`No result is waiting in ${data.unsentRuns}.`);
  const receipts = [];
  for (const file of files) receipts.push(await sendFile(file, board, data));
  const left = receipts.filter((receipt) => !receipt).length;
  if (left > 0) {
    console.error(`${counted(left, "result")} not sent. Mend the cause and send again, or delete the file.`);
    process.exitCode = 1;
  }
  if (receipts.some((receipt) => receipt?.added && !receipt.not_counted)) console.error(PUBLISH_NEXT);
}

export function addArena(program: Command): void {
  const arena = program.command("arena").description("evaluate developer tools with a coding agent");
  const label = (text: string) => parsed(Label, text);

  const run = arena
    .command("run")
    .description("run a tool's task with a coding agent in a sandbox, and report the result; does not publish")
    .argument("<tool>", "the tool's slug")
    .addOption(new Option("--surface <surface>", "which task (default: the first that has one)").choices(SURFACES))
    .option("--runs <n>", "how many times; a grade is provisional under three", wholeNumber(1, MOST_RUNS), 1)
    .addOption(
      new Option("--min <score>", "exit 1 if the eval of these runs is under this, or cannot be worked out")
        .argParser(wholeNumber(0, 100))
        .conflicts("unaided"),
    )
    .option("--unaided", "leave the tool's name out, and see whether the agent finds it")
    .option("--registry <path>", "a folder with tools/ and tasks/ (default: the bundled one)")
    .addOption(
      new Option("--agent <name>", `the coding agent (default: ${DEFAULT_AGENT})`)
        .choices(Object.keys(CODING_AGENTS))
        .conflicts("agentCommand"),
    )
    .option(
      "--agent-command <cmd>",
      "a shell command to run as the agent; the prompt is on its standard input and in ARENA_PROMPT",
      parseCommand,
    )
    .option(
      "--agent-name <name>",
      "the agent's name on the board (default: as --agent, or custom with --agent-command)",
      label,
    )
    .option("--model <model>", "the agent's model; an --agent-command finds it in ARENA_MODEL", label)
    .option(
      "--model-url <url>",
      "another model server, which the agent may then reach and its keys go to",
      parseAddress,
    )
    .option(
      "--price <in,out[,cached]>",
      "dollars for a million tokens, for an agent that gives no cost of its own",
      parsePrice,
    )
    .option(
      "--agent-key <name>",
      "a variable that holds a key for the agent's model (repeatable)",
      repeatable((text) => parsed(VariableName, text)),
    )
    .option("--agent-env <name=value>", "set a variable that is no secret (repeatable)", repeatable(parseSetting))
    .option(
      "--agent-file <path[=name]>",
      "show a file or folder, read-only, in the agent's home folder (repeatable)",
      repeatable(String),
    )
    .option("--allow-private", "let the task's hosts have private addresses")
    .option("--share-board", "let a task that names the board read a private one; the agent gets no token")
    .option("--max-memory <mb>", "stop a sandbox that uses more", wholeNumber(64, 1_000_000), DEFAULT_LIMITS.memoryMb)
    .option(
      "--max-processes <n>",
      "stop a sandbox that runs more at once",
      wholeNumber(8, 4096),
      DEFAULT_LIMITS.processes,
    )
    .option("--no-isolation", "run without the sandbox, with all of your account's access")
    .option("--no-send", "print and save the result, but do not send it");
  withBoardOptions(run).action(async (tool: string, options: RunOptions) => {
    if (!(await runSeries(tool, options))) process.exitCode = 1;
  });

  withBoardOptions(arena.command("send"))
    .description("send the results that were kept because the board did not take them")
    .argument("[files...]", "send these results instead, such as one saved by --no-send")
    .action(sendKept);
}
