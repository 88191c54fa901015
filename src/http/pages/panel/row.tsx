import type { FC } from "hono/jsx";
import { onceEach } from "../../../domain/once-each.ts";
import { counted, wholeNumber } from "../../../domain/wording.ts";
import type { PanelItem } from "../../../editions/panel-shapes.ts";
import type { Edition } from "../../../editions/shapes.ts";
import type { PanelMethod } from "../../../scoring/panel/method.ts";
import { DASH, formatOutOfTen } from "../../format.ts";
import type { Link } from "../links.ts";
import { markup, onceEachWithLinks } from "../parts/markup.ts";
import { Pick } from "../parts/picker.tsx";
import { AgentName, Pill } from "../parts/small.tsx";
import { ADOPTION_UNITS, Conditions, CriticStrip, RulingPill } from "./parts.tsx";

const Adoption: FC<{ item: PanelItem }> = ({
  item: { adoption, adoption_signal: signal, adoption_signals, fallback },
}) => {
  const winner = signal && adoption_signals[signal];
  return (
    <>
      {formatOutOfTen(adoption)}
      {winner && (
        <small>
          {winner.derived && "about "}
          {wholeNumber(winner.count)} {ADOPTION_UNITS[signal]}
        </small>
      )}
      {fallback && (
        <small>
          <Pill tone="missing">fallback</Pill>
        </small>
      )}
    </>
  );
};

const Row: FC<{ item: PanelItem; method: PanelMethod; link: Link }> = ({ item, method, link }) => (
  <tr>
    <td class="rank">{item.rank ?? DASH}</td>
    <AgentName agent={item} href={link(`/agents/${item.slug}`, {}, "panel")} />
    <td class="ruling">
      {item.ruling ? <RulingPill ruling={item.ruling} /> : <small>Not reviewed</small>}
      {item.conditions.length > 0 && (
        <details>
          <summary>{counted(item.conditions.length, "condition")}</summary>
          <Conditions conditions={item.conditions} />
        </details>
      )}
    </td>
    <td class="critics" data-label="Panel">
      {formatOutOfTen(item.panel)}{" "}
      {item.spread !== null && <span class="muted">spread {formatOutOfTen(item.spread)}</span>}
      {item.critics.length > 0 && <CriticStrip critics={item.critics} method={method} />}
    </td>
    <td class="number" data-label="Adoption">
      <Adoption item={item} />
    </td>
    <td class="number" data-label="Facts">
      {formatOutOfTen(item.facts)}
      <small>
        {item.sourced_groups.length} of 6{item.verified && ", verified"}
      </small>
    </td>
    <td class={item.community ? "number" : "number absent"} data-label="Community">
      {item.community ? (
        <>
          <a href={`/agents/${item.slug}/reviews`}>{formatOutOfTen(item.community.score)}</a>
          <small>{counted(item.community.count, "review")}</small>
        </>
      ) : (
        DASH
      )}
    </td>
    <td class="number total">
      {item.score === null ? (
        DASH
      ) : (
        <a href={link(`/agents/${item.slug}`, {}, "panel")}>{formatOutOfTen(item.score)}</a>
      )}
    </td>
    <Pick agent={item} />
  </tr>
);

export const rowsUnder = onceEach((method: PanelMethod) =>
  onceEachWithLinks((item: PanelItem, link) => markup(<Row item={item} method={method} link={link} />)),
);

export const adoptionFigures = onceEach(({ standings }: Edition) =>
  standings.flatMap(({ panel }) => Object.values(panel.adoption_signals).flatMap((count) => count?.figure ?? [])),
);
