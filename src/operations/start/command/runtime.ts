import { join } from "node:path";
import { stop as stopBundler } from "esbuild";
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from "miniflare";
import { discovery } from "../../../collect/sources/discovery/index.ts";
import { entryOf } from "../../../lib/collections.ts";
import { redact, type Secrets } from "../../../lib/secrets.ts";
import { ROOT } from "../../../platform/command/files.ts";
import { type Modules, modulesOf } from "../../workers/command/bundle.ts";
import { CRITICS, collectorWorker, type PlannedWorker, WEB_WORKER } from "../../workers/command/plan.ts";
import { localBindings } from "./bindings.ts";
import { endWorkerdWithThisProcess } from "./watchdog.ts";

endWorkerdWithThisProcess();

export interface RuntimeSetup {
  port: number;
  storage: string;
  plan: readonly PlannedWorker[];
  secrets: Secrets;
  upstream?: string | undefined;
  /** Whether anything will fire the collectors' and the publisher's crons. */
  live?: boolean | undefined;
  /** Lets a test or a benchmark add workers and sockets. */
  adjustWorkers?: ((workers: V4WorkerOptions[]) => V4WorkerOptions[]) | undefined;
  /** Lets a benchmark read heaps and take profiles. */
  inspectorPort?: number | undefined;
}

/** Miniflare ignores `global_fetch_strictly_public`, and a visitor chooses the names that a site's check connects to. */
const PUBLIC_NETWORK = { network: { allow: ["public"], tlsOptions: { trustBrowserCas: true } } };

/** From the plan that a deployment gets, so that the bindings are the same. */
async function workerOptions({ plan, secrets, upstream, live }: RuntimeSetup): Promise<V4WorkerOptions[]> {
  const bundles = new Map<string, Promise<Modules>>();
  const workers = plan.map(async (worker): Promise<V4WorkerOptions> => {
    const { config, entry } = worker;
    const modules = await entryOf(bundles, entry, () => modulesOf(entry));
    const own = [...worker.secrets.map((name) => [name, secrets[name]]), ["UPSTREAM", upstream]].filter(
      ([, value]) => value,
    );
    if (config.name === WEB_WORKER && !live) own.push(["UNSCHEDULED", "true"]);
    const checksSites = config.name === collectorWorker(discovery);
    // So that these neither act on what an earlier run left in their queue, nor wait for its leases.
    if (config.name === CRITICS || checksSites) own.push(["STARTED_AT", String(Date.now())]);
    return {
      ...localBindings(config),
      name: config.name,
      ...(checksSites && !upstream && { serviceBindings: { PUBLIC_NETWORK } }),
      modulesRoot: ROOT,
      modules: modules.map(({ name, code }) => ({
        type: "ESModule",
        path: join(ROOT, entry, "..", name),
        contents: code,
      })),
      bindings: { ...config.vars, ...Object.fromEntries(own) },
    };
  });
  return Promise.all(workers).finally(stopBundler);
}

/** Starts workerd with every worker, sharing one D1, R2 and Durable Object. */
export async function startRuntime(setup: RuntimeSetup): Promise<Miniflare> {
  const workers = await workerOptions(setup);
  return new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      port: setup.port,
      inspectorPort: setup.inspectorPort,
      cf: false,
      telemetry: { enabled: false },
      resourcePersistencePath: setup.storage,
      // Standard output is for results.
      handleStructuredLogs: ({ message }) => console.error(redact(message, setup.secrets)),
      workers: setup.adjustWorkers?.(workers) ?? workers,
    }),
  );
}
