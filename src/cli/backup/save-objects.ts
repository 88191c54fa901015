import { createHash } from "node:crypto";
import type { SavedObject, StoredObject } from "../../domain/backup.ts";
import { InputError, quote } from "../../domain/errors.ts";
import type { BoardClient } from "../board-client.ts";
import { Refused } from "../board-connection.ts";
import { inParallel } from "../in-parallel.ts";
import { showProgress } from "../progress.ts";
import { type BackupFolder, hashFile } from "./folder.ts";

const CHANGES_TOLERATED = 5;

/** Streams an object to disk, and returns its hash. */
async function receive(folder: BackupFolder, { key, size, md5 }: StoredObject, response: Response): Promise<string> {
  const hashes = { md5: createHash("md5"), sha256: createHash("sha256") };
  let received = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of response.body ?? []) {
      for (const hash of Object.values(hashes)) hash.update(chunk);
      received += chunk.length;
      yield chunk;
    }
  }
  const draft = await folder.draft(chunks());
  if (received !== size || (md5 !== null && hashes.md5.digest("hex") !== md5))
    throw new InputError(`${quote(key)} arrived damaged.`);
  const sha256 = hashes.sha256.digest("hex");
  await folder.keep(draft, folder.objectFile(sha256));
  return sha256;
}

/** Undefined if the object has been rewritten or deleted since it was listed. */
function download(board: BoardClient, folder: BackupFolder, object: StoredObject): Promise<string | undefined> {
  const { key, etag } = object;
  return board
    .send("backup/object", { key, etag }, (reply) => receive(folder, object, reply))
    .catch((error) => (error instanceof Refused && error.status === 409 ? undefined : Promise.reject(error)));
}

const versionOf = ({ key, etag }: StoredObject): string => `${etag} ${key}`;

/**
 * Saves all of R2. An object that the last backup has is not fetched again, unless its file has been damaged since. One
 * that changes meanwhile may name others that are new, so then the bucket is listed again.
 */
export async function saveObjects(
  board: BoardClient,
  folder: BackupFolder,
  previous: readonly SavedObject[],
): Promise<{ objects: SavedObject[]; reused: number }> {
  const known = new Map(previous.map((object) => [versionOf(object), object.sha256]));
  const [saved, reused] = [new Map<string, string>(), new Set<string>()];
  for (let attempt = 0; attempt < CHANGES_TOLERATED; attempt++) {
    const listed = await board.listObjects();
    const wanted = listed.filter((object) => !saved.has(versionOf(object)));
    await inParallel(wanted, async (object, place) => {
      showProgress(`Saving objects: ${place} of ${wanted.length}`);
      const version = versionOf(object);
      const old = known.get(version);
      if (old && (await hashFile(folder.objectFile(old))) === old) reused.add(version);
      const sha256 = reused.has(version) ? old : await download(board, folder, object);
      if (sha256) saved.set(version, sha256);
    });
    const objects = listed.flatMap((object) => {
      const sha256 = saved.get(versionOf(object));
      return sha256 ? { ...object, sha256 } : [];
    });
    if (objects.length === listed.length)
      return { objects, reused: objects.filter((object) => reused.has(versionOf(object))).length };
  }
  throw new InputError(`The board rewrote objects each of the ${CHANGES_TOLERATED} times that they were read.`);
}
