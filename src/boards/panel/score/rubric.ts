import { recordOf, sum } from "../../../lib/collections.ts";
import { DIMENSIONS, type Dimension, RATING_RANGE, type Ratings } from "../review.ts";
import type { Dossier, DossierEntry, DossierPath } from "./dossier.ts";

/** A range includes its lower end and not its upper. A list of words needs one of them. */
export type Test = boolean | string[] | { at_least?: number; below?: number };

export interface Rule {
  id: string;
  points: number;
  /** Every test has to hold. */
  when: Partial<Record<DossierPath, Test>>;
  /** The rule is silent where every one of these tests holds too. */
  unless?: Rule["when"];
  /** Where it fires, the other rules of its dimension are silent. */
  alone?: boolean;
  because: string;
  /** For a rule that takes points away: what to do about it, should you adopt the agent anyway. */
  condition?: string;
}

export type Rubric = Record<Dimension, readonly Rule[]>;

/** A made-up point of view, and never a person. */
export interface Character {
  id: string;
  name: string;
  /** Whose seat at the table this is. */
  stands_for: string;
  outlook: string;
  /** How a language model is asked to write as it. */
  voice: string;
}

export interface Scorer extends Character {
  rubric: Rubric;
}

/** The two characters that give no score follow these instead of a rubric of points. */
export interface Commentator extends Character {
  rules: readonly string[];
}

function holds(test: Test, value: DossierEntry["value"] | undefined): boolean {
  if (value === undefined) return false;
  if (typeof test === "boolean") return value === test;
  if ("length" in test) return (Array.isArray(value) ? value : [value]).some((word) => test.includes(String(word)));
  const { at_least = -Infinity, below = Infinity } = test;
  return typeof value === "number" && value >= at_least && value < below;
}

/** An unknown fact passes no test, so it moves nothing. */
function meets(tests: Rule["when"], dossier: Dossier): boolean {
  for (const path in tests)
    if (!holds(tests[path as DossierPath] as Test, dossier[path as DossierPath]?.value)) return false;
  return true;
}

export function fires({ when, unless }: Pick<Rule, "when" | "unless">, dossier: Dossier): boolean {
  return meets(when, dossier) && !(unless && meets(unless, dossier));
}

export function firedRules(rubric: Rubric, dossier: Dossier): Record<Dimension, Rule[]> {
  return recordOf(DIMENSIONS, (dimension) => {
    const fired = rubric[dimension].filter((rule) => fires(rule, dossier));
    const decisive = fired.find(({ alone }) => alone);
    return decisive ? [decisive] : fired;
  });
}

export function ratingsFrom(fired: Rubric, start: number): Ratings {
  return recordOf(DIMENSIONS, (dimension) => {
    const total = start + sum(fired[dimension].map(({ points }) => points));
    return Math.min(RATING_RANGE.highest, Math.max(RATING_RANGE.lowest, total));
  });
}
