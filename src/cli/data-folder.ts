import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Loaded, NOTHING_LOADED } from "../domain/checkup.ts";
import { errorCode, InputError, messageOf } from "../domain/errors.ts";

export const DEFAULT_DATA_FOLDER = "./.pulseboard";

/** A lock that has not been touched for this long was left by a board that was killed. */
const LOCK_STALE_MS = 5000;

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

/** Whole or not at all, and for its owner's eyes only. */
export function writePrivately(file: string, text: string): void {
  writeFileSync(`${file}.part`, text, { mode: 0o600 });
  renameSync(`${file}.part`, file);
}

/** Makes `folder`, which is part of the data folder, and returns the function that unlocks it. */
export async function lockFolder(folder: string, data: string, whenTaken: string): Promise<() => Promise<void>> {
  try {
    mkdirSync(folder, { recursive: true });
    // Loaded here because it installs signal handlers, which the other commands should not have.
    const { lock } = await import("proper-lockfile");
    const retries = { retries: 14, factor: 1, minTimeout: LOCK_STALE_MS / 10 };
    return await lock(folder, { stale: LOCK_STALE_MS, retries, onCompromised: console.warn });
  } catch (error) {
    throw new InputError(
      errorCode(error) === "ELOCKED"
        ? whenTaken
        : `Cannot use ${data} as the data folder: ${messageOf(error)}. Choose another with --data.`,
    );
  }
}

/** Where a local board keeps its state. */
export class DataFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = resolve(path);
  }

  /** D1, R2, Queues and the Durable Object, laid out as `wrangler --persist-to` expects. */
  get storage(): string {
    return join(this.path, "v3");
  }

  /** Arena results that the board has not taken yet. */
  get unsentRuns(): string {
    return join(this.path, "arena", "unsent");
  }

  /** Arena results from `--no-send`, which are sent only if they are named. */
  get trialRuns(): string {
    return join(this.path, "arena", "trials");
  }

  /** Two runtimes on one set of SQLite files would corrupt them. Returns the function that unlocks. */
  lock(): Promise<() => Promise<void>> {
    const whenTaken = `A board is already running from ${this.path}. Stop it, or choose another folder with --data.`;
    return lockFolder(this.storage, this.path, whenTaken);
  }

  savedToken(): string | undefined {
    return this.#read("admin-token")?.trim();
  }

  ensureToken(): string {
    const token = this.savedToken() || newToken();
    this.#write("admin-token", `${token}\n`);
    return token;
  }

  /** Absent or damaged, it says that nothing was loaded, and everything is copied in again. */
  loaded(): Loaded {
    try {
      return Loaded.parse(JSON.parse(this.#read("loaded.json") ?? ""));
    } catch {
      return NOTHING_LOADED;
    }
  }

  saveLoaded(loaded: Loaded): void {
    this.#write("loaded.json", JSON.stringify(loaded));
  }

  forgetLoaded(): void {
    this.#remove("loaded.json");
  }

  /** Where the board that runs from this folder is served. */
  address(): string | undefined {
    return this.#read("address")?.trim();
  }

  /** Returns the function that takes the address away again. */
  announce(address: string): () => void {
    this.#write("address", `${address}\n`);
    return () => this.#remove("address");
  }

  #remove(name: string): void {
    rmSync(join(this.path, name), { force: true });
  }

  #read(name: string): string | undefined {
    const file = join(this.path, name);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  #write(name: string, text: string): void {
    writePrivately(join(this.path, name), text);
  }
}
