/** Orders by code unit, which unlike a locale's order is the same in every runtime. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function withSortedKeys(value: unknown): unknown {
  if (value === null || typeof value !== "object" || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const keys = Object.keys(value).sort();
  // Assigning to `__proto__` would lose that key.
  const sorted: Record<string, unknown> = keys.includes("__proto__") ? Object.create(null) : {};
  for (const key of keys) sorted[key] = withSortedKeys((value as Record<string, unknown>)[key]);
  return sorted;
}

/** Plain data as JSON with sorted keys, so that equal values give equal bytes. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(withSortedKeys(value));
}

export async function sha256(content: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A quick 32-bit hash, for seeds and cache addresses. */
export function fnv1a(text: string): number {
  let hash = 2166136261;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return hash >>> 0;
}

export interface HashedBytes {
  body: Uint8Array<ArrayBuffer>;
  sha256: string;
}

export async function hashed(content: string | Uint8Array<ArrayBuffer>): Promise<HashedBytes> {
  const body = typeof content === "string" ? (new TextEncoder().encode(content) as Uint8Array<ArrayBuffer>) : content;
  return { body, sha256: await sha256(body) };
}
