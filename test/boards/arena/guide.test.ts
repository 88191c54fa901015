import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ROOT } from "../../../src/platform/command/files.ts";
import { KEY, registryWith, runOnce } from "../../support/arena-runner.ts";
import { standIn } from "../../support/stand-in.ts";

test("the guide's task loads, and an agent that does nothing fails it", async () => {
  const guide = readFileSync(join(ROOT, "docs/arena-tasks.md"), "utf8");
  const [tool, task, verifier] = [...guide.matchAll(/```js(?:on)?\n(.*?)```/gs)].map(([, code]) => code);
  const service = await standIn(({ pathname }) => (pathname === "/queues" ? Response.json([]) : undefined));
  const registry = registryWith(
    {},
    {
      "tools/acme.json": tool,
      "tasks/acme.api.json": task,
      "tasks/acme.api.mjs": verifier.replace("https:/", service.url),
    },
  );
  vi.stubEnv("ACME_API_KEY", KEY);
  const { run } = await runOnce("true", { registry }).finally(service.stop);
  expect(run).toMatchObject({
    outcome: "finished",
    checks: [{ passed: false, detail: expect.stringContaining("404") }],
  });
});
