// What a platform supplies for its posts to be read: one page at a time, and how to read an item.
import type * as z from "zod";
import type { Agent } from "../../domain/agent.ts";
import type { Post } from "../../domain/post.ts";
import type { RunContext } from "../source.ts";

/** Both ends are included. */
interface Period {
  since: number;
  until: number;
}

export interface Query extends Period {
  term: string;
  /** From the page before. There is none for the first. */
  token?: string | undefined;
}

export interface Page {
  items: readonly unknown[];
  /**
   * How to reach the rest, or null at the end. Where the platform has more than it will page through, `earlier` asks
   * again up to this page's oldest posts, and `halves` asks for each half of the period.
   */
  next: { token: string } | "earlier" | "halves" | null;
}

export interface Entry {
  post: Post;
  isDeleted?: boolean;
  /** The time by which the platform sorts and filters, if it is not the post's. */
  sortedAt?: number;
}

export interface Feed {
  host: string;
  /**
   * - `by-time`: newest first, and it honours `until`, so a later run resumes from a time.
   * - `by-token`: newest first with no bound on time, so a later run resumes from a token.
   * - `unordered`: dates say nothing of what is left, so a period is read to its last page.
   */
  paging: "by-time" | "by-token" | "unordered";
  /** How far back each run reads again, if not two days. */
  overlapDays?: number;
  /** The search is loose, so keep only the posts that hold one of the agent's names as a whole word. */
  recheck?: boolean;
  terms(agent: Agent): string[];
  page(query: Query, run: RunContext): Promise<Page>;
  item: z.ZodType<Entry>;
}
