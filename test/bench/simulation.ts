// Some hours in the life of a full-size board: every cron and queue, in workerd, against stand-ins.

import { setTimeout as sleep } from "node:timers/promises";
import { SOURCES } from "../../src/collect/sources/index.ts";
import { chunked } from "../../src/lib/collections.ts";
import { DAY, HOUR, MINUTE } from "../../src/lib/time.ts";
import { CRITICS, collectorWorker, PUBLISHER, SCORER } from "../../src/operations/workers/command/plan.ts";
import { getUnpacked } from "../../src/platform/store/bucket.ts";
import { CATALOGUE, findSignal } from "../../src/registry/catalogue.ts";
import { BUNDLED_REGISTRY, readRegistry } from "../../src/registry/command/files.ts";
import { waitUntilScored } from "../../src/sentiment/command/scoring-wait.ts";
import { SECRETS } from "../collect/sources/posts-stand-ins.ts";
import { ask } from "../support/ask.ts";
import { standIn } from "../support/stand-in.ts";
import { meteredBoard } from "./metered-board.ts";
import { collectDay } from "./retention.ts";
import { collectable, everyUpstream, MODEL_URL, STATS_URL } from "./stand-ins.ts";
import { END, importPosts } from "./synthetic-board.ts";
import { syntheticAgents, syntheticPosts } from "./synthetic-data.ts";

/** Collectors read two days back, so that is how much the first hour has to catch up on. */
const START = END + 2 * DAY;
const SETTINGS = {
  collectors: Object.fromEntries(SOURCES.map(({ id }) => [id, true])),
  critics: { provider: "openai-compatible", url: MODEL_URL, model: "stand-in" },
  signals: { users: { label: "Users", source: { url: `${STATS_URL}{slug}`, path: "users" } } },
};

/** A collector disbelieves counts that all halve or double overnight, so the board's past must be what the stand-ins say. */
async function agreeWith(respond, db, agents, secrets) {
  const readings = [];
  for (const source of SOURCES.filter(({ kind }) => !kind)) {
    const probes = (...given) => source.probes(...given).filter(({ id }) => id !== "posts");
    // One run has no time for all of them.
    for (const some of chunked(agents, 100)) {
      const { answers, outcome, message } = await ask({ probes }, some, respond, { secrets, settings: SETTINGS });
      if (outcome !== "ok") throw new Error(`${source.id} ${outcome}: ${message}`);
      for (const { subject, readings: own = [] } of answers)
        for (const { signal, value } of own)
          if (findSignal(CATALOGUE, signal)?.kind === "count") readings.push([subject.agent.slug, signal, value]);
    }
  }
  await db
    .prepare(`update figures set value = reading.value->>2 from json_each(?) reading
      where (agent, signal) = (reading.value->>0, reading.value->>1)`)
    .bind(JSON.stringify(readings))
    .run();
}

/** Leaves the pruner a day of posts that an edition has frozen, and a day of hourly readings for each of its passes. */
async function giveAPast({ client, runtime }, agents, size) {
  const day = size.mentions / 90;
  const old = syntheticPosts(agents, size.mentions, END - 9 * DAY).slice(0, day);
  await importPosts(
    client,
    old.map((post) => ({ ...post, id: `old-${post.id}` })),
  );
  await client.publish({ as_of: END - 10 * DAY });

  const [db, bucket] = [await runtime.getD1Database("DB"), await runtime.getR2Bucket("BUCKET")];
  await collectDay(
    db,
    agents.map(({ slug }) => slug),
    END - 12 * DAY,
  );
  const { results } = await db.prepare("select distinct run_id from figures where run_id is not null").all();
  for (const { run_id } of results) await bucket.put(`runs/${run_id}.json`, "{}");
  await db.exec("delete from prune_marks");
}

/** The stand-ins' posts have neither authors nor likes. Both matter, since they decide which mention files change. */
async function react(db, now) {
  await db.batch([
    db.prepare(
      "update posts set author = (select author from posts old where old.n = posts.n % 1000 + 1) where author is null",
    ),
    db.prepare("update posts set engagement = coalesce(engagement, 0) + 1 where created_at > ?").bind(now - 2 * DAY),
  ]);
}

async function untilQuiet({ invocations }) {
  for (let seen = -1; seen < invocations.length; await sleep(3000)) seen = invocations.length;
}

/** Fires the crons of `collectors`, the sweep and the publisher, each at its minute. */
async function anHour(board, hour, collectors) {
  const { meter, client } = board;
  const at = (minute) => START + hour * HOUR + minute * MINUTE;
  const fire = (worker, time) => {
    meter.now = time;
    return board.fireCron(worker);
  };
  const first = meter.invocations.length;
  for (const { id, cron } of collectors) await fire(collectorWorker({ id }), at(Number.parseInt(cron, 10)));
  await waitUntilScored(client);
  await react(await board.runtime.getD1Database("DB"), at(0));
  await fire(SCORER, at(55));
  await fire(PUBLISHER, at(58));
  return meter.invocations.slice(first);
}

/**
 * Returns what the invocations used in the `first` hour, when everything is due; in the `second`, which is an ordinary
 * one; and `later`, when the critics write as many panels as a day's cap allows, and the one collector whose upstream has
 * a daily quota runs for the rest of the day. `runs` are the collectors' logs.
 */
export async function simulate(size) {
  const agents = collectable(syntheticAgents(size.agents));
  const fresh = syntheticPosts(agents, size.mentions, START + DAY).filter(({ created_at }) => created_at > END);
  const { tools } = readRegistry(BUNDLED_REGISTRY);
  let board;
  const respond = everyUpstream({ agents, tools }, fresh, () => board.meter.now);
  const upstream = await standIn(respond);
  const secrets = { ...SECRETS, STACKEXCHANGE_KEY: "key", CRITICS_API_KEY: "key" };
  try {
    board = await meteredBoard(size, { upstream: upstream.url, settings: SETTINGS, secrets });
    await board.client.changeRegistry({ agents, tools, remove: "others" });
    await agreeWith(respond, await board.runtime.getD1Database("DB"), agents, secrets);
    await giveAPast(board, agents, size);
    await board.client.publish({});

    const byMinute = SOURCES.toSorted((a, b) => Number.parseInt(a.cron, 10) - Number.parseInt(b.cron, 10));
    const first = await anHour(board, 0, byMinute);
    const second = await anHour(
      board,
      1,
      byMinute.filter(({ cron }) => cron.split(" ")[1] === "*"),
    );
    const before = board.meter.invocations.length;
    await board.fireCron(CRITICS);
    await untilQuiet(board.meter);
    for (let hour = 2; hour < 24; hour++) {
      board.meter.now = START + hour * HOUR + 35 * MINUTE;
      await board.fireCron(collectorWorker({ id: "stackoverflow" }));
    }

    const bucket = await board.runtime.getR2Bucket("BUCKET");
    const logs = [...first, ...second].flatMap(({ stored }) => stored.filter(([key]) => key.startsWith("runs/")));
    const runs = [];
    for (const [key] of logs) runs.push(await (await getUnpacked(bucket, key)).json());
    return { first, second, later: board.meter.invocations.slice(before), runs };
  } finally {
    await board?.stop();
    upstream.stop();
  }
}
