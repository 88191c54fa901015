// The author signals of a whole window, from a short list of who posted on each day.

import type { Platform } from "../../collect/posts/model.ts";
import { entryOf } from "../../lib/collections.ts";
import type { TextMethod } from "../method.ts";
import { type AuthorGroup, type AuthorSignals, authorSignals } from "./quality.ts";

/** One day's posts on one platform, of those whose author is known. The two lists go together. */
export interface Postings {
  platform: Platform;
  authors: string[];
  engagements: (number | null)[];
}

/** The posts that fail a signal, each as `flagKey` names it. */
export type AuthorFlags = Record<string, ReturnType<AuthorSignals>>;

const flagKey = ({ platform, author, engagement }: Parameters<AuthorSignals>[0]): string =>
  `${platform} ${author} ${engagement}`;

/** Who posted in a window. It holds each name once, however many posts it has. */
export class Authors {
  readonly #numbers = new Map<Platform, Map<string, number>>();
  /** How many each author has, by their number. */
  readonly #posts: number[] = [];
  readonly #days: { authors: number[]; engagements: Postings["engagements"] }[][] = [];

  addDay(day: readonly Postings[]): void {
    const newAuthor = (): number => this.#posts.push(0) - 1;
    const numbered = day.map(({ platform, authors: names, engagements }) => {
      const numbers = entryOf(this.#numbers, platform, () => new Map<string, number>());
      const authors = names.map((name) => entryOf(numbers, name, newAuthor));
      for (const author of authors) (this.#posts[author] as number)++;
      return { authors, engagements };
    });
    this.#days.push(numbered);
  }

  /** Calls `visit` for each of a day's posts that is by one of `regulars`. */
  #eachPost(
    day: number,
    regulars: ReadonlyMap<number, AuthorGroup>,
    visit: (by: AuthorGroup, engagement: number | null) => void,
  ): void {
    for (const { authors, engagements } of this.#days[day] ?? [])
      authors.forEach((author, post) => {
        const group = regulars.get(author);
        if (group) visit(group, engagements[post] ?? null);
      });
  }

  /** Each day's flags. They are all that a day's mentions take from the other days, and they seldom change. */
  flagsByDay(method: TextMethod): AuthorFlags[] {
    // Those with few posts are only counted, since neither signal can fire for them.
    const [regulars, others] = [new Map<number, AuthorGroup>(), [] as AuthorGroup[]];
    for (const [platform, numbers] of this.#numbers) {
      const authorsWith = new Map<number, number>();
      numbers.forEach((number, author) => {
        const posts_each = this.#posts[number] as number;
        if (posts_each >= method.authors.fewest_for_history)
          regulars.set(number, { platform, author, authors: 1, posts_each, engagements: [] });
        else authorsWith.set(posts_each, (authorsWith.get(posts_each) ?? 0) + 1);
      });
      for (const [posts_each, authors] of authorsWith)
        others.push({ platform, author: null, authors, posts_each, engagements: [] });
    }
    for (const day of this.#days.keys())
      this.#eachPost(
        day,
        regulars,
        ({ engagements }, engagement) => engagement !== null && engagements.push(engagement),
      );

    const signalsOf = authorSignals([...regulars.values(), ...others], method);
    return this.#days.map((_, day) => {
      const flags: AuthorFlags = {};
      this.#eachPost(day, regulars, ({ platform, author }, engagement) => {
        const post = { platform, author, engagement };
        const signals = signalsOf(post);
        if (!signals.frequency || !signals.engagement) flags[flagKey(post)] = signals;
      });
      return flags;
    });
  }
}

export function signalsFrom(flags: AuthorFlags): AuthorSignals {
  return (post) => flags[flagKey(post)] ?? { frequency: 1, engagement: 1 };
}
