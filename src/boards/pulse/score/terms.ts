// What each term reads from the evidence.

import { ageInDays, type Evidence, type Measured, weeklyDownloads } from "../../../collect/figures/evidence.ts";
import type { Standing } from "../../../editions/model.ts";
import { receipt } from "../../../editions/receipt.ts";
import { clamp, mean } from "../../../lib/collections.ts";
import { DAY } from "../../../lib/time.ts";
import { DOWNLOAD_SIGNALS } from "../../../registry/signals.ts";
import { type PulseMethod, type PulseRules, type PulseTerm, type Range, type Term, termsOf } from "../method.ts";
import { NO_READING, type TermReading } from "../model.ts";

/** A term that is not missing. */
export interface Measurement {
  /** From 0 to 1. */
  value: number;
  /** The quantity that the term's formula was given: stars, weekly downloads, days… */
  input: number;
  /** The input is a monthly count scaled to a week. */
  derived: boolean;
  /** The input is a capability rating, and no published figure. */
  estimate?: true;
  figures: Measured[];
}

export type Measurements = Partial<Record<Term, Measurement | null>>;

function measurement(value: number, input: number, figures: Measured[]): Measurement {
  return { value: clamp(value), input, derived: false, figures };
}

export function ceilingOf(term: Term, { log_ceilings }: PulseMethod): number {
  const ceiling = log_ceilings[term];
  if (ceiling === undefined) throw new Error(`This release has no formula for the term ${term}.`);
  return ceiling;
}

function logScale(count: number, ceiling: number): number {
  return Math.log10(count + 1) / ceiling;
}

function logCount(evidence: Evidence, { id, signals }: PulseTerm, method: PulseMethod): Measurement | null {
  const [ceiling, [figure]] = [ceilingOf(id, method), evidence.currentOf(signals)];
  return figure ? measurement(logScale(figure.value, ceiling), figure.value, [figure]) : null;
}

/** On a log scale, zero and less lie beyond every end, and the clamp holds them there. */
const onScale = (value: number, { scale }: Range): number => (scale === "log" ? Math.log10(Math.max(0, value)) : value);

function inRange(evidence: Evidence, { signals }: PulseTerm, range: Range): Measurement | null {
  const [figure] = evidence.currentOf(signals);
  if (!figure) return null;
  const [floor, ceiling] = [onScale(range.floor, range), onScale(range.ceiling, range)];
  return measurement((onScale(figure.value, range) - floor) / (ceiling - floor), figure.value, [figure]);
}

function inputInRange(value: number, { scale, floor, ceiling }: Range): number {
  return scale === "log" ? floor * (ceiling / floor) ** value : floor + value * (ceiling - floor);
}

/** In percent: the mean low end of its ratings. */
export function capabilityOf({ capability }: Standing): number | null {
  return capability?.ratings.length ? mean(capability.ratings.map(({ low }) => low)) : null;
}

function benchmarks(evidence: Evidence, capability: number | null, method: PulseMethod): Measurement | null {
  if (method.reads_capability && capability !== null)
    return { ...measurement(capability / 100, capability, []), estimate: true };
  const figures = evidence.currentOf(method.scored_benchmarks);
  if (figures.length === 0) return null;
  const percent = mean(figures.map(({ value }) => value));
  return measurement(percent / 100, percent, figures);
}

function downloads(evidence: Evidence, method: PulseMethod): Measurement | null {
  const counts = DOWNLOAD_SIGNALS.flatMap((registry) => weeklyDownloads(evidence, registry, method.days_in) ?? []);
  const [largest] = counts.sort((a, b) => b.count - a.count);
  if (!largest) return null;
  const { figure, count, derived } = largest;
  return { ...measurement(logScale(count, ceilingOf("downloads", method)), count, [figure]), derived };
}

function closeRate(evidence: Evidence): Measurement | null {
  const pair = evidence.issuePair();
  if (!pair || pair.open.value + pair.closed.value === 0) return null;
  const rate = pair.closed.value / (pair.open.value + pair.closed.value);
  return measurement(rate, rate, [pair.closed, pair.open]);
}

/** Ages are taken when observed, so without this an old reading would keep an agent fresh for good. */
export function isOutdated(observedAt: number, allObservedAt: readonly number[], method: PulseMethod): boolean {
  return Math.max(...allObservedAt) - observedAt > (method.recency_lag_days ?? Number.POSITIVE_INFINITY) * DAY;
}

export function recencyValue(days: number, { recency_days }: PulseMethod): number {
  return clamp(1 - days / recency_days);
}

function recency(evidence: Evidence, { signals }: PulseTerm, method: PulseMethod): Measurement | null {
  const readings = evidence.currentOf(signals);
  const times = readings.map(({ observed_at }) => observed_at);
  const [freshest] = readings
    .filter(({ observed_at }) => !isOutdated(observed_at, times, method))
    .sort((a, b) => ageInDays(a) - ageInDays(b));
  return freshest ? measurement(recencyValue(ageInDays(freshest), method), ageInDays(freshest), [freshest]) : null;
}

export function ratingValue(stars: number, { rating: { floor, span } }: PulseMethod): number {
  return clamp((stars - floor) / span);
}

function rating(evidence: Evidence, { signals }: PulseTerm, method: PulseMethod): Measurement | null {
  const [figure] = evidence.currentOf(signals);
  return figure ? measurement(ratingValue(figure.value, method), figure.value, [figure]) : null;
}

export function sentimentValue(meanSentiment: number, { sentiment: { gain, offset } }: PulseMethod): number {
  return clamp(gain * meanSentiment + offset);
}

/** A term with no formula of its own is a count on a log scale: that of the first of its signals that the agent has. */
export function measureTerms(
  evidence: Evidence,
  meanSentiment: number | null,
  method: PulseRules,
  capability: number | null = null,
): Measurements {
  const measure = (term: PulseTerm): Measurement | null => {
    const range = method.ranges?.[term.id];
    if (range) return inRange(evidence, term, range);
    switch (term.id) {
      case "benchmarks":
        return benchmarks(evidence, capability, method);
      case "downloads":
        return downloads(evidence, method);
      case "sentiment":
        return meanSentiment === null ? null : measurement(sentimentValue(meanSentiment, method), meanSentiment, []);
      case "close_rate":
        return closeRate(evidence);
      case "recency":
        return recency(evidence, term, method);
      case "rating":
        return rating(evidence, term, method);
      default:
        return logCount(evidence, term, method);
    }
  };
  return Object.fromEntries(termsOf(method).map((term) => [term.id, measure(term)]));
}

/** Each term's formula run backwards. */
export function inputFor(term: Term, value: number, method: PulseMethod): number {
  const range = method.ranges?.[term];
  if (range) return inputInRange(value, range);
  switch (term) {
    case "benchmarks":
      return value * 100;
    case "sentiment":
      return (value - method.sentiment.offset) / method.sentiment.gain;
    case "close_rate":
      return value;
    case "recency":
      return (1 - value) * method.recency_days;
    case "rating":
      return method.rating.floor + value * method.rating.span;
    default:
      return 10 ** (value * ceilingOf(term, method)) - 1;
  }
}

/** `newestText` is when the last post that counts for the sentiment term was written. */
export function termReadings(
  measurements: Measurements,
  newestText: string | null,
  method: PulseRules,
  asOf: number,
): Record<Term, TermReading> {
  const areTextsOld = newestText !== null && asOf - Date.parse(newestText) > method.texts.stale_after_days * DAY;
  const readings = Object.entries(measurements).map(([term, measured]): [Term, TermReading] => {
    if (!measured) return [term, NO_READING];
    const figures = measured.figures.map((figure) => ({ signal: figure.signal, ...receipt(figure, method, asOf) }));
    const isStale = term === "sentiment" ? areTextsOld : figures.some(({ state }) => state === "stale");
    return [term, { ...measured, state: isStale ? "stale" : "measured", figures }];
  });
  return Object.fromEntries(readings);
}
