// Stands in for Cloudflare's API, on loopback, as far as wrangler's source shows it. What is uploaded runs in workerd,
// with the bindings that came with it, at `site.url`.
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { unstable_splitSqlQuery } from "wrangler";
import { scratchFolder } from "../support/samples.ts";
import { standIn } from "../support/stand-in.ts";
import { modulesIn } from "../support/uploads.ts";

const ACCOUNT = "0".repeat(32);

function refuse(status, code, message) {
  throw Response.json({ success: false, result: null, errors: [{ code, message }], messages: [] }, { status });
}

function workerOptions([name, { modules, metadata, secrets }], queues) {
  const bound = (type, value) =>
    Object.fromEntries(metadata.bindings.filter((one) => one.type === type).map((one) => [one.name, value(one)]));
  const consumed = queues.filter(({ consumers }) => consumers.some(({ script }) => script === name));
  const ownClasses = Object.keys(metadata.exports ?? {}).map((className) => [
    className,
    { className, useSQLite: true },
  ]);
  return {
    name,
    compatibilityDate: metadata.compatibility_date,
    compatibilityFlags: metadata.compatibility_flags,
    modulesRoot: "/",
    modules: modules.map(({ name, code }) => ({ type: "ESModule", path: `/${name}`, contents: code })),
    bindings: { ...bound("plain_text", ({ text }) => text), ...secrets },
    d1Databases: bound("d1", ({ database_id }) => database_id),
    r2Buckets: bound("r2_bucket", ({ bucket_name }) => bucket_name),
    serviceBindings: bound("service", ({ service }) => service),
    queueProducers: bound("queue", ({ queue_name }) => queue_name),
    queueConsumers: consumed.map(({ queue_name }) => queue_name),
    durableObjects: {
      ...Object.fromEntries(ownClasses),
      ...bound("durable_object_namespace", (one) => ({
        className: one.class_name,
        scriptName: one.script_name,
        useSQLite: true,
      })),
    },
    outboundService: () => new Response("Nothing leaves a test.", { status: 503 }),
  };
}

/** Serves the worker named `web`. Set `failsAt` to a pattern of "METHOD path" to have those requests refused. */
export async function cloudflare(web) {
  const account = {
    databases: [],
    buckets: [],
    queues: [],
    workers: {},
    domains: [],
    uploads: [],
    unknown: [],
    failsAt: null,
  };
  const database = { uuid: "00000000-0000-4000-8000-000000000001" };
  const storage = { name: "storage", modules: true, script: "export default {}", d1Databases: { DB: database.uuid } };
  const resourcePersistencePath = scratchFolder();
  const optionsOf = (workers) =>
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      cf: false,
      telemetry: { enabled: false },
      resourcePersistencePath,
      workers,
    });
  const runtime = new Miniflare(optionsOf([storage]));
  let restarting;

  const worker = (name) => account.workers[name] ?? refuse(404, 10007, "This Worker does not exist on your account.");
  async function upload(name, { body, headers }) {
    const form = await new Response(body, { headers }).formData();
    const metadata = JSON.parse(await new Response(form.get("metadata")).text());
    metadata.bindings = metadata.bindings.map((binding) =>
      binding.type === "inherit" ? worker(name).metadata.bindings.find((old) => old.name === binding.name) : binding,
    );
    for (const { service, script_name, queue_name, bucket_name } of metadata.bindings) {
      if (service ?? script_name) worker(service ?? script_name);
      if (queue_name && !account.queues.some((queue) => queue.queue_name === queue_name))
        refuse(400, 11000, "No such queue");
      if (bucket_name && !account.buckets.includes(bucket_name)) refuse(400, 10085, "No such bucket");
    }
    account.workers[name] = {
      secrets: {},
      ...account.workers[name],
      metadata,
      modules: await modulesIn(form),
    };
    account.uploads.push(name);
    restarting = undefined;
    return { id: crypto.randomUUID(), deployment_id: crypto.randomUUID(), resources: { script: { etag: "e" } } };
  }
  async function query({ sql }) {
    const db = await runtime.getD1Database("DB", "storage");
    return db.batch(unstable_splitSqlQuery(sql).map((statement) => db.prepare(statement)));
  }
  const added = (list, item) => list.push(item) && item;

  const routes = {
    "GET d1/database": () => account.databases,
    "POST d1/database": ({ json }) => added(account.databases, { ...database, name: json().name }),
    "GET d1/database/*": () => account.databases[0],
    "POST d1/database/*/query": ({ json }) => query(json()),
    "GET r2/buckets": () => ({ buckets: account.buckets.map((name) => ({ name, creation_date: "2026-12-01" })) }),
    "POST r2/buckets": ({ json }) => ({ name: added(account.buckets, json().name) }),
    "GET r2/buckets/*": (_, name) => (account.buckets.includes(name) ? { name } : refuse(404, 10006, "No such bucket")),
    "GET queues": ({ url }) =>
      account.queues.filter(
        ({ queue_name }) => !url.searchParams.has("name") || url.searchParams.has("name", queue_name),
      ),
    "POST queues": ({ json }) => added(account.queues, { ...json(), queue_id: json().queue_name, consumers: [] }),
    "POST queues/*/consumers": ({ json }, id) =>
      added(account.queues.find(({ queue_id }) => queue_id === id).consumers, {
        ...json(),
        script: json().script_name,
        consumer_id: "c",
      }),
    "PUT queues/*/consumers/*": () => ({}),
    "GET workers/subdomain": () => ({ subdomain: "team" }),
    "GET workers/services/*": (_, name) =>
      worker(name) && { default_environment: { script: { last_deployed_from: "wrangler" } } },
    "GET workers/workers/*": (_, name) => ({ subdomain: worker(name).subdomain ?? {} }),
    "PUT workers/scripts/*": (request, name) => upload(name, request),
    "POST workers/scripts/*/versions": (request, name) => upload(name, request),
    "GET workers/scripts/*/deployments": (_, name) => worker(name) && { deployments: [] },
    "POST workers/scripts/*/deployments": () => ({ id: "d" }),
    "GET workers/scripts/*/settings": (_, name) => ({ bindings: worker(name).metadata.bindings }),
    "PATCH workers/scripts/*/script-settings": () => ({}),
    "POST workers/scripts/*/subdomain": ({ json }, name) =>
      Object.assign(worker(name), { subdomain: json() }).subdomain,
    "PUT workers/scripts/*/schedules": ({ json }, name) => Object.assign(worker(name), { crons: json() }).crons,
    "POST workers/scripts/*/domains/changeset": () => ({ added: [], removed: [], updated: [], conflicting: [] }),
    "PUT workers/scripts/*/domains/records": ({ json }, name) =>
      added(account.domains, [json().origins[0].hostname, name]),
    "GET workers/scripts/*/secrets": (_, name) => Object.keys(worker(name).secrets).map((secret) => ({ name: secret })),
    "PATCH workers/scripts/*/secrets-bulk": ({ json }, name) => {
      for (const secret of Object.values(json().secrets)) worker(name).secrets[secret.name] = secret.text;
      restarting = undefined;
      return {};
    },
  };

  const api = await standIn(async (url, init) => {
    const line = `${init.method} ${url.pathname.replace(`/v4/accounts/${ACCOUNT}/`, "")}`;
    try {
      if (account.failsAt?.test(line)) refuse(400, 10072, "Refused for the test");
      for (const [pattern, handle] of Object.entries(routes)) {
        const match = new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`).exec(line);
        const request = { ...init, url, json: () => JSON.parse(init.body) };
        if (match)
          return Response.json({ success: true, errors: [], messages: [], result: await handle(request, match[1]) });
      }
      account.unknown.push(line);
      refuse(404, 7003, `No route for ${line}`);
    } catch (thrown) {
      return thrown instanceof Response ? thrown : new Response(String(thrown), { status: 400 });
    }
  });
  const site = await standIn(async (url, { method, headers, body }) => {
    const uploaded = Object.entries(account.workers).toSorted(([a], [b]) => (b === web) - (a === web));
    restarting ??= runtime.setOptions(
      optionsOf([...uploaded.map((one) => workerOptions(one, account.queues)), storage]),
    );
    await restarting;
    const passed = Object.fromEntries(
      [...headers].filter(([name]) => ["authorization", "content-type", "accept"].includes(name)),
    );
    const target = new URL(`${url.host}${url.pathname}${url.search}`, await runtime.ready);
    return fetch(target, { method, headers: { ...passed, "accept-encoding": "identity" }, body: body || undefined });
  });
  return {
    account,
    site,
    env: {
      CLOUDFLARE_API_BASE_URL: `${api.url}/client/v4`,
      CLOUDFLARE_API_TOKEN: "stand-in",
      CLOUDFLARE_ACCOUNT_ID: ACCOUNT,
    },
    async stop() {
      api.stop();
      site.stop();
      await runtime.dispose();
    },
  };
}
