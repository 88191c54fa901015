import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BOARDS } from "../../../src/app/boards.ts";
import { PULSE } from "../../../src/boards/pulse/board.ts";
import { pulseGauges } from "../../../src/boards/pulse/gate.ts";
import { pulseMethod } from "../../../src/boards/pulse/method.ts";
import { scoresWithout, underMethod } from "../../../src/boards/pulse/score/two-methods.ts";
import { freeze } from "../../../src/editions/inputs.ts";
import { scoreEdition } from "../../../src/editions/score.ts";
import { recordOf, sum } from "../../../src/lib/collections.ts";
import { Settings } from "../../../src/platform/settings.ts";
import { CATALOGUE } from "../../../src/registry/catalogue.ts";
import { TEXT_METHOD, VOICE_METHOD } from "../../../src/sentiment/method.ts";
import { SentimentTally } from "../../../src/sentiment/score/tally.ts";
import { voiceOf } from "../../../src/sentiment/score/voices.ts";
import { explainChange } from "../../support/changes.ts";
import { AS_OF, figure } from "../../support/editions.ts";
import { expectedByBoard, expectedPulse } from "../../support/oracle.ts";
import { agent, SEEDED } from "../../support/samples.ts";

const CREDIBILITY = { reddit: 0.7, stackoverflow: 0.9 };
const TEXTS = { ...TEXT_METHOD, bootstrap: { resamples: 10, confidence: 0.95 } };

function mention(slug, { platform = "reddit", engagement = 0, sentiment, voice }, index) {
  const quality = { uniqueness: 1, bot: 1, credibility: 1, specificity: 1, quality: 1, excluded: [] };
  const said = { platform, engagement, sentiment, aspects: {}, ...(voice && { voice: voiceOf(String(voice), slug) }) };
  return { agent: slug, id: `${index}`, created_at: "2026-06-01T00:00:00.000Z", ...said, ...quality };
}

function tallyOf(subjects) {
  const tally = new SentimentTally(TEXTS);
  for (const pool of ["board", "starter"])
    for (const [slug, its] of Object.entries(subjects))
      tally.add(
        pool,
        (its[pool] ?? []).map((text, index) => mention(slug, text, index)),
      );
  return tally;
}

/** Each subject may have `figures`, texts in `board` and `starter`, and the `lows` of capability ratings. */
async function editionBy(name, subjects, pulse = { ...pulseMethod(name), texts: TEXTS }) {
  const parts = Object.entries(subjects).map(([slug, { lows = [] }]) => [
    slug,
    { ratings: lows.map((low) => ({ low })) },
  ]);
  const boards = [{ id: "capability", inputs: [], score: () => ({ agents: new Map(parts) }) }, PULSE];
  const frozen = await freeze(boards, {
    catalogue: CATALOGUE,
    methods: { capability: { version: 1 }, pulse },
    agents: Object.keys(subjects).map((slug) => agent(slug, { group: "Development" })),
    figures: Object.entries(subjects).flatMap(([slug, { figures = {} }]) =>
      Object.entries(figures).map(([signal, value]) => figure(slug, signal, value)),
    ),
  });
  return scoreEdition(boards, frozen, { files: {}, tally: tallyOf(subjects) }, Date.parse(AS_OF));
}

const text = fc.record({
  platform: fc.constantFrom(...Object.keys(CREDIBILITY)),
  engagement: fc.constantFrom(0, 1, 12, 5000),
  sentiment: fc.integer({ min: -4, max: 4 }).map((quarters) => quarters / 4),
  voice: fc.option(fc.integer({ min: 1, max: 6 }), { freq: 2 }),
});
const texts = fc.oneof(...[0, 4, 45].map((maxLength) => fc.array(text, { maxLength, size: "max" })));
const count = fc.nat(80).map((power) => Math.floor(10 ** (power / 10)) - 1);
const COUNTS = ["github_stars", "npm_downloads_week", "vscode_installs", "survey_users", "github_contributors"];
const subject = fc.record({
  figures: fc.record({ ...recordOf(COUNTS, () => count), swe_bench_verified: fc.nat(100) }, { requiredKeys: [] }),
  lows: fc.array(fc.nat(100), { maxLength: 2 }),
  board: texts,
  starter: texts,
});
const subjects = fc.record(recordOf(["a", "b", "c"], () => subject));
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { ...SEEDED, numRuns: 60 });

// The two means, written out again.
const weightOf = ({ platform, engagement }) =>
  CREDIBILITY[platform] * Math.min(3, 0.5 + Math.log10(Math.max(1, engagement)));
const averageOf = (some) => sum(some.map((one) => weightOf(one) * one.sentiment)) / sum(some.map(weightOf));

function meanOfTexts({ board, starter }) {
  const pool = [board, starter].find(({ length }) => length >= 10);
  return pool && averageOf(pool);
}

function meanOfVoices({ board, starter }) {
  const [own, archived] = [board, starter].map((pool) => [...Map.groupBy(pool, (one) => one.voice ?? {}).values()]);
  const voices = (own.length >= 30 || own.length > archived.length ? own : archived).map((said) => ({
    value: averageOf(said),
    weight: Math.min(1, sum(said.map(weightOf)) / said.length, 0.6 / Math.abs(averageOf(said))),
  }));
  if (voices.length === 0) return undefined;
  return sum(voices.map(({ value, weight }) => value * weight)) / (60 + sum(voices.map(({ weight }) => weight)));
}

test("each method equals its formulas, and the lines of its receipt add up to its score", () =>
  holds(subjects, async (given) => {
    const edition = await editionBy("board", given);
    for (const name of ["board", "paper"]) {
      for (const { slug, pulse } of underMethod(edition, name).standings) {
        const its = given[slug];
        const rows = Object.entries(its.figures).map((cells) => [slug, ...cells, "2026-06-01"]);
        const expected = (some) =>
          name === "paper"
            ? expectedPulse(some, undefined, meanOfTexts(its))
            : expectedByBoard(some, undefined, meanOfVoices(its), its.lows);
        expect(pulse).toMatchObject(expected(rows));
        expect(scoresWithout(edition, name, "survey").get(slug)).toEqual(
          expected(rows.filter(([, signal]) => signal !== "survey_users")).score,
        );
        const lines = Object.values(pulse.terms);
        expect(sum(lines.map(({ weight }) => weight))).toBeCloseTo(1, 12);
        if (pulse.score !== null)
          expect(sum(lines.map(({ weight, scored_as }) => weight * scored_as))).toBeCloseTo(pulse.score, 12);
      }
    }
  }));

test("an edition seen by its other method is the one that the setting would have published", () =>
  holds(subjects, async (given) => {
    const said = ({ methods, standings }) => ({
      methods,
      standings: standings.map((its) => ({
        ...its,
        sentiment: its.sentiment && { voices: null, ...its.sentiment },
        pulse: { ...its.pulse, other_method: { ...its.pulse.other_method, sentiment: null } },
      })),
    });
    const [board, paper] = await Promise.all(
      ["board", "paper"].map((method) =>
        editionBy(method, given, { ...PULSE.method(Settings.parse({ method })), texts: TEXTS }),
      ),
    );
    const stored = (edition) => JSON.parse(JSON.stringify(edition));
    expect(said(underMethod(stored(board), "paper"))).toEqual(said(paper));
    expect(said(underMethod(stored(paper), "board"))).toEqual(said(board));
  }));

describe("a voice", () => {
  const scoreOf = async (board) =>
    (await editionBy("board", { a: { figures: { github_stars: 100 }, board } })).standings[0].pulse.score;
  const saying = (length, sentiment, more) => Array.from({ length }, () => ({ sentiment, ...more }));
  const loud = { platform: "stackoverflow", engagement: 5000 };

  test("moves no score by over 0.01, with thirty posts or with 5,000 likes, whoever else has spoken", () =>
    holds(texts, text, async (others, { sentiment, voice }) => {
      const before = await scoreOf(others);
      const liked = others.map((one, index) => (index === 0 ? { ...one, ...loud } : one));
      for (const after of [
        liked,
        [...others, { sentiment, ...loud }],
        [...others, ...saying(30, sentiment, { ...loud, voice: voice ?? 1 })],
      ])
        expect(Math.abs((await scoreOf(after)) - before)).toBeLessThanOrEqual(0.01);
    }));

  test("that is the only one, and swings from one end to the other, comes closest", async () => {
    const [low, high] = await Promise.all([-1, 1].map((end) => scoreOf(saying(30, end, { ...loud, voice: 1 }))));
    expect(high - low).toBeCloseTo((0.5 * 1.2) / 60.6, 12);
  });

  test.each([
    [29, 40, "starter"],
    [30, 40, "board"],
    [5, 5, "starter"],
    [6, 5, "board"],
    [1, 0, "board"],
  ])("with %i of the board's own and %i in the starter pool, the %s's count", (own, archived, pool) => {
    const board = [...saying(own - 1, 0.5), ...saying(40, 0.5, { voice: 1 })];
    const tally = tallyOf({ a: { board, starter: saying(archived, 0.5) } });
    expect(tally.of("a", VOICE_METHOD).summary).toMatchObject({ pool, voices: { board_count: own } });
  });

  test("is what the bootstrap draws, so one author's many posts give no spread", async () => {
    const board = [...saying(15, 0.5, { voice: 1 }), ...saying(15, -0.25, { voice: 1 })];
    const [{ pulse }] = (await editionBy("board", { a: { board } })).standings;
    expect(pulse.intervals.score).toEqual(recordOf(["low", "high"], () => expect.closeTo(pulse.score, 12)));
    expect(pulse.other_method.intervals.score.low).toBeLessThan(pulse.other_method.intervals.score.high);
  });
});

describe("a change", () => {
  const movesBetween = (before, after) =>
    explainChange(
      BOARDS.filter(({ id }) => id === "pulse"),
      before,
      after,
    ).subjects.flatMap(({ moves }) => moves);
  const {
    name: _name,
    other: _other,
    pulls: _pulls,
    voices: _voices,
    reads_capability: _reads,
    ...released
  } = pulseMethod("paper");

  test("of method alone, from an edition that has both or only the paper's, is put down to the method", () =>
    holds(subjects, async (given) => {
      for (const its of Object.values(given)) delete its.figures.survey_users;
      const after = await editionBy("board", given);
      const earlier = [editionBy("paper", given), editionBy("paper", given, { ...released, version: 2, texts: TEXTS })];
      for (const before of await Promise.all(earlier)) {
        for (const { from, to, change, terms } of movesBetween(before, after).filter((move) => move.change)) {
          expect(change).toEqual({
            total: to.score - from.score,
            by_method: expect.closeTo(change.total, 12),
            by_figures: 0,
          });
          expect(sum(terms.map((term) => term.change.total))).toBeCloseTo(change.total, 12);
        }
      }
    }));

  test("of a rating alone is its benchmark term's, which the gate watches unless it is the first", async () => {
    const rated = (...lows) => editionBy("board", { a: { lows, figures: { github_stars: 9 } } });
    const [none, before, after] = await Promise.all([rated(), rated(60), rated(70)]);
    const change = { total: expect.closeTo(0.035, 12), by_method: 0, by_figures: expect.closeTo(0.035, 12) };
    expect(movesBetween(before, after)).toMatchObject([{ change, terms: [{ term: "benchmarks", change }] }]);
    expect(after.standings[0].pulse.terms.benchmarks).toMatchObject({ estimate: true, input: 70 });
    const watched = (served) =>
      pulseGauges(served, after, { figures: [] })[0].moves.map((move) => move.after - move.before);
    expect([...watched(before), ...watched(none)]).toEqual([expect.closeTo(0.035, 12), expect.closeTo(0, 12)]);
  });
});
