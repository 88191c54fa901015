import { expect, test } from "vitest";
import { figuresFrom, visitsFrom } from "../../src/collect/job/agents.ts";
import { planRun } from "../../src/collect/job/asking.ts";
import { findCollapse } from "../../src/collect/job/collapse.ts";
import { holdBack } from "../../src/collect/job/held-back.ts";
import { stackoverflow } from "../../src/collect/sources/stackoverflow/index.ts";
import { redact } from "../../src/lib/secrets.ts";
import { DAY, HOUR } from "../../src/lib/time.ts";
import { agent } from "../support/samples.ts";

const series = (values, signal = "github_stars") =>
  values.flatMap((value, index) => (value === undefined ? [] : { agent: `a${index}`, signal, value }));

test.each([
  ["one of one", [9], [0], false],
  ["one of two", [9, 9], [0, 9], false],
  ["two of two", [9, 9], [0, null], true],
  ["two of three", [9, 9, 9], [0, 0, 9], false],
  ["two, and a third that had nothing", [9, 9, undefined], [0, 0, 0], true],
  ["one, where the others had nothing", [9, undefined], [0, 0], true],
  ["a first reading of all zeros", [], [0, 0], true],
  ["one that is gone, beside one that never was", [9, null], [null, null], false],
  ["four of many", [9, 9, 9, 9, 9, 9], [0, 0, 0, 0, 9, 9], false],
  ["five of many", [9, 9, 9, 9, 9, 9], [0, 0, null, null, 0, 9], true],
  ["those already at zero", [0, 0, null, null, 0], [0, 0, null, null, 0], false],
])("a fall of %s", (_name, before, after, isCollapse) => {
  expect(findCollapse(series(after), series(before)) !== null).toBe(isCollapse);
});

const times = (count, value) => Array(count).fill(value);

test.each([
  ["six that fall to a seventh", times(6, 7e5), times(6, 1e5), "collector", 1, "fell by more than half for 6 of 6"],
  ["six of twenty", times(20, 7e5), [...times(6, 1e5), ...times(14, 7e5)], "import", 1, "for 6 of 20"],
  ["a fall that lasts", times(6, 7e5), times(6, 1e5), "collector", 40, "for 6 of 6"],
  ["six that quadruple", times(6, 500), times(6, 2000), "collector", 1, "more than doubled for 6 of 6"],
  ["a holiday's dip", times(6, 7e5), times(6, 4e5), "collector", 1, null],
  ["one of six", times(6, 7e5), [1e5, ...times(5, 7e5)], "collector", 1, null],
  ["five of a hundred", times(100, 7e5), [...times(5, 1e5), ...times(95, 7e5)], "collector", 1, null],
  ["small counts", times(6, 70), times(6, 10), "collector", 1, null],
  ["a step from old starter figures", times(6, 7e5), times(6, 1e5), "starter", 90, null],
  ["growth while the board was off", times(6, 500), times(6, 2000), "collector", 90, null],
])("a lurch: %s", (_name, before, after, origin, days, expected) => {
  const dated = (values, fields) => series(values, "npm_downloads_week").map((figure) => ({ ...figure, ...fields }));
  expect(findCollapse(dated(after, { observed_at: days * DAY }), dated(before, { observed_at: 0, origin }))).toEqual(
    expected && expect.stringContaining(expected),
  );
});

const result = (entries, agent = "a") => ({
  agent,
  signal: "gaia",
  value: entries[0]?.[1] ?? null,
  detail: { entries: entries.map(([name, score]) => ({ name, score, model: null, entry_date: null })) },
});

test.each([
  [
    "keeps a best result that is gone",
    [
      ["X", 70],
      ["Y", 50],
    ],
    [["Y", 50]],
    true,
  ],
  ["keeps an only result that is gone", [["X", 70]], [], true],
  [
    "keeps one whose namesake remains",
    [
      ["X", 70],
      ["X", 50],
    ],
    [["X", 50]],
    true,
  ],
  ["takes a regrade", [["X", 70]], [["X", 65]], false],
  ["takes a renamed result", [["X", 70]], [["X (high)", 70]], false],
  ["takes a better result", [["X", 70]], [["Y", 71]], false],
])("a leaderboard's run %s", (_name, before, after, isKept) => {
  const { believed, objections } = holdBack([result(after)], [result(before)]);
  expect([believed, objections]).toEqual(
    isKept
      ? [[], ["a: its result of 70 (X) has vanished from the leaderboard, and keeps counting"]]
      : [[result(after)], []],
  );
});

test("a result that a longer rule gives to another agent has not vanished", () => {
  expect(holdBack([result([]), result([["X", 70]], "b")], [result([["X", 70]])]).objections).toEqual([]);
});

test("one agent's lifetime total may dip, and does not halve", () => {
  const before = series([9000, 9000], "vscode_installs").map((figure) => ({ ...figure, origin: "collector" }));
  expect(holdBack(series([8990, 900], "vscode_installs"), before)).toMatchObject({
    believed: [{ value: 8990 }],
    objections: ["a1: VS Code installs fell from 9,000 to 900, so the last figure stands"],
  });
});

test("a weekly count of zero is a fall from a monthly one", () => {
  expect(findCollapse(series([0, 0], "npm_downloads_week"), series([9, 9], "npm_downloads_month"))).toContain("2 of 2");
});

test("a run serves the stalest first, and a resumed one skips what it has tried", () => {
  const probes = [{ id: "p", batchSize: 2, identify: ({ slug }) => (slug === "unknown" ? null : slug) }];
  const visits = [
    { probe: "p", agent: "fresh", tried_at: 90 },
    { probe: "p", agent: "old", tried_at: 10 },
  ];
  const plan = (resumeFrom) =>
    planRun(
      probes,
      ["fresh", "old", "unknown", "new"].map((slug) => agent(slug)),
      visits,
      { now: 100, onlyDue: false, resumeFrom },
    ).map(({ subjects }) => subjects.map(({ identifier }) => identifier));
  expect(plan()).toEqual([["new", "old"], ["fresh"]]);
  expect(plan(90)).toEqual([["new", "old"]]);
});

test("a probe with a daily quota runs less often as the registry grows, unless a command asks", () => {
  const probes = [{ id: "p", batchSize: 1, subjectsADay: 48, identify: ({ slug }) => slug }];
  const asked = (count, hoursLater, onlyDue = true) => {
    const agents = Array.from({ length: count }, (_, place) => agent(`a${place}`));
    const visits = agents.map(({ slug }) => ({ probe: "p", agent: slug, tried_at: 1, succeeded_at: 1 }));
    return planRun(probes, agents, visits, { now: 1 + hoursLater * 3_600_000, onlyDue }).length;
  };
  expect([asked(2, 0), asked(5, 2), asked(5, 3), asked(5, 0, false)]).toEqual([2, 0, 5, 5]);
});

test.each([
  ["succeeds", (now) => now],
  ["fails or is disbelieved", () => null],
])("Stack Overflow's crons keep a day of 500 agents within a key's quota when every run %s", (_how, successAt) => {
  const agents = Array.from({ length: 500 }, (_, n) => agent(`agent${n}`, { stackoverflow_tag: `tag${n}` }));
  const probes = stackoverflow.probes({ STACKEXCHANGE_KEY: "key" });
  const [visits, requests] = [new Map(), { questions: 0, posts: 0 }];
  for (let now = DAY; now < 2 * DAY; now += HOUR)
    for (const { probe, subjects } of planRun(probes, agents, [...visits.values()], { now, onlyDue: true })) {
      const visit = { probe: probe.id, agent: subjects[0].agent.slug, tried_at: now, succeeded_at: successAt(now) };
      visits.set(`${visit.probe} ${visit.agent}`, visit);
      requests[probe.id] += probe.id === "posts" ? 2 : 1;
    }
  expect(requests).toEqual({ questions: successAt(1) ? 500 : 1000, posts: 8000 });
});

test("a secret is taken out of a log, also when it is escaped in an address", () => {
  expect(redact("?key=a%2Fb and a/b", { KEY: "a/b", UNSET: undefined })).toBe("?key=[secret] and [secret]");
});

test("dates that vanish are a fall, but not a starter release that was only a tag", () => {
  const releases = (origin) => series([9, 9], "github_last_release").map((figure) => ({ ...figure, origin }));
  const none = series([null, null], "github_last_release");
  expect([findCollapse(none, releases("collector")), findCollapse(none, releases("starter"))]).toEqual([
    expect.any(String),
    null,
  ]);
});

test("a reading from a list that may be cut short can raise a figure, and never lower it", () => {
  const answer = (slug) => ({
    result: "read",
    subject: { agent: { slug }, identifier: "x" },
    readings: [{ signal: "webarena", value: 50, isLowerBound: true }],
  });
  expect(figuresFrom([answer("a0"), answer("a1")], series([70, 20], "webarena"), "run", 0)).toMatchObject([
    { agent: "a1", value: 50 },
  ]);
});

test("an interrupted subject keeps its cursor, and has not succeeded", () => {
  const asked = { probe: "posts", subject: { agent: { slug: "a" }, identifier: "x" } };
  const answers = [
    { ...asked, result: "read", cursor: 7 },
    { ...asked, result: "throttled" },
  ];
  expect(visitsFrom(answers, "c", 5, true)).toMatchObject([
    { tried_at: 5, succeeded_at: null, cursor: { identifier: "x", position: 7 } },
  ]);
  expect(visitsFrom(answers.slice(1), "c", 5, true)).toEqual([]);
});
