import { formatChange, formatDecimal, formatScore } from "../../lib/format.ts";
import { wholeNumber } from "../../lib/wording.ts";
import { FACTORS, type Factor, type MethodName } from "../../platform/weights.ts";
import { type Catalogue, labelOf, type TermEntry } from "../../registry/catalogue.ts";
import { formatFigure } from "../../registry/signals.ts";
import type { PulseMethod, Range, Term } from "./method.ts";
import { pullLine } from "./score/formula.ts";
import { ceilingOf, ratingValue, recencyValue, sentimentValue } from "./score/terms.ts";

export const FACTOR_LABELS: Record<Factor, string> = {
  benchmark: "Benchmarks",
  adoption: "Adoption",
  sentiment: "Sentiment",
  ecosystem: "Ecosystem",
};

export const METHOD_LABELS: Record<MethodName, string> = { board: "The board’s method", paper: "The paper’s method" };

export const PAPER_ALONE = "This edition keeps its own numbers, which are by the paper’s method alone.";

/** The factor whose pull this line of a receipt is, if it is one. */
export function pulledFactor(line: string): Factor | undefined {
  return FACTORS.find((factor) => pullLine(factor) === line);
}

export function lineLabel(line: string, { terms }: Catalogue): string {
  const factor = pulledFactor(line);
  return factor ? `${FACTOR_LABELS[factor]}’s pull to neutral` : labelOf(terms, line);
}

function rangeFormula({ scale, floor, ceiling }: Range): string {
  const of = (input: string | number): string => {
    const text = input.toLocaleString("en-US", { maximumSignificantDigits: 15 });
    return scale === "log" ? `log₁₀ ${text}` : text.replace(/^-(.*)/, "(−$1)");
  };
  return floor < ceiling
    ? `(${of("figure")} − ${of(floor)}) / (${of(ceiling)} − ${of(floor)})`
    : `(${of(floor)} − ${of("figure")}) / (${of(floor)} − ${of(ceiling)}); less is better`;
}

/** Each term's formula, with an edition's own constants in it. */
export function formulaOf({ id, label }: TermEntry, method: PulseMethod): string {
  const { sentiment, recency_days, rating } = method;
  const range = method.ranges?.[id];
  if (range) return rangeFormula(range);
  switch (id) {
    case "benchmarks":
      return method.reads_capability ? "rating or mean percentage / 100" : "mean percentage / 100";
    case "survey":
      return `log₁₀(respondents who use it + 1) / ${ceilingOf(id, method)}`;
    case "downloads":
      return `log₁₀(weekly downloads + 1) / ${ceilingOf(id, method)}`;
    case "sentiment":
      return `${sentiment.gain} × mean + ${sentiment.offset}`;
    case "close_rate":
      return "closed / (open + closed)";
    case "recency":
      return `1 − days / ${recency_days}`;
    case "rating":
      return `(rating − ${rating.floor}) / ${rating.span}`;
    default:
      return `log₁₀(${label.toLowerCase()} + 1) / ${ceilingOf(id, method)}`;
  }
}

/** The quantity that a term's formula is given, to be read beside the term's name. */
export function inputInWords(term: Term, input: number): string {
  switch (term) {
    case "benchmarks":
      return `${formatDecimal(input, 1)}%`;
    case "downloads":
      return `${wholeNumber(input)} a week`;
    case "sentiment":
      return `${formatChange(input, 4)} on average`;
    case "close_rate":
      return `${formatDecimal(input * 100, 1)}%`;
    case "recency":
      return `${formatDecimal(Math.max(0, input), 1)} days idle`.replace(/^1 days/, "1 day");
    case "rating":
      return `${input.toFixed(2)} of 5`;
    case "stars":
    case "installs":
    case "survey":
    case "contributors":
      return wholeNumber(input);
    default:
      return formatFigure({ kind: "number" }, input);
  }
}

/** The terms whose input is a fraction that their formula magnifies. */
const FORMULAS = {
  sentiment: sentimentValue,
  recency: recencyValue,
  rating: ratingValue,
} satisfies Partial<Record<Term, (input: number, method: PulseMethod) => number>>;

const PLACES = [2, 3, 4, 5, 6, 7, 8];

/** An input with as many decimals as a reader needs to get, by hand, the value that is printed beside it. */
export function formatInput(term: keyof typeof FORMULAS, input: number, method: PulseMethod): string {
  const printed = (given: number): string => formatScore(FORMULAS[term](given, method));
  // A result that lies exactly on a half could be rounded either way.
  const isEnough = (count: number): boolean =>
    [-1e-10, 1e-10].every((nudge) => printed(Number(input.toFixed(count)) + nudge) === printed(input));
  const places = PLACES.find(isEnough) ?? PLACES.at(-1);
  const rounded = Number(input.toFixed(places));
  return `${rounded < 0 ? "−" : term === "sentiment" && rounded > 0 ? "+" : ""}${Math.abs(rounded)}`;
}
