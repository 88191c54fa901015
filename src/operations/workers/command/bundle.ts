import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { basename, join, resolve } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { TOOLS } from "../../../../scripts/toolchain/paths.mjs";
import { sha256 } from "../../../lib/hash.ts";
import { ROOT } from "../../../platform/command/files.ts";
import { WEB_ENTRY } from "./plan.ts";

/** workerd has Node's built-in modules but no `require`, which badge-maker's dependencies use to reach them. */
const nodeBuiltins: Plugin = {
  name: "node-builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(node:.*|${builtinModules.join("|")})$`) }, ({ path, kind }) => {
      const name = path.replace(/^(node:)?/, "node:");
      return kind === "require-call" ? { path: name, namespace: "builtin" } : { path: name, external: true };
    });
    onLoad({ filter: /^/, namespace: "builtin" }, ({ path }) => ({
      contents: `import builtin from "${path}"; module.exports = builtin;`,
    }));
  },
};

/** Two libraries pass Zod on whole, which would bring its messages in some fifty languages. It imports English by itself. */
const zodInEnglish: Plugin = {
  name: "zod-in-english",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: "export {};" }));
  },
};

/** A badge is measured by 900 KB of character widths. They are data, and esbuild would turn them into code to compile. */
const widthsAsData: Plugin = {
  name: "widths-as-data",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]anafanafo[\\/]data[\\/].+\.json$/ }, ({ path }) => ({
      contents: `module.exports = JSON.parse(${JSON.stringify(readFileSync(path, "utf8"))});`,
    }));
  },
};

export interface Module {
  /** All of a worker's are in one folder. */
  name: string;
  code: string;
}

/** The one that a worker starts from is first. */
export type Modules = [main: Module, ...imported: Module[]];

const MAIN = "index";

/**
 * Bundles an entry point in memory; wrangler takes a second or two for each. The web worker is split at each `import()`,
 * because an isolate compiles a module only when it is first imported. Any other is one script.
 */
export async function bundleAfresh(entry: string): Promise<{ modules: Modules; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    entryPoints: { [MAIN]: resolve(ROOT, entry) },
    absWorkingDir: ROOT,
    bundle: true,
    splitting: entry === WEB_ENTRY,
    outdir: ".",
    write: false,
    metafile: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    loader: { ".css": "text", ".svg": "text", ".client.js": "text" },
    // esbuild ignores a tsconfig.json under node_modules, where an installed copy lives.
    jsx: "automatic",
    jsxImportSource: "hono/jsx",
    plugins: [nodeBuiltins, zodInEnglish, widthsAsData],
    logLevel: "silent",
  });
  const isMain = ({ name }: Module): boolean => name === `${MAIN}.js`;
  const all = outputFiles.map(({ path, text }) => ({ name: basename(path), code: text }));
  return { modules: all.sort((a, b) => Number(isMain(b)) - Number(isMain(a))) as Modules, metafile };
}

/** Replaces what `folder` holds, since wrangler uploads every module that it finds there. */
export function writeModules(folder: string, modules: Modules): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { name, code } of modules) writeFileSync(join(folder, name), code);
}

// Bundling is half of a board's start, so bundles are kept until a file in them changes.

const FOLDER = join(TOOLS, "bundles");
/** These decide how a bundle is made, without being in it. */
const RECIPE = ["src/operations/workers/command/bundle.ts", "package.json", "tsconfig.json"];

interface Kept {
  inputs: string[];
  stamp: string;
  modules: Modules;
}

/** The time of the last change, since npm gives every file that it unpacks one modification time. */
function changeTimes(inputs: readonly string[]): number[] {
  return inputs.map((input) => statSync(resolve(ROOT, input), { throwIfNoEntry: false })?.ctimeMs ?? 0);
}

function recall(file: string): Modules | undefined {
  try {
    const { inputs, stamp, modules }: Kept = JSON.parse(readFileSync(file, "utf8"));
    return changeTimes(inputs).join() === stamp ? modules : undefined;
  } catch {
    return undefined;
  }
}

function keep(file: string, kept: Kept): void {
  try {
    mkdirSync(FOLDER, { recursive: true });
    const partial = `${file}.${process.pid}`;
    writeFileSync(partial, JSON.stringify(kept));
    renameSync(partial, file);
  } catch {
    // A cache that cannot be written only makes the next start slower.
  }
}

export async function modulesOf(entry: string): Promise<Modules> {
  const file = join(FOLDER, `${(await sha256(ROOT + entry)).slice(0, 16)}.json`);
  const known = recall(file);
  if (known !== undefined) return known;
  const startedAt = Date.now();
  const { modules, metafile } = await bundleAfresh(entry);
  const inputs = [...RECIPE, ...Object.keys(metafile.inputs)];
  const times = changeTimes(inputs);
  // A file that changed meanwhile may or may not be in this bundle.
  if (times.every((time) => time < startedAt)) keep(file, { inputs, stamp: times.join(), modules });
  return modules;
}

/** Of an entry point that is not split. */
export async function bundle(entry: string): Promise<string> {
  const [{ code }] = await modulesOf(entry);
  return code;
}
