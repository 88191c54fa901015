// A backup's folder, and what else the backup and restore commands share.

import { createHash, randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { chmod, mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { sum } from "../../../lib/collections.ts";
import { describeIssues, errorCode, InputError, messageOf, quote, refusal } from "../../../lib/errors.ts";
import { counted } from "../../../lib/wording.ts";
import type { BoardConnection } from "../../../platform/command/board-connection.ts";
import { lock } from "../../../platform/command/lock.ts";
import { type BoardOptions, connect } from "../../../platform/command/options.ts";
import { isRecord, parseJson } from "../../../platform/file-formats/json.ts";
import { type ObjectPage, SavedObject, Sha256, type StoredObject } from "../model.ts";

export const BACKUP_FORMAT = 1;

/** The one file that makes a folder a backup. It names the two others, which name the rest. */
export const BackupManifest = z.object({
  format: z.literal(BACKUP_FORMAT),
  release: z.string(),
  created_at: z.iso.datetime(),
  edition: z.string().nullable(),
  migrations: z.array(z.string()),
  database: z.object({ sha256: Sha256, rows: z.record(z.string(), z.int()) }),
  objects: z.object({ sha256: Sha256, count: z.int(), bytes: z.int() }),
});
export type BackupManifest = z.infer<typeof BackupManifest>;

const ObjectIndex = z.object({ format: z.literal(BACKUP_FORMAT), objects: z.array(SavedObject) });

function parseFile<T>(schema: z.ZodType<T>, text: string, path: string): T {
  const json = parseJson(text, path);
  if (isRecord(json) && typeof json.format === "number" && json.format > BACKUP_FORMAT)
    throw new InputError(`${path} is in format ${json.format}, from a later release. Upgrade Pulseboard.`);
  const result = schema.safeParse(json);
  if (!result.success) throw refusal(path, describeIssues(result.error));
  return result.data;
}

const OWNER_ONLY = { folder: 0o700, file: 0o600 };
const MANIFEST = "backup.json";
const LOCK = ".in-use";
const UNFINISHED = "unfinished";
const NAMED_BY_HASH = /^(database-[0-9a-f]{16}\.sqlite|objects-[0-9a-f]{16}\.json|[0-9a-f]{64})$/;
const OTHERS_ALLOWED = /^(\..*|lost\+found|objects|unfinished)$/;

/** Undefined if there is no such file. */
export async function hashFile(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/**
 * Where a backup is kept. Files are named by their contents and the manifest is replaced last, so until then the
 * previous backup is the one that the folder holds, untouched.
 */
export class BackupFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = resolve(path);
  }

  databaseFile = (sha256: string): string => join(this.path, `database-${sha256.slice(0, 16)}.sqlite`);
  indexFile = (sha256: string): string => join(this.path, `objects-${sha256.slice(0, 16)}.json`);
  objectFile = (sha256: string): string => join(this.path, "objects", sha256.slice(0, 2), sha256);

  async manifest(): Promise<BackupManifest | undefined> {
    const file = join(this.path, MANIFEST);
    return existsSync(file) ? parseFile(BackupManifest, await readFile(file, "utf8"), file) : undefined;
  }

  /** Undefined if their list is missing or damaged. */
  async objects({ objects: { sha256 } }: BackupManifest): Promise<SavedObject[] | undefined> {
    const file = this.indexFile(sha256);
    if ((await hashFile(file)) !== sha256) return undefined;
    return parseFile(ObjectIndex, await readFile(file, "utf8"), file).objects;
  }

  /** Makes the folder ready for a backup, and returns the function that tidies up and unlocks. */
  async claim(): Promise<() => Promise<void>> {
    await mkdir(this.path, { recursive: true, mode: OWNER_ONLY.folder });
    const names = await readdir(this.path);
    const foreign = names.find((name) => !OTHERS_ALLOWED.test(name) && !NAMED_BY_HASH.test(name));
    if (foreign && !names.includes(MANIFEST))
      throw new InputError(`${this.path} holds ${quote(foreign)} and is not a backup. Choose a new or empty folder.`);

    const unlock = lock(join(this.path, LOCK), `Another backup is writing to ${this.path}.`);
    return async () => {
      await rm(join(this.path, UNFINISHED), { recursive: true, force: true });
      unlock();
    };
  }

  /** Creates a file that is no part of the backup until `keep` is called. */
  async draft(content: string | AsyncIterable<Uint8Array> = ""): Promise<string> {
    const file = join(this.path, UNFINISHED, randomUUID());
    await mkdir(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
    await writeFile(file, content, { mode: OWNER_ONLY.file });
    return file;
  }

  async keep(draft: string, file: string): Promise<void> {
    const handle = await open(draft, "r+");
    await handle.sync().finally(() => handle.close());
    await mkdir(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
    await rename(draft, file);
  }

  /** Keeps a draft under its hash, which it returns. */
  async keepAs(draft: string, fileFor: (sha256: string) => string): Promise<string> {
    const sha256 = (await hashFile(draft)) ?? "";
    await this.keep(draft, fileFor(sha256));
    return sha256;
  }

  /** Makes this the folder's backup, then removes the files that only earlier ones needed. */
  async commit(manifest: BackupManifest, objects: readonly SavedObject[]): Promise<void> {
    await chmod(this.path, OWNER_ONLY.folder);
    await this.keep(await this.draft(`${JSON.stringify(manifest, null, 2)}\n`), join(this.path, MANIFEST));
    const needed = new Set([
      this.databaseFile(manifest.database.sha256),
      this.indexFile(manifest.objects.sha256),
      ...objects.map(({ sha256 }) => this.objectFile(sha256)),
    ]);
    const stored = join(this.path, "objects");
    const entries = [
      ...(await readdir(this.path, { withFileTypes: true })),
      ...(existsSync(stored) ? await readdir(stored, { withFileTypes: true, recursive: true }) : []),
    ];
    for (const entry of entries) {
      const file = join(entry.parentPath, entry.name);
      if (entry.isFile() && NAMED_BY_HASH.test(entry.name) && !needed.has(file)) await rm(file);
    }
  }
}

/** Turns a fault of the disk or of SQLite into a message. Anything else is a bug, and stays as it is. */
export function asInputError(error: unknown, doing: string): unknown {
  return /^(E[A-Z]+|ERR_SQLITE_ERROR)$/.test(errorCode(error))
    ? new InputError(`${doing}: ${messageOf(error)}.`)
    : error;
}

/** Cloudflare fails a call now and then, and a large board takes many thousands. Each can be made twice. */
const PAUSES_MS = [200, 1000, 3000];

export function connectForTransfer(options: BoardOptions): BoardConnection {
  return connect(options, PAUSES_MS);
}

export function contentsOf({ edition, database, objects }: BackupManifest): string {
  const rows = counted(sum(Object.values(database.rows)), "row");
  const size = `${(objects.bytes / 1e6).toFixed(1)} MB`;
  return `${edition ? `edition ${edition}` : "no edition"}, ${rows} and ${counted(objects.count, "object")} (${size})`;
}

export async function listObjects(board: BoardConnection, prefix?: string): Promise<StoredObject[]> {
  const objects: StoredObject[] = [];
  let cursor: string | undefined;
  do {
    const page = await board.call<ObjectPage>("backup/objects", { prefix, cursor });
    objects.push(...page.objects);
    cursor = page.cursor ?? undefined;
  } while (cursor);
  return objects;
}
