// A synthetic board's data once it has an edition, and web workers that serve it with no other worker beside them.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { ROOT } from "../../src/platform/command/files.ts";
import { modulesInFile } from "../support/uploads.ts";
import { fromRelease, releaseFolder } from "./release.ts";
import { scratch, syntheticBoard } from "./synthetic-board.ts";

export const LARGE = { agents: 2000, mentions: 600_000 };

const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  NO_COLOR: "1",
};

function keptUntilExit() {
  const folder = scratch();
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Several benchmarks need the same thing, and it takes long to make. */
function once(make) {
  const made = new Map();
  return (...given) => {
    const key = JSON.stringify(given);
    if (!made.has(key)) made.set(key, make(...given));
    return made.get(key);
  };
}

/** A `version` is "today" or "release". Both are built and profiled by today's wrangler. */
export function wrangler(version, ...args) {
  const options = { cwd: version === "release" ? releaseFolder() : ROOT, env: { ...process.env, ...OFFLINE } };
  return String(
    execFileSync(process.execPath, [join(ROOT, "node_modules/wrangler/bin/wrangler.js"), ...args], options),
  );
}

/** The web worker as wrangler sends it, which `deploy` does too: as one `upload`, and as the `modules` in that. */
export const deployedWorker = once(async (version) => {
  const upload = join(keptUntilExit(), "upload");
  wrangler(version, "deploy", "--dry-run", "--outfile", upload);
  const modules = (await modulesInFile(upload)).map(({ name, type, code }) => ({
    type,
    path: join(ROOT, "workers/web", name),
    contents: code,
  }));
  return { upload, modules };
});

/** `web` has the options of the board's web worker. */
export const publishedBoard = once(async (version, size) => {
  const start =
    version === "release" ? (await fromRelease("test/bench/synthetic-board.ts")).syntheticBoard : syntheticBoard;
  let web;
  const adjustWorkers = (workers) => {
    [web] = workers;
    return workers;
  };
  const board = await start(size, { adjustWorkers });
  try {
    const storage = keptUntilExit();
    cpSync(join(board.data, "v3"), storage, { recursive: true });
    return { storage, web: { ...web, serviceBindings: {}, modulesRoot: ROOT } };
  } finally {
    await board.stop();
  }
});

export async function serving({ storage }, workers, { v8Flags = [], ...options }, work) {
  process.env.MINIFLARE_WORKERD_V8_FLAGS = v8Flags.join(" ");
  const shared = { cf: false, telemetry: { enabled: false }, resourcePersistencePath: storage };
  const runtime = new Miniflare(convertV4MiniflareOptions({ ...shared, ...options, workers }));
  try {
    await runtime.ready.finally(() => delete process.env.MINIFLARE_WORKERD_V8_FLAGS);
    return await work(runtime);
  } finally {
    await runtime.dispose();
  }
}
