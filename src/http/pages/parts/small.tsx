// Small pieces that several pages use.

import type { Child, FC, PropsWithChildren } from "hono/jsx";
import { CATEGORY_LABELS } from "../../../domain/agent.ts";
import { creditFor } from "../../../domain/credits.ts";
import type { Listing } from "../../../editions/parts.ts";
import { formatDay } from "../../format.ts";

export const Pill: FC<PropsWithChildren<{ tone: string }>> = ({ tone, children }) => (
  <span class={`pill ${tone}`}>{children}</span>
);

export const Day: FC<{ iso: string }> = ({ iso }) => (
  <time datetime={iso} title={iso.slice(0, 10)}>
    {formatDay(iso)}
  </time>
);

export const Outside: FC<PropsWithChildren<{ href: string }>> = ({ href, children }) => (
  <a href={href} rel="nofollow noopener">
    {children}
  </a>
);

export const SourceLink: FC<{ url: string }> = ({ url }) => <Outside href={url}>{creditFor(url).credit}</Outside>;

export const Section: FC<PropsWithChildren<{ id: string; title: string; lead?: string }>> = ({
  id,
  title,
  lead,
  children,
}) => (
  <section id={id}>
    <h2>{title}</h2>
    {lead && <p class="lead">{lead}</p>}
    {children}
  </section>
);

/** Columns named in `numeric` are set to the right. */
export const Head: FC<{ columns: string[]; numeric?: string[] }> = ({ columns, numeric = [] }) => (
  <thead>
    <tr>
      {columns.map((column) => (
        <th scope="col" class={numeric.includes(column) ? "number" : undefined}>
          {column}
        </th>
      ))}
    </tr>
  </thead>
);

/** Marks a choice that the method's source does not make. */
export const Ours: FC = () => <Pill tone="accent">ours</Pill>;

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

export const AgentName: FC<{ agent: Listing; href: string }> = ({
  agent: { name, status, provider, category },
  href,
}) => (
  <th scope="row" class="who">
    <a href={href}>{name}</a> {status !== "active" && <Pill tone="quiet">{status}</Pill>}
    <small>{[provider, CATEGORY_LABELS[category]].filter(Boolean).join(" · ")}</small>
  </th>
);

/** Rows with nothing to say are left out. */
export const Particulars: FC<{ rows: Record<string, Child> }> = ({ rows }) => (
  <dl class="particulars">
    {Object.entries(rows)
      .filter(([, value]) => value)
      .map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

/** The last row of a table whose last column adds up. */
export const Sum: FC<{ label: string; columns: number; total: string }> = ({ label, columns, total }) => (
  <tfoot>
    <tr>
      <th scope="row" colspan={columns - 1}>
        {label}
      </th>
      <td class="number">{total}</td>
    </tr>
  </tfoot>
);
