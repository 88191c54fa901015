// What the backup and restore commands share.
import { sum } from "../../domain/collections.ts";
import { counted } from "../../domain/wording.ts";
import type { BoardClient } from "../board-client.ts";
import { type BoardOptions, connect } from "../options.ts";
import type { Manifest } from "./manifest.ts";

/** Cloudflare fails a call now and then, and a large board takes many thousands. Each can be made twice. */
const PAUSES_MS = [200, 1000, 3000];

export function connectForTransfer(options: BoardOptions): BoardClient {
  return connect(options, PAUSES_MS);
}

export function contentsOf({ edition, database, objects }: Manifest): string {
  const rows = counted(sum(Object.values(database.rows)), "row");
  const size = `${(objects.bytes / 1e6).toFixed(1)} MB`;
  return `${edition ? `edition ${edition}` : "no edition"}, ${rows} and ${counted(objects.count, "object")} (${size})`;
}
