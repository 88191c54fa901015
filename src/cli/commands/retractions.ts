import type { Command } from "commander";
import type { Figure } from "../../domain/figure.ts";
import { publishedValue } from "../../domain/figure-values.ts";
import type { Retraction, RetractionReport } from "../../domain/retraction.ts";
import { isoTime } from "../../domain/time.ts";
import { type ListOptions, limitOption, printList } from "../listing.ts";
import { type BoardOptions, connect, withBoardOptions } from "../options.ts";
import { printResult } from "../progress.ts";
import { inert } from "../visitor-text.ts";

export const AT_NEXT_EDITION = 'The board changes at the next edition, or with "pulseboard publish".';

const REASON = ["--reason <text>", "why; this is public"] as const;
const SIGNAL_HELP = "a signal, such as github_stars";

type ReasonOptions = BoardOptions & { reason: string };

function describeFigure({ signal, value, observed_at, origin, source_url }: Omit<Figure, "detail">): string {
  return `${isoTime(observed_at)} ${publishedValue(signal, value) ?? "gone"} ${origin} ${inert(source_url)}`;
}

function describe(retraction: Retraction): string {
  const { id, agent, signal, reason, dispute, retracted_at, undone_reason } = retraction;
  return [
    `${id} ${undone_reason ? "undone" : "retracted"} ${agent} ${signal} ${isoTime(retracted_at)}`,
    `  figure: ${describeFigure(retraction)}`,
    `  because: ${inert(reason)}${dispute ? ` (dispute ${dispute})` : ""}`,
    ...(undone_reason ? [`  undone because: ${inert(undone_reason)}`] : []),
  ].join("\n");
}

function report(heading: string, { figure, in_force }: RetractionReport): void {
  printResult(`${heading}: ${describeFigure(figure)}`);
  printResult(`In force: ${in_force ? describeFigure(in_force) : "none, so it is missing"}`);
  console.error(AT_NEXT_EDITION);
}

export function addRetractions(program: Command): void {
  withBoardOptions(program.command("figures"))
    .description("print one of an agent's figures over time, the newest first")
    .argument("<agent>", "its slug")
    .argument("<signal>", SIGNAL_HELP)
    .addOption(limitOption())
    .action((agent: string, signal: string, options: ListOptions) => {
      const none = "The board has no such figure.";
      return printList(options, { path: "figures/list", query: { agent, signal }, describe: describeFigure, none });
    });

  withBoardOptions(program.command("retract"))
    .description("take a wrong figure off the board from the next edition; the one before it comes into force")
    .argument("<agent>", "its slug")
    .argument("<signal>", SIGNAL_HELP)
    .argument("<time>", 'when it was observed, as "pulseboard figures" prints it')
    .requiredOption(...REASON)
    .action(async (agent: string, signal: string, observed_at: string, { reason, ...options }: ReasonOptions) => {
      const sent = { agent, signal, observed_at, reason };
      const reply = await connect(options).call<RetractionReport>("figures/retract", sent);
      report(`Retraction ${reply.id}`, reply);
      if (reply.figure.origin === "collector")
        console.error("Its collector will read the source again. If that is the wrong source, mend the registry too.");
    });

  const command = program.command("retractions").description("list retractions, or undo one");

  withBoardOptions(command.command("list", { isDefault: true }))
    .description("print retractions with their numbers, the newest first")
    .argument("[agent]", "an agent's slug (default: every agent)")
    .addOption(limitOption())
    .action((agent: string | undefined, options: ListOptions) =>
      printList(options, { path: "retractions/list", query: { agent }, describe, none: "There are no retractions." }),
    );

  withBoardOptions(command.command("undo"))
    .description("let a retracted figure count again; the retraction stays listed")
    .argument("<id>", "the retraction's number")
    .requiredOption(...REASON)
    .action(async (id: string, { reason, ...options }: ReasonOptions) => {
      report("Put back", await connect(options).call("retractions/undo", { id, reason }));
    });
}
