import { mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../domain/errors.ts";

/** Gives their paths. Nothing is replaced until all are written. */
export function writeFigures(dir: string, figures: readonly [name: string, svg: string][]): string[] {
  let staging: string | undefined;
  try {
    if (statSync(dir, { throwIfNoEntry: false })?.isFile()) throw new Error("it is a file, and not a folder");
    const [inTheWay] =
      figures.find(([name]) => statSync(join(dir, name), { throwIfNoEntry: false })?.isDirectory()) ?? [];
    if (inTheWay) throw new Error(`${inTheWay} is a folder`);
    mkdirSync(dir, { recursive: true });
    staging = mkdtempSync(join(dir, ".partial-"));
    for (const [name, svg] of figures) writeFileSync(join(staging, name), svg);
    for (const [name] of figures) renameSync(join(staging, name), join(dir, name));
    return figures.map(([name]) => join(dir, name));
  } catch (error) {
    throw new InputError(`The figures were not written in ${dir}: ${messageOf(error)}.`);
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}
