import type { Child, FC } from "hono/jsx";
import { FACTOR_LABELS } from "../../../boards/pulse/words.ts";
import type { Edition, Standing } from "../../../editions/model.ts";
import { onceEach } from "../../../lib/collections.ts";
import { formatDecimal } from "../../../lib/format.ts";
import { compareText } from "../../../lib/hash.ts";
import { Hidden } from "../../../platform/pages/fields.tsx";
import { drawn } from "../../../platform/pages/markup.ts";
import { say } from "../../../platform/web/brand.ts";
import { FACTORS, type Weights } from "../../../platform/weights.ts";
import { COMPARED } from "../score.ts";

type Carried = Record<string, string | undefined>;

interface Group {
  label: string;
  agents: Standing[];
}

const OptionGroup: FC<Group & { chosen?: string | undefined }> = ({ label, agents, chosen }) => (
  <optgroup label={label}>
    {agents.map(({ slug, name }) => (
      <option value={slug} selected={slug === chosen}>
        {name}
      </option>
    ))}
  </optgroup>
);

/** Every seat lists the whole board, so each category is drawn once, as it is when none of its agents is chosen. */
const groupsOf = onceEach(({ standings, catalogue }: Edition) => {
  const byName = standings.toSorted((a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()));
  const inCategory = Map.groupBy(byName, ({ category }) => category);
  return catalogue.categories.flatMap(({ id, label }) => {
    const agents = inCategory.get(id);
    return agents ? { label, agents, unchosen: drawn(<OptionGroup label={label} agents={agents} />) } : [];
  });
});

function optionsOf(edition: Edition, chosen: string | undefined): Child[] {
  return groupsOf(edition).map(({ unchosen, ...group }) =>
    group.agents.some(({ slug }) => slug === chosen) ? <OptionGroup {...group} chosen={chosen} /> : unchosen,
  );
}

export const AgentPicker: FC<{ edition: Edition; slugs: string[]; carried: Carried }> = ({
  edition,
  slugs,
  carried,
}) => {
  return (
    <form class="chooser" action="/compare" method="get" aria-label={say`Agents to compare`}>
      {Array.from({ length: COMPARED.most }, (_, seat) => (
        <div>
          <label for={`agent-${seat}`}>
            {say`Agent`} {seat + 1}
          </label>
          <select id={`agent-${seat}`} name="agents">
            <option value="">{seat < COMPARED.fewest ? "Choose" : "None"}</option>
            {optionsOf(edition, slugs[seat])}
          </select>
        </div>
      ))}
      <Hidden fields={carried} />
      <button class="action" type="submit">
        Compare
      </button>
    </form>
  );
};

export const WeightPicker: FC<{ weights: Weights; carried: Carried }> = ({ weights, carried }) => (
  <form class="chooser" action="/compare" method="get" aria-label="Weights">
    {FACTORS.map((factor) => (
      <div>
        <label for={`weight-${factor}`}>{FACTOR_LABELS[factor]}</label>
        <input
          id={`weight-${factor}`}
          name="weights"
          type="number"
          min="0"
          step="any"
          required
          value={formatDecimal(weights[factor] * 100, 7)}
        />
      </div>
    ))}
    <Hidden fields={carried} />
    <button class="action" type="submit">
      Reweigh
    </button>
  </form>
);
