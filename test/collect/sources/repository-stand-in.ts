import { createHash } from "node:crypto";
import { json } from "../../support/ask.ts";

const COMMIT = "c".repeat(40);

export const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content));

/** GitHub, for a repository of these files. */
export function repository(files, { truncated = false } = {}) {
  return ({ host, pathname }) => {
    if (pathname.endsWith("/commits")) return json([{ sha: COMMIT }]);
    const sha = (content) => createHash("sha1").update(textOf(content)).digest("hex");
    if (host === "api.github.com")
      return json({ truncated, tree: Object.entries(files).map(([path, content]) => ({ path, sha: sha(content) })) });
    const content = files[decodeURIComponent(pathname.split(`/${COMMIT}/`)[1])];
    return content === undefined ? undefined : new Response(textOf(content));
  };
}

export function sanityFiles(rows) {
  return Object.fromEntries(
    rows.flatMap(({ folder, passed, ...metadata }) => [
      [`${folder}/metadata.json`, metadata],
      [`${folder}/submission.json`, { passed, total: 26, weighted_pass_rate: 1 }],
      [`${folder}/summary.json`, {}],
    ]),
  );
}
