// Reading a leaderboard that is kept as files in a GitHub repository.
import * as z from "zod";
import { VERSION } from "../../platform/release.ts";
import { type Reply, type Service, SourceFailure } from "../../platform/upstream.ts";
import { json, okText, type RunContext } from "../source.ts";
import { gitHub } from "../sources/github/service.ts";
import { parsedOrUndefined } from "./rows.ts";

export const RAW_GITHUB: Service = { name: "raw.githubusercontent.com", limits: [{ requests: 25, seconds: 1 }] };

const Hash = z.string().regex(/^[0-9a-f]{40,64}$/);
const Commits = z.tuple([z.object({ sha: Hash })]);
const Tree = z.object({ truncated: z.boolean(), tree: z.array(z.object({ path: z.string(), sha: Hash })) });

/** What the last run read, by each file's hash. Another release may need other fields of them. */
const Remembered = z.object({ release: z.literal(VERSION), files: z.record(Hash, z.unknown()) });

function escaped(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Where a visitor can read the file. */
export function pageOf(repository: string, path: string, commit = "HEAD"): string {
  return `https://github.com/${repository}/blob/${commit}/${escaped(path)}`;
}

export function readFile<T>(
  { send }: RunContext,
  { repository, path, commit = "HEAD" }: { repository: string; path: string; commit?: string },
  read: (reply: Reply) => T,
): Promise<T> {
  return send(
    { service: RAW_GITHUB, url: `https://${RAW_GITHUB.name}/${repository}/${commit}/${escaped(path)}` },
    read,
  );
}

interface Layout {
  repository: string;
  /** Matches the path of each folder that holds one run. */
  folders: RegExp;
  /** Each JSON file of such a folder, with a schema that keeps only the fields that are used. */
  files: Record<string, z.ZodType>;
}

/**
 * Each folder's path, with its files by name; one that is absent or unreadable is left out. It takes two requests to
 * GitHub's API, and one for each file that no earlier run has read, so a run that is stopped loses nothing.
 */
export async function readFolders(
  run: RunContext,
  { repository, folders, files }: Layout,
  token: string | undefined,
): Promise<{ folder: string; [file: string]: unknown }[]> {
  const api = gitHub(run, token);
  const [{ sha: commit }] = await api.get(`/repos/${repository}/commits?per_page=1`, json(Commits));
  const { tree, truncated } = await api.get(`/repos/${repository}/git/trees/${commit}?recursive=1`, json(Tree));
  if (truncated) throw new SourceFailure(`${repository} has more files than GitHub will list`);

  const wanted = tree.flatMap(({ path, sha }) => {
    const [, folder = "", name = ""] = /^(.+)\/([^/]+)$/.exec(path) ?? [];
    const schema = Object.hasOwn(files, name) ? files[name] : undefined;
    return schema && folders.test(folder) ? { path, sha, folder, name, schema } : [];
  });
  const earlier = Remembered.safeParse(await run.memory.recall()).data?.files ?? {};
  const read = new Map(wanted.map(({ sha }) => [sha, earlier[sha]]));
  try {
    for (const { path, sha, schema } of wanted) {
      if (read.get(sha) !== undefined) continue;
      const text = await readFile(run, { repository, path, commit }, okText);
      read.set(sha, schema.safeParse(parsedOrUndefined(JSON.parse, text)).data);
    }
  } finally {
    const known = [...read].filter(([, file]) => file !== undefined);
    await run.memory.remember({ release: VERSION, files: Object.fromEntries(known) });
  }
  return [...Map.groupBy(wanted, ({ folder }) => folder)].map(([folder, found]) => ({
    ...Object.fromEntries(found.map(({ name, sha }) => [name, read.get(sha)])),
    folder,
  }));
}
