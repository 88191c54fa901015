import { readFile } from "node:fs/promises";
import type { BoardOutline, SavedObject } from "../../domain/backup.ts";
import { sum } from "../../domain/collections.ts";
import { InputError } from "../../domain/errors.ts";
import { isoTime } from "../../domain/time.ts";
import { listedFiles, MANIFEST_FILE } from "../../editions/manifest.ts";
import { editionKey, editionPrefix } from "../../store/keys.ts";
import type { BoardClient } from "../board-client.ts";
import type { BackupFolder } from "./folder.ts";
import { BACKUP_FORMAT, type Manifest } from "./manifest.ts";
import { saveObjects } from "./save-objects.ts";
import { saveTables } from "./save-tables.ts";

export interface BackupReport {
  manifest: Manifest;
  /** How many objects the folder had already. */
  reused: number;
  /** The files of the served edition that the board itself has lost. */
  missing: string[];
}

/** A board that was wiped must not be saved over the backup that would bring it back. */
async function requireSameBoard(board: BoardClient, folder: BackupFolder, { edition }: Manifest): Promise<void> {
  if (edition === null || (await board.listObjects(editionPrefix(edition))).length > 0) return;
  throw new InputError(
    `${folder.path} holds a backup with edition ${edition}, which the board at ${board.url} does not have, so it was left as it is. Restore it, or choose another folder.`,
  );
}

async function missingFiles(folder: BackupFolder, objects: readonly SavedObject[], edition: string): Promise<string[]> {
  const manifest = objects.find(({ key }) => key === editionKey(edition, MANIFEST_FILE));
  if (!manifest) return [MANIFEST_FILE];
  const listed = listedFiles(JSON.parse(await readFile(folder.objectFile(manifest.sha256), "utf8")));
  const saved = new Set(objects.map(({ sha256, custom }) => custom.unpacked_sha256 ?? sha256));
  return listed.flatMap(([name, sha256]) => (saved.has(sha256) ? [] : name));
}

/** Reads D1 before R2. The board writes in the other order, so every row's objects are there to be read. */
export async function takeBackup(board: BoardClient, folder: BackupFolder): Promise<BackupReport> {
  const outline = await board.call<BoardOutline>("backup/outline", {});
  const release = await folder.claim();
  try {
    const previous = await folder.manifest();
    if (previous) await requireSameBoard(board, folder, previous);

    const [created_at, database] = [isoTime(Date.now()), await folder.draft()];
    const { edition, rows } = await saveTables(board, outline, database);
    const { migrations } = await board.call<BoardOutline>("backup/outline", {});
    if (migrations.join() !== outline.migrations.join())
      throw new InputError("The board was migrated while it was being read. Run the backup again.");

    const { objects, reused } = await saveObjects(board, folder, (previous && (await folder.objects(previous))) ?? []);
    const index = await folder.draft(JSON.stringify({ format: BACKUP_FORMAT, objects }));
    const manifest: Manifest = {
      format: BACKUP_FORMAT,
      release: outline.release,
      created_at,
      edition,
      migrations,
      database: { sha256: await folder.keepAs(database, folder.databaseFile), rows },
      objects: {
        sha256: await folder.keepAs(index, folder.indexFile),
        count: objects.length,
        bytes: sum(objects.map(({ size }) => size)),
      },
    };
    const missing = edition === null ? [] : await missingFiles(folder, objects, edition);
    if (missing.length > 0 && previous)
      throw new InputError(
        `The board has lost ${missing.join(", ")} of edition ${edition}, so ${folder.path} was left as it is. Restore it, publish again, or choose another folder.`,
      );
    await folder.commit(manifest, objects);
    return { manifest, reused, missing };
  } finally {
    await release();
  }
}
