// An isolate's memory of the pointer and of the editions in use. The runtime may cancel a request at any moment, and its
// promises then never settle. So requests share only finished values, and each waits on timers and queries of its own.

import { LRUCache } from "lru-cache";
import { SECOND } from "../../lib/time.ts";
import { openDatabase, type StoreBindings } from "../../platform/store/database.ts";
import type { Background } from "../../platform/web/context.ts";
import { Problem } from "../../platform/web/problem.ts";
import { EDITION_ID } from "../inputs.ts";
import type { Edition } from "../model.ts";
import type { Roster } from "../roster.ts";
import { editionPages, loadEdition, type PublishedEdition } from "../store/editions.ts";
import { loadExcerpt, loadRoster, type Wanted } from "../store/excerpts.ts";
import { pointerPosition } from "../store/pointer.ts";

const REREAD_AFTER_MS = SECOND;
/** Up to this age the pointer is reread in the background, so that a busy board never waits for D1. */
const TRUSTED_FOR_MS = 2 * SECOND;
/** The served one, and the two that `/changes` compares. */
const EDITIONS_KEPT = 3;
/** In all of them together, so a large board keeps fewer. */
const AGENTS_KEPT = 2000;
/** After this a load is taken to have been cancelled, and the next may begin. */
const LONGEST_LOAD_MS = 10 * SECOND;
const LONGEST_WAIT_MS = 20 * SECOND;
const LOOKS_AGAIN_AFTER_MS = 10;
/** A request that has not looked again for this long has been answered or cancelled. */
const STILL_WAITING_FOR_MS = 5 * LOOKS_AGAIN_AFTER_MS;

/** Lasts until a publish, a rollback or a restore moves the pointer. A restore can remove any edition, so none is carried over. */
interface Era {
  id: string | null;
  sequence: number;
  editions: LRUCache<string, PublishedEdition>;
  /** False for an edition that has none stored. */
  rosters: LRUCache<string, Roster | false>;
}

type Found = PublishedEdition | undefined;

type Kind = "served" | "past" | "roster";

type Look<Value> = { found: Value | Promise<Value> } | { kind: Kind; load(): Promise<Value> };

const twoFit = (agents: number): boolean => 2 * agents <= AGENTS_KEPT;

export class EditionCache {
  #era: Era | undefined;
  #reads = { begun: 0, accepted: 0, begunAt: 0, acceptedAt: 0 };
  /** A load takes several times an edition's size, so past editions load one at a time. */
  readonly #loading = { served: { until: 0 }, past: { until: 0 }, roster: { until: 0 } };
  /** The most agents that a loaded edition has had. */
  #largest: number | undefined;
  /** While a request waits for the served edition, no past one begins to load. */
  #servedIsAwaitedUntil = 0;

  async servedId(env: StoreBindings, background: Background): Promise<string | null> {
    return (await this.#currentEra(env, background)).id;
  }

  /** Changes whenever the pointer moves. */
  async sequence(env: StoreBindings, background: Background): Promise<number> {
    return (await this.#currentEra(env, background)).sequence;
  }

  /** The same with no wait. Undefined if D1 has to be asked first. */
  trustedSequence(env: StoreBindings, background: Background): number | undefined {
    return this.#trustedEra(env, background)?.sequence;
  }

  /** After a publish through this isolate, there is no need to wait for the next reread. */
  async refresh(env: StoreBindings): Promise<void> {
    await this.#read(env);
  }

  edition(env: StoreBindings, background: Background, id: string): Promise<Found> {
    return this.#inTurn<Found>(env, background, (era) =>
      !EDITION_ID.test(id) || era.editions.has(id)
        ? { found: era.editions.get(id) }
        : { kind: id === era.id ? "served" : "past", load: () => this.#load(era, env, id, [id]) },
    );
  }

  /**
   * Gives `read` two editions, so that a request holds neither while it waits. Where both do not fit, the earlier comes
   * in pages, and no other past edition is loaded until `read` has ended.
   */
  compare<Value>(
    env: StoreBindings,
    background: Background,
    ids: readonly [earlier: string, later: string],
    read: (earlier: Found | AsyncIterable<Edition>, later: Found) => Promise<Value>,
  ): Promise<Value> {
    const [earlierId, laterId] = ids;
    return this.#inTurn<Value>(env, background, (era) => {
      const [earlier, later] = ids.map((id) => era.editions.get(id));
      if (earlier && later) return { found: read(earlier, later) };
      // Worked out here: if `load` named `earlier`, it would hold that edition after the cache had dropped it.
      const needed = twoFit(earlier?.standings.length ?? 0) ? ids : [laterId];
      const load = async (): Promise<Value> => {
        const last = await this.#load(era, env, laterId, needed);
        const isLarge = !twoFit(last?.standings.length ?? 0) && earlierId !== laterId;
        return read(isLarge ? editionPages(env, earlierId) : await this.#load(era, env, earlierId, ids), last);
      };
      return { kind: "past", load };
    });
  }

  /** The whole edition if it is in memory, else only what is wanted of it. Undefined if it can only be loaded whole. */
  async excerpt(env: StoreBindings, background: Background, id: string, wanted: Wanted): Promise<Edition | undefined> {
    const { editions } = await this.#currentEra(env, background);
    return editions.get(id) ?? loadExcerpt(openDatabase(env), id, wanted);
  }

  /** The stored one. Undefined if there is none, or if the edition is in memory and D1 need not be asked. */
  roster(env: StoreBindings, background: Background, id: string): Promise<Roster | undefined> {
    return this.#inTurn(env, background, ({ editions, rosters }) => {
      if (rosters.has(id) || editions.has(id)) return { found: rosters.get(id) || undefined };
      const load = async (): Promise<Roster | undefined> => {
        const roster = await loadRoster(openDatabase(env), id);
        rosters.set(id, roster ?? false);
        return roster;
      };
      return { kind: "roster", load };
    });
  }

  async #load(era: Era, env: StoreBindings, id: string, needed: readonly string[]): Promise<Found> {
    const { editions } = era;
    if (editions.has(id)) return editions.get(id);
    makeRoom(era, needed);
    const edition = await loadEdition(env, id);
    if (!edition) return undefined;
    editions.set(id, edition);
    this.#largest = Math.max(this.#largest ?? 0, edition.standings.length);
    return edition;
  }

  /** The served edition loads beside a past one only where both are known to fit. Otherwise it has the next turn. */
  #mustWait(kind: Kind): boolean {
    const now = Date.now();
    const isLoading = (other: Kind): boolean => now < this.#loading[other].until;
    if (kind === "roster" || (this.#largest !== undefined && twoFit(this.#largest))) return isLoading(kind);
    const isBusy = isLoading("served") || isLoading("past");
    if (kind === "past") return isBusy || now < this.#servedIsAwaitedUntil;
    if (isBusy) this.#servedIsAwaitedUntil = now + STILL_WAITING_FOR_MS;
    return isBusy;
  }

  /** Looks until it finds the thing in memory, or it is its turn to load. */
  async #inTurn<Value>(env: StoreBindings, background: Background, look: (era: Era) => Look<Value>): Promise<Value> {
    const giveUpAt = Date.now() + LONGEST_WAIT_MS;
    await this.#currentEra(env, background);
    while (this.#era && Date.now() < giveUpAt) {
      const seen = look(this.#era);
      if ("found" in seen) return seen.found;
      if (!this.#mustWait(seen.kind)) {
        const turn = { until: Date.now() + LONGEST_LOAD_MS };
        this.#loading[seen.kind] = turn;
        const loading = seen.load().finally(() => {
          turn.until = 0;
        });
        // A visitor who leaves would otherwise cancel it, and keep the rest waiting.
        background.waitUntil(loading.catch(() => null));
        return loading;
      }
      await scheduler.wait(LOOKS_AGAIN_AFTER_MS);
    }
    throw new Problem(503, "Many editions are being read at once. Try again shortly.");
  }

  async #currentEra(env: StoreBindings, background: Background): Promise<Era> {
    return this.#trustedEra(env, background) ?? this.#read(env);
  }

  #trustedEra(env: StoreBindings, background: Background): Era | undefined {
    const [era, now] = [this.#era, Date.now()];
    if (!era || now - this.#reads.acceptedAt >= TRUSTED_FOR_MS) return undefined;
    if (now - this.#reads.begunAt >= REREAD_AFTER_MS) background.waitUntil(this.#read(env));
    return era;
  }

  async #read(env: StoreBindings): Promise<Era> {
    const number = ++this.#reads.begun;
    this.#reads.begunAt = Date.now();
    const { id, sequence } = await pointerPosition(openDatabase(env)).catch((error) => {
      // While D1 is away, the last edition stays up.
      if (!this.#era?.id) throw error;
      console.warn(error);
      return this.#era;
    });
    // A slow read must not undo what a later one has found.
    if (this.#era && number < this.#reads.accepted) return this.#era;
    this.#reads = { ...this.#reads, accepted: number, acceptedAt: Date.now() };
    if (this.#era?.sequence !== sequence || this.#era.id !== id)
      this.#era = {
        id,
        sequence,
        editions: new LRUCache({ max: EDITIONS_KEPT }),
        rosters: new LRUCache({ max: EDITIONS_KEPT }),
      };
    return this.#era;
  }
}

/** For one more of the same size. What this request needs stays, and the served edition is the last to go. */
function makeRoom({ id: servedId, editions }: Era, needed: readonly string[]): void {
  const size = Math.max(1, ...[...editions.values()].map(({ standings }) => standings.length));
  const room = Math.min(EDITIONS_KEPT, Math.floor(AGENTS_KEPT / size));
  const spare = [...editions.rkeys()].filter((id) => !needed.includes(id));
  for (const id of spare.sort((a, b) => Number(a === servedId) - Number(b === servedId)))
    if (editions.size >= room) editions.delete(id);
}
