import type { Figure } from "../../collect/figures/model.ts";
import { quote } from "../../lib/errors.ts";
import { CLOCK_SKEW_MS, DAY, isoDay, isoTime } from "../../lib/time.ts";
import { settingsOf } from "../../platform/settings.ts";
import { atomically, openDatabase, type Statement, type StoreBindings } from "../../platform/store/database.ts";
import { EDITION_ID, type FileHashes, type Gatherers, registryHash, setupHash } from "../inputs.ts";
import type { Edition } from "../model.ts";
import type { Hold, PublishReport, PublishRequest, RollbackReport, RollbackRequest } from "../publication.ts";
import { leadOf, type Recipe } from "../recipe.ts";
import { contentHash, scoreThawed, type Thawed } from "../score.ts";
import { type Served, servedWith, summaryOf } from "../served.ts";
import { reportsOf, writeResults } from "../snapshot/files.ts";
import {
  type EditionRow,
  editionIdOn,
  editionPages,
  latestEditionRow,
  loadEdition,
  servedEditionId,
  servedEditionRow,
} from "../store/editions.ts";
import { putManifest, resultWriter } from "../store/files.ts";
import { dropOutlinesBut, keepOutline } from "../store/outlines.ts";
import { noteChecked, placeHold, serveAgain, servingBatch, takeSequence } from "../store/pointer.ts";
import { freezeInputs } from "./freeze.ts";
import { askGate } from "./gate.ts";
import { type DaysToFreeze, freezeMentions } from "./mentions.ts";

/** What a publish is made of, the features' parts included. */
export interface Publishing extends Recipe {
  /** For the inputs that a board reads and a feature keeps. */
  gatherers: Gatherers;
  /** Each takes what it needs from the new edition. Once that has left memory, it adds to the batch that serves it. */
  alongside: readonly ((env: StoreBindings, edition: Edition, sequence: number) => Promise<() => Statement[]>)[];
}

export interface PublisherBindings extends StoreBindings {
  SETTINGS?: string;
}

/** The parts of a publish that run as invocations of their own, so that each has its own limits. */
export interface Slices {
  freezeDays(days: DaysToFreeze): Promise<void>;
  recordHistory(served: Served): Promise<void>;
}

export interface Job {
  env: PublisherBindings;
  publishing: Publishing;
  slices: Slices;
}

/** What a publish came to, and the edition that its report is about. */
type Outcome = Pick<PublishReport, "result" | "hold"> & { served: Served };

/** Undefined if the served edition is not to be found. */
async function keepServing({ env, publishing }: Job, id: string, hold?: Hold): Promise<Outcome | undefined> {
  let served: Served | undefined;
  for await (const page of editionPages(env, id)) served = servedWith(publishing.boards, page, served);
  if (!served) return undefined;
  await noteChecked(openDatabase(env), Date.now());
  return hold ? { result: "held", hold, served } : { result: "unchanged", served };
}

/** An edition that is scored and not yet stored. It holds neither the inputs nor the mentions, which leaves room to store it. */
interface Draft {
  edition: Edition;
  inputs: FileHashes;
  reports: Record<string, object>;
  content_hash: string;
  setup_hash: string;
  /** Those that say that a thing is gone, for the gate. */
  gone: Figure[];
}

async function draftOf(
  { env, publishing, slices }: Job,
  thawed: Thawed,
  asOf: number,
  isCurrent: boolean,
): Promise<Draft> {
  const [{ boards }, { hashes, inputs }] = [publishing, thawed];
  const mentions = await freezeMentions(env, {
    agents: inputs.agents,
    method: leadOf(boards).lead.evidenceRules(inputs.methods).texts,
    asOf,
    isCurrent,
    inSlice: (days) => slices.freezeDays(days),
  });
  const edition = await scoreThawed(boards, thawed, mentions, asOf);
  return {
    edition,
    inputs: { ...hashes, ...mentions.files },
    reports: reportsOf(publishing, edition, mentions),
    content_hash: await contentHash(boards, hashes, mentions, edition),
    setup_hash: await setupHash(boards, hashes, mentions),
    gone: inputs.figures.filter(({ value }) => value === null),
  };
}

/** What a scheduled publish reports if nothing has changed since `last`, or if the gate holds the draft. */
async function reasonToStop(
  job: Job,
  last: EditionRow,
  { edition, content_hash, setup_hash, gone }: Draft,
  { registry_hash, is_edited }: { registry_hash: string } & PublishRequest,
): Promise<Outcome | undefined> {
  const [{ env }, { boards }] = [job, job.publishing];
  const [db, asOf] = [openDatabase(env), Date.parse(edition.as_of)];
  if (last.content_hash === content_hash && last.as_of <= asOf + CLOCK_SKEW_MS) return keepServing(job, last.id);
  // The served edition may be about the past, and what has changed since then is no collapse.
  const latest = await latestEditionRow(db, asOf);
  if (is_edited || latest?.registry_hash !== registry_hash || latest.setup_hash !== setup_hash) return undefined;
  const reason = await askGate(env, boards, latest, edition, gone);
  if (!reason) return undefined;
  const placed = await placeHold(db, { by: "gate", since: isoTime(Date.now()), reason }, last.id);
  return placed ? keepServing(job, last.id, placed) : { result: "superseded", served: servedWith(boards, edition) };
}

/** Freezes the inputs, scores them, writes the files, and only then moves the pointer. */
async function publishEdition(job: Job, request: PublishRequest): Promise<Outcome> {
  const { env, publishing } = job;
  const [{ boards }, db] = [publishing, openDatabase(env)];
  const { sequence, hold } = await takeSequence(db);
  const asOf = request.as_of ?? Date.now();

  const frozen = await freezeInputs(env, publishing, settingsOf(env), asOf);
  const registry_hash = await registryHash(boards, frozen.hashes);

  // A maintainer's own publish, and a first edition, have nothing to answer to.
  const last = request.only_if_changed ? await servedEditionRow(db) : undefined;
  const isSameRegistry = last?.registry_hash === registry_hash && !request.is_edited;
  const ends: Hold["by"][] = !last ? ["gate", "rollback"] : isSameRegistry ? [] : ["gate"];
  const held = last && hold && !ends.includes(hold.by) && (await keepServing(job, last.id, hold));
  if (held) return held;

  // Each step is a function of its own, so that what it holds leaves memory before the next.
  const storeDraft = async (): Promise<Outcome | Pick<Draft, "edition" | "content_hash" | "setup_hash">> => {
    const draft = await frozen.store().then((thawed) => draftOf(job, thawed, asOf, request.as_of === undefined));
    const stopped = last && (await reasonToStop(job, last, draft, { ...request, registry_hash }));
    if (stopped) return stopped;
    await putManifest(env.BUCKET, await writeResults(publishing, draft, resultWriter(env.BUCKET, draft.edition.id)));
    await keepOutline(env.BUCKET, boards, draft.edition);
    // The boards remember an edition's rows and its other method by its object, so a copy lets go of them.
    return { edition: { ...draft.edition }, content_hash: draft.content_hash, setup_hash: draft.setup_hash };
  };
  const readyToServe = async (): Promise<Outcome | { served: Served; parts: (() => Statement[])[] }> => {
    const stored = await storeDraft();
    if ("result" in stored) return stored;
    const { edition, ...hashes } = stored;
    const alongside: (() => Statement[])[] = [];
    for (const takeFrom of publishing.alongside) alongside.push(await takeFrom(env, edition, sequence));
    const serving = { sequence, hashes: { ...hashes, registry_hash }, now: Date.now(), ends };
    const batch = await servingBatch(db, boards, edition, serving);
    return { served: servedWith(boards, edition), parts: [() => batch, ...alongside] };
  };
  const ready = await readyToServe();
  if ("result" in ready) return ready;

  const { served, parts } = ready;
  await atomically(
    db,
    parts.splice(0).flatMap((statements) => statements()),
  );
  if ((await servedEditionId(db)) !== served.id) return { result: "superseded", served };
  return { result: "published", ...(hold && { hold }), served };
}

/** The next publishes compare with the latest edition, and with the last of the day before it. */
async function dropSpentOutlines(env: StoreBindings): Promise<void> {
  const db = openDatabase(env);
  const latest = await latestEditionRow(db, Date.now());
  const dayBefore = latest && (await editionIdOn(db, Date.parse(isoDay(latest.as_of)) - DAY));
  await dropOutlinesBut(env.BUCKET, [latest?.id, dayBefore]);
}

/** The edition is served whatever happens here, and the next scheduled publish calls this again. */
async function catchUpHistory(slices: Slices, served: Served): Promise<void> {
  await slices.recordHistory(served).catch(console.error);
}

/** The history is written once the edition has left memory, which an invocation shares with those that it starts. */
export async function publish(job: Job, request: PublishRequest): Promise<PublishReport> {
  const { served, ...outcome } = await publishEdition(job, request);
  if (outcome.result === "published") await dropSpentOutlines(job.env).catch(console.error);
  if (outcome.result !== "superseded") await catchUpHistory(job.slices, served);
  return { ...outcome, ...summaryOf(served) };
}

async function serveEarlier({ env, publishing }: Job, id: string): Promise<Served | undefined> {
  const edition = EDITION_ID.test(id) ? await loadEdition(env, id) : undefined;
  if (!edition) return undefined;
  const reason = `The maintainer rolled the board back to edition ${id}.`;
  await serveAgain(openDatabase(env), publishing.boards, edition, {
    by: "rollback",
    since: isoTime(Date.now()),
    reason,
  });
  return servedWith(publishing.boards, edition);
}

/** Serves an earlier edition again, and holds scheduled ones until the maintainer publishes. */
export async function rollback(job: Job, { id }: RollbackRequest): Promise<RollbackReport | { obstacle: string }> {
  const previous = await servedEditionId(openDatabase(job.env));
  const served = await serveEarlier(job, id);
  if (!served)
    return { obstacle: `There is no edition ${quote(id)}, so nothing was changed. /api/v1/editions lists them.` };
  await catchUpHistory(job.slices, served);
  return { ...summaryOf(served), previous };
}
