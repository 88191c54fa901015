import { randomUUID } from "node:crypto";
import { cpSync, existsSync, globSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unstable_splitSqlQuery } from "wrangler";
import { InputError } from "../../src/lib/errors.ts";
import { takeBackup } from "../../src/operations/backup/command/backup.ts";
import { BackupFolder } from "../../src/operations/backup/command/folder.ts";
import { restoreBackup } from "../../src/operations/backup/command/restore.ts";
import { PART_BYTES } from "../../src/operations/backup/model.ts";
import { migrate } from "../../src/operations/start/command/board.ts";
import { BoardConnection } from "../../src/platform/command/board-connection.ts";
import { ROOT } from "../../src/platform/command/files.ts";
import { openDatabase } from "../../src/platform/store/database.ts";
import { waitUntilScored } from "../../src/sentiment/command/scoring-wait.ts";
import { storePosts } from "../../src/sentiment/store/intake.ts";
import { TOKEN, testBoard } from "../support/board.ts";
import { post, postsSaying } from "../support/posts.ts";
import { agent, scratchFolder } from "../support/samples.ts";
import { hashOf } from "../support/snapshots.ts";
import { solved, VISITOR_KEYS, visitor, visitorServices } from "../support/visitors.ts";

const AS_OF = "2026-06-02";
const agents = [agent("aider", { name: "Aider" }), agent("beta")];
let board, services, saved, original;

/** Calls `before(path, body)` ahead of every call to the board, and never tries one again. */
function client(before = () => {}) {
  const inner = new BoardConnection(board.url, TOKEN);
  const send = inner.send.bind(inner);
  return Object.assign(inner, { send: async (...call) => (await before(...call)) ?? send(...call) });
}
const backUp = (dir, before) => takeBackup(client(before), new BackupFolder(dir));
const restore = (dir, before) => restoreBackup(client(before), new BackupFolder(dir), async () => {});
const rows = async (sql) => (await board.db()).prepare(sql).raw();
const served = async () => (await board.get("/api/v1/boards/pulse")).headers.get("X-Edition");
const filesIn = (dir) => globSync("**/*", { cwd: dir }).filter((name) => statSync(join(dir, name)).isFile());
const hashesIn = (dir) => Object.fromEntries(filesIn(dir).map((name) => [name, hashOf(readFileSync(join(dir, name)))]));
const start = (data) => testBoard({ agents, data, upstream: services.url, secrets: VISITOR_KEYS });

function copyOfBackup() {
  const dir = scratchFolder();
  cpSync(saved, dir, { recursive: true });
  return dir;
}

/** All that visitors see of every edition, and of the reviews. */
async function seen() {
  const { items } = await board.json("/api/v1/editions");
  const paths = items.flatMap(({ id }) => [`/api/v1/boards/pulse?edition=${id}`, `/api/v1/agents/aider?edition=${id}`]);
  const files = items.flatMap(({ id }) => ["manifest.json", "pulse.csv"].map((name) => `/snapshots/${id}/${name}`));
  const replies = await Promise.all([...paths, ...files, "/api/v1/agents/aider/reviews"].map(board.text));
  return { served: await served(), items, replies };
}

async function stored(prefix) {
  const bucket = await board.bucket();
  const { objects } = await bucket.list({ prefix, include: ["httpMetadata", "customMetadata"] });
  const describeOne = async ({ key, etag, httpMetadata, customMetadata }) => [
    key,
    { etag, httpMetadata, customMetadata, hash: hashOf(Buffer.from(await (await bucket.get(key)).arrayBuffer())) },
  ];
  return Object.fromEntries(await Promise.all(objects.map(describeOne)));
}

beforeAll(async () => {
  services = await visitorServices();
  board = await start(scratchFolder());
  await board.client.changeRegistry({ agents: [agent("beta", { name: "Renamed" }), agent("gamma")], remove: [] });
  await board.importFigures([["aider", "github_stars", 30_000]]);
  await board.importPosts(postsSaying("Aider is a great coding agent.", 11, "p", { author: "writer" }));
  const browser = visitor(board);
  await browser.signIn(services, { id: 7, login: "seventh" });
  const review = {
    reliability: 8,
    usefulness: 9,
    cost: 3,
    longevity: 6,
    text: 'It\'s "fine" 😀; --',
    ...solved("review"),
  };
  await browser.post("/agents/aider/reviews/7", review);
  await board.publish(AS_OF);
  original = { seen: await seen(), editions: await stored("editions/"), inputs: await stored("inputs/") };
  saved = join(scratchFolder(), "new", "backup");
  expect(await board.run("backup", saved)).toMatchObject({ code: 0, stdout: expect.stringContaining(await served()) });
});
afterAll(() => Promise.all([board?.stop(), services?.stop()]));

test("a backup holds no credential, and only its owner can read it", () => {
  const paths = [saved, ...globSync("**/*", { cwd: saved }).map((name) => join(saved, name))];
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  const everything = filesIn(saved)
    .map((name) => readFileSync(join(saved, name), "latin1"))
    .join();
  expect(everything).toContain("seventh");
  expect([TOKEN, "gho_", ...Object.values(VISITOR_KEYS)].filter((secret) => everything.includes(secret))).toEqual([]);
});

test("backup, wipe and restore give byte-identical editions and the same reviews, which outlast a restart", async () => {
  const data = scratchFolder();
  await board.stop();
  board = await start(data);
  const fresh = await served();
  await expect(backUp(saved)).rejects.toThrow(/which the board at .* does not have/);
  expect(await board.run("restore", saved)).toMatchObject({ code: 1, stderr: expect.stringContaining("Add --yes") });
  expect(await served()).toBe(fresh);

  expect(await board.run("restore", saved, "--yes")).toMatchObject({ code: 0, stderr: "" });
  expect(original.seen.replies.at(-1)).toContain("😀");
  expect(await seen()).toEqual(original.seen);
  expect(await stored("editions/")).toEqual(original.editions);
  expect(await stored("inputs/")).toMatchObject(original.inputs);

  await board.stop();
  board = await start(data);
  expect((await board.publish(AS_OF)).id).toBe(original.seen.served);
  await board.importPosts([post("later", "Aider again.", { author: "writer" })]);
  expect(await rows("select count(*), count(distinct author) from posts")).toEqual([[12, 1]]);
});

test("a second backup fetches only what is new or damaged, and one that fails leaves the first", async () => {
  const [dir, bucket, fetched] = [copyOfBackup(), await board.bucket(), []];
  await bucket.put("changing", "one");
  await backUp(dir);
  const before = hashesIn(dir);
  await bucket.put("changing", "two");
  const cutOff = (path) => (path === "backup/object" ? Promise.reject(new InputError("cut off")) : undefined);
  await expect(backUp(dir, cutOff)).rejects.toThrow("cut off");
  expect(hashesIn(dir)).toEqual(before);

  const key = `editions/${original.seen.served}/standings.json`;
  const { hash } = original.editions[key];
  writeFileSync(new BackupFolder(dir).objectFile(hash), "rot");
  await backUp(dir, async (path, body) => {
    if (path !== "backup/object") return;
    if (body.key === "changing" && !fetched.includes("changing"))
      await Promise.all(["changing", "named by it"].map((name) => bucket.put(name, "three")));
    fetched.push(body.key);
  });
  expect(fetched.sort()).toEqual(["changing", "changing", key, "named by it"]);
  expect(Object.values(hashesIn(dir))).toEqual(expect.arrayContaining([hash, hashOf("three")]));
  expect(Object.values(hashesIn(dir))).not.toContain(hashOf("one"));

  const other = scratchFolder();
  writeFileSync(join(other, "notes.txt"), "mine");
  await expect(backUp(other)).rejects.toThrow('holds "notes.txt" and is not a backup');
  expect(readdirSync(other)).toEqual(["notes.txt"]);
});

test("a backup of a board at work has a whole edition, and its pending posts get scored", async () => {
  const [dir, db] = [scratchFolder(), openDatabase({ DB: await board.db() })];
  await storePosts(db, [post("waiting", "Aider is waiting.")], "key", Date.now());
  await rows(`update posts set queued_at = ${Date.now()} where id = 'waiting'`);
  const meanwhile = {
    mentions: () => storePosts(db, [post("late", "These words came late.")], "key", Date.now()),
    standings: () => board.publish("2026-06-03"),
  };
  await backUp(dir, async (_, { table }) => {
    await meanwhile[table]?.();
    delete meanwhile[table];
  });
  const before = await seen();
  await restore(dir);
  expect(await seen()).toEqual(before);
  await waitUntilScored(board.client);
  expect(await rows("select id, state from posts where id in ('waiting', 'late')")).toEqual([["waiting", "scored"]]);
  expect(await rows("select * from post_texts where text like '%came late%'")).toEqual([]);
});

test("an import that comes while a backup is read is in it whole", async () => {
  const dir = scratchFolder();
  let isImported = false;
  // One row sorts before the place that the backup has reached in the table, and one after it.
  await backUp(dir, async (_, { table, after }) => {
    if (table !== "figures" || after === null || isImported) return;
    isImported = true;
    await board.importFigures(["aider", "beta"].map((slug) => [slug, "docker_pulls", 7]));
  });
  await restore(dir);
  expect(await rows("select agent from figures where signal = 'docker_pulls' order by 1")).toEqual([
    ["aider"],
    ["beta"],
  ]);

  const importing = async (_, { table }) =>
    void (table === "agents" && (await board.importFigures([["beta", "docker_pulls", 7]])));
  await expect(backUp(scratchFolder(), importing)).rejects.toThrow(
    "An import or a retraction came each of the 5 times",
  );
});

test("a restore cut off at any step leaves a whole edition, can be repeated, and only raises the sequence", async () => {
  await (await board.bucket()).delete(Object.keys(original.editions));
  const own = (await board.publish("2026-06-04")).id;
  const [[issued]] = await rows("select last_issued from pointer");
  const steps = { object: own, rows: own, switch: own, remove: original.seen.served, finish: original.seen.served };
  for (const [step, edition] of Object.entries(steps)) {
    let calls = 0;
    const isCut = (path) => path === `restore/${step}` && ++calls > (["object", "rows"].includes(step) ? 2 : 0);
    const cutOff = (path) => (isCut(path) ? Promise.reject(new InputError("cut off")) : undefined);
    await expect(restore(saved, cutOff)).rejects.toThrow("Run the same command again");
    expect([
      step,
      await served(),
      await rows(`select count(*) from standings where edition_id = '${edition}'`),
    ]).toEqual([step, edition, [[3]]]);
    expect(Object.keys(await stored(`editions/${edition}/`))).toContain(`editions/${edition}/manifest.json`);
  }
  await restore(saved);
  expect(await seen()).toEqual(original.seen);
  expect(await stored("editions/")).toEqual(original.editions);
  expect(await rows(`select sequence > ${issued}, sequence = last_issued from pointer`)).toEqual([[1, 1]]);
  expect(await rows("select name from sqlite_master where name like 'restoring%'")).toEqual([]);
});

test("the board does not switch with rows missing, or for a restore that another has replaced", async () => {
  const losing = (path, { table }) => (path === "restore/rows" && table === "agents" ? {} : undefined);
  await expect(restore(saved, losing)).rejects.toThrow("0 rows of agents arrived, not 3");
  const overtaking = async (path) => {
    if (path === "restore/switch") await client().call("restore/begin", { restore: randomUUID() });
  };
  await expect(restore(saved, overtaking)).rejects.toThrow("another has begun");
  expect(await rows("select count(*) from agents")).toEqual([[3]]);
});

describe("refuses, before it changes anything, a backup", () => {
  const edit = (change) => (dir, manifest) =>
    writeFileSync(join(dir, "backup.json"), JSON.stringify({ ...manifest, ...change(manifest) }));
  const anObject = (dir) => new BackupFolder(dir).objectFile(Object.values(original.inputs)[0].hash);
  test.each([
    ["that is unfinished", (dir) => rmSync(join(dir, "backup.json")), "holds no finished backup"],
    ["with a damaged object", (dir) => writeFileSync(anObject(dir), "x"), /"inputs\/\w+"\) is damaged/],
    ["with a missing object", (dir) => rmSync(anObject(dir)), "is missing"],
    [
      "with a damaged database",
      (dir) => writeFileSync(globSync(`${dir}/*.sqlite`)[0], ""),
      "(the database) is damaged",
    ],
    [
      "without its list of objects",
      (dir) => rmSync(globSync(`${dir}/objects-*`)[0]),
      "(the list of objects) is missing",
    ],
    ["in a later format", edit(() => ({ format: 2 })), "Upgrade Pulseboard"],
    [
      "from a later release",
      edit(({ migrations }) => ({ migrations: [...migrations, "9999_next.sql"] })),
      "later release",
    ],
    ["that misstates its migrations", edit(() => ({ migrations: [] })), "do not list the same migrations"],
  ])("%s", async (_, spoil, message) => {
    const [dir, calls] = [copyOfBackup(), []];
    spoil(dir, JSON.parse(readFileSync(join(dir, "backup.json"), "utf8")));
    await expect(restore(dir, (path) => void calls.push(path))).rejects.toThrow(message);
    expect(calls.filter((path) => path.startsWith("restore"))).toEqual([]);
  });
});

test("any table and any object come back exactly", async () => {
  const [dir, db, bucket] = [scratchFolder(), await board.db(), await board.bucket()];
  const values = `(null), (1), (1.0), ('1'), (9223372036854775807), (-9223372036854775808), (0.1 + 0.2), (pow(2, -1074)),
    (1.7976931348623157e308), (9e999), (-9e999), (''), (x''), (x'00ff10'), ('a' || char(0) || 'b'), (char(65279, 128512)), ('iInf')`;
  await db.batch(
    [
      `create table "odd ""one""" (value)`,
      `insert into "odd ""one""" values ${values}`,
      `delete from "odd ""one""" where value is '1'`,
      "create table wide (a text, b integer, c real, d blob, primary key (b, a)) without rowid",
      "create unique index wide_by_c on wide (c)",
      "create trigger wide_stays before update on wide begin select raise(abort, 'stays'); end",
      `with recursive n(i) as (select 1 union all select i + 1 from n where i < 10100)
        insert into wide select 'k' || i, i % 3, exp(i / 15.0) / 3, null from n`,
      "insert into wide values ('blob', 0, null, randomblob(1100000)), ('text', 0, null, hex(randomblob(950000)))",
    ].map((sql) => db.prepare(sql)),
  );
  const httpMetadata = { contentType: "text/csv", contentEncoding: "gzip", cacheExpiry: new Date("2030-01-01") };
  await bucket.put("odd/../a b?#%é", "not gzip", { httpMetadata, customMetadata: { "Who é": "ü\n" } });
  await bucket.put("odd/empty", "");
  await bucket.put("odd/large", new Uint8Array(Buffer.alloc(2 * PART_BYTES + 5, "seven b")), { httpMetadata });
  const contents = async () => ({
    odd: await rows(`select rowid, typeof(value), quote(value), hex(value) from "odd ""one"""`),
    wide: hashOf(
      JSON.stringify(
        await rows(
          "select a, b, c, typeof(d), iif(typeof(d) = 'blob', hex(substr(d, -500000)), d), length(d) from wide",
        ),
      ),
    ),
    additions: await rows(
      "select name, sql from sqlite_master where type != 'table' and sql is not null order by name",
    ),
    objects: await stored("odd/"),
  });
  const before = await contents();
  await backUp(dir);
  await db.exec(`delete from wide; delete from "odd ""one"""`);
  await bucket.delete(["odd/large", "odd/empty"]);
  await bucket.put("odd/../a b?#%é", "not gzip");
  await restore(dir);
  expect(await contents()).toEqual(before);
  expect(await stored("restoring/")).toEqual({});

  await expect(restore(saved)).rejects.toThrow("the backup has no column wide.a");
  await bucket.delete(Object.keys(before.objects));
  await db.exec(`drop table wide; drop table "odd ""one"""`);
});

test("the schema has nothing that a restore cannot swap", async () => {
  const statements = (await rows("select sql from sqlite_master where name not glob '_cf*'")).flat();
  expect(statements.filter((sql) => /\breferences\b|^create (view|virtual)/i.test(sql))).toEqual([]);
});

test("a backup of an older schema is restored through the migrations, and an empty board is not asked", async () => {
  const [dir, db] = [scratchFolder(), await board.db()];
  await restore(saved);
  const tables = async () =>
    (
      await rows(
        "select name from sqlite_master where type = 'table' and name not glob '_cf*' and name not glob 'sqlite*' and name != 'd1_migrations' and name not glob 'now_*'",
      )
    ).flat();
  const runAll = (statements) => db.batch(statements.map((sql) => db.prepare(sql)));
  const [current, older] = [await tables(), readdirSync(join(ROOT, "migrations")).sort().slice(0, 2)];
  await runAll([
    ...current.flatMap((name) => [`create table now_${name} as select * from ${name}`, `drop table ${name}`]),
    ...older.flatMap((name) => unstable_splitSqlQuery(readFileSync(join(ROOT, "migrations", name), "utf8"))),
    `delete from d1_migrations where name > '${older.at(-1)}'`,
  ]);
  for (const name of await tables()) {
    const columns = (await rows(`select name from pragma_table_info('${name}')`)).join();
    await runAll([`insert into ${name} select ${columns} from now_${name}`]);
  }
  await runAll(current.map((name) => `drop table now_${name}`));
  expect((await backUp(dir)).manifest.migrations).toEqual(older);
  await expect(restore(saved)).rejects.toThrow("from a later release");

  await migrate(board.runtime);
  await runAll(current.map((name) => `delete from ${name}`));
  await (await board.bucket()).delete(Object.keys(await stored("")));
  const files = hashesIn(dir);
  const { migrated } = await restoreBackup(client(), new BackupFolder(dir), () => expect.unreachable());
  expect(migrated).toContain("0002_tools.sql");
  expect(hashesIn(dir)).toEqual(files);
  expect(await stored("editions/")).toEqual(original.editions);
  expect((await board.publish(AS_OF)).id).toBe(original.seen.served);
  expect(existsSync(join(dir, "unfinished"))).toBe(false);
});
