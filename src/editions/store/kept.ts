// What one publish worked out and the next can use. A key is a hash of all that its value depends on, so none goes stale.

import { chunked } from "../../lib/collections.ts";
import { sha256 } from "../../lib/hash.ts";
import { VERSION } from "../../platform/release.ts";
import { AS_JSON, putObject } from "../../platform/store/bucket.ts";

/** R2 lists and deletes this many at once. */
const KEYS_AT_ONCE = 1000;

/** Another release may work the same thing out in another way. */
export function hashOfAll(...dependsOn: unknown[]): Promise<string> {
  return sha256(JSON.stringify([VERSION, dependsOn]));
}

/** Undefined if it is not there, or cannot be read. */
export async function getKept<Value>(bucket: R2Bucket, key: string): Promise<Value | undefined> {
  try {
    return await (await bucket.get(key))?.json<Value>();
  } catch (error) {
    console.warn(`${key} cannot be read, and is worked out again.`, error);
    return undefined;
  }
}

export async function keep(bucket: R2Bucket, key: string, value: object): Promise<void> {
  await putObject(bucket, key, JSON.stringify(value), AS_JSON);
}

/** The last to be written comes last. */
export async function keptKeys(bucket: R2Bucket, prefix: string): Promise<string[]> {
  const objects: R2Object[] = [];
  let cursor: string | undefined;
  do {
    const page = await bucket.list({ prefix, limit: KEYS_AT_ONCE, cursor });
    objects.push(...page.objects);
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
  return objects.sort((a, b) => a.uploaded.getTime() - b.uploaded.getTime()).map(({ key }) => key);
}

/** Several values in one object, since a read costs more than its bytes do. Each part's `hash` is of all that it depends on. */
export interface Shelf<Part extends { hash: string }> {
  parts: Part[];
  key: string;
  /** When it was looked up. */
  wasKept: boolean;
  /** The key of its last version, which may have some of the parts. */
  earlier: string | undefined;
}

/** `folder` is the same for every version of the shelf. `kept` is from `keptKeys`. */
export async function shelfOf<Part extends { hash: string }>(
  folder: string,
  parts: Part[],
  kept: readonly string[],
): Promise<Shelf<Part>> {
  const key = folder + (await hashOfAll(parts.map(({ hash }) => hash)));
  return { parts, key, wasKept: kept.includes(key), earlier: kept.findLast((other) => other.startsWith(folder)) };
}

/** Each part's value. Those that are not kept, or no longer sound, are worked out and kept. */
export async function valuesOn<Part extends { hash: string }, Value>(
  bucket: R2Bucket,
  { parts, key, earlier }: Shelf<Part>,
  workOut: (part: Part) => Promise<Value>,
  isSound: (value: Value) => Promise<boolean> = async () => true,
): Promise<Value[]> {
  const read = (at: string): Promise<Record<string, Value> | undefined> => getKept(bucket, at);
  const current = await read(key);
  const before = current ?? (earlier ? await read(earlier) : undefined) ?? {};
  const values: Record<string, Value> = {};
  for (const part of parts) {
    const value = before[part.hash];
    values[part.hash] = value !== undefined && (await isSound(value)) ? value : await workOut(part);
  }
  if (!current || parts.some(({ hash }) => values[hash] !== before[hash])) await keep(bucket, key, values);
  return parts.map(({ hash }) => values[hash] as Value);
}

export async function dropKept(bucket: R2Bucket, keys: readonly string[]): Promise<void> {
  for (const some of chunked(keys, KEYS_AT_ONCE)) await bucket.delete(some);
}
