// Model-labelled sentences from real posts that are not held out. The repository holds no word of them: each row names
// a post, an agent and the hash of what the mention finder returns.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { Agent } from "../../src/registry/agent.ts";
import { cleanText } from "../../src/sentiment/text/clean.ts";
import { createMentionFinder } from "../../src/sentiment/text/mentions/index.ts";
import type { Statement } from "../../src/sentiment/text/mentions/statements.ts";
import { isHeldOut, postKey } from "./mention-sample.ts";
import { type Label, readReferencePosts } from "./reference-data.ts";

export interface StatementLabel {
  post: string;
  agent: string;
  hash: string;
  label: Label;
  /** devtext is never trained on the `test` rows, whose posts have no `train` row. */
  use: "train" | "test";
}

export type LabelledStatement = StatementLabel & { statement: Statement };

export function readAgents(): Agent[] {
  const folder = new URL("../../src/registry/agents/", import.meta.url);
  const files = readdirSync(folder).sort();
  return files.map((file) => Agent.parse(JSON.parse(readFileSync(new URL(file, folder), "utf8"))));
}

function hashOf({ text }: Statement): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

export function readStatementLabels(): StatementLabel[] {
  return parse<StatementLabel>(readFileSync(new URL("statement-labels.csv", import.meta.url)), { columns: true });
}

/** A row whose words the finder no longer returns is left out. */
export function readLabelledStatements(): LabelledStatement[] {
  const findMentions = createMentionFinder(readAgents());
  const labels = Map.groupBy(readStatementLabels(), ({ post }) => post);
  return readReferencePosts().flatMap((post) => {
    const rows = labels.get(postKey(post));
    if (!rows || isHeldOut(post)) return [];
    const mentions = findMentions(cleanText(post.text));
    return rows.flatMap((row) => {
      const mention = mentions.find(({ agent }) => agent === row.agent);
      const statement = mention?.statements.find((one) => hashOf(one) === row.hash);
      return statement ? [{ ...row, statement }] : [];
    });
  });
}
