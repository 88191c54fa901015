// Waiting for other requests in the same isolate. The runtime may cancel any of them, so nobody waits on a promise alone.

const ASKS_AGAIN_AFTER_MS = 50;

/** The timer is the waiting request's own, so it fires even if the one that it waits for is gone. */
export function atMost(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    work.then(resolve).finally(() => clearTimeout(timer));
  });
}

interface Waiter {
  wake?: (value: null) => void;
}

/** Lets only so many requests do something at once. A turn is a lease: it ends by itself if it is never given back. */
export class Turns {
  readonly #taken = new Set<{ endsAt: number }>();
  /** The longest waiting first. */
  readonly #waiting = new Set<Waiter>();
  readonly #atOnce: number;
  readonly #lastsMs: number;

  constructor(atOnce: number, lastsMs: number) {
    this.#atOnce = atOnce;
    this.#lastsMs = lastsMs;
  }

  /** Resolves to the function that ends the turn. `keepsWaiting` is asked before each wait; on a no, no turn is taken. */
  async take(keepsWaiting = (): boolean => true): Promise<() => void> {
    const waiter: Waiter = {};
    try {
      while (!this.#isFree()) {
        if (!keepsWaiting()) return () => undefined;
        this.#waiting.add(waiter);
        await atMost(ASKS_AGAIN_AFTER_MS, new Promise((wake) => Object.assign(waiter, { wake })));
      }
    } finally {
      this.#waiting.delete(waiter);
    }
    const turn = { endsAt: Date.now() + this.#lastsMs };
    this.#taken.add(turn);
    return () => {
      this.#taken.delete(turn);
      const [next] = this.#waiting;
      if (next && this.#waiting.delete(next)) next.wake?.(null);
    };
  }

  #isFree(): boolean {
    if (this.#taken.size < this.#atOnce) return true;
    for (const turn of this.#taken) if (turn.endsAt <= Date.now()) this.#taken.delete(turn);
    return this.#taken.size < this.#atOnce;
  }
}
