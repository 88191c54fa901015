import { expect, test } from "vitest";
import { checkCredentials } from "../../src/operations/doctor/command/setup.ts";
import { Settings } from "../../src/platform/settings.ts";

test("collectors that lack one secret are named together, and one that has it is not named", () => {
  const has = (worker, name) => name !== "GITHUB_TOKEN" || /sanityharness|discussions/.test(worker);
  const said = JSON.stringify(checkCredentials(Settings.parse({}), has, "here", { redo: "restart" }));
  expect(said).toContain("No GITHUB_TOKEN here, so github, openhands-index and candidates can read less.");
});
