import { RECENT_RELEASE_DAYS } from "../../collect/figures/model.ts";
import type { Methods } from "../../editions/model.ts";
import { DEFAULT_WEIGHTS, type Factor, type MethodName } from "../../platform/weights.ts";
import { CATALOGUE, type Catalogue, type TermEntry } from "../../registry/catalogue.ts";
import { TEXT_METHOD, VOICE_METHOD, type VoiceMethod } from "../../sentiment/method.ts";

/** A term's id in a catalogue. */
export type Term = string;

export interface TermRule {
  factor: Factor;
  /** Of its factor. */
  share: number;
  /** In a factor with a pull, a missing term has no weight, and this is not used. */
  when_missing: number;
}

/** The formula of a term from the settings: the inputs that score 0 and 1, and the scale between them. */
export interface Range {
  scale: "linear" | "log";
  floor: number;
  ceiling: number;
}

const TERM_RULES: Record<Term, TermRule> = {
  benchmarks: { factor: "benchmark", share: 1, when_missing: 0.5 },
  stars: { factor: "adoption", share: 0.4, when_missing: 0 },
  downloads: { factor: "adoption", share: 0.35, when_missing: 0 },
  installs: { factor: "adoption", share: 0.25, when_missing: 0 },
  sentiment: { factor: "sentiment", share: 1, when_missing: 0.5 },
  contributors: { factor: "ecosystem", share: 0.3, when_missing: 0 },
  close_rate: { factor: "ecosystem", share: 0.2, when_missing: 0 },
  recency: { factor: "ecosystem", share: 0.3, when_missing: 0 },
  rating: { factor: "ecosystem", share: 0.2, when_missing: 0 },
};

/** The constants in which the two methods differ. */
interface Variant {
  name: MethodName;
  terms: Record<Term, TermRule>;
  /** Such a factor is the mean of its measured terms and of one more, of this share and value. */
  pulls: Partial<Record<Factor, { share: number; toward: number }>>;
  /** An agent's capability rating, where it has one, is its benchmark term. */
  reads_capability: boolean;
  voices: VoiceMethod | null;
}

const PULL = { share: 0.25, toward: 0.5 };

const VARIANTS: Record<MethodName, Variant> = {
  board: {
    name: "board",
    terms: { ...TERM_RULES, survey: { factor: "adoption", share: 1, when_missing: 0 } },
    pulls: { adoption: PULL, ecosystem: PULL },
    reads_capability: true,
    voices: VOICE_METHOD,
  },
  paper: { name: "paper", terms: TERM_RULES, pulls: {}, reads_capability: false, voices: null },
};

const SHARED = {
  version: 3,
  weights: DEFAULT_WEIGHTS,
  scored_benchmarks: CATALOGUE.terms.flatMap(({ id, signals }) => (id === "benchmarks" ? signals : [])),
  log_ceilings: { stars: 5.5, downloads: 7, installs: 8, survey: 4, contributors: 3 } as Record<Term, number>,
  days_in: { week: 7, month: 30 },
  sentiment: { gain: 2.5, offset: 0.5 },
  texts: TEXT_METHOD,
  /** How far each weight is moved, up and down, for the range of ranks. */
  weight_shift: 0.1,
  recency_days: 60,
  /** A date that was read this long before the newest of recency's readings is left out. Version 1 left none out. */
  recency_lag_days: 30 as number | undefined,
  rating: { floor: 2, span: 3 },
  recent_release_days: RECENT_RELEASE_DAYS,
  stale: {
    cadences: 3,
    at_least_hours: 24,
    /** Published since the first release. Scoring reads the catalogue's. */
    cadence_hours: Object.fromEntries(CATALOGUE.signals.map(({ id, cadence_hours }) => [id, cadence_hours])),
  },
};

/**
 * Every constant of Pulse, by the method that an edition is published by; `other` is where its second method differs.
 * Scoring takes these as an argument and each edition freezes its own copy, so `version` changes only when a formula does.
 * Before version 3 there was only the paper's method, and of a variant's constants only `terms`.
 */
export type PulseMethod = typeof SHARED &
  Pick<Variant, "terms"> &
  Partial<Variant> & { other?: Variant; ranges?: Record<Term, Range> };

export function pulseMethod(name: MethodName): PulseMethod {
  return { ...SHARED, ...VARIANTS[name], other: VARIANTS[name === "board" ? "paper" : "board"] };
}

export const PULSE_METHOD = pulseMethod("board");

export function nameOf({ name = "paper" }: Pick<PulseMethod, "name">): MethodName {
  return name;
}

/** Then Capability's pages show the benchmarks, and the best entries, which the paper's term reads, are left out. */
export function readsCapability({ pulse, capability }: Methods): boolean {
  return capability !== undefined && pulse.reads_capability === true;
}

/** The same two methods with the other one in force. Undefined where there is only one. */
export function swapped<Method extends PulseMethod>(method: Method): Method | undefined {
  const { other, terms, pulls = {}, reads_capability = false, voices = null } = method;
  return other && { ...method, ...other, other: { name: nameOf(method), terms, pulls, reads_capability, voices } };
}

/** A method, with the catalogue that gives its terms their labels, signals and order. */
export type PulseRules = PulseMethod & { catalogue: Catalogue };

export function pulseRules({
  methods,
  catalogue,
}: {
  methods: { pulse: PulseMethod };
  catalogue: Catalogue;
}): PulseRules {
  return { ...methods.pulse, catalogue };
}

/** Today's, for what is worked out outside any edition. */
export const PULSE_RULES: PulseRules = { ...PULSE_METHOD, catalogue: CATALOGUE };

export type PulseTerm = TermEntry & TermRule;

/** The catalogue's terms that the method weighs, in the catalogue's order. */
export function termsOf({ catalogue, terms }: Pick<PulseRules, "catalogue" | "terms">): PulseTerm[] {
  return catalogue.terms.flatMap((entry) => {
    const rule = terms[entry.id];
    return rule ? { ...entry, ...rule } : [];
  });
}
