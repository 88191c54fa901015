import { join } from "node:path";
import { expect, test } from "vitest";
import { unstable_getMiniflareWorkerOptions, unstable_readConfig } from "wrangler";
import { readSettings } from "../../src/collect/command/settings.ts";
import { localBindings } from "../../src/operations/start/command/bindings.ts";
import { writeConfig } from "../../src/operations/workers/command/config-files.ts";
import { planWorkers } from "../../src/operations/workers/command/plan.ts";
import { ROOT } from "../../src/platform/command/files.ts";
import { scratchFile, scratchFolder } from "../support/samples.ts";

const isEmpty = (value) => value === undefined || (typeof value === "object" && Object.values(value).every(isEmpty));
const inUse = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => !isEmpty(value)));

test("a local board's workers have every binding that wrangler would give them, and no other", () => {
  const folder = scratchFolder();
  for (const worker of planWorkers(readSettings(scratchFile("pulseboard.json", {})))) {
    const config = unstable_readConfig({
      config: writeConfig(folder, { ...worker.config, main: join(ROOT, worker.entry) }),
    });
    // A local board bundles its own modules, and keeps its own schedule.
    const { rootPath, modulesRules, cronTriggers, ...wanted } =
      unstable_getMiniflareWorkerOptions(config).workerOptions;
    expect(inUse({ ...localBindings(worker.config), bindings: worker.config.vars }), worker.file).toEqual(
      inUse(wanted),
    );
  }
});
