import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { createProgram } from "../src/app/command.ts";
import { createApp } from "../src/app/web/routes.tsx";
import { secretNamesOf } from "../src/collect/source.ts";
import { SOURCES } from "../src/collect/sources/index.ts";
import { planWorkers } from "../src/operations/workers/command/plan.ts";
import { ROOT } from "../src/platform/command/files.ts";
import { Settings } from "../src/platform/settings.ts";
import { Agent } from "../src/registry/agent.ts";
import { CATALOGUE, idsOf } from "../src/registry/catalogue.ts";
import { launch } from "./support/board.ts";

// A worker imports this as text, where Node would run it.
vi.mock("../public/site.client.js", () => ({ default: "" }));

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const PAGES = globSync("docs/*.md", { cwd: ROOT });
const commandsIn = (parent, prefix = "") =>
  parent.commands.flatMap((command) => {
    const name = prefix + command.name();
    return command.commands.length > 0 ? commandsIn(command, `${name} `) : { name, command };
  });
/** What the commands, the sign-in and the pages themselves call. */
const NOT_FOR_PEOPLE = /^\/(api\/v1\/admin\/|admin\/|auth\/|style\.css|site\.js|icon\.svg)/;
const COMMANDS = commandsIn(await createProgram());

const ALL_TEXT = PAGES.map(read).join("\n");

/** Not as a part of a longer name, path or option. */
const names = (text, name) => new RegExp(`(?<![\\w-])${name.replace(/[^\w -]/g, "\\$&")}(?![\\w/-]|\\.\\w)`).test(text);
const inCode = (text) => text.match(/```.*?```|`[^`]+`/gs).join("\n");
/** At any depth of a JSON Schema. */
const fieldsIn = (schema) =>
  Object.entries(schema ?? {}).flatMap(([key, value]) =>
    typeof value === "object" ? [...(key === "properties" ? Object.keys(value) : []), ...fieldsIn(value)] : [],
  );

test.each([
  ["docs/reference.md", "command", COMMANDS.map(({ name }) => `\`${name}`)],
  ["docs/reference.md", "setting", Object.keys(Settings.shape).map((name) => `| \`${name}\``)],
  ["docs/registry.md", "field", Object.keys(Agent.shape).map((name) => `\`${name}\``)],
  ["docs/figures.md", "signal", idsOf(CATALOGUE.signals).map((name) => `\`${name}\``)],
  ["docs/collectors.md", "source", SOURCES.flatMap((source) => [`| \`${source.id}\``, ...secretNamesOf(source)])],
])("%s leaves out no %s", (page, _what, wanted) => {
  expect(wanted.filter((name) => !names(read(page), name))).toEqual([]);
});

test("each nested setting, secret and environment variable is in the docs", () => {
  const code = globSync(["src/**/command.ts", "src/**/command/**/*.ts"], { cwd: ROOT }).map(read).join("\n");
  const wanted = [
    ...fieldsIn(z.toJSONSchema(Settings, { io: "input", unrepresentable: "any" })),
    ...planWorkers(Settings.parse({})).flatMap(({ secrets }) => secrets),
    ...code.match(/(?<=process\.env\.|\.env\(")[A-Z_]+/g),
  ];
  expect(wanted).toEqual(expect.arrayContaining(["mastodon", "GITHUB_TOKEN", "PULSEBOARD_URL"]));
  // A nested setting may be written with its path.
  const docs = inCode(ALL_TEXT).replaceAll(".", " ");
  expect([...new Set(wanted)].filter((name) => !names(docs, name))).toEqual([]);
});

test("each option is on a page that names its command, or among those that all commands take", () => {
  const pagesOn = (name) =>
    PAGES.map(read).filter(
      (text) => text.includes(`\`${name}`) || text.includes(`pulseboard ${name}`) || text.includes(`## ${name}`),
    );
  const missing = COMMANDS.flatMap(({ name, command }) =>
    command.options
      .filter(({ long }) => !pagesOn(name).some((text) => names(text, long)))
      .map(({ long }) => `${name} ${long}`),
  );
  expect(missing).toEqual([]);
});

test("each public route is in the docs", async () => {
  const outline = (text) => text.replace(/:\w+(\{[^}]*\})?|[A-Z]{2,}/g, "*");
  const docs = outline(ALL_TEXT);
  // A form's own address is not one to type.
  const routes = (await createApp()).routes.filter(
    ({ method, path }) => (method === "GET" || /^\/(api|mcp)\b[^*]*$/.test(path)) && !NOT_FOR_PEOPLE.test(path),
  );
  expect(routes.length).toBeGreaterThan(40);
  const isDocumented = (path) => names(docs, path) || (path.endsWith("*") && docs.includes(`${path}.`));
  expect(routes.map(({ path }) => outline(path)).filter((path) => !isDocumented(path))).toEqual([]);
});

test("links between the docs lead somewhere, and the README lists every page", () => {
  const targets = (page) =>
    [...read(page).matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target));
  expect(["README.md", ...PAGES].flatMap(targets).filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
  expect(targets("README.md")).toEqual(expect.arrayContaining(PAGES));
});

test("each link to a heading finds it, and each page that the source names exists", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = ["README.md", "LICENSE-DATA.md", ...PAGES].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)#([^)]+)/g)].map(([, file, anchor]) => [
      file ? join(dirname(page), file) : page,
      anchor,
    ]),
  );
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter(([page, anchor]) => !anchorsOf(page).includes(anchor))).toEqual([]);

  const source = globSync("{src,scripts}/**/*.{ts,tsx}", { cwd: ROOT }).map(read).join("\n");
  expect(source.match(/(?<![\w/])docs\/[a-z-]+\.md/g).filter((page) => !PAGES.includes(page))).toEqual([]);
});

test("the generated tables are up to date", async () => {
  const { done } = launch(process.execPath, ["--import", "tsx", "scripts/generate-docs.ts", "--check"], { cwd: ROOT });
  expect(await done).toMatchObject({ code: 0, stderr: "" });
});
