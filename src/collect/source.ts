// What a source is: the questions that it answers, and the helpers that read its replies.

import * as z from "zod";
import { describeIssues } from "../lib/errors.ts";
import type { Secrets } from "../lib/secrets.ts";
import { parseIsoTime, SECOND } from "../lib/time.ts";
import type { Settings } from "../platform/settings.ts";
import { PassingFailure, type Reply, type Send, SourceFailure } from "../platform/upstream.ts";
import type { Agent } from "../registry/agent.ts";
import type { Signal } from "../registry/signals.ts";
import type { ToolEntry } from "../registry/tool.ts";
import type { FigureDetail } from "./figures/model.ts";
import type { Post } from "./posts/model.ts";
import type { PublishedEntry } from "./results/model.ts";
import type { FindingItem, Verdict } from "./sources/discovery/model.ts";

export interface Subject {
  agent: Agent;
  /** What the source calls it: a repository, a package, a leaderboard rule. */
  identifier: string;
  /** What this probe's last result for the agent left, if the identifier is still the same. */
  cursor?: unknown;
}

export interface Reading {
  signal: Signal;
  /** Null only when the source said that there is none. */
  value: number | null;
  source_url: string;
  detail?: FigureDetail;
  /** Part of the source may be missing, so the reading can raise a figure and never lower one. */
  isLowerBound?: boolean | undefined;
  /** When it is not the subject's. */
  identifier?: string;
}

/** What a source said of one subject. A signal with no reading keeps the figure that it has. */
export interface ProbeResult {
  readings: Reading[];
  /** Something a maintainer should know that is no failure. */
  note?: string;
  posts?: Post[];
  /** The ids of posts that the platform says were deleted. */
  deleted?: { platform: Post["platform"]; id: string }[];
  /** JSON for the next run's subject. It is stored only after the posts are. */
  cursor?: unknown;
  /** A later page failed. The posts and the cursor up to there are kept, and the run reports the failure. */
  interruption?: unknown;
}

export interface RunContext {
  send: Send;
  /** When the run began. */
  now: number;
  /** A little private JSON that outlasts the run, such as a session's tokens. It is never logged or published. */
  memory: { recall(): Promise<unknown>; remember(value: unknown): Promise<void> };
  /** Shares one look-up among the probes of a run. */
  once<T>(key: string, load: () => Promise<T>): Promise<T>;
}

/** One kind of question that a source is asked about each agent. */
export interface Probe {
  id: string;
  /** For a probe that runs less often than its source's cron. */
  everyHours?: number;
  /** For an upstream with a daily quota: with many subjects it runs less often, so as to try no more than this many. */
  subjectsADay?: number;
  /** How many subjects one call to `read` takes. */
  batchSize: number;
  identify(agent: Agent): string | null | undefined;
  /**
   * Makes the requests for a batch, and returns a function that picks out one subject's result. A `SourceFailure`
   * from the first fails the batch; from the second, that subject alone.
   */
  read(subjects: Subject[], run: RunContext): Promise<(subject: Subject) => ProbeResult | Promise<ProbeResult>>;
}

/** What every collector has, whatever it reads. */
export interface SourceInfo {
  id: string;
  /** What it reads, for the status page. */
  summary: string;
  /** In UTC. */
  cron: string;
  /** Set when the source is off until the settings switch it on, and says why. */
  offByDefault?: string;
  /** No public service hears a subject's name or identifier from it, so it also runs on a private board. */
  sendsNoNames?: true;
  /** What a maintainer should know of the upstream's terms of use. */
  terms?: string;
  /** It stays off until all of these are set. */
  requiredSecrets?: readonly string[];
  /** Secrets that it uses if they are set. */
  optionalSecrets?: readonly string[];
  /** Secrets that it needs and only the settings can name. */
  secretsNamedIn?(settings: Settings): string[];
  /** Why the settings give it nothing to read, or null if they do. */
  whyIdle?(settings: Settings): string | null;
}

/** Reads figures or posts about the registry's agents. */
export interface Source extends SourceInfo {
  kind?: "agents";
  probes(secrets: Secrets, settings: Settings): Probe[];
}

export interface InspectionMeans {
  send: Send;
  now(): number;
  secrets: Secrets;
}

export interface Inspection {
  verdicts: Record<FindingItem, Verdict>;
  /** The requests that got no usable answer. */
  failures: SourceFailure[];
  /** The site answered that it has no such docs. Every verdict is then unknown, and earlier ones stop counting. */
  isGone: boolean;
}

/** Inspects the registry's tools, one at a time. */
export interface ToolSource extends SourceInfo {
  kind: "tools";
  /** What could not be checked is an unknown verdict. Only `OutOfBudget` is thrown. */
  inspect(tool: ToolEntry, means: InspectionMeans): Promise<Inspection>;
}

/** An agent that a public list names. */
export interface Sighting {
  /** The same on every run. */
  key: string;
  /** Its registry file to be, but for the slug. */
  entry: Omit<z.input<typeof Agent>, "slug">;
  /** For the maintainer. */
  evidence: string;
  /** Which of the criteria it fails, if one. */
  objection: string | null;
}

export interface Scout {
  id: string;
  look(run: Pick<RunContext, "send" | "now">): Promise<Sighting[]>;
}

/** Looks for agents that the registry lacks. */
export interface CandidateSource extends SourceInfo {
  kind: "candidates";
  scouts(secrets: Secrets): Scout[];
}

/** Reads every result on a leaderboard, whoever's it is. */
export interface ResultSource extends SourceInfo {
  kind: "results";
  load(run: RunContext, secrets: Secrets): Promise<PublishedEntry[]>;
  /** The figure that is each agent's best among those results, and where a visitor can check it. */
  figure?: { signal: Signal; page: string };
}

/** Each kind has its own work in collect/job, inside the same frame. */
export type AnySource = Source | ResultSource | ToolSource | CandidateSource;

/** The parts of a probe that asks about one subject at a time. */
export function oneByOne(
  read: (subject: Subject, run: RunContext) => Promise<ProbeResult>,
): Pick<Probe, "batchSize" | "read"> {
  return { batchSize: 1, read: async (_subjects, run) => (subject) => read(subject, run) };
}

export function readingsFrom(
  source_url: string,
  values: Partial<Record<Signal, number | null | undefined>>,
): Reading[] {
  return Object.entries(values).flatMap(([signal, value]) =>
    value === undefined ? [] : { signal: signal as Signal, value, source_url },
  );
}

/** The source said that the thing is gone. */
export function gone(source_url: string, signals: readonly Signal[], what: string): ProbeResult {
  return { readings: signals.map((signal) => ({ signal, value: null, source_url })), note: `${what} was not found` };
}

export function secretNamesOf(source: SourceInfo, settings?: Settings): string[] {
  const { requiredSecrets = [], optionalSecrets = [] } = source;
  return [...requiredSecrets, ...optionalSecrets, ...((settings && source.secretsNamedIn?.(settings)) ?? [])];
}

// Reading replies. Each schema checks only the fields that are used.

export const Count = z.int().min(0);

export const Instant = z.string().transform(parseIsoTime).pipe(z.number("expected a time"));

function isHtml({ text }: Reply): boolean {
  return /^\s*<(!doctype html|html|head|body|h1|title|div|meta|script|!--)/i.test(text.slice(0, 200));
}

/** The service itself said "no such thing". An HTML 404 is more likely a proxy's, or an API that has moved. */
export function isNotFound(reply: Reply): boolean {
  return reply.status === 404 && !isHtml(reply);
}

export function okText(reply: Reply): string {
  if (reply.status !== 200) throw new SourceFailure(`${reply.host} answered HTTP ${reply.status}`);
  if (isHtml(reply)) throw new PassingFailure(`${reply.host} sent an HTML page instead of data`);
  return reply.text;
}

export function conforming<T>(schema: z.ZodType<T>, data: unknown, host: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new SourceFailure(`${host} sent data of an unexpected shape (${describeIssues(result.error)[0]})`);
}

export function json<T>(schema: z.ZodType<T>): (reply: Reply) => T {
  return (reply) => {
    const text = okText(reply);
    let data: unknown;
    try {
      data = JSON.parse(text);
    } catch {
      throw new PassingFailure(`${reply.host} sent a body that is cut off or is not JSON`);
    }
    return conforming(schema, data, reply.host);
  };
}

export function jsonOrNotFound<T>(schema: z.ZodType<T>): (reply: Reply) => T | null {
  return (reply) => (isNotFound(reply) ? null : json(schema)(reply));
}

/** A header that holds a time in epoch seconds. */
export function epochHeader({ headers }: Reply, name: string): number | null {
  const seconds = Number(headers.get(name));
  return seconds > 0 ? seconds * SECOND : null;
}
