import { createServer } from "node:net";
import { errorCode, InputError, messageOf } from "../../domain/errors.ts";

function tryListening(port: number): Promise<Error | null> {
  return new Promise((resolve) => {
    const server = createServer().once("error", resolve);
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(null)));
  });
}

export async function requireFree(port: number): Promise<void> {
  const error = await tryListening(port);
  if (!error) return;
  throw new InputError(
    errorCode(error) === "EADDRINUSE"
      ? `Port ${port} is already in use. Stop what is using it, or choose another with --port.`
      : `Port ${port} cannot be used (${messageOf(error)}). Choose another with --port.`,
  );
}
