import { mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { readSnapshot } from "../../../editions/command/read.ts";
import type { Recipe } from "../../../editions/recipe.ts";
import { scoreEdition } from "../../../editions/score.ts";
import { InputError, messageOf } from "../../../lib/errors.ts";
import { counted, wholeNumber } from "../../../lib/wording.ts";
import { inert, printResult, showProgress } from "../../../platform/command/output.ts";
import type { Catalogue } from "../../../registry/catalogue.ts";
import type { JudgedClaim } from "../analyses/claims.ts";
import { type OutsideChapter, outsideChapters } from "../outside/report.ts";
import { BY_THE_PAPERS_METHOD, type Chapter, chaptersOf, PRIORS_EXPLAINED } from "../report/chapters.ts";
import type { ReportTable } from "../report/table.ts";
import { type Validation, validate } from "../score.ts";

const LINE = /\S.{0,95}(?=\s|$)|\S+/g;

/** Agents' names come from the snapshot, which may be anyone's. */
function paragraph(text: string, indent = ""): string[] {
  return (inert(text).match(LINE) ?? []).map((line) => indent + line);
}

function findingLines({ claim, source, paper, ours, n, sentence }: JudgedClaim): string[] {
  const figures = `Here: ${ours ?? "none"} (n = ${wholeNumber(n)}). Paper: ${paper}.`;
  return [
    "",
    ...paragraph(`${claim} [${source}]`, "  "),
    ...[figures, sentence].flatMap((text) => paragraph(text, "    ")),
  ];
}

function tableLines({ caption, columns, wordy = [], rows, notes = [] }: ReportTable): string[] {
  const grid = [columns, ...rows].map((row) => row.map(inert));
  const padded = (cell: string, index: number): string => {
    const width = Math.max(...grid.map((row) => row[index]?.length ?? 0));
    return index === 0 || wordy.includes(columns[index] ?? "") ? cell.padEnd(width) : cell.padStart(width);
  };
  return [
    "",
    `  ${caption}`,
    ...grid.map((row) => `    ${row.map(padded).join("  ")}`.trimEnd()),
    ...notes.flatMap((note) => paragraph(note, "    ")),
  ];
}

function headingLines(title: string, question: string): string[] {
  return ["", title, "=".repeat(title.length), ...paragraph(question)];
}

function chapterLines({ title, question, findings, tables }: Chapter): string[] {
  return [...headingLines(title, question), ...findings.flatMap(findingLines), ...tables.flatMap(tableLines)];
}

function outsideLines({ title, question, sentences, tables }: OutsideChapter): string[] {
  const said = sentences.flatMap((sentence) => ["", ...paragraph(sentence, "  ")]);
  return [...headingLines(title, question), ...said, ...tables.flatMap(tableLines)];
}

export function readableValidation(validation: Validation, catalogue: Catalogue): string {
  const { edition, agents, verdicts, caveats, outside } = validation;
  const which = `edition ${edition.id} as of ${edition.as_of}`;
  const first = outside && outsideChapters(outside, catalogue).flatMap(outsideLines);
  return [
    ...(first ? [`Tests against the outside world, on ${which}`, ...first, ""] : []),
    `The AgentPulse paper's tests, on ${which}`,
    `They are run on the ${counted(agents.ranked, "ranked agent")}, of ${agents.listed} listed.`,
    ...[BY_THE_PAPERS_METHOD, PRIORS_EXPLAINED, ...caveats].flatMap((text) => paragraph(text)),
    ...chaptersOf(validation, catalogue).flatMap(chapterLines),
    "",
    `Claims that hold: ${verdicts.holds}. Do not hold: ${verdicts.does_not_hold}. Cannot be computed: ${verdicts.cannot_be_computed}.`,
  ].join("\n");
}

/** Gives their paths. Nothing is replaced until all are written. */
export function writeFigures(dir: string, figures: readonly [name: string, svg: string][]): string[] {
  let staging: string | undefined;
  try {
    if (statSync(dir, { throwIfNoEntry: false })?.isFile()) throw new Error("it is a file, and not a folder");
    const [inTheWay] =
      figures.find(([name]) => statSync(join(dir, name), { throwIfNoEntry: false })?.isDirectory()) ?? [];
    if (inTheWay) throw new Error(`${inTheWay} is a folder`);
    mkdirSync(dir, { recursive: true });
    staging = mkdtempSync(join(dir, ".partial-"));
    for (const [name, svg] of figures) writeFileSync(join(staging, name), svg);
    for (const [name] of figures) renameSync(join(staging, name), join(dir, name));
    return figures.map(([name]) => join(dir, name));
  } catch (error) {
    throw new InputError(`The figures were not written in ${dir}: ${messageOf(error)}.`);
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}

export function addAnalyse(program: Command, { boards }: Recipe): void {
  program
    .command("analyse")
    .description(
      "test a downloaded edition against the survey and the paper's claims; needs no network and no running board",
    )
    .argument("<dir>", 'a folder that "pulseboard download" wrote')
    .option("--json", "print the results as JSON, as /api/v1/validation gives them")
    .option("--figures <dir>", "also draw the paper's Figures 2 to 5 as SVG files in this folder")
    .action(async (dir: string, { json, figures }: { json?: boolean; figures?: string }) => {
      const { manifest, frozen, mentions, asOf } = await readSnapshot(boards, dir);
      showProgress("Scoring the frozen inputs");
      const edition = await scoreEdition(boards, frozen, mentions, asOf);
      if (edition.id !== manifest.id)
        throw new InputError(
          `The inputs in ${dir} are not those of the edition that its manifest names. Run "pulseboard verify".`,
        );
      showProgress("Running the analyses");
      const validation = validate(edition, mentions);
      // Loaded here, so that listing the commands needs no compiler for JSX.
      const { paperFigures } = await import("./figures.tsx");
      const drawn = figures === undefined ? [] : writeFigures(figures, paperFigures(validation, edition.catalogue));
      printResult(json ? JSON.stringify(validation, null, 2) : readableValidation(validation, edition.catalogue));
      for (const path of drawn) console.error(`Wrote ${path}`);
    });
}
