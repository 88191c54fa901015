import { type Command, InvalidArgumentError, Option } from "commander";
import { isWebAddress } from "../../lib/fields.ts";
import { BoardConnection, isLocal } from "./board-connection.ts";
import { DataFolder, DEFAULT_DATA_FOLDER } from "./data-folder.ts";
import { deploymentAt } from "./deployment.ts";
import { checkedToken, readTokenIn, serviceTokenIn } from "./environment.ts";

export const DEFAULT_PORT = 8787;

export interface BoardOptions {
  url?: string;
  data: string;
}

export function parseAddress(text: string): string {
  if (!isWebAddress(text)) throw new InvalidArgumentError("Give a full address, such as http://127.0.0.1:8787.");
  return text.replace(/\/+$/, "");
}

export function dataOption(): Option {
  return new Option("--data <dir>", "the folder that holds a local board's state, and the admin tokens").default(
    DEFAULT_DATA_FOLDER,
  );
}

export function configOption(): Option {
  return new Option("--config <file>", "the board's settings (default: ./pulseboard.json, if there is one)");
}

/** For the commands that set a board up. */
export function withContentOptions(command: Command): Command {
  return command
    .option(
      "--registry <path>",
      "your own list, or a workbook of it with its figures and results, and none of the starter data",
    )
    .option("--no-starter", "the bundled list, with no bundled figures, mentions or Arena results");
}

/** For the commands that talk to a running board. */
export function withBoardOptions(command: Command): Command {
  const url = new Option(
    "--url <url>",
    `the board's address (default: the one running from --data, else http://127.0.0.1:${DEFAULT_PORT})`,
  );
  return command.addOption(url.env("PULSEBOARD_URL").argParser(parseAddress)).addOption(dataOption());
}

export function tokenFromEnvironment(): string | undefined {
  return checkedToken(process.env.PULSEBOARD_ADMIN_TOKEN, "PULSEBOARD_ADMIN_TOKEN");
}

function addressOf({ url, data }: BoardOptions): string {
  return url?.replace(/\/+$/, "") ?? new DataFolder(data).address() ?? `http://127.0.0.1:${DEFAULT_PORT}`;
}

/** A kept token goes only to the board that it was made for. */
function keptToken(data: string, address: string): string | undefined {
  return deploymentAt(data, address)?.token ?? (isLocal(address) ? new DataFolder(data).savedToken() : undefined);
}

export function connect(options: BoardOptions, pausesMs?: readonly number[]): BoardConnection {
  const address = addressOf(options);
  const token = tokenFromEnvironment() ?? keptToken(options.data, address) ?? readTokenIn(process.env);
  return new BoardConnection(address, token, pausesMs, serviceTokenIn(process.env));
}

/** For a command that anyone may point at a stranger's board, which must not be handed the admin token of their own. */
export function connectToRead(options: BoardOptions): BoardConnection {
  const address = addressOf(options);
  const isOwn =
    isLocal(address) ||
    URL.parse(process.env.PULSEBOARD_URL ?? "")?.origin === new URL(address).origin ||
    deploymentAt(options.data, address) !== undefined;
  const token =
    readTokenIn(process.env) ?? (isOwn ? (tokenFromEnvironment() ?? keptToken(options.data, address)) : undefined);
  return new BoardConnection(address, token, [], serviceTokenIn(process.env));
}

/** For reading on behalf of someone else's program, so never with the admin token. */
export function connectAsReader(options: BoardOptions): BoardConnection {
  const address = addressOf(options);
  const token =
    readTokenIn(process.env) ??
    deploymentAt(options.data, address)?.record.read_token ??
    (isLocal(address) ? new DataFolder(options.data).savedReadToken() : undefined);
  return new BoardConnection(address, token, [], serviceTokenIn(process.env));
}
