// Writes the web worker's modules for plain wrangler, which runs this itself. `start` and `deploy` make the same ones.
// It is not run through run.mjs, which may reinstall node_modules, and would do so under the running wrangler.

import { join } from "node:path";
import { modulesOf, writeModules } from "../src/operations/workers/command/bundle.ts";
import { WEB_BUILD, WEB_ENTRY } from "../src/operations/workers/command/plan.ts";
import { ROOT } from "../src/platform/command/files.ts";

writeModules(join(ROOT, WEB_BUILD), await modulesOf(WEB_ENTRY));
