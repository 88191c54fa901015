import type { Command } from "commander";
import { type BoardOptions, connect, withBoardOptions } from "../options.ts";
import { printResult, showProgress } from "../progress.ts";

export function addRollback(program: Command): void {
  withBoardOptions(program.command("rollback"))
    .description("serve an earlier edition again, and hold scheduled editions until you publish")
    .argument("<id>", "the edition, from /api/v1/editions")
    .action(async (wanted: string, options: BoardOptions) => {
      showProgress("Rolling back");
      const { id, as_of, previous } = await connect(options).rollback(wanted);
      printResult(
        `Serving edition ${id} as of ${as_of}${previous && previous !== id ? `, in place of ${previous}` : ""}.`,
      );
      console.error('Nothing was deleted. Scheduled editions are held until you run "pulseboard publish".');
    });
}
