import type { Command } from "commander";
import { DataFolder } from "../../platform/command/data-folder.ts";
import { type BoardOptions, connect, withBoardOptions, withContentOptions } from "../../platform/command/options.ts";
import { inert, printResult, showProgress } from "../../platform/command/output.ts";
import { subjectsCounted } from "../../platform/subject.ts";
import { catalogueOn } from "../../registry/command/change.ts";
import { sweep } from "../../sentiment/command/scoring-wait.ts";
import {
  type ContentOptions,
  describeContent,
  KEPT_OWN_REGISTRY,
  publishAfter,
  readContent,
  seed,
  seedDeployed,
} from "../workers/command/seed.ts";

export function addLoad(program: Command): void {
  withBoardOptions(withContentOptions(program.command("load")))
    .description("give a running board what start or deploy would load, and publish")
    .action(async (options: BoardOptions & ContentOptions) => {
      const [board, folder] = [connect(options), new DataFolder(options.data)];
      const content = readContent(options, await catalogueOn(board));
      // A board that `start` runs has its record of what was loaded in the data folder, for the next start to read.
      const isStarted = folder.address() === board.url.replace("//localhost:", "//127.0.0.1:");
      const seeded = await (isStarted ? seed(board, folder, content) : seedDeployed(board, content));
      showProgress("Publishing");
      const { id, result, hold, ranked, agents } = await publishAfter(board, seeded);
      // Changed names mean that the posts whose words we still have are read again.
      await sweep(board, {});
      printResult(seeded === "kept" ? KEPT_OWN_REGISTRY : `Loaded ${describeContent(content)}.`);
      if (result === "held")
        console.error(`Edition ${id} stays served until you run "pulseboard publish". ${inert(hold?.reason ?? "")}`);
      else printResult(`Edition ${id}, ${result}: ${ranked} of ${subjectsCounted(agents, content.subject)} ranked.`);
    });
}
