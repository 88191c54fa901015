// How a task that uses the board reads a private one: through the runner, which alone holds the read token.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { InputError, messageOf } from "../../../lib/errors.ts";
import { BoardConnection, isStoppedByAccess } from "../../../platform/command/board-connection.ts";

const PASSED_HEADER = /^(accept|content-type|mcp-.*)$/;

/** A board that does not answer at all is the verifier's to report. */
async function turnsAway(board: BoardConnection): Promise<boolean> {
  const reply = await board.request("/api/v1/health", { method: "HEAD" }).catch(() => undefined);
  return reply !== undefined && (reply.status === 401 || isStoppedByAccess(reply));
}

export async function refusePrivateBoard(url: string): Promise<void> {
  if (await turnsAway(new BoardConnection(url)))
    throw new InputError(
      `The task reads the board at ${url}, which is private. Add --share-board to let it: the task, the agent and its model can then read all of the board.`,
    );
}

/** MCP's questions are the only reads that are posted. */
async function passOn(reader: BoardConnection, request: IncomingMessage, path: string): Promise<Response> {
  const { method = "GET" } = request;
  const isQuestion = method === "POST" && path === "/mcp";
  if (!isQuestion && method !== "GET" && method !== "HEAD")
    return new Response("A task may only read.", { status: 405 });
  const passed = Object.entries(request.headers).filter(([name]) => PASSED_HEADER.test(name));
  const headers = Object.fromEntries(passed.map(([name, value]) => [name, String(value)]));
  return reader.request(path, { method, headers, ...(isQuestion && { body: (await buffer(request)).toString() }) });
}

/** Runs `work` with a local address at which the board answers as a public one does. Its path is a secret of the series. */
export async function withSharedBoard<T>(reader: BoardConnection, work: (url: string) => Promise<T>): Promise<T> {
  if (await turnsAway(reader))
    throw new InputError(`The board at ${reader.url} refused to be read. Set PULSEBOARD_READ_TOKEN to its read token.`);
  const prefix = `/${randomBytes(12).toString("hex")}`;
  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith(`${prefix}/`)) return response.writeHead(404).end();
    try {
      const reply = await passOn(reader, request, request.url.slice(prefix.length));
      const [type, location] = [reply.headers.get("Content-Type"), reply.headers.get("Location")];
      const body = Buffer.from(await reply.arrayBuffer());
      if (type) response.setHeader("Content-Type", type);
      if (location?.startsWith("/")) response.setHeader("Location", prefix + location);
      return response.writeHead(reply.status).end(body);
    } catch (error) {
      return response.writeHead(502).end(messageOf(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`);
  } finally {
    server.close().closeAllConnections();
  }
}
