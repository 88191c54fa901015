// Wrangler files for one run, since the committed ones hold the repository's own settings.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MIGRATIONS } from "./migration-files.ts";
import type { WorkerConfig } from "./plan.ts";

export function configFile(folder: string, worker: string): string {
  return join(folder, `${worker}.json`);
}

/** Returns the file's path. The configuration's `main` must lead from `folder` to the code. */
export function writeConfig(folder: string, config: WorkerConfig): string {
  const d1_databases = config.d1_databases.map((database) => ({ ...database, migrations_dir: MIGRATIONS }));
  const file = configFile(folder, config.name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `${JSON.stringify({ ...config, d1_databases }, null, 2)}\n`);
  return file;
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "pulseboard-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
