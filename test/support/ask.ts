// Runs a source through the real client and runner in Node, with an injected fetch and a clock that never waits.

import { askAll, planRun } from "../../src/collect/job/asking.ts";
import { verdictOn } from "../../src/collect/job/verdict.ts";
import { figureProbes } from "../../src/collect/leaderboards/best-entry.ts";
import { guardedFetch } from "../../src/platform/client/guarded-fetch.ts";
import { UpstreamClient } from "../../src/platform/client/upstream-client.ts";
import { book, nextSlot } from "../../src/platform/rate-window.ts";
import { Settings } from "../../src/platform/settings.ts";

export const NOW = Date.parse("2026-12-01T12:00:00Z");

export function json(body, status = 200, headers = {}) {
  return Response.json(body, { status, headers });
}

export function fakeClock(start = NOW) {
  let time = start;
  return {
    now: () => time,
    sleep: async (ms) => {
      time += ms;
    },
  };
}

/** Stands in for the Durable Object, whose own test runs in workerd. */
function fakeBudgets(clock) {
  const budgets = new Map();
  return ({ name }) => {
    const state = budgets.get(name) ?? budgets.set(name, { booked: [], pausedUntil: 0 }).get(name);
    return {
      async pause(until) {
        state.pausedUntil = until;
      },
      async permit(limits, longestWait) {
        const slot = nextSlot(state.booked, limits, Math.max(clock.now(), state.pausedUntil));
        const paused = slot > clock.now() && slot === state.pausedUntil;
        const granted = slot - clock.now() <= (paused ? longestWait.paused : longestWait.budget);
        if (granted) state.booked = book(state.booked, limits, slot);
        return { granted, paused, waitMs: slot - clock.now() };
      },
    };
  };
}

function fakeMemory() {
  let kept = null;
  return {
    recall: async () => kept,
    async remember(value) {
      kept = structuredClone(value);
    },
  };
}

/** `respond(url, init)` plays the upstream; where it returns nothing, the answer is a 404. */
export function fakeClient(respond, clock = fakeClock()) {
  const requests = [];
  const fetch = async (address, init) => {
    const url = new URL(address);
    requests.push({ ...init, url, headers: new Headers(init.headers), at: clock.now() });
    return (await respond(url, init)) ?? json({ message: "Not Found" }, 404);
  };
  const client = new UpstreamClient({
    clock,
    deadline: clock.now() + 720_000,
    budgetOf: fakeBudgets(clock),
    fetch: (request) => guardedFetch(request, { fetch, userAgent: "Pulseboard/test" }),
  });
  return { client, requests, clock };
}

/** To run again from where a run stopped, pass its `visits`, `memory` and `clock` to the next. */
export async function ask(source, agents, respond, options = {}) {
  const { secrets = {}, settings = {}, clock = fakeClock(), visits = [], memory = fakeMemory() } = options;
  const { client, requests } = fakeClient(respond, clock);
  const now = clock.now();
  const probes = source.load
    ? figureProbes(source, (run) => source.load(run, secrets))
    : source.probes(secrets, Settings.parse(settings));
  const batches = planRun(probes, agents, visits, { now, onlyDue: false });
  const answers = await Array.fromAsync(askAll(batches, { send: client.send, now, memory }, clock));
  const cursors = answers
    .filter(({ cursor }) => cursor !== undefined)
    .map(({ probe, subject: { agent, identifier }, cursor }) => ({
      probe,
      agent: agent.slug,
      tried_at: now,
      cursor: { identifier, position: JSON.parse(JSON.stringify(cursor)) },
    }));
  const readings = (slug) =>
    answers.filter(({ subject }) => subject.agent.slug === slug).flatMap((answer) => answer.readings ?? []);
  return {
    ...verdictOn(answers),
    answers,
    requests,
    clock,
    memory,
    visits: [...visits, ...cursors],
    posts: answers.flatMap(({ posts }) => posts ?? []),
    readings,
    values: (slug) => Object.fromEntries(readings(slug).map(({ signal, value }) => [signal, value])),
  };
}
