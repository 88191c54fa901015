import { describe, expect, test } from "vitest";
import { html, redirect, text } from "../../support/sites.ts";
import { challenge, linking, visit } from "./visit.ts";

const LLMS = "# Acme\n\n> Widgets.\n";
const status = (code) => () => text("no", code);

describe("llms.txt", () => {
  test.each([
    ["a plain one", LLMS, "pass", "pass"],
    ["a byte-order mark", `\uFEFF${LLMS}`, "pass", "pass"],
    ["UTF-16", Buffer.from(`\uFEFF${LLMS}`, "utf16le"), "pass", "pass"],
    ["a preamble, and CRLF", "<SYSTEM>Docs</SYSTEM>\r\n\r\n# Acme\r\n", "pass", "pass"],
    ["an underlined heading", "Acme\n====\nWidgets.", "pass", "pass"],
    ["Markdown labelled as HTML", () => text(LLMS, 200, { "content-type": "text/html" }), "pass", "pass"],
    ["a redirect to another host", () => redirect("https://cdn.example/acme.txt"), "pass", "pass"],
    ["30 MB of it", () => text(LLMS + "x".repeat(30e6)), "pass", "pass"],
    ["no H1", "## Docs\n```sh\n# a comment\n```", "fail", "pass"],
    ["none", undefined, "fail", "fail"],
    ["an empty one", " \n", "fail", "fail"],
    ["HTML with 200", () => html("<pre>\n# Acme\n</pre>"), "fail", "fail"],
    ["HTML labelled as text, after a mark", "\uFEFF<!-- x -->\n<html>\n# Acme\n", "fail", "fail"],
    ["a JSON error with 200", '{"error":"none"}', "fail", "fail"],
    ["a Markdown 404 with 200", "# Page not found\n", "fail", "fail"],
    ["a redirect to the front page", () => redirect("/"), "fail", "fail"],
    ...[403, 429, 500].map((code) => [`HTTP ${code}`, status(code), "unknown", "unknown"]),
    ["a challenge", challenge, "unknown", "unknown"],
    ["a challenge with 200", () => html("<script>window._cf_chl_opt={}</script>"), "unknown", "unknown"],
    ["a redirect loop", () => redirect("/llms.txt"), "unknown", "unknown"],
  ])("%s", async (_name, file, valid, present) => {
    const { llms_txt, llms } = await visit({ "/llms.txt": file, "cdn.example/acme.txt": LLMS });
    expect([llms_txt.result, llms.result]).toEqual([valid, present]);
  });

  test("Markdown that any address gives is not one", async () => {
    expect((await visit({ "*": LLMS })).llms_txt).toMatchObject({
      result: "fail",
      evidence: expect.stringContaining("same page"),
    });
  });

  test.each([
    ["https://acme.example/docs", "acme.example/docs/llms.txt", "pass"],
    ["https://acme.example/docs/en/v2/guide/start.html", "acme.example/docs/llms.txt", "pass"],
    ["https://acme.example/docs/", "acme.example/llms.txt", "pass"],
    ["https://docs.acme.example/", "acme.example/llms.txt", "pass"],
    ["https://docs.acme.co.uk/", "acme.co.uk/llms.txt", "pass"],
    ["https://acme.github.io/widget/", "acme.github.io/widget/llms.txt", "pass"],
    ["https://acme.github.io/widget/", "github.io/llms.txt", "fail"],
    ["https://docs.github.io/", "github.io/llms.txt", "fail"],
    ["https://acme.hosting.example/", "hosting.example/llms.txt", "fail"],
    ["https://github.com/acme/widget", "github.com/llms.txt", "fail"],
  ])("docs at %s, with a file at %s: %s", async (docs, place, result) => {
    const { llms_txt, requests } = await visit({ [place]: LLMS }, { docs });
    expect(llms_txt.result).toBe(result);
    if (result === "pass") expect(llms_txt.source_url).toBe(`https://${place}`);
    else expect(requests.map(({ url }) => url.host + url.pathname)).not.toContain(place);
  });

  test.each([
    ["a redirect", () => redirect("https://docs.acme.example/start")],
    ["a home page's link", linking({ "https://docs.acme.example/start": "Docs" })],
  ])("docs are followed through %s, and judged by their own host's files", async (_name, front) => {
    const { llms_txt, ai_crawlers } = await visit({
      "/": front,
      "docs.acme.example/start": () => html("<h1>Start</h1>"),
      "docs.acme.example/llms.txt": LLMS,
      "docs.acme.example/robots.txt": "User-agent: *\nDisallow: /start",
    });
    expect([llms_txt.result, ai_crawlers.result]).toEqual(["pass", "fail"]);
  });
});

test.each([
  ["## When to use\n- a\n## When NOT to use\n- b", "pass"],
  ["## When to use Acme\n### Big jobs\nYes.\n\n**When not to use it:** small jobs", "pass"],
  ["## When to use Acme (and when not to)\nBig jobs, never small ones.", "pass"],
  ["Use Acme when you need widgets. Don’t use Acme for gadgets.", "pass"],
  ["- Best for: widgets\n- Not a good fit: gadgets", "pass"],
  ["## When to use\n- a", "fail"],
  ["## When not to use\n- b", "fail"],
  ["## When to use\n## When not to use\n## Docs\n- c", "fail"],
  ["- [When to use](/a)\n- [When not to use](/b)", "fail"],
  ["## When to use webhooks\n- a\n\nDo not use the old endpoint for refunds.", "fail"],
])("when to use: %j is a %s", async (advice, result) => {
  expect((await visit({ "/llms.txt": `${LLMS}\n${advice}` })).when_to_use.result).toBe(result);
});

describe("robots.txt", () => {
  const docs = "https://acme.example/docs/start";
  test.each([
    ["none", undefined, "pass"],
    ["an empty Disallow", "User-agent: *\nDisallow:", "pass"],
    ["everything closed, after a mark", "\uFEFFUser-agent: *\r\nDisallow: /", "fail"],
    ["another path", "User-agent: *\nDisallow: /admin\nDisallow: /Docs", "pass"],
    ["another crawler", "User-agent: BadBot\nDisallow: /", "pass"],
    ["a shared group, in any case", "User-agent: gptbot/1.2\n\n# and\nUser-agent: BadBot\nDisallow: /docs", "fail"],
    ["a group after an open one", "User-agent: *\nAllow: /\nUser-agent: ClaudeBot\nDisallow: /", "fail"],
    ["groups that merge", "User-agent: GPTBot\nDisallow: /\nUser-agent: GPTBot\nAllow: /docs", "pass"],
    ["a longer Allow", "User-agent: *\nDisallow: /\nAllow: /docs/", "pass"],
    ["a tie", "User-agent: *\nDisallow: /docs\nAllow: /docs", "pass"],
    ["a wildcard", "User-agent: *\nDisallow: /*/st*t$", "fail"],
    ["a wildcard that misses", "User-agent: *\nDisallow: /*.pdf$\nDisallow: /$", "pass"],
    ["all below the docs page", "User-agent: *\nDisallow: /docs/start/", "fail"],
    ["a rule 400 KB in", `${"# filler\n".repeat(45_000)}User-agent: *\nDisallow: /`, "fail"],
    ["a vast group", "User-agent: *\n".repeat(18_000) + "Disallow: /x\n".repeat(18_000), "pass"],
    ["a redirect", () => redirect("https://cdn.example/robots.txt"), "fail"],
    ["HTML with 200", () => html("<pre>\nUser-agent: *\nDisallow: /\n</pre>"), "pass"],
    ...[401, 403, 410].map((code) => [`HTTP ${code}`, status(code), "pass"]),
    ...[429, 503].map((code) => [`HTTP ${code}`, status(code), "unknown"]),
    ["a challenge", challenge, "unknown"],
    ["a challenge that only its header shows", () => text("", 403, { "cf-mitigated": "challenge" }), "unknown"],
  ])("%s", async (_name, file, result) => {
    const pages = { "/robots.txt": file, "cdn.example/robots.txt": "User-agent: *\nDisallow: /" };
    expect((await visit(pages, { docs })).ai_crawlers.result).toBe(result);
  });

  test("the evidence names who is kept out, and by which line", async () => {
    const rules = "User-agent: GPTBot\nAllow: /\n\nUser-agent: CCBot\nUser-agent: ClaudeBot\nDisallow: /docs";
    expect((await visit({ "/robots.txt": rules }, { docs })).ai_crawlers).toMatchObject({
      evidence:
        'https://acme.example/robots.txt keeps ClaudeBot, CCBot from /docs/start; see line 6, "Disallow: /docs".',
      remedy: expect.stringContaining("Allow: /docs/start"),
      source_url: "https://acme.example/robots.txt",
    });
  });
});
