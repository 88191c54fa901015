import type { Command } from "commander";
import { InputError } from "../../domain/errors.ts";
import { scoreEdition } from "../../editions/score-edition.ts";
import { validate } from "../../editions/validation/index.ts";
import { paperFigures } from "../paper-figures/figures.ts";
import { writeFigures } from "../paper-figures/write.ts";
import { printResult, showProgress } from "../progress.ts";
import { readSnapshot } from "../snapshot/read.ts";
import { readableValidation } from "../validation-report.ts";

export function addAnalyse(program: Command): void {
  program
    .command("analyse")
    .description("run the paper's validation on a downloaded edition; needs no network and no running board")
    .argument("<dir>", 'a folder that "pulseboard download" wrote')
    .option("--json", "print the results as JSON, as /api/v1/validation gives them")
    .option("--figures <dir>", "also draw the paper's Figures 2 to 5 as SVG files in this folder")
    .action(async (dir: string, { json, figures }: { json?: boolean; figures?: string }) => {
      const { manifest, frozen, mentions, asOf } = await readSnapshot(dir);
      showProgress("Scoring the frozen inputs");
      const edition = await scoreEdition(frozen, mentions, asOf);
      if (edition.id !== manifest.id)
        throw new InputError(
          `The inputs in ${dir} are not those of the edition that its manifest names. Run "pulseboard verify".`,
        );
      showProgress("Running the analyses");
      const validation = validate(edition, mentions);
      const drawn = figures === undefined ? [] : writeFigures(figures, paperFigures(validation));
      printResult(json ? JSON.stringify(validation, null, 2) : readableValidation(validation));
      for (const path of drawn) console.error(`Wrote ${path}`);
    });
}
