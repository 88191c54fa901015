// D1 has no snapshot that outlasts a call, so the order in which tables are read is what keeps a backup sound.
import type { BoardOutline, Cell, Table } from "../../domain/backup.ts";
import { InputError } from "../../domain/errors.ts";
import { counted } from "../../domain/wording.ts";
import { quoted, slicesOf } from "../../store/backup/any-table.ts";
import type { BoardClient } from "../board-client.ts";
import { showProgress } from "../progress.ts";
import { DatabaseFile } from "./database-file.ts";

/** A row that promises others comes before them: a cursor before the posts it has passed, a post before its scores. */
const READ_FIRST = ["prune_marks", "visits", "runs", "posts", "panels", "panel_drafts"];
const PUBLISHES_TOLERATED = 5;

export interface SavedTables {
  edition: string | null;
  rows: Record<string, number>;
}

function isWrittenByPublishing({ name, columns }: Table): boolean {
  return ["editions", "change_days", "change_entries"].includes(name) || columns.includes("edition_id");
}

async function copy(board: BoardClient, file: DatabaseFile, table: Table): Promise<void> {
  file.run(`delete from ${quoted(table.name)}`);
  let copied = 0;
  for await (const rows of slicesOf(table, (after) =>
    board.call<Cell[][]>("backup/rows", { table: table.name, after }),
  )) {
    file.insert(table, rows);
    copied += rows.length;
    showProgress(`Saving ${table.name}: ${counted(copied, "row")}`);
  }
}

/** These change together, in one batch, so they are read again if a publish came in between. */
async function copyPublished(board: BoardClient, file: DatabaseFile, tables: readonly Table[]): Promise<void> {
  const pointer = async (): Promise<string> =>
    JSON.stringify(await board.call("backup/rows", { table: "pointer", after: null }));
  for (let attempt = 0; attempt < PUBLISHES_TOLERATED; attempt++) {
    const before = await pointer();
    for (const table of tables) await copy(board, file, table);
    if ((await pointer()) === before) return;
  }
  throw new InputError(`The board published each of the ${PUBLISHES_TOLERATED} times that its editions were read.`);
}

export async function saveTables(board: BoardClient, outline: BoardOutline, path: string): Promise<SavedTables> {
  const { tables, additions } = outline;
  const isTrigger = (statement: string): boolean => /^create\s+trigger/i.test(statement);
  const file = new DatabaseFile(path, "write");
  try {
    // With the unique indexes there from the start, of two rows that never stood together the later replaces the earlier.
    for (const statement of [...tables.map(({ sql }) => sql), ...additions.filter((sql) => !isTrigger(sql))])
      file.run(statement);
    const first = READ_FIRST.flatMap((name) => tables.filter((table) => table.name === name));
    for (const table of new Set([...first, ...tables.filter((table) => !isWrittenByPublishing(table))]))
      await copy(board, file, table);
    await copyPublished(board, file, tables.filter(isWrittenByPublishing));
    for (const statement of additions.filter(isTrigger)) file.run(statement);
    return {
      edition: (file.value("select edition_id from pointer") as string | undefined) ?? null,
      rows: Object.fromEntries(tables.map((table) => [table.name, file.count(table)])),
    };
  } finally {
    file.close();
  }
}
