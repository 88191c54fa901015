import type { FC, PropsWithChildren } from "hono/jsx";
import { Pill } from "../../platform/pages/elements.tsx";
import { type Catalogue, labelOf } from "../../registry/catalogue.ts";
import { type Placing, UNRANKED_LABELS } from "../ranking.ts";
import type { Listing } from "../receipt.ts";

/** Each total is a value, and optionally a smaller note beside it. With `headline`, the first is set large. */
export const Totals: FC<{ totals: Record<string, string[]>; headline?: boolean }> = ({ totals, headline }) => (
  <dl class="totals">
    {Object.entries(totals).map(([label, [value, note]], index) => (
      <div class={headline && index === 0 ? "headline" : undefined}>
        <dt>{label}</dt>
        <dd>
          {value} {note && <small>{note}</small>}
        </dd>
      </div>
    ))}
  </dl>
);

export const AgentName: FC<PropsWithChildren<{ agent: Listing; href: string; catalogue: Catalogue }>> = ({
  agent: { name, status, provider, description, category },
  href,
  catalogue,
  children,
}) => (
  <th scope="row" class="who">
    <a href={href}>{name}</a> {status !== "active" && <Pill tone="quiet">{status}</Pill>} {children}
    <small>{[provider, labelOf(catalogue.categories, category)].filter(Boolean).join(" · ")}</small>
    {description && (
      <small class="what" title={description}>
        {description}
      </small>
    )}
  </th>
);

/** A scorecard's rank and its note, on either board. */
export function rankTotal(
  { rank, category_rank, unranked }: Placing,
  category: string,
  catalogue: Catalogue,
): [string, string] {
  return unranked
    ? ["None", UNRANKED_LABELS[unranked]]
    : [`#${rank}`, `overall, #${category_rank} in ${labelOf(catalogue.categories, category)}`];
}
