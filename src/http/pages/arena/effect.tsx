import type { FC } from "hono/jsx";
import { CHECKLIST, CHECKLIST_LABELS, type ChecklistItem } from "../../../domain/discovery.ts";
import { listed } from "../../../domain/wording.ts";
import type { ArenaItem } from "../../../editions/arena-shapes.ts";
import { signed } from "../../../editions/validation/wording.ts";
import { checklistEffect, SOURCE_EFFECT } from "../../../scoring/arena/checklist-effect.ts";
import { DASH, formatDecimal } from "../../format.ts";
import { Head, Section } from "../parts/small.tsx";
import { CHECKLIST_MEANINGS } from "./parts.tsx";

const NUMERIC = ["With it", "Without it", "Difference"];

const Row: FC<{ tools: ArenaItem[]; items: readonly ChecklistItem[]; meaning: string }> = ({
  tools,
  items,
  meaning,
}) => {
  const { present, absent, difference } = checklistEffect(tools, items);
  return (
    <tr>
      <th scope="row" class="wide">
        {listed(items.map((item) => CHECKLIST_LABELS[item]))}
        <small>{meaning}</small>
      </th>
      {Object.entries({ With: present, Without: absent }).map(([side, { mean, n }]) => (
        <td class="number" data-label={side}>
          {mean === null ? DASH : formatDecimal(mean, 1)}
          <small>n = {n}</small>
        </td>
      ))}
      <td class="number" data-label="Difference">
        {signed(difference, 1)}
      </td>
    </tr>
  );
};

export const Effect: FC<{ items: ArenaItem[] }> = ({ items }) => {
  const own = items.filter(({ origin, score }) => origin === "board" && score !== null);
  return (
    <Section
      id="checklist"
      title="Does the checklist go with higher scores?"
      lead="The mean overall score with and without each item, over this board’s own grades on this surface. A difference does not show that the item is its cause, and C7 and llms also count towards discovery."
    >
      {own.length === 0 ? (
        <p class="empty">This board has graded no tool on this surface yet, so n = 0.</p>
      ) : (
        <table class="ledger prose">
          <Head columns={["Item", ...NUMERIC]} numeric={NUMERIC} />
          <tbody>
            {CHECKLIST.map((item) => (
              <Row tools={own} items={[item]} meaning={CHECKLIST_MEANINGS[item]} />
            ))}
            <Row
              tools={own}
              items={SOURCE_EFFECT.items}
              meaning={`Both, against lacking either. Lightsage reports ${signed(SOURCE_EFFECT.points, 0)} on its own board.`}
            />
          </tbody>
        </table>
      )}
    </Section>
  );
};
