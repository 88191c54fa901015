import { expect, test } from "vitest";
import { readSettings } from "../../src/collect/command/settings.ts";
import { readFigureTable } from "../../src/collect/figures/read.ts";
import { readResultTable } from "../../src/collect/results/read.ts";
import { publicAddress } from "../../src/collect/sources/custom/index.ts";
import { SOURCES } from "../../src/collect/sources/index.ts";
import { Settings } from "../../src/platform/settings.ts";
import { CATALOGUE } from "../../src/registry/catalogue.ts";
import { catalogueOf } from "../../src/registry/own-catalogue.ts";
import { readAgentTable } from "../../src/registry/read.ts";
import { OWN_SETTINGS } from "../support/own-board.ts";
import { scratchFile } from "../support/samples.ts";

const catalogue = catalogueOf(Settings.parse(OWN_SETTINGS));
const agents = (row) => readAgentTable(`slug,name,category,group,benchmark_entries\n${row}`, "f", catalogue).agents;
const figures = (cells, mark = ",") => {
  const lines = [
    "agent,signal,value,observed_at,source_url".split(","),
    ["a", ...cells, "2026-01-01", "https://a.example"],
  ];
  return readFigureTable(lines.map((line) => line.join(mark)).join("\n"), "f", [], catalogue).rows;
};
const results = (name) =>
  readResultTable(
    `benchmark,agent,score,observed_at,source_url\n${name},a,5,2026-01-01,https://a.example`,
    "f",
    [],
    catalogue,
  ).rows;

test("settings that name nothing give the bundled catalogue, and gain no key", () => {
  expect(catalogueOf(Settings.parse({}))).toBe(CATALOGUE);
  expect(Object.keys(Settings.parse({})).filter((key) => key in OWN_SETTINGS)).toEqual([]);
});

test("a file may give a name by its label, in any case", () => {
  expect(agents("a,A,DATABASES,internal,Acme Eval:A")).toMatchObject([
    { category: "database", group: "Internal", benchmark_entries: { acme_eval: ["A"] } },
  ]);
  expect(figures(["Weekly Users", 5])).toMatchObject([{ signal: "weekly_users" }]);
  expect(results("ACME eval")).toMatchObject([{ benchmark: "acme_eval" }]);
});

test.each([
  ['"1,234"', ",", 1234],
  ["1.234", ",", 1.234],
  ["1.234,5", ";", 1234.5],
  ["-0.5", ",", -0.5],
  ["99.9%", ",", 99.9],
])("an own signal's value %s, between %s, is %d", (cell, mark, value) => {
  expect(figures(["weekly_users", cell], mark)).toMatchObject([{ value }]);
});

test.each([
  [
    () => agents("a,A,databse,,"),
    /not one of database, search; the nearest is database.*"categories": \{"databse": "databse"\}/,
  ],
  [() => agents("a,A,coding,,"), /"coding" is not one of/],
  [() => agents("a,A,search,Vendors,"), /is Vendor\..*"groups": \["Vendors"\]/],
  [() => agents("a,A,search,,acme_evl:A"), /nearest is acme_eval.*"benchmarks": \{"acme_evl"/],
  [() => figures(["weekly_user", 5]), /nearest is weekly_users.*"signals": \{"weekly_user": \{"label"/],
  [() => results("Acme evl"), /nearest is acme_eval.*"benchmarks": \{"acme_evl": \{"label": "Acme evl"\}\}/],
])("an unknown name is refused with the nearest and the setting to add (%#)", (read, message) => {
  expect(read).toThrow(message);
});

const signal = (fields) => ({ signals: { x: { label: "X", ...fields } } });
const source = (fields) => signal({ source: { url: "https://a.example/{slug}", path: "n", ...fields } });

test.each([
  [{ categories: ["a"] }, "categories: must be an object, such as"],
  [{ categories: { "Data Base": "D" } }, 'categories.Data Base: "Data Base" is not an id (a lower-case letter'],
  [{ categories: { constructor: "D" } }, "categories.constructor: is reserved"],
  [{ groups: ["In-house", "in house"] }, 'groups: "In-house" and "in house" are too alike'],
  [{ groups: ["All"] }, 'groups.0: must have no comma, and not be "all"'],
  [{ benchmarks: { swe_bench: { label: "S" } } }, "benchmarks.swe_bench: is too like swe-bench"],
  [signal({ factor: "usage" }), 'signals.x.factor: "usage" is not one of benchmark, adoption, sentiment, ecosystem'],
  [signal({ scale: "sqrt" }), 'signals.x.scale: "sqrt" is not one of linear, log'],
  [signal({ celing: 1 }), 'signals.x: has no setting "celing"; it takes label, kind, factor'],
  [signal({ factor: "adoption", floor: 0 }), "signals.x.ceiling: is required with factor"],
  [signal({ factor: "adoption", floor: 1, ceiling: 1 }), "signals.x.ceiling: must differ from floor"],
  [signal({ factor: "adoption", scale: "log", floor: 0, ceiling: 9 }), "signals.x.floor: must be above 0"],
  [signal({ share: -1 }), "signals.x.share: must be 0 or more"],
  [signal({ share: 1 }), "signals.x.factor: is required with share"],
  [{ signals: { github_star: { share: 0 } } }, "the nearest bundled one is github_stars"],
  [{ signals: { stars: { share: 0 } } }, "or name its signal github_stars"],
  [
    { signals: { github_stars: { floor: 1 } } },
    "signals.github_stars.floor: this bundled signal takes only label, share",
  ],
  [{ signals: { npm_downloads_week: { share: 0 }, pypi_downloads_week: { share: 1 } } }, "must equal that of"],
  [source({ url: "https://a.example/all" }), "signals.x.source.url: needs {slug}"],
  [source({ url: "https://{slug}.example/" }), "signals.x.source.url: may have {slug} only after its host"],
  [source({ url: "http://a.example/{slug}" }), "signals.x.source.url: must be https://"],
  [source({ secret: "PULSEBOARD_ADMIN_TOKEN" }), "signals.x.source.secret: must be the name of a secret"],
  [source({ every_hours: 0 }), "signals.x.source.every_hours: must be a whole number of hours, 1 or more"],
  [source({ link: "javascript:alert(1)" }), "signals.x.source.link:"],
])("a wrong setting is named, with what is allowed: %j", (settings, message) => {
  expect(() => readSettings(scratchFile("pulseboard.json", settings))).toThrow(message);
});

test("a key that is pasted in place of a secret's name is not repeated", () => {
  const file = scratchFile("pulseboard.json", source({ secret: "Bearer made-up-4711" }));
  expect(() => readSettings(file)).toThrow(/^(?!.*4711).*source\.secret/s);
});

test.each([
  ["https://a.example/stats/{slug}.json", "https://a.example/stats/{slug}.json"],
  ["https://a.example/s?k=plain&id={slug}#part", "https://a.example/s?id={slug}"],
  ["https://a.example/s?id=plain-{slug}", "https://a.example/s"],
  [`https://a.example/${"0a1b".repeat(10)}/{slug}`, "https://a.example/"],
])("the source %s is published as %s", (address, shown) => {
  expect(publicAddress(address)).toBe(shown);
});

test("a board on another subject has a leaderboard of agents only if its settings name it", () => {
  const own = { ...OWN_SETTINGS, subject: { one: "server", many: "servers" } };
  const idsUnder = (settings) => catalogueOf(Settings.parse(settings)).benchmarks.map(({ id }) => id);
  expect(JSON.stringify(catalogueOf(Settings.parse(own)))).not.toMatch(/Aider|OpenHands/);
  expect(idsUnder({ ...own, benchmarks: { "aider-polyglot": {} } })).toContain("aider-polyglot");
  // The bundled results are loaded with the bundled agents of any category that it keeps.
  for (const settings of [OWN_SETTINGS, { subject: own.subject }, { ...own, categories: { coding: "Coding" } }])
    expect(idsUnder(settings)).toEqual(expect.arrayContaining(CATALOGUE.benchmarks.map(({ id }) => id)));

  const collectors = SOURCES.filter(({ kind, figure }) => kind === "results" && !figure).map(({ id }) => id);
  expect(collectors.length).toBeGreaterThan(0);
  for (const id of collectors) expect(idsUnder({ ...own, collectors: { [id]: true } })).toContain(id);
});
