// The outlines that the next publishes will compare with. They are a cache, and a third of the editions' size.

import { chunked } from "../../lib/collections.ts";
import { canonicalJson } from "../../lib/hash.ts";
import { KEPT } from "../../platform/bucket-keys.ts";
import type { StoreBindings } from "../../platform/store/database.ts";
import type { Board } from "../board.ts";
import type { Edition, EditionHeader } from "../model.ts";
import { type Outline, outlineOf } from "../outline.ts";
import { editionPages } from "./editions.ts";
import { dropKept, getKept, hashOfAll, keep, keptKeys } from "./kept.ts";

const FOLDER = `${KEPT}outlines/`;
const AGENTS_PER_PAGE = 250;

/** An edition that has other methods looks under another key, finds nothing, and reads the earlier one whole. */
async function keysFor(id: string, { methods, catalogue }: EditionHeader): Promise<(page: number) => string> {
  const hash = await hashOfAll(canonicalJson([methods, catalogue]));
  return (page) => `${FOLDER}${id}/${hash}/${page}`;
}

export async function keepOutline(bucket: R2Bucket, boards: readonly Board[], edition: Edition): Promise<void> {
  const keyOf = await keysFor(edition.id, edition);
  const pages = chunked(edition.standings, AGENTS_PER_PAGE).map((standings) => ({ ...edition, standings, tools: [] }));
  for (const [place, page] of [...pages, { ...edition, standings: [] }].entries())
    await keep(bucket, keyOf(place), outlineOf(boards, page));
}

/** As `editionPages`, to be compared with `later`. From the first page that is not kept, they are the edition's own. */
export async function* outlinePages(env: StoreBindings, id: string, later: EditionHeader): AsyncGenerator<Outline> {
  const keyOf = await keysFor(id, later);
  let given = 0;
  for (let place = 0; ; place++) {
    const page = await getKept<Outline>(env.BUCKET, keyOf(place));
    if (!page) break;
    given += page.standings.length;
    yield page;
    if (page.standings.length === 0) return;
  }
  for await (const page of editionPages(env, id)) {
    yield { ...page, standings: page.standings.slice(Math.max(0, given)) };
    given -= page.standings.length;
  }
}

export async function dropOutlinesBut(bucket: R2Bucket, ids: readonly (string | undefined)[]): Promise<void> {
  const isNeeded = (key: string): boolean => ids.some((id) => key.startsWith(`${FOLDER}${id}/`));
  await dropKept(
    bucket,
    (await keptKeys(bucket, FOLDER)).filter((key) => !isNeeded(key)),
  );
}
