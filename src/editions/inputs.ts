// An edition's inputs: the files that they are frozen as, and the hashes that name the edition.

import { newestFirst } from "../collect/figures/evidence.ts";
import type { Figure } from "../collect/figures/model.ts";
import { canonicalJson, compareText, sha256 } from "../lib/hash.ts";
import { isoTime } from "../lib/time.ts";
import { spelled } from "../lib/wording.ts";
import type { Settings } from "../platform/settings.ts";
import type { Database, StoreBindings } from "../platform/store/database.ts";
import type { Agent } from "../registry/agent.ts";
import { type Catalogue, FIRST_CATALOGUE, findSignal, signalOf } from "../registry/catalogue.ts";
import { numericValue, publishedValue } from "../registry/signals.ts";
import type { SentimentTally } from "../sentiment/score/tally.ts";
import type { Board } from "./board.ts";
import { EDITION_FORMAT, type Methods } from "./model.ts";
import { boardsOf } from "./recipe.ts";

/** Everything that an edition is computed from. A board adds its own with `declare module`. */
export interface Inputs {
  agents: Agent[];
  figures: Figure[];
  methods: Methods;
  catalogue: Catalogue;
}

interface Gathering {
  db: Database;
  bucket: StoreBindings["BUCKET"];
  settings: Settings;
  asOf: number;
  /** The shared inputs, and those of the boards that are listed before this one. */
  inputs: Inputs;
}

export type Gatherers = { [Name in keyof Inputs]?: (gathering: Gathering) => Promise<Inputs[Name]> };

interface Described<Name extends keyof Inputs> {
  /** Its key in `Inputs`, and the stem of its file's name. */
  name: Name;
  about: string;
  /** What the file holds, in an order that does not depend on how it arrived. A long list may be an iterator. */
  content(inputs: Inputs): unknown;
  /** Reads it from the stores. A board leaves this out where a feature hands the input to the publisher. */
  gather?: Gatherers[Name];
  /** Only the maintainer changes it, so the gate lets the next edition through. A new registry also ends the gate's hold. */
  partOf?: "registry" | "setup";
}

export type InputFile = { [Name in keyof Inputs]-?: Described<Name> }[keyof Inputs];

export interface EditionFile {
  text: string;
  sha256: string;
}

/** By file name. */
export type FrozenInputs = Record<string, EditionFile>;

export type FileHashes = Record<string, { sha256: string }>;

/** Mentions are too many to hold, so an edition gets their files' hashes and the tally of those files. */
export interface FrozenMentions {
  /** `identity` is what the edition's id takes from a file. */
  files: Record<string, { sha256: string; identity: string }>;
  tally: SentimentTally;
}

type FrozenFigure = Omit<Figure, "value" | "observed_at"> & { value: number | string | null; observed_at: string };

export async function editionFile(text: string): Promise<EditionFile> {
  return { text, sha256: await sha256(text) };
}

export function sortedBy<T>(rows: readonly T[], key: (row: T) => string[]): T[] {
  return rows.toSorted((a, b) => compareText(key(a).join(" "), key(b).join(" ")));
}

function frozenFigures({ figures, catalogue }: Inputs): Iterable<FrozenFigure> {
  return figures
    .filter(({ signal }) => findSignal(catalogue, signal))
    .toSorted((a, b) => compareText(a.agent, b.agent) || compareText(a.signal, b.signal) || newestFirst(a, b))
    .values()
    .map((figure) => ({
      ...figure,
      value: publishedValue(signalOf(catalogue, figure.signal), figure.value),
      observed_at: isoTime(figure.observed_at),
    }));
}

export function fileNameOf({ name }: Pick<InputFile, "name">): string {
  return `${name}.json`;
}

/** Every input of an edition with these boards, in the manifest's order. The mentions have files of their own. */
export function inputsOf(boards: readonly Board[]): InputFile[] {
  return [
    {
      name: "agents",
      about: "The registry of agents, with their sourced facts",
      content: ({ agents }) => sortedBy(agents, ({ slug }) => [slug]),
      partOf: "registry",
    },
    { name: "figures", about: "The figures in force, each with its source and time", content: frozenFigures },
    ...boards.flatMap(({ inputs }) => inputs),
    {
      name: "methods",
      about: `Every constant of the ${spelled(boards.length)} methods`,
      content: ({ methods }) => methods,
    },
    {
      name: "catalogue",
      about: "The signals, terms, benchmarks, categories and groups, with their labels and order",
      content: ({ catalogue }) => catalogue,
      partOf: "setup",
    },
  ];
}

/** Those that a snapshot has to hold. One of release 0.1.0 lists no catalogue, and its id is the hash of the others. */
export function inputsExpected(boards: readonly Board[], listed: FileHashes): InputFile[] {
  return inputsOf(boards).filter((input) => input.name !== "catalogue" || fileNameOf(input) in listed);
}

/** The text of `canonicalJson({ format, [name]: content })`, a list's items one by one, so that it is never copied whole. */
function piecesOf(name: string, content: unknown): string[] {
  const [opening, closing] = canonicalJson({ format: EDITION_FORMAT, [name]: null }).split(":null");
  if (!(Symbol.iterator in Object(content))) return [`${opening}:${canonicalJson(content)}${closing}`];
  const items = Array.from(content as Iterable<unknown>, (item, place) => (place > 0 ? "," : "") + canonicalJson(item));
  return [`${opening}:[`, ...items, `]${closing}`];
}

/** Each file's name and text. They are sorted, so that the same facts give the same bytes in whatever order they arrived. */
type InputTexts = [file: string, pieces: string[]][];

export function textsOf(boards: readonly Board[], inputs: Inputs): InputTexts {
  return inputsOf(boardsOf(inputs, boards)).map((input) => [
    fileNameOf(input),
    piecesOf(input.name, input.content(inputs)),
  ]);
}

export async function asFiles(texts: InputTexts): Promise<FrozenInputs> {
  const files = texts.map(async ([file, pieces]) => [file, await editionFile(pieces.join(""))]);
  return Object.fromEntries(await Promise.all(files));
}

export function freeze(boards: readonly Board[], inputs: Inputs): Promise<FrozenInputs> {
  return asFiles(textsOf(boards, inputs));
}

export function thaw(frozen: FrozenInputs): Inputs {
  const { figures, ...rest }: Omit<Inputs, "figures"> & { figures: FrozenFigure[] } = Object.assign(
    { catalogue: FIRST_CATALOGUE },
    ...Object.values(frozen).map(({ text }) => JSON.parse(text)),
  );
  return {
    ...rest,
    figures: figures.map((figure) => ({
      ...figure,
      value: numericValue(figure.value),
      observed_at: Date.parse(figure.observed_at),
    })),
  };
}

export function hashesOf(files: FileHashes): FileHashes {
  return Object.fromEntries(Object.entries(files).map(([name, { sha256 }]) => [name, { sha256 }]));
}

/** Hashes every input file (the method's version is in one) together with `extra`. */
export async function hashInputs(frozen: FileHashes, mentions: FrozenMentions, extra: unknown): Promise<string> {
  const identities = Object.entries(mentions.files).map(([name, { identity }]) => [name, { sha256: identity }]);
  const voices = await mentions.tally.voicesHash();
  return sha256(canonicalJson([{ ...hashesOf(frozen), ...Object.fromEntries(identities), voices }, extra]));
}

export const EDITION_ID = /^[0-9a-f]{16}$/;

export async function editionId(frozen: FileHashes, mentions: FrozenMentions, asOf: number): Promise<string> {
  return (await hashInputs(frozen, mentions, isoTime(asOf))).slice(0, 16);
}

function hashOfFiles(files: FileHashes, names: readonly string[]): Promise<string> {
  return sha256(canonicalJson(names.map((name) => files[name]?.sha256)));
}

function namesOfPart(boards: readonly Board[], part: InputFile["partOf"]): string[] {
  return inputsOf(boards).flatMap((input) => (input.partOf === part ? fileNameOf(input) : []));
}

/** Changes with the agents and the other subjects that are listed. */
export function registryHash(boards: readonly Board[], frozen: FileHashes): Promise<string> {
  return hashOfFiles(frozen, namesOfPart(boards, "registry"));
}

/** Changes with the weights, the methods' constants, the catalogue and the starter data. */
export function setupHash(boards: readonly Board[], frozen: FileHashes, mentions: FrozenMentions): Promise<string> {
  const starter = Object.keys(mentions.files).filter((name) => name.startsWith("mentions/starter."));
  return hashOfFiles({ ...frozen, ...mentions.files }, ["methods.json", ...namesOfPart(boards, "setup"), ...starter]);
}
