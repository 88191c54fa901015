// What wrangler sends to Cloudflare for a worker.
import { readFileSync } from "node:fs";

/** The main one first. */
export async function modulesIn(form) {
  const { main_module } = JSON.parse(await new Response(form.get("metadata")).text());
  const read = async (name) => ({
    name,
    type: form.get(name).type === "application/javascript+module" ? "ESModule" : "Text",
    code: await form.get(name).text(),
  });
  return Promise.all([...new Set([main_module, ...form.keys()])].filter((name) => name !== "metadata").map(read));
}

/** Of the file that `wrangler deploy --dry-run --outfile` writes. */
export async function modulesInFile(file) {
  const body = readFileSync(file);
  const boundary = body.toString("utf8", "--".length, body.indexOf("\r\n"));
  const headers = { "Content-Type": `multipart/form-data; boundary=${boundary}` };
  return modulesIn(await new Response(body, { headers }).formData());
}
