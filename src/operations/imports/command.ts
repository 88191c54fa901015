import type { Command } from "commander";
import type { FigureRow } from "../../collect/figures/model.ts";
import { doubtAbout, readFigureTable } from "../../collect/figures/read.ts";
import type { ImportCommit, ImportReport } from "../../collect/imports.ts";
import type { Post } from "../../collect/posts/model.ts";
import type { ResultRow } from "../../collect/results/model.ts";
import { readResultTable } from "../../collect/results/read.ts";
import { chunked, chunkedBySize } from "../../lib/collections.ts";
import { counted, wholeNumber } from "../../lib/wording.ts";
import type { BoardConnection } from "../../platform/command/board-connection.ts";
import { readTableFile, readText, warnOfIgnored } from "../../platform/command/files.ts";
import { type BoardOptions, connect, withBoardOptions } from "../../platform/command/options.ts";
import { PUBLISH_NEXT, printResult, showProgress } from "../../platform/command/output.ts";
import { reworded } from "../../platform/subject.ts";
import type { RegistryChange } from "../../registry/change.ts";
import { catalogueOn, changeRegistry } from "../../registry/command/change.ts";
import { readRegistry, refuseFutureFacts } from "../../registry/command/files.ts";
import { sweep, waitUntilScored } from "../../sentiment/command/scoring-wait.ts";
import { readPosts } from "../../sentiment/read.ts";
import type { WorkbookRows } from "./workbook/command.ts";

const ROWS_PER_PART = 2000;
const CHARACTERS_PER_PART = 2_000_000;

type Commit = Omit<ImportCommit, "rows">;

export function importFigures(
  board: BoardConnection,
  rows: readonly FigureRow[],
  commit: Commit,
): Promise<ImportReport> {
  return importRows(board, "figures", rows, commit);
}

export function importResults(
  board: BoardConnection,
  rows: readonly ResultRow[],
  commit: Commit,
): Promise<ImportReport> {
  return importRows(board, "results", rows, commit);
}

type Kind = "figures" | "results";

async function stageRows(board: BoardConnection, kind: Kind, id: string, rows: readonly object[]): Promise<void> {
  for (const [index, part] of chunked(rows, ROWS_PER_PART).entries()) {
    showProgress(`Uploading ${kind}: ${index * ROWS_PER_PART} of ${rows.length}`);
    await board.call(`${kind}/${id}/parts`, part);
  }
}

/** Changes the registry, and replaces all that came from a workbook before, in one step. */
export async function importWithRegistry(
  board: BoardConnection,
  change: RegistryChange,
  { figures, results }: WorkbookRows,
): Promise<void> {
  const id = crypto.randomUUID();
  // Rows of different sheets can share a line, by which the board would take them for one.
  const numbered = (rows: readonly object[]): object[] => rows.map((row, line) => ({ ...row, line }));
  await stageRows(board, "figures", id, numbered(figures));
  await stageRows(board, "results", id, numbered(results));
  await board.call(`registry/${id}/commit`, { change, figures: figures.length, results: results.length });
}

async function importRows(
  board: BoardConnection,
  kind: Kind,
  rows: readonly object[],
  commit: Commit,
): Promise<ImportReport> {
  const id = crypto.randomUUID();
  await stageRows(board, kind, id, rows);
  const report = await board.call<ImportReport>(`${kind}/${id}/commit`, {
    ...commit,
    rows: rows.length,
  });
  if (report.retracted && commit.origin === "import") {
    showProgress("");
    console.error(`Left out ${counted(report.retracted, "row")} as retracted. See "pulseboard retractions list".`);
  }
  return report;
}

/** Stores the posts as pending, and queues all that are waiting. */
export async function importPosts(board: BoardConnection, posts: readonly Post[]): Promise<ImportReport> {
  const path = `posts/${crypto.randomUUID()}`;
  let offset = 0;
  // Posts that are close in time are scored faster together.
  const oldestFirst = posts.toSorted((a, b) => a.created_at - b.created_at);
  for (const part of chunkedBySize(oldestFirst, (post) => JSON.stringify(post).length, CHARACTERS_PER_PART)) {
    showProgress(`Uploading posts: ${offset} of ${posts.length}`);
    await board.call(`${path}/parts`, { offset, posts: part });
    offset += part.length;
  }
  const report = await board.call<ImportReport>(`${path}/commit`, { rows: posts.length });
  await sweep(board, { resend: ["dead"] });
  return report;
}

export function addImport(program: Command): void {
  const command = program
    .command("import")
    .description("load a file into a running board, all or nothing; does not publish");

  withBoardOptions(command.command("figures"))
    .description("load dated figures")
    .argument("<file>", "a table (CSV, TSV, JSON or .xlsx) of agent, signal, value, observed_at, source_url")
    .action(async (file: string, options: BoardOptions) => {
      const [table, board] = [readTableFile(file), connect(options)];
      const catalogue = await catalogueOn(board);
      const { rows, unit, ignored } = readFigureTable(table, file, [], catalogue);
      warnOfIgnored(file, ignored);
      const doubt = doubtAbout(rows, catalogue);
      if (doubt) console.error(`${file}: ${unit} ${doubt}`);
      const { added } = await importFigures(board, rows, { origin: "import", unit });
      printResult(`Imported ${counted(rows.length, "row")}: ${counted(added, "new figure")}.`);
      if (added > 0) console.error(PUBLISH_NEXT);
    });

  withBoardOptions(command.command("results"))
    .description("load benchmark results")
    .argument("<file>", "a table (CSV, TSV, JSON or .xlsx) of benchmark, agent, score, observed_at, source_url")
    .action(async (file: string, options: BoardOptions) => {
      const [table, board] = [readTableFile(file), connect(options)];
      const { rows, unit, ignored, doubt } = readResultTable(table, file, [], await catalogueOn(board));
      warnOfIgnored(file, ignored);
      if (doubt) console.error(`${file}: ${doubt}`);
      const { added } = await importResults(board, rows, { origin: "import", unit });
      printResult(`Imported ${counted(rows.length, "row")}: ${counted(added, "new result")}.`);
      if (added > 0) console.error(PUBLISH_NEXT);
    });

  withBoardOptions(command.command("posts"))
    .description("load posts, and wait until they are scored")
    .argument("<file>", "JSON Lines of platform, id, created_at, text, url, engagement, author")
    .action(async (file: string, options: BoardOptions) => {
      const [posts, board] = [readPosts(readText(file), file), connect(options)];
      const { added } = await importPosts(board, posts);
      await waitUntilScored(board, posts);
      printResult(`Imported and scored ${counted(posts.length, "post")}: ${wholeNumber(added)} new.`);
      if (added > 0) console.error(PUBLISH_NEXT);
    });

  withBoardOptions(command.command("registry"))
    .description("add agents and tools, or change those that the board has; of a workbook it reads only that sheet")
    .argument(
      "<path>",
      "a folder of agents/SLUG.json and tools/SLUG.json, or a table of agents (CSV, TSV, JSON or .xlsx)",
    )
    .option("--replace", "also take off the board those that are not listed (their figures and runs are kept)")
    .action(async (path: string, options: BoardOptions & { replace?: boolean }) => {
      const board = connect(options);
      const catalogue = await catalogueOn(board);
      const { agents, tools } = readRegistry(path, catalogue);
      const say = (words: string): string => reworded(words, catalogue.subject);
      refuseFutureFacts(agents, path);
      // A list of agents says nothing about tools, and the other way round.
      const removal = (listed: readonly unknown[]): "others" | [] =>
        options.replace && listed.length > 0 ? "others" : [];
      const report = await changeRegistry(board, {
        agents,
        remove: removal(agents),
        tools,
        remove_tools: removal(tools),
      });
      const kinds = [
        { noun: "agent", listed: agents.length, ...report },
        { noun: "tool", listed: tools.length, ...report.tools },
      ].filter(({ listed }) => listed > 0);
      for (const { noun, listed, added, changed, removed } of kinds)
        printResult(`Imported ${say(counted(listed, noun))}: ${added} new, ${changed} changed, ${removed} removed.`);
      const { dropped } = report;
      if (dropped.length > 0) {
        console.error(
          `An imported entry replaces the whole of the old one. Figures and facts stop counting, until they are back, for ${dropped.join(", ")}.`,
        );
      }
      // Changed names mean that the posts whose words we still have are read again.
      await sweep(board, {});
      await waitUntilScored(board);
      for (const { noun, kept } of kinds.filter(({ kept }) => kept > 0))
        console.error(
          `Kept ${say(counted(kept, `other ${noun}`))} on the board; --replace takes off those that are not listed.`,
        );
      if (kinds.some(({ added, changed, removed }) => added + changed + removed > 0)) console.error(PUBLISH_NEXT);
    });
}
