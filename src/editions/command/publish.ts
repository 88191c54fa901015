import { setTimeout as sleep } from "node:timers/promises";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../lib/errors.ts";
import { parseIsoTime } from "../../lib/time.ts";
import type { BoardConnection } from "../../platform/command/board-connection.ts";
import { type BoardOptions, connect, withBoardOptions } from "../../platform/command/options.ts";
import { printResult, showProgress } from "../../platform/command/output.ts";
import { subjectsCounted } from "../../platform/subject.ts";
import { catalogueOn } from "../../registry/command/change.ts";
import type { PublishReport, PublishRequest, RollbackReport } from "../publication.ts";

const SERVED_CHECKS = { times: 60, everyMs: 250 };

/** The web worker rereads the pointer only now and then. */
async function* watchEditions(board: BoardConnection): AsyncGenerator<{ served?: string; newest?: string }> {
  for (let check = 0; check < SERVED_CHECKS.times; check++) {
    const response = await board.request("/api/v1/editions?limit=1");
    const list = (await response.json().catch(() => null)) as {
      edition?: { id: string };
      items?: { id: string }[];
    } | null;
    yield { served: list?.edition?.id, newest: list?.items?.[0]?.id };
    await sleep(SERVED_CHECKS.everyMs);
  }
}

/** Returns once visitors get the edition, or one that was published after it. */
export async function publish(board: BoardConnection, request: PublishRequest): Promise<PublishReport> {
  const report = await board.call<PublishReport>("publish", request);
  if (report.result === "superseded") return report;
  for await (const { served, newest } of watchEditions(board)) {
    if (served === report.id) return report;
    if (served && served === newest && report.result === "published") return { ...report, result: "superseded" };
  }
  throw new InputError(`Edition ${report.id} was published, but ${board.url} does not serve it yet.`);
}

/** Returns once visitors get the edition. */
export async function rollback(board: BoardConnection, id: string): Promise<RollbackReport> {
  const report = await board.call<RollbackReport>("rollback", { id });
  for await (const { served } of watchEditions(board)) if (served === report.id) return report;
  throw new InputError(
    `The board was rolled back to edition ${report.id}, but ${board.url} does not serve it. See ${board.url}/status.`,
  );
}

function parseAsOf(text: string): number {
  const time = parseIsoTime(text);
  if (time === null || time < 0)
    throw new InvalidArgumentError("Give a date or a time, such as 2026-10-01 or 2026-10-01T12:00:00Z.");
  return time;
}

export function addPublish(program: Command): void {
  withBoardOptions(program.command("publish"))
    .description("publish an edition, and return once it is the one served")
    .option(
      "--as-of <time>",
      "leave out what is dated later, and judge staleness at this past time (default: now)",
      parseAsOf,
    )
    .action(async (options: BoardOptions & { asOf?: number }) => {
      const board = connect(options);
      const { subject } = await catalogueOn(board);
      showProgress("Publishing");
      const { result, id, as_of, agents, ranked, hold } = await publish(board, { as_of: options.asOf });
      if (result === "superseded")
        throw new InputError(
          `Edition ${id} was stored, but a publish or rollback that started later is the one served.`,
        );
      printResult(`Published edition ${id} as of ${as_of}: ${ranked} of ${subjectsCounted(agents, subject)} ranked.`);
      if (hold) console.error(`This ends the hold, and scheduled editions resume. Its reason was: ${hold.reason}`);
    });
}

export function addRollback(program: Command): void {
  withBoardOptions(program.command("rollback"))
    .description("serve an earlier edition again, and hold scheduled editions until you publish")
    .argument("<id>", "the edition, from /api/v1/editions")
    .action(async (wanted: string, options: BoardOptions) => {
      showProgress("Rolling back");
      const { id, as_of, previous } = await rollback(connect(options), wanted);
      printResult(
        `Serving edition ${id} as of ${as_of}${previous && previous !== id ? `, in place of ${previous}` : ""}.`,
      );
      console.error('Nothing was deleted. Scheduled editions are held until you run "pulseboard publish".');
    });
}
