import { openAsBlob } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type BoardOutline,
  KEYS_PER_REMOVAL,
  PART_BYTES,
  partsIn,
  type SavedObject,
  type StoredObject,
} from "../../domain/backup.ts";
import { chunked } from "../../domain/collections.ts";
import { InputError } from "../../domain/errors.ts";
import { canonicalJson } from "../../domain/hash.ts";
import { counted } from "../../domain/wording.ts";
import { LEDGER } from "../../store/backup/any-table.ts";
import { INPUTS } from "../../store/keys.ts";
import type { BoardClient } from "../board-client.ts";
import { inParallel } from "../in-parallel.ts";
import { showProgress } from "../progress.ts";
import type { DatabaseFile } from "./database-file.ts";
import type { BackupFolder } from "./folder.ts";
import type { Manifest } from "./manifest.ts";
import { manifestOf, migrationsDue, openMigrated, verifyFiles } from "./verify.ts";

export interface RestoreReport {
  manifest: Manifest;
  migrated: string[];
}

interface Transfer {
  board: BoardClient;
  folder: BackupFolder;
  restore: string;
}

async function sendObjects({ board, folder, restore }: Transfer, objects: readonly SavedObject[]): Promise<void> {
  await inParallel(objects, async (object, place) => {
    showProgress(`Restoring objects: ${place} of ${objects.length}`);
    const content = await openAsBlob(folder.objectFile(object.sha256));
    for (let part = 0; part < partsIn(object); part++) {
      const form = new FormData();
      form.set("about", JSON.stringify({ restore, object, part }));
      form.set("bytes", new Blob([await content.slice(part * PART_BYTES, (part + 1) * PART_BYTES).bytes()]));
      await board.call("restore/object", form);
    }
  });
}

/** Returns how many rows each table got. */
async function sendRows(
  { board, restore }: Transfer,
  file: DatabaseFile,
  { tables }: BoardOutline,
): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  for (const table of tables.filter(({ name }) => name !== LEDGER)) {
    let sent = 0;
    for await (const rows of file.slices(table)) {
      await board.call("restore/rows", { restore, table: table.name, rows });
      sent += rows.length;
      showProgress(`Restoring ${table.name}: ${counted(sent, "row")}`);
    }
    counts[table.name] = file.count(table);
  }
  return counts;
}

function isSame(saved: StoredObject, stored: StoredObject | undefined): boolean {
  const mark = ({ etag, size, http, custom }: StoredObject): string => canonicalJson([etag, size, http, custom]);
  return stored !== undefined && mark(saved) === mark(stored);
}

/** What only adds to the board goes first, what overwrites goes just before the switch, and what removes goes after it. */
async function transfer(
  to: Transfer,
  outline: BoardOutline,
  file: DatabaseFile,
  objects: readonly SavedObject[],
): Promise<void> {
  const { board, restore } = to;
  const onBoard = async (): Promise<Map<string, StoredObject>> =>
    new Map((await board.listObjects()).map((object) => [object.key, object]));
  let state = "The board still has its own tables";
  try {
    await board.call("restore/begin", { restore });
    const atFirst = await onBoard();
    await sendObjects(
      to,
      objects.filter(({ key }) => !atFirst.has(key)),
    );
    const rows = await sendRows(to, file, outline);
    const stored = await onBoard();
    await sendObjects(
      to,
      objects.filter((object) => !isSame(object, stored.get(object.key))),
    );

    state = "The board has either its own tables or the backup's";
    await board.call("restore/switch", { restore, rows });
    state = "The board has the backup's data, and some leftovers of its own";

    for (const { key } of objects) stored.delete(key);
    // A publish that finds an input does not write it again, so none may vanish under it.
    const leftovers = [...stored.keys()].filter((key) => !key.startsWith(INPUTS));
    for (const keys of chunked(leftovers, KEYS_PER_REMOVAL)) await board.call("restore/remove", { restore, keys });
    // The queue's messages are no part of a backup.
    await board.sweep({ resend: ["pending", "dead"] });
    await board.call("restore/finish", { restore });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}\nThe restore did not finish. ${state}. Run the same command again.`);
  }
}

/** `confirm` is called, and may throw, once the backup is known to be sound and only if the board holds data. */
export async function restoreBackup(
  board: BoardClient,
  folder: BackupFolder,
  confirm: (backup: Manifest, board: BoardOutline) => Promise<void>,
): Promise<RestoreReport> {
  const manifest = await manifestOf(folder);
  const outline = await board.call<BoardOutline>("backup/outline", {});
  const migrated = migrationsDue(manifest, outline);
  const objects = await verifyFiles(folder, manifest);
  const scratch = await mkdtemp(join(tmpdir(), "pulseboard-restore-"));
  let file: DatabaseFile | undefined;
  try {
    file = await openMigrated(folder, manifest, outline, scratch);
    if (outline.holds_data) await confirm(manifest, outline);
    await transfer({ board, folder, restore: crypto.randomUUID() }, outline, file, objects);
    return { manifest, migrated };
  } finally {
    file?.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
