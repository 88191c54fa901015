// What the publish gate watches on Pulse: each score, without the terms that a collector read for the first time.

import { agentsInBoth, type Gauge, isFirstCollected, type Move, type Novelty } from "../../editions/gate.ts";
import type { Edition, Standing } from "../../editions/model.ts";
import type { AgentOutline, Outline } from "../../editions/outline.ts";
import { idsOf } from "../../registry/catalogue.ts";
import { type PulseRules, pulseRules, type Term } from "./method.ts";
import { termIn } from "./model.ts";
import { scoreWith, weightOf } from "./score/formula.ts";

export function restsOnFirstResults(term: Term, served: AgentOutline, next: Standing, novelty: Novelty): boolean {
  if (term === "sentiment")
    return (
      novelty.hasNewPostSource || (next.pulse.sentiment_pool === "board" && served.pulse.sentiment_pool !== "board")
    );
  if (termIn(next.pulse, term).estimate && !termIn(served.pulse, term).estimate) return true;
  return [...termIn(served.pulse, term).figures, ...termIn(next.pulse, term).figures].some(({ signal }) =>
    isFirstCollected(signal, served, next, novelty),
  );
}

function movement(served: AgentOutline, next: Standing, novelty: Novelty, method: PulseRules): Move {
  const [was, is] = [served.pulse, next.pulse];
  const judged = Object.keys(is.terms).filter((term) => !restsOnFirstResults(term, served, next, novelty));
  const before = served.pulse.rank === null ? null : served.pulse.score;
  const after = scoreWith((term) => termIn(judged.includes(term) ? is : was, term).value, method);
  const gone = judged.filter((term) => termIn(was, term).state !== "missing" && termIn(is, term).state === "missing");
  return {
    slug: served.slug,
    before,
    after: before === null || next.pulse.rank === null ? null : after,
    coverage: served.pulse.coverage,
    lost: Object.fromEntries(gone.map((term) => [term, weightOf(term, method)])),
  };
}

export function pulseGauges(served: Outline, next: Edition, novelty: Novelty): Gauge[] {
  const moves = agentsInBoth(served, next, novelty).map((pair) => movement(...pair, pulseRules(next)));
  return [{ subject: "agent", top: 1, decimals: 3, ranking: "The ranking", terms: idsOf(next.catalogue.terms), moves }];
}
