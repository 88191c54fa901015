import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BOARDS } from "../../../src/app/boards.ts";
import { gaugesBetween } from "../../../src/editions/gate.ts";
import { outlineOf } from "../../../src/editions/outline.ts";
import { SubjectChange } from "../../../src/features/changes/model.ts";
import { isBystander } from "../../../src/features/changes/size.ts";
import { changeInWords, headlinesOf, methodInWords } from "../../../src/features/changes/words.ts";
import { sum } from "../../../src/lib/collections.ts";
import { CATALOGUE } from "../../../src/registry/catalogue.ts";
import { Tool } from "../../../src/registry/tool.ts";
import { explainChange } from "../../support/changes.ts";
import { NEUTRAL, sourced } from "../../support/facts.ts";
import { BY_THE_PAPER, boards, editionOfBoard, METHODS, SLUGS, weightings } from "../../support/random-boards.ts";
import { SEEDED } from "../../support/samples.ts";

const inWords = (change, boards = BOARDS) => changeInWords(change, { boards, catalogue: CATALOGUE });

const OPEN = { ...NEUTRAL, ...sourced({ license: { kind: "permissive" }, pricing: { free_to_use: true } }) };
const credit = { by: "Someone else", month: "2026-05", source_url: "https://example.org/arena" };
const tool = (slug) => Tool.parse({ slug, name: slug, category: "search", docs_url: "https://example.org/docs" });
const row = (slug, [done, discovery]) => {
  const unknown = { cost_usd: null, tool_calls: null, errors: null, seconds: null };
  return { tool: slug, surface: "api", eval: done, discovery, credit, ...unknown };
};
const forEach = (slugs, arbitrary) => fc.record(Object.fromEntries(slugs.map((slug) => [slug, arbitrary])));
const percent = fc.integer({ min: 0, max: 100 });

const evidence = fc.record({
  board: boards,
  listed: fc.subarray(SLUGS, { minLength: 3 }),
  fields: forEach(SLUGS, fc.record({ facts: fc.constantFrom({}, NEUTRAL, OPEN, OPEN) })),
  results: forEach(["t", "u"], fc.tuple(percent, percent)),
});

const methods = fc
  .tuple(weightings, fc.integer({ min: 4, max: 7 }), fc.integer({ min: 4, max: 7 }))
  .map(([weights, first, second]) => ({
    pulse: {
      ...METHODS.pulse,
      weights,
      log_ceilings: { ...METHODS.pulse.log_ceilings, stars: first },
      days_in: { week: 7, month: 24 + second },
      recency_days: second * 10,
    },
    panel: {
      ...METHODS.panel,
      start: first,
      unverified_factor: second / 10,
      weights: { panel: second / 10, adoption: 0.9 - second / 10, facts: 0.1 },
      adoption: { ...METHODS.panel.adoption, github_stars: { floor: 10, ceiling: 10 ** first } },
    },
    arena: { ...METHODS.arena, parts: { eval: first, discovery: 3 } },
  }));

function editionWith({ board, listed, fields, results }, method) {
  return editionOfBoard(Object.fromEntries(listed.map((slug) => [slug, board[slug]])), {
    fields,
    methods: method,
    tools: Object.keys(results).map(tool),
    published: Object.entries(results).map(([slug, result]) => row(slug, result)),
  });
}

function standingIn(edition, { kind, slug }, board) {
  if (kind === "tool") return edition.tools.find((its) => its.slug === slug)?.surfaces[0];
  return edition.standings.find((its) => its.slug === slug)?.[board];
}

test("an edition's outline, as it is kept, tells the changes and the gate all that the edition does", async () => {
  await fc.assert(
    fc.asyncProperty(evidence, evidence, methods, fc.boolean(), async (old, fresh, method, isReviewedAgain) => {
      const [before, after] = await Promise.all([editionWith(old, method), editionWith(fresh, method)]);
      for (const { figures } of [before.standings[0], ...after.standings])
        for (const figure of Object.values(figures)) if (figure.origin) figure.origin = "collector";
      if (isReviewedAgain) for (const { panel } of after.standings) panel.models = ["made-up"];
      const outline = JSON.parse(JSON.stringify(outlineOf(BOARDS, before)));
      const novelty = { figures: [], hasNewPostSource: false };
      expect(explainChange(BOARDS, outline, after)).toEqual(explainChange(BOARDS, before, after));
      expect(gaugesBetween(BOARDS, outline, after, novelty)).toEqual(gaugesBetween(BOARDS, before, after, novelty));
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

test("terms add up to each change, and the method's part is what that method makes of the old evidence", async () => {
  const boardsSeen = new Set();
  await fc.assert(
    fc.asyncProperty(evidence, evidence, methods, methods, async (old, fresh, earlier, later) => {
      const editions = await Promise.all([
        editionWith(old, earlier),
        editionWith(old, later),
        editionWith(fresh, later),
      ]);
      for (const subject of explainChange(BOARDS, editions[0], editions[2]).subjects) {
        expect(SubjectChange.parse(subject)).toEqual(subject);
        expect(inWords(subject).join()).not.toMatch(/undefined|NaN|null/);
        for (const { board, change, terms, places, verdict_by, verdict_reasons } of subject.moves) {
          if (board === "panel") expect(verdict_reasons?.length > 0).toBe(verdict_by !== null);
          const [was, between, is] = editions.map((edition) => standingIn(edition, subject, board));
          expect(change === null).toBe((was?.score ?? null) === null || (is?.score ?? null) === null);
          if (!change) continue;
          expect(change.total).toBe(is.score - was.score);
          for (const term of terms.filter((its) => board === "panel" && its.change.by_method === 0))
            if (term.from.value !== term.to.value) expect(term.reasons, term.term).not.toEqual([]);
          expect(sum(terms.map((term) => term.change.total))).toBeCloseTo(change.total, 12);
          expect(change.by_method + change.by_figures).toBeCloseTo(change.total, 12);
          expect(places.by_method + places.by_figures + places.by_rivals).toBe(was.rank - is.rank);
          expect(places.passed.count - places.passed_by.count).toBe(was.rank - is.rank);
          if (between.score === null) continue;
          expect(change.by_method).toBeCloseTo(between.score - was.score, 12);
          expect(places.by_method).toBe(was.rank - between.rank);
          if (change.by_method !== 0 && change.by_figures !== 0) boardsSeen.add(board);
        }
      }
    }),
    { ...SEEDED, numRuns: 50 },
  );
  expect([...boardsSeen].sort()).toEqual(["arena", "panel", "pulse"]);
});

test("with the same evidence nothing is put down to figures, and with the same method nothing to the method", async () => {
  await fc.assert(
    fc.asyncProperty(evidence, evidence, methods, async (old, fresh, later) => {
      const [before, reweighed, remeasured] = await Promise.all([
        editionWith(old),
        editionWith(old, later),
        editionWith(fresh),
      ]);
      const blamed = (after, cause) =>
        explainChange(BOARDS, before, after)
          .subjects.flatMap(({ moves }) => moves)
          .flatMap(({ terms, places }) => [places, ...terms.map(({ change }) => change)])
          .filter((split) => split?.[cause]);
      expect([...blamed(reweighed, "by_figures"), ...blamed(remeasured, "by_method")]).toEqual([]);
      expect(explainChange(BOARDS, before, before)).toEqual({ methods: [], subjects: [] });
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

const stars = (github_stars) => ({ github_stars });
const said = (before, after, slug, kind = "agent") =>
  explainChange(BOARDS, before, after, { kind, slug }).subjects.flatMap((change) => inWords(change));

test("a rival's move is told from a new figure", async () => {
  const before = await editionOfBoard({ a: stars(999), b: stars(99) }, BY_THE_PAPER);
  const after = await editionOfBoard({ a: stars(999), b: stars(9999) }, BY_THE_PAPER);
  expect(said(before, after, "a")).toEqual([
    "a falls from #1 to #2 on Pulse.",
    "Its Pulse score stays at 0.330.",
    "Rank #1 to #2: down 1 place from its rivals’ moves.",
    "Now behind b.",
  ]);
  expect(said(before, after, "b")).toEqual([
    "b rises from #2 to #1 on Pulse.",
    "Its Pulse score goes from 0.311 to 0.348 (+0.036): stars +0.036 (99 to 9,999).",
    "Rank #2 to #1: up 1 place from its own new figures.",
    "No longer behind a.",
  ]);
});

test("agents are followed through a rename in either direction, and arrivals and departures are named", async () => {
  const before = await editionOfBoard({ old: stars(9), gone: stars(5), quiet: {} });
  const fields = { renamed: { name: "Renamed", former_slugs: ["old"] } };
  const after = await editionOfBoard({ renamed: stars(9), fresh: stars(2), quiet: stars(1) }, { fields });
  expect(said(before, after, "old")).toEqual(["old is now called Renamed."]);
  expect(said(after, before, "renamed")).toEqual(["Renamed is now called old."]);
  expect(said(before, after, "gone")).toContain("gone was removed from the board.");
  expect(said(before, after, "fresh").slice(0, 2)).toEqual([
    "fresh was added to the board.",
    "fresh is newly ranked #2 on Pulse.",
  ]);
  expect(said(before, after, "fresh")).toContain("fresh joins Panel, unranked (not reviewed).");
  expect(said(before, after, "quiet")[0]).toBe("quiet is newly ranked #3 on Pulse.");
});

test("a ruling changes by new evidence, by a new threshold, or by a model in place of the rubric", async () => {
  // These agents have so few facts that today's method would rule Trial only on each.
  const panel = {
    ...METHODS.panel,
    judge: { thin_below: 0, limits: [] },
    ruling: { ...METHODS.panel.ruling, conditions_from: 6 },
  };
  const build = (facts, inputs) =>
    editionOfBoard(
      { a: facts === OPEN ? stars(200_000) : {} },
      { fields: { a: { facts } }, methods: { panel }, ...inputs },
    );
  const before = await build(NEUTRAL);
  const panelMove = (after) => explainChange(BOARDS, before, after).subjects[0].moves[1];
  expect(panelMove(await build(OPEN))).toMatchObject({ from: { verdict: "trial_only" }, verdict_by: "figures" });

  const stricter = await build(NEUTRAL, {
    methods: { panel: { ...panel, ruling: { ...panel.ruling, trial_from: 6 } } },
  });
  expect(panelMove(stricter)).toMatchObject({ to: { verdict: "avoid" }, verdict_by: "method", terms: [] });
  expect(panelMove(stricter).verdict_reasons).toEqual(["Its score is under the 6 that Trial only asks for."]);
  expect(explainChange(BOARDS, before, stricter).methods).toEqual([
    { constant: "panel.ruling.trial_from", from: "4", to: "6" },
  ]);

  const review = {
    text: "Good.",
    model: "m",
    written_at: "2026-06-01T00:00:00Z",
    reliability: 9,
    usefulness: 9,
    cost: 9,
    longevity: 9,
  };
  const reviews = METHODS.panel.scorers.map(({ id }) => ({ ...review, critic: id }));
  const byModel = await build(NEUTRAL, { panels: [{ agent: "a", reviews, one_liner: null, judgement: null }] });
  expect(panelMove(byModel)).toMatchObject({ change: { by_figures: 0 }, verdict_by: "method" });
});

test("a grade's change is split into eval, discovery and what rounding down drops", async () => {
  const build = (result) => editionOfBoard({}, { tools: [tool("t")], published: [row("t", result)] });
  expect(said(await build([64, 100]), await build([75, 86]), "t", "tool")).toEqual([
    "t goes from C to B on Arena API.",
    "Its Arena API score goes from 74 to 78 (+4.0): eval +7.7 (64 to 75), discovery −4.2 (100 to 86) and rounding down +0.5.",
    "The new grade comes from its own new evidence.",
  ]);
});

test("a board that only one edition has is said to be new or gone, and moves nobody", async () => {
  const [before, after] = [await editionOfBoard({ a: stars(9) }), await editionOfBoard({ a: stars(99) })];
  const without = ({ methods: { panel: _, ...methods }, standings, ...edition }) => ({
    ...edition,
    methods,
    standings: standings.map(({ panel: _, ...standing }) => standing),
  });
  const told = (...editions) => {
    const { methods, subjects } = explainChange(BOARDS, ...editions);
    return [
      methods.map((method) => methodInWords(method, { boards: BOARDS })),
      subjects.map(({ notable, moves }) => [notable, ...moves.map(({ board }) => board)]),
    ];
  };
  const onPulse = [[false, "pulse"]];
  expect(told(without(before), after)).toEqual([["the Panel board is new, so it has no moves to show"], onPulse]);
  expect(told(before, without(after))).toEqual([["the Panel board is gone, so it has no moves to show"], onPulse]);
  expect(told(without(before), without(after))).toEqual([[], onPulse]);
});

test("a stored entry still reads when its board is no longer listed", async () => {
  const [before, after] = [
    await editionOfBoard({ a: stars(99) }, BY_THE_PAPER),
    await editionOfBoard({ a: stars(9999) }, BY_THE_PAPER),
  ];
  const [change] = explainChange(BOARDS, before, after).subjects;
  expect(inWords(change, [])).toEqual([
    "Its pulse score goes from 0.311 to 0.348 (+0.036): stars +0.036 (0.364 to 0.727).",
  ]);
});

test("a term that only weighs less, as another is first measured, is not said to have a new figure", async () => {
  const before = await editionOfBoard({ a: stars(9999) });
  const after = await editionOfBoard({ a: { ...stars(9999), survey_users: 999 } });
  expect(said(before, after, "a").join(" ")).toContain(
    "survey +0.114 (missing to 999), stars −0.068 (its weight changed) and adoption’s pull to neutral −0.029",
  );
});

test("the biggest move leads, even at the same rank; then a small step past a crowd; then those who were passed", async () => {
  const crowd = { b: stars(103), c: stars(102), d: stars(101) };
  const before = await editionOfBoard({ a: stars(999), ...crowd, e: stars(100) }, BY_THE_PAPER);
  const after = await editionOfBoard({ a: stars(9999), ...crowd, e: stars(130) }, BY_THE_PAPER);
  const told = explainChange(BOARDS, before, after).subjects.map((change) => [
    change.slug,
    ...headlinesOf(change, { boards: BOARDS, catalogue: CATALOGUE }).map(({ text }) => text),
  ]);
  expect(told).toEqual([
    ["a", "gains 0.018 on Pulse"],
    ["e", "rises from #5 to #2 on Pulse"],
    ["b", "falls from #2 to #3 on Pulse"],
    ["c", "falls from #3 to #4 on Pulse"],
    ["d", "falls from #4 to #5 on Pulse"],
  ]);
});

test("a Panel change names its rule, fact and figure, and comes before being passed on Pulse", async () => {
  const sandboxed = (sandbox) => ({ ...NEUTRAL, ...sourced({ capabilities: { sandbox } }) });
  const rule = { id: "contained", points: 3, when: { "capabilities.sandbox": true }, because: "It is confined." };
  const none = { reliability: [], usefulness: [], cost: [], longevity: [] };
  const build = (board, facts, points = 3) => {
    const scorers = METHODS.panel.scorers.map((critic) => ({
      ...critic,
      rubric: critic.id === "auditor" ? { ...none, reliability: [{ ...rule, points }] } : none,
    }));
    return editionOfBoard(board, { fields: { a: { facts } }, methods: { panel: { ...METHODS.panel, scorers } } });
  };
  const before = await build({ a: stars(5000), b: stars(99) }, sandboxed(false));
  const after = await build({ a: stars(5001), b: stars(9999) }, sandboxed(true));
  const words = said(before, after, "a");
  expect(words[0]).toMatch(/Panel/);
  expect(words).toContainEqual(
    expect.stringMatching(
      /^The Auditor now counts \+3 on reliability: “It is confined.” .*andbox.*: was no, now yes.$/,
    ),
  );
  expect(words).toContain("GitHub stars: was 5,000, now 5,001.");
  expect(words).toContain("a falls from #1 to #2 on Pulse.");
  expect(said(after, before, "a").join(" ")).toContain("The Auditor no longer counts +3 on reliability");
  expect(said(after, await build({ a: stars(5001) }, sandboxed(true), 1), "a")).toContain(
    "The Auditor counts +1, not +3, on reliability: “It is confined.”",
  );
});

test("a ruling that a limit turns names that limit", async () => {
  const build = (status) => editionOfBoard({ a: stars(200_000) }, { fields: { a: { facts: OPEN, status } } });
  const [active, ended] = [await build("active"), await build("discontinued")];
  expect(said(active, ended, "a")).toContain("A limit holds it to Avoid: “It has been discontinued.”");
  expect(said(ended, active, "a")).toContain("This limit no longer holds: “It has been discontinued.”");
});

test("one that was passed is a bystander even if its own score crept, and the one that passed it is not", async () => {
  const before = await editionOfBoard({ a: stars(9999), b: stars(9990), c: stars(999) }, BY_THE_PAPER);
  const after = await editionOfBoard({ a: stars(10_000), b: stars(10_010), c: stars(1000) }, BY_THE_PAPER);
  expect(
    explainChange(BOARDS, before, after).subjects.map((change) => [change.slug, isBystander(change, BOARDS)]),
  ).toEqual([
    ["b", false],
    ["c", false],
    ["a", true],
  ]);
});
