import { Cron } from "croner";
import { messageOf } from "../../domain/errors.ts";
import { CRITICS, PUBLISHER, SCORER } from "../worker-plan.ts";
import type { LocalBoard } from "./board.ts";

/** Slow sources, and posts in the queue, must not keep the first results off the board until the hour. */
const FIRST_PUBLISHES_MS = [15_000, 60_000, 300_000];

/**
 * Stands in for Cloudflare's scheduler, since crons never fire by themselves locally. The scorer's sweep always runs. A
 * live board also collects now, publishes, and then keeps every schedule. Returns the function that stops it.
 */
export function runOnSchedule({ plan, fireCron }: Pick<LocalBoard, "plan" | "fireCron">, isLive: boolean): () => void {
  let isStopped = false;
  const fire = async (worker: string): Promise<void> => {
    if (isStopped) return;
    await fireCron(worker).catch((error) => isStopped || console.error(`${worker}: ${messageOf(error)}`));
  };
  const triggers = plan
    .flatMap(({ config }) => (config.triggers?.crons ?? []).map((cron) => ({ worker: config.name, cron })))
    .filter(({ worker }) => isLive || worker === SCORER);
  const timers = triggers.map(({ worker, cron }) => new Cron(cron, { utcOffset: 0 }, () => fire(worker)));

  const firstPublishes = isLive ? FIRST_PUBLISHES_MS.map((delay) => setTimeout(() => fire(PUBLISHER), delay)) : [];
  if (isLive) {
    console.error("Collecting now; /status shows how each source is doing.");
    const collectors = triggers.filter(({ worker }) => ![PUBLISHER, SCORER, CRITICS].includes(worker));
    // The critics wait for the figures, or their panels would be paid for again within the hour.
    void Promise.all(collectors.map(({ worker }) => fire(worker))).then(() =>
      Promise.all([PUBLISHER, CRITICS].map(fire)),
    );
  }
  return () => {
    isStopped = true;
    firstPublishes.forEach(clearTimeout);
    for (const timer of timers) timer.stop();
  };
}
