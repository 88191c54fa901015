import { throughUpstream } from "../../clients/guarded-fetch.ts";
import { createNeuralScorer, NeuralModelError } from "../../clients/neural-models.ts";
import { redact, secretsFrom } from "../../domain/secrets.ts";
import { MODEL_SECRETS } from "../../domain/sentiment-models.ts";
import { settingsOf } from "../../domain/settings.ts";
import { atomically, type Database, openDatabase } from "../../store/database.ts";
import { markDead, noteError, type PendingPost, pendingPosts } from "../../store/posts/outbox.ts";
import { candidatesFor, storePrints } from "../../store/posts/prints.ts";
import { storeScores } from "../../store/posts/scores.ts";
import { fingerprint } from "../../text/duplicates.ts";
import { findCopies } from "../../text/similarity.ts";
import { analyseBatch } from "./analyse-batch.ts";
import type { ScorerBindings } from "./bindings.ts";
import { currentAnalyser } from "./current-analyser.ts";

/** Our keys are written before the others' are read, so of two batches at once, at least one sees the other. */
async function copiesAmong(db: Database, posts: readonly PendingPost[]): Promise<Map<number, number>> {
  const prints = posts.map(({ text, ...post }) => ({ ...post, ...fingerprint(text) }));
  await storePrints(db, prints, Date.now());
  const copies = new Map<number, number>();
  for await (const candidates of candidatesFor(db, prints)) {
    for (const [{ n }, similarity] of findCopies(prints, candidates))
      copies.set(n, Math.max(similarity, copies.get(n) ?? 0));
  }
  return copies;
}

/** For the status page and the log. A model's own reply may quote the post, so it is cut off. */
function publicReason(error: unknown): string {
  return error instanceof NeuralModelError
    ? error.message.replace(/:? ["[{].*/s, "")
    : "a fault in the scorer; its log has the cause";
}

/** Scores those of the posts that are still pending, and returns the ones that failed. */
async function scorePosts(env: ScorerBindings, numbers: number[]): Promise<Set<number>> {
  const db = openDatabase(env);
  const [{ models }, secrets] = [settingsOf(env), secretsFrom(env, MODEL_SECRETS)];
  const [posts, { analyse, scoringKey }] = await Promise.all([pendingPosts(db, numbers), currentAnalyser(db, models)]);
  if (posts.length === 0) return new Set();

  const scoreNeurally = createNeuralScorer(models, {
    fetch: (url, init) => fetch(throughUpstream(new URL(url), env.UPSTREAM), init),
    ai: env.AI,
    secrets,
  });
  const { analyses, failures } = await analyseBatch(posts, analyse, scoreNeurally);
  const copies = await copiesAmong(
    db,
    posts.filter(({ n }) => analyses.has(n)),
  );
  await storeScores(db, { analyses, copies, scoringKey });

  const byError = [...Map.groupBy(failures.keys(), (n) => failures.get(n))];
  for (const [error] of byError)
    console.error(error instanceof NeuralModelError ? redact(publicReason(error), secrets) : error);
  await atomically(
    db,
    byError.map(([error, failed]) => noteError(db, failed, redact(publicReason(error), secrets))),
  );
  return new Set(failures.keys());
}

const postsIn = ({ body }: Message): number[] => [body].flat().filter((n): n is number => Number.isSafeInteger(n));

export async function consumePosts(env: ScorerBindings, batch: MessageBatch): Promise<void> {
  const retry = (message: Message): void => message.retry({ delaySeconds: 2 ** (message.attempts - 1) });
  try {
    const failed = await scorePosts(env, batch.messages.flatMap(postsIn));
    for (const message of batch.messages) if (postsIn(message).some((n) => failed.has(n))) retry(message);
  } catch (error) {
    console.error(error);
    batch.messages.forEach(retry);
  }
}

/** A dead letter stays in D1 with its reason, where `/status` shows it and the sweep tries it again. */
export function consumeDeadLetters(env: ScorerBindings, batch: MessageBatch): Promise<void> {
  return markDead(openDatabase(env), batch.messages.flatMap(postsIn), Date.now());
}
