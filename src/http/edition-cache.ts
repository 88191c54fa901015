import { SECOND } from "../domain/time.ts";
import { EDITION_ID } from "../editions/inputs.ts";
import { openDatabase, type StoreBindings } from "../store/database.ts";
import { loadEdition, type PublishedEdition, servedEditionId } from "../store/editions.ts";
import type { Background } from "./context.ts";
import { Problem } from "./problem.ts";
import { Turns } from "./turns.ts";

const REREAD_AFTER_MS = SECOND;
/** Up to this age the pointer is reread in the background, so that a busy board never waits for D1. */
const TRUSTED_FOR_MS = 2 * SECOND;
/** The served one, and the two that `/changes` compares. */
const EDITIONS_KEPT = 3;
const TURN_LASTS_MS = 30 * SECOND;
const WAITS_FOR_A_TURN_MS = 20 * SECOND;

type Loading = Promise<PublishedEdition | undefined>;

/** An isolate's memory of the pointer and of the editions in use. Simultaneous requests share one load. */
export class EditionCache {
  /** The least recently used first. */
  readonly #editions = new Map<string, Loading>();
  readonly #turns = new Turns(1, TURN_LASTS_MS);
  #pointer: { id: string | null; readAt: number } = { id: null, readAt: 0 };
  #reading: Promise<string | null> | undefined;

  /** The served edition's id if it is known without waiting, else null. */
  knownId(env: StoreBindings, background: Background): string | null {
    const age = Date.now() - this.#pointer.readAt;
    if (age >= REREAD_AFTER_MS && !this.#reading) this.#read(env, background);
    return age < TRUSTED_FOR_MS ? this.#pointer.id : null;
  }

  async servedId(env: StoreBindings, background: Background): Promise<string | null> {
    return this.knownId(env, background) ?? this.#reading ?? this.#read(env, background);
  }

  /** After a publish through this isolate, there is no need to wait for the next reread. */
  async refresh(env: StoreBindings, background: Background): Promise<void> {
    await this.#reading?.catch(() => null);
    await this.#read(env, background);
  }

  async edition(env: StoreBindings, background: Background, id: string): Loading {
    return (await this.editions(env, background, [id]))[0];
  }

  /**
   * A load takes several times an edition's size, so requests for any but the served one take turns. Each asks for all that
   * it needs at once, and so holds none while it waits.
   */
  async editions(env: StoreBindings, background: Background, ids: readonly string[]): Promise<Awaited<Loading>[]> {
    const needsTurn = (): boolean =>
      ids.some((id) => EDITION_ID.test(id) && id !== this.#pointer.id && !this.#editions.has(id));
    if (!needsTurn()) return Promise.all(ids.map((id) => this.#load(env, background, id, ids)));

    const giveUpAt = Date.now() + WAITS_FOR_A_TURN_MS;
    const endTurn = await this.#turns.take(() => {
      if (Date.now() > giveUpAt)
        throw new Problem(503, "Many past editions are being read at once. Try again shortly.");
      return needsTurn();
    });
    const oneByOne = async (): Promise<Awaited<Loading>[]> => {
      const found = [];
      for (const id of ids) found.push(await this.#load(env, background, id, ids));
      return found;
    };
    const turn = oneByOne().finally(endTurn);
    background.waitUntil(turn.catch(() => null));
    return turn;
  }

  async #load(env: StoreBindings, background: Background, id: string, needed: readonly string[]): Loading {
    if (!EDITION_ID.test(id)) return undefined;
    const known = this.#editions.get(id);
    this.#editions.delete(id);
    for (const old of this.#editions.keys()) {
      if (this.#editions.size < EDITIONS_KEPT) break;
      if (old !== this.#pointer.id && !needed.includes(old)) this.#editions.delete(old);
    }
    const loading = known ?? loadEdition(env, id);
    this.#editions.set(id, loading);
    const forget = (): boolean => this.#editions.delete(id);
    // Other requests may be waiting on this load, so it has to outlive the one that began it.
    if (!known) background.waitUntil(loading.then((edition) => edition ?? forget(), forget));
    return loading;
  }

  #read(env: StoreBindings, background: Background): Promise<string | null> {
    const reading = servedEditionId(openDatabase(env))
      .catch((error) => {
        // While D1 is away, the last edition stays up.
        if (this.#pointer.id === null) throw error;
        console.warn(error);
        return this.#pointer.id;
      })
      .then((id) => {
        this.#pointer = { id, readAt: Date.now() };
        return id;
      })
      .finally(() => {
        this.#reading = undefined;
      });
    this.#reading = reading;
    background.waitUntil(reading.catch(() => null));
    return reading;
  }
}
