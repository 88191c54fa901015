import { html } from "hono/html";
import type { Child, FC } from "hono/jsx";
import type { Standing } from "../../../editions/model.ts";
import { onceEach, sum } from "../../../lib/collections.ts";
import { formatScore, formatShare, svgPercent } from "../../../lib/format.ts";
import { FACTORS, type Factor, type Weights } from "../../../platform/weights.ts";
import type { PulseItem } from "../model.ts";
import { isPrior } from "../score/formula.ts";
import { FACTOR_LABELS } from "../words.ts";

interface Props {
  item: Pick<PulseItem, "factors" | "bounds">;
  terms: Standing["pulse"]["terms"];
  weights: Weights;
  hidesBounds?: boolean;
}

const TRACK = html`<rect class="track" width="100%" height="14" rx="3"></rect>`;

const priorsAmong = onceEach((terms: Props["terms"]) => FACTORS.filter((factor) => isPrior(factor, terms)));

export function factorInWords(factor: Factor, factors: PulseItem["factors"], terms: Props["terms"]): string {
  const isUnknown = priorsAmong(terms).includes(factor);
  return FACTOR_LABELS[factor] + (isUnknown ? ": no evidence" : ` ${formatScore(factors[factor])}`);
}

function boundsLine({ low, high }: PulseItem["bounds"], range: string): Child {
  const [x, width] = [svgPercent(low), svgPercent(high - low)];
  const title = html`<title>With the missing evidence, it ${range}</title>`;
  return html`<rect class="bounds" x="${x}" width="${width}" y="18" height="2" rx="1">${title}</rect>`;
}

/** The score as its four factors laid end to end, above a line that spans the evidence bounds. A template, as the rows are. */
export const FactorBar: FC<Props> = ({ item: { factors, bounds }, terms, weights, hidesBounds }) => {
  const labels = FACTORS.map((factor) => factorInWords(factor, factors, terms));
  const widths = FACTORS.map((factor) => weights[factor] * (factors[factor] ?? 0));
  const segments = FACTORS.map((factor, place) => {
    if (!widths[place]) return null;
    const look = priorsAmong(terms).includes(factor) ? `${factor} prior` : factor;
    const [x, width, label] = [svgPercent(sum(widths.slice(0, place))), svgPercent(widths[place]), labels[place]];
    return html`<rect class="segment ${look}" x="${x}" width="${width}" height="14" rx="3"><title>${label}</title></rect>`;
  });
  const range = !hidesBounds && `could be ${formatScore(bounds.low)} to ${formatScore(bounds.high)}`;
  const [label, line] = [(range ? [...labels, range] : labels).join(", "), range && boundsLine(bounds, range)];
  return html`<svg class="factor-bar" role="img" aria-label="${label}">${TRACK}${segments}${line}</svg>`;
};

export const Legend: FC<{ weights: Weights }> = ({ weights }) => (
  <ul class="legend">
    {FACTORS.map((factor) => (
      <li>
        <i class={`swatch ${factor}`} />
        {FACTOR_LABELS[factor]} <b>{formatShare(weights[factor])}</b>
      </li>
    ))}
    <li>
      <i class="swatch prior" />
      Pale: no evidence, scored as neutral
    </li>
    <li>
      <i class="swatch bounds" />
      Range that missing evidence allows
    </li>
  </ul>
);
