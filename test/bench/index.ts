// `npm run bench` runs them all; `npm run bench -- serving` runs one.

import { benchCapability } from "./capability.ts";
import { benchCold, benchStartup } from "./cold.ts";
import { benchFlood, benchGrowth } from "./growth.ts";
import { benchHostileTexts } from "./hostile-texts.ts";
import { CAN_READ_CPU } from "./inspector.ts";
import { benchJobs } from "./jobs.ts";
import { benchLexicons } from "./lexicons.ts";
import { benchLargeBoard, benchPublishing } from "./publishing.ts";
import { benchRetention } from "./retention.ts";
import { benchScoreText } from "./score-text.ts";
import { benchServing } from "./serving.ts";
import { benchMemory } from "./serving-memory.ts";
import { benchValidation } from "./validation.ts";

const onLinux = (bench) =>
  CAN_READ_CPU ? bench : () => console.log("Skipped, because CPU time is read from Linux's /proc.");

const BENCHMARKS = {
  startup: benchStartup,
  cold: onLinux(benchCold),
  serving: benchServing,
  memory: benchMemory,
  "score-text": benchScoreText,
  growth: onLinux(benchGrowth),
  publishing: onLinux(benchPublishing),
  "large-board": onLinux(benchLargeBoard),
  jobs: onLinux(benchJobs),
  retention: benchRetention,
  flood: onLinux(benchFlood),
  lexicons: benchLexicons,
  hostile: benchHostileTexts,
  validation: benchValidation,
  capability: benchCapability,
};

const chosen = process.argv.slice(2);
const unknown = chosen.filter((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(", ")}. Choose from ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}
for (const name of chosen.length > 0 ? chosen : Object.keys(BENCHMARKS)) {
  console.log(`\n== ${name}`);
  try {
    await BENCHMARKS[name]();
  } catch (error) {
    console.log("  It did not reach its end: MISSED", error);
    process.exitCode = 1;
  }
}
