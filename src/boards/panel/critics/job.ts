// The critics' worker: it queues the panels that are due, and has the model write each, one answer at a time.

import * as z from "zod";
import { figuresToFreeze } from "../../../collect/figures/store/figures.ts";
import { chunked } from "../../../lib/collections.ts";
import { quote } from "../../../lib/errors.ts";
import { redact, secretsFrom } from "../../../lib/secrets.ts";
import { DAY, HOUR, isoDay, MINUTE, SECOND } from "../../../lib/time.ts";
import { CRITIC_SECRETS, type CriticSettings, settingsOf } from "../../../platform/settings.ts";
import { atomically, type Database, openDatabase, type Statement } from "../../../platform/store/database.ts";
import type { Agent } from "../../../registry/agent.ts";
import { countedGroups } from "../../../registry/facts.ts";
import { listAgents } from "../../../registry/store.ts";
import { PULSE_METHOD } from "../../pulse/method.ts";
import { PANEL_METHOD } from "../method.ts";
import { complete, type ModelAccess, whyUnusable, worstCase } from "./client.ts";
import { ModelFailure, type Prompt, type ReviewPlan, type ReviewRequest, type Usage } from "./model.ts";
import { type Assignment, assignmentsOf, briefAt, draftKey, promptFor, readAnswer } from "./prompts.ts";
import {
  answersOf,
  changeDraft,
  changeIdleDraft,
  type DraftChange,
  draftsToSend,
  type Lease,
  leaseDraft,
  NO_ERROR,
  type PanelDraft,
  panelProgress,
  storeAnswer,
  type WantedPanel,
  wantPanels,
} from "./store/panels.ts";
import { pruneCalls, reserve, settle } from "./store/spending.ts";

const DraftMessage = z.object({ format: z.literal(1), key: z.string() });
type DraftMessage = z.infer<typeof DraftMessage>;

export interface CriticsBindings {
  DB: D1Database;
  PANELS: Queue<DraftMessage>;
  AI?: ModelAccess["ai"];
  SETTINGS?: string;
  UPSTREAM?: string;
  /** Only on a local board. Messages and leases from before it started are void. */
  STARTED_AT?: string;
}

function startOf(env: CriticsBindings): number {
  return Number(env.STARTED_AT ?? 0);
}

/** A lease is renewed before each call, so one that is older than the longest call has been abandoned. */
function staleLeasesBefore(env: CriticsBindings, { timeout_seconds }: CriticSettings, now: number): number {
  return Math.max(startOf(env), now - timeout_seconds * SECOND - MINUTE);
}

function assignmentsIn(env: CriticsBindings): Assignment[] {
  return assignmentsOf(PANEL_METHOD, settingsOf(env).subject);
}

export function accessOf(env: CriticsBindings): ModelAccess {
  const key = secretsFrom(env, CRITIC_SECRETS).CRITICS_API_KEY;
  return { fetch: (url, init) => fetch(url, init), ai: env.AI, key, upstream: env.UPSTREAM };
}

/** Waits grow by this factor: 1, 4, 16 seconds between attempts, and as many hours between rounds of them. */
const GROWTH = 4;
const MOST_ROUNDS = 5;
/** A provider that asks for a longer wait ends the round, so that a command is not kept waiting. */
const LONGEST_WAIT_SECONDS = 64;

/** What becomes of a draft when a call fails. */
export function afterFailure(
  draft: Pick<PanelDraft, "attempts" | "failed_rounds">,
  { message, notes: { detail, isLasting, waitSeconds = 0 } }: ModelFailure,
  { mostAttempts, key, now }: { mostAttempts: number; key: string | undefined; now: number },
): DraftChange {
  const attempts = draft.attempts + 1;
  const noted = { attempts, error: message, detail: detail ? quote(redact(detail, { key })) : null, error_at: now };
  const wait = Math.max(GROWTH ** draft.attempts, waitSeconds);
  if (!isLasting && attempts < mostAttempts && wait <= LONGEST_WAIT_SECONDS)
    return { ...noted, due_at: now + wait * SECOND };

  const failed_rounds = draft.failed_rounds + 1;
  const rest = Math.max(GROWTH ** draft.failed_rounds * HOUR, Math.min(waitSeconds * SECOND, DAY));
  return { ...noted, state: "failed", failed_rounds, due_at: failed_rounds < MOST_ROUNDS ? now + rest : null };
}

function cappedUntilMidnight(now: number): DraftChange {
  return { state: "capped", due_at: now - (now % DAY) + DAY };
}

interface Writing {
  db: Database;
  settings: CriticSettings;
  access: ModelAccess;
  lease: Lease;
}

/** Makes at most one call, and gives the statements that record what came of it. */
async function askCritic(
  writing: Writing,
  draft: PanelDraft,
  assignment: Assignment,
  prompt: Prompt,
): Promise<Statement[]> {
  const { db, settings, access, lease } = writing;
  const failed = (failure: ModelFailure): Statement => {
    const context = { mostAttempts: settings.attempts, key: access.key, now: Date.now() };
    return changeDraft(db, lease, afterFailure(draft, failure, context));
  };
  const obstacle = whyUnusable(settings, access);
  if (obstacle) return [failed(new ModelFailure(obstacle, { isLasting: true }))];

  const startedAt = Date.now();
  const [call, most] = [{ day: isoDay(startedAt), id: crypto.randomUUID() }, worstCase(prompt, settings)];
  if (!(await reserve(db, call, most, settings))) return [changeDraft(db, lease, cappedUntilMidnight(startedAt))];

  let usage: Usage | undefined;
  try {
    const completion = await complete(prompt, settings, access);
    usage = completion.usage;
    const [answer, model] = [readAnswer(completion.text, assignment.shape), completion.model ?? settings.model];
    return [
      settle(db, call, usage ?? most, settings),
      storeAnswer(db, { draft: draft.key, critic: assignment.critic.id, written_at: Date.now(), model, answer }),
      changeDraft(db, lease, { ...NO_ERROR, attempts: 0, failed_rounds: 0 }),
    ];
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    return [
      settle(db, call, usage ?? error.notes.usage ?? most, settings),
      failed(new ModelFailure(`${assignment.critic.name}: ${error.message}`, error.notes)),
    ];
  }
}

/** A consumer has 15 minutes, and the last call that it starts may take 10. */
const SHIFT_MS = 4 * MINUTE;

/**
 * Writes one answer after another, so that a failure stops the spending on a panel, and the cap leaves whole panels and
 * not a part of each. Returns the seconds after which to carry on, or null if there is nothing to come back for.
 */
async function writeDraft(env: CriticsBindings, writing: Writing): Promise<number | null> {
  const { db, settings, lease } = writing;
  const [assignments, shiftEnd] = [assignmentsIn(env), Date.now() + SHIFT_MS];
  while (Date.now() < shiftEnd) {
    const now = Date.now();
    const draft = await leaseDraft(db, lease, now, staleLeasesBefore(env, settings, now));
    // Another key means that the model or a rubric has changed since, and the next sweep opens a new draft.
    if (!draft || draft.key !== (await draftKey(draft.brief, assignments, settings))) return null;
    if (draft.attempts > 0 && draft.due_at && draft.due_at > now) return Math.ceil((draft.due_at - now) / SECOND);

    const said = await answersOf(db, draft.key);
    const assignment = assignments.find(({ critic }) => !said.has(critic.id));
    await atomically(
      db,
      assignment
        ? await askCritic(writing, draft, assignment, promptFor(assignment, draft.brief, said))
        : [changeDraft(db, lease, { state: "written" })],
    );
  }
  return 0;
}

function keyIn(env: CriticsBindings, { body, timestamp }: Message): string | undefined {
  return timestamp.getTime() < startOf(env) ? undefined : DraftMessage.safeParse(body).data?.key;
}

export async function consumeDrafts(env: CriticsBindings, { messages }: MessageBatch): Promise<void> {
  const [db, settings] = [openDatabase(env), settingsOf(env).critics];
  for (const message of messages) {
    const key = keyIn(env, message);
    if (!settings || !key) continue;
    const lease = { key, id: crypto.randomUUID() };
    try {
      const delaySeconds = await writeDraft(env, { db, settings, access: accessOf(env), lease }).finally(() =>
        atomically(db, [changeDraft(db, lease, { lease: null, leased_at: null })]),
      );
      // A new message, because the draft counts the model's failures. The queue's own retries are for our faults.
      if (delaySeconds !== null) await env.PANELS.send({ format: 1, key }, { delaySeconds });
    } catch (error) {
      console.error(error);
      message.retry({ delaySeconds: 2 ** (message.attempts - 1) });
    }
  }
}

/** A dead letter stays in D1 as a failed draft, where `/status` shows it and the sweep tries it again. */
export async function consumeDeadDrafts(env: CriticsBindings, { messages }: MessageBatch): Promise<void> {
  const [db, settings, now] = [openDatabase(env), settingsOf(env).critics, Date.now()];
  const error = "a fault in the critics' worker; its log has the cause";
  const dead = { state: "failed", due_at: now + HOUR, error, detail: null, error_at: now } as const;
  for (const message of messages) {
    const key = keyIn(env, message);
    if (settings && key) await changeIdleDraft(db, key, dead, staleLeasesBefore(env, settings, now));
  }
}

const MESSAGES_PER_SEND = 100;
const PATIENCE_MS = 30 * MINUTE;

async function panelsFor(
  env: CriticsBindings,
  agents: Agent[],
  settings: CriticSettings,
  now: number,
): Promise<WantedPanel[]> {
  const figures = await figuresToFreeze(openDatabase(env), agents, now, PULSE_METHOD.days_in.week);
  const [figuresOf, assignments] = [Map.groupBy(figures, ({ agent }) => agent), assignmentsIn(env)];
  return Promise.all(
    agents.map(async (agent) => {
      const brief = briefAt(agent, figuresOf.get(agent.slug) ?? [], now);
      return { agent: agent.slug, brief, key: await draftKey(brief, assignments, settings) };
    }),
  );
}

/** Works out which panel each agent now calls for, and queues those that are due. */
export async function sweep(
  env: CriticsBindings,
  settings: CriticSettings,
  request: ReviewRequest,
): Promise<ReviewPlan> {
  const [db, now] = [openDatabase(env), Date.now()];
  const agents = await listAgents(db);
  const reviewed = agents.filter(({ facts }) => countedGroups(facts).length >= PANEL_METHOD.least_groups);
  await wantPanels(db, await panelsFor(env, reviewed, settings, now), now);
  const due = (await panelProgress(db)).filter(({ state }) => state !== "written").map(({ agent }) => agent);

  const keys = await draftsToSend(db, request, now, Math.max(startOf(env), now - PATIENCE_MS));
  for (const some of chunked(keys, MESSAGES_PER_SEND))
    await env.PANELS.sendBatch(some.map((key) => ({ body: { format: 1, key } })));
  await pruneCalls(db, now);
  return { due, too_few_facts: agents.length - reviewed.length };
}
