// The committed wrangler files, with nothing but wrangler.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { modulesOf, writeModules } from "../../src/operations/workers/command/bundle.ts";
import { planWorkers, WEB_BUILD, WEB_ENTRY } from "../../src/operations/workers/command/plan.ts";
import { ROOT } from "../../src/platform/command/files.ts";
import { Settings } from "../../src/platform/settings.ts";
import { launch, PROGRAM, TOKEN, testBoard } from "../support/board.ts";
import { scratchFile, scratchFolder } from "../support/samples.ts";
import { modulesInFile } from "../support/uploads.ts";
import { succeeds, wranglerEnvironment } from "./support.ts";

vi.setConfig({ testTimeout: 600_000 });

const WRANGLER = join(ROOT, "node_modules/wrangler/wrangler-dist/cli.js");
const wrangler = (...args) => succeeds(process.execPath, [WRANGLER, ...args], ROOT, wranglerEnvironment());

const [, STEPS] = readFileSync(join(ROOT, "docs/deploying.md"), "utf8").split("## Plain wrangler");
const documented = (pattern) => pattern.exec(STEPS)[1].split(" ");

async function standings(url, board) {
  const { items } = await (await fetch(`${url}/api/v1/boards/${board}?limit=200`)).json();
  return items.map(({ slug, rank, score, rating, grade }) => ({ slug, rank, score, rating, grade }));
}

// The collectors differ only in their variables and crons, so one stands for all.
const configs = [...new Map(planWorkers(Settings.parse({})).map(({ file }) => [join(file, ".."), file])).values()];

test.each(configs)("wrangler bundles %s for deployment", async (file) => {
  expect(await wrangler("deploy", "--dry-run", "-c", file, "--outdir", scratchFolder())).toContain("Total Upload");
});

test("wrangler sends the web worker as the modules that start and deploy make, and no earlier build's", async () => {
  writeModules(join(ROOT, WEB_BUILD), [{ name: "earlier.js", code: "" }]);
  const upload = join(scratchFolder(), "upload");
  await wrangler("deploy", "--dry-run", "--outfile", upload);
  const byName = (modules) => Object.fromEntries(modules.map(({ name, code }) => [name, code]));
  expect(byName(await modulesInFile(upload))).toEqual(byName(await modulesOf(WEB_ENTRY)));
});

async function whileServing(files, state, check) {
  const secrets = ["--env-file", scratchFile("secrets.env", `PULSEBOARD_ADMIN_TOKEN=${TOKEN}`)];
  const local = ["--local", "--ip", "127.0.0.1", "--port", "0", "--inspector-port", "0", "--persist-to", state];
  const args = [WRANGLER, "dev", ...files.flatMap((file) => ["-c", file]), ...local, ...secrets];
  const { child, done } = launch(process.execPath, args, { cwd: ROOT, env: wranglerEnvironment() });
  try {
    const url = await new Promise((resolve, reject) => {
      child.stdout.on("data", (chunk) => {
        const [address] = /(?<=Ready on )http:\/\/127\.0\.0\.1:\d+/.exec(chunk) ?? [];
        if (address) resolve(address);
      });
      done.then(({ stderr }) => reject(new Error(stderr)));
    });
    const env = { PULSEBOARD_URL: url, PULSEBOARD_ADMIN_TOKEN: TOKEN };
    const page = async () => (await fetch(url, { headers: { Accept: "text/html" } })).text();
    await check(page, (...words) => launch(process.execPath, [PROGRAM, ...words], { env }).done, url);
  } finally {
    child.kill();
    await done;
  }
}

test("wrangler dev names each next command, and following the docs gives the board that npm start does", async () => {
  const state = scratchFolder();
  await whileServing(["wrangler.toml"], state, async (page) => {
    expect(await page()).toMatch(/no tables yet.*wrangler d1 migrations apply DB --local/s);
  });
  await wrangler(...documented(/^npx wrangler (d1 .+)/m), "--persist-to", state);
  await whileServing(["wrangler.toml"], state, async (page, run) => {
    expect(await page()).toMatch(/No edition has been published.*pulseboard load/s);
    expect((await run("publish")).stderr).toMatch(/pulseboard-publisher.*cannot do this alone.*pulseboard start/);
    expect(await run("doctor")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/No answer.*pulseboard-scorer/),
    });
  });
  await whileServing(
    documented(/^npx wrangler dev (.+)/m).filter((word) => word !== "-c"),
    state,
    async (page, run, url) => {
      expect(await run(...documented(/^npm run -s cli -- (.+)/m))).toMatchObject({ code: 0 });
      expect(await page()).toMatch(/Starter figures.*Claude Code/s);
      const started = await testBoard({ collectors: [] });
      try {
        for (const board of ["pulse", "capability", "panel", "arena"]) {
          const [wanted, given] = [await standings(started.url, board), await standings(url, board)];
          expect(wanted.filter(({ rank }) => rank !== null).length, board).toBeGreaterThan(5);
          expect(given, board).toEqual(wanted);
        }
      } finally {
        await started.stop();
      }
    },
  );
});

test("npm run deploy is the deploy command", async () => {
  const plan = await succeeds(
    "npm",
    ["run", "-s", "deploy", "--", "--dry-run", "--data", scratchFolder()],
    ROOT,
    wranglerEnvironment(),
  );
  expect(plan).toMatch(/with the starter data.*Nothing was deployed/s);
});
