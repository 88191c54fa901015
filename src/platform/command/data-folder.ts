import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { InputError, messageOf } from "../../lib/errors.ts";
import { Loaded, NOTHING_LOADED } from "../loaded.ts";
import { checkedToken } from "./environment.ts";
import { lock } from "./lock.ts";

export const DEFAULT_DATA_FOLDER = "./.pulseboard";

const OWNER_ONLY = 0o700;
const READ_TOKEN_RULE = "/read-token*";
/** Each by name, since the data folder may be one that holds other things too. */
const NOT_FOR_GIT = [
  "/.gitignore",
  "/admin-token*",
  READ_TOKEN_RULE,
  "/address",
  "/loaded.json",
  "/v3/",
  "/deployments/",
  "/arena/",
];

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

/** Whole or not at all, and for its owner's eyes only. */
export function writePrivately(file: string, text: string): void {
  writeFileSync(`${file}.part`, text, { mode: 0o600 });
  renameSync(`${file}.part`, file);
}

/** Makes `folder`, which is part of the data folder, closes it to other users, and returns the function that unlocks it. */
export function lockFolder(folder: string, data: string, whenTaken: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    chmodSync(folder, OWNER_ONLY);
    const ignored = join(data, ".gitignore");
    if (!existsSync(ignored)) writePrivately(ignored, `${NOT_FOR_GIT.join("\n")}\n`);
    return lock(join(folder, "in-use"), whenTaken);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot use ${data} as the data folder: ${messageOf(error)}. Choose another with --data.`);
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
  lock(): () => void {
    const whenTaken = `A board is already running from ${this.path}. Stop it, or choose another folder with --data.`;
    return lockFolder(this.storage, this.path, whenTaken);
  }

  savedToken(): string | undefined {
    return checkedToken(this.#read("admin-token"), join(this.path, "admin-token"));
  }

  ensureToken(): string {
    const token = this.savedToken() || newToken();
    this.#write("admin-token", `${token}\n`);
    return token;
  }

  get readTokenFile(): string {
    return join(this.path, "read-token");
  }

  savedReadToken(): string | undefined {
    return checkedToken(this.#read("read-token"), this.readTokenFile);
  }

  ensureReadToken(): string {
    const rules = this.#read(".gitignore") ?? "";
    // The folder may be older than the rule.
    if (!rules.includes(READ_TOKEN_RULE)) appendFileSync(join(this.path, ".gitignore"), `\n${READ_TOKEN_RULE}\n`);
    const token = this.savedReadToken() ?? newToken();
    this.#write("read-token", `${token}\n`);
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
    try {
      writePrivately(join(this.path, name), text);
    } catch (error) {
      throw new InputError(`Cannot write to the data folder ${this.path}: ${messageOf(error)}.`);
    }
  }
}
