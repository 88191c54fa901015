// One worker of the tests' own, in workerd, with a D1 that has the board's tables.

import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { migrate } from "../../src/operations/start/command/board.ts";
import { bundle } from "../../src/operations/workers/command/bundle.ts";
import { ROOT } from "../../src/platform/command/files.ts";

/** `options` are Miniflare's. The caller disposes of the runtime. */
export async function loneWorker(file, options = {}) {
  const path = join(ROOT, file);
  const runtime = new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      cf: false,
      telemetry: { enabled: false },
      compatibilityDate: "2026-12-01",
      modulesRoot: ROOT,
      modules: [{ type: "ESModule", path, contents: await bundle(path) }],
      d1Databases: ["DB"],
      ...options,
    }),
  );
  try {
    await migrate(runtime);
    return runtime;
  } catch (error) {
    await runtime.dispose();
    throw error;
  }
}
