// Reading what users bring, and what ships with the program, from disk.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkedAgainst, errorCode, PROBLEMS_SHOWN, quote, refusal } from "../domain/errors.ts";
import { type FileKind, MOST_ENTRIES, tooMany } from "../domain/limits.ts";
import { Settings } from "../domain/settings.ts";
import { tidyJson } from "../registry/tables/columns.ts";
import { decodeText, isZip } from "../registry/tables/decode.ts";
import { parseJson } from "../registry/tables/json.ts";
import type { TableSource } from "../registry/tables/table.ts";
import { sourceById } from "../sources/index.ts";
import { readBytes, unreadable } from "./read-bytes.ts";
import { readWorkbook } from "./workbook/index.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUNDLED_REGISTRY = join(ROOT, "src/registry");
export const SETTINGS_FILE = "pulseboard.json";

export function readText(path: string, kind: FileKind = "text"): string {
  return decodeText(readBytes(path, kind), path);
}

/** A workbook's sheets, or the text of a CSV, TSV or JSON file. The contents decide, not the name. */
export function readTableFile(path: string): TableSource {
  const bytes = readBytes(path, "table");
  return isZip(bytes) ? readWorkbook(bytes, path) : decodeText(bytes, path);
}

/** In order, without hidden files. None, if there is no such folder. */
export function jsonNamesIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw unreadable(folder, error);
  }
  if (names.length > MOST_ENTRIES) throw tooMany(folder, MOST_ENTRIES, "JSON files");
  return names.sort();
}

export function warnOfIgnored(path: string, columns: readonly string[]): void {
  if (columns.length > 0)
    console.error(
      `${path}: ignoring unknown columns: ${columns.slice(0, PROBLEMS_SHOWN).map(quote).join(", ")}${columns.length > PROBLEMS_SHOWN ? " and more" : ""}`,
    );
}

/** The named file; else pulseboard.json in this folder; else the defaults. */
export function readSettings(path?: string): Settings {
  const file = path ?? SETTINGS_FILE;
  const json = path || existsSync(file) ? tidyJson(parseJson(readText(file, "document"), file)) : {};
  const { data: settings, faults } = checkedAgainst(Settings, json);
  if (faults) throw refusal(file, faults);
  const unknown = Object.keys(settings.collectors).filter((id) => !sourceById(id));
  if (unknown.length > 0)
    throw refusal(
      file,
      unknown.map((id) => `collectors: there is no collector ${quote(id)}`),
    );
  return settings;
}
