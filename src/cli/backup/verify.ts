// All that can be wrong with a backup is found here, before the board is asked to change anything.
import { existsSync } from "node:fs";
import { chmod, copyFile, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { type BoardOutline, MOST_PARTS, partsIn, type SavedObject, type Schema } from "../../domain/backup.ts";
import { InputError, messageOf, quote, refusal } from "../../domain/errors.ts";
import { ROOT } from "../files.ts";
import { inParallel } from "../in-parallel.ts";
import { showProgress } from "../progress.ts";
import { DatabaseFile } from "./database-file.ts";
import { type BackupFolder, hashFile } from "./folder.ts";
import type { Manifest } from "./manifest.ts";

export async function manifestOf(folder: BackupFolder): Promise<Manifest> {
  const manifest = await folder.manifest();
  if (!manifest) throw new InputError(`${folder.path} holds no finished backup: there is no backup.json in it.`);
  return manifest;
}

/** Checks every file against its hash, and returns the objects. */
export async function verifyFiles(folder: BackupFolder, manifest: Manifest): Promise<SavedObject[]> {
  const objects = (await folder.objects(manifest)) ?? [];
  const files = new Map([
    [manifest.database.sha256, { file: folder.databaseFile, what: "the database" }],
    [manifest.objects.sha256, { file: folder.indexFile, what: "the list of objects" }],
    ...objects.map(({ sha256, key }) => [sha256, { file: folder.objectFile, what: quote(key) }] as const),
  ]);
  const problems = objects.flatMap((object) =>
    partsIn(object) > MOST_PARTS ? `${quote(object.key)} is too large to restore` : [],
  );
  await inParallel([...files], async ([sha256, { file, what }], place) => {
    showProgress(`Verifying: ${place} of ${files.size} files`);
    const found = await hashFile(file(sha256));
    if (found !== sha256)
      problems.push(`${relative(folder.path, file(sha256))} (${what}) is ${found ? "damaged" : "missing"}`);
  });
  if (problems.length > 0) throw refusal("The backup", problems.sort());
  return objects;
}

/** Those that the board has had and the backup has not. */
export function migrationsDue(backup: Pick<Manifest, "migrations" | "release">, board: BoardOutline): string[] {
  const unknown = backup.migrations.find((name) => !board.migrations.includes(name));
  if (unknown)
    throw refusal("The backup", [
      `it is from a later release than the board: it has the migration ${quote(unknown)} (release ${quote(backup.release)}). Upgrade the board first`,
    ]);
  return board.migrations.filter((name) => !backup.migrations.includes(name));
}

async function migrate(file: DatabaseFile, name: string): Promise<void> {
  const script = join(ROOT, "migrations", name);
  if (!/^[\w-]+\.sql$/.test(name) || !existsSync(script))
    throw refusal("The backup", [
      `it needs the migration ${quote(name)}. Run the command from the board's own release`,
    ]);
  try {
    file.migrate(await readFile(script, "utf8"));
  } catch (error) {
    throw refusal("The backup", [`the migration ${name} failed on it: ${messageOf(error)}`]);
  }
}

function misfits(backup: Schema, board: Schema): string[] {
  const columnsOf = ({ tables }: Schema): string[] =>
    tables.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column}`));
  const [saved, wanted] = [columnsOf(backup), columnsOf(board)];
  return [
    ...saved.filter((column) => !wanted.includes(column)).map((column) => `the board has no column ${column}`),
    ...wanted.filter((column) => !saved.includes(column)).map((column) => `the backup has no column ${column}`),
  ];
}

/** Opens the backup's database in the board's schema. An older one is migrated as a copy, in the folder `scratch`. */
export async function openMigrated(
  folder: BackupFolder,
  manifest: Manifest,
  board: BoardOutline,
  scratch: string,
): Promise<DatabaseFile> {
  const due = migrationsDue(manifest, board);
  const [original, copy] = [folder.databaseFile(manifest.database.sha256), join(scratch, "database.sqlite")];
  if (due.length > 0) await copyFile(original, copy).then(() => chmod(copy, 0o600));
  const file = due.length > 0 ? new DatabaseFile(copy, "write") : new DatabaseFile(original, "read");
  try {
    if ((await file.schema()).migrations.join() !== manifest.migrations.join())
      throw refusal("The backup", ["backup.json and the database do not list the same migrations"]);
    for (const name of due) {
      showProgress(`Applying ${name} to a copy of the backup`);
      await migrate(file, name);
    }
    const problems = misfits(await file.schema(), board);
    if (problems.length > 0) throw refusal("The backup", problems);
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}
