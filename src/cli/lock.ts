import type { LockOptions } from "proper-lockfile";
import { errorCode, InputError } from "../domain/errors.ts";
import { SECOND } from "../domain/time.ts";

const RETRIES = 14;

/**
 * Returns the function that unlocks. A lock that has not been touched for `stale` milliseconds was left by a process that
 * was killed, so this waits a little longer than that before it fails with `whenTaken`.
 */
export async function lock(
  folder: string,
  whenTaken: string,
  { stale = 5 * SECOND, ...place }: Pick<LockOptions, "stale" | "lockfilePath"> = {},
): Promise<() => Promise<void>> {
  // Loaded here because it installs signal handlers, which the other commands should not have.
  const lockfile = await import("proper-lockfile");
  const retries = { retries: RETRIES, factor: 1, minTimeout: stale / 10 };
  return lockfile.lock(folder, { ...place, stale, retries, onCompromised: console.warn }).catch((error) => {
    throw errorCode(error) === "ELOCKED" ? new InputError(whenTaken) : error;
  });
}
