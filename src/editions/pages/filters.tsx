import type { Child, FC, PropsWithChildren } from "hono/jsx";
import { onceEach, recordOf } from "../../lib/collections.ts";
import { counted, wholeNumber } from "../../lib/wording.ts";
import type { Here } from "../../platform/pages/links.ts";
import { drawn } from "../../platform/pages/markup.ts";
import { Apply, Search, Showing, Toggles, ViewForm } from "../../platform/pages/view-form.tsx";
import { say } from "../../platform/web/brand.ts";
import { isAmong } from "../../platform/web/lists.ts";
import { idsOf, labelOf } from "../../registry/catalogue.ts";
import type { Edition, Standing } from "../model.ts";
import { type AgentView, EVERY_GROUP, FILTERS } from "../web/board-view.ts";
import { FACT_FILTER_NAMES, FACT_FILTERS, type FactFilterName, factChoices } from "../web/fact-filters.ts";

interface Choice {
  label: string;
  href: string;
  isCurrent: boolean;
}

interface ChoicesProps {
  look: "tabs" | "chips";
  label: string;
  choices: Choice[];
  /** All that a choice changes is marked `data-swap`, so the script need not load the page again. */
  isLive?: boolean;
}

export const Choices: FC<ChoicesProps> = ({ look, label, choices, isLive }) => (
  <nav class={look} aria-label={label}>
    {choices.map((choice) => (
      <a href={choice.href} aria-current={choice.isCurrent ? "true" : undefined} data-live={isLive || undefined}>
        {choice.label}
      </a>
    ))}
  </nav>
);

interface FiltersProps {
  edition: Edition;
  view: AgentView<unknown>;
  here: Here;
}

const FactSelect: FC<{ standings: readonly Standing[]; name: FactFilterName; chosen: string[] }> = ({
  standings,
  name,
  chosen,
}) => {
  const [{ label }, options] = [FACT_FILTERS[name], factChoices(name, standings)];
  // An address can ask for several at once, which one more option then stands for.
  if (chosen.length > 1) options.set(chosen.join(), chosen.map((value) => options.get(value)).join(" or "));
  return (
    <select id={`filter-${name}`} name={name} aria-label={label}>
      <option value="">Any {label.toLowerCase()}</option>
      {[...options].map(([value, text]) => (
        <option value={value} selected={value === chosen.join()}>
          {text}
        </option>
      ))}
    </select>
  );
};

const unsetSelects = onceEach((standings: readonly Standing[]) =>
  recordOf(FACT_FILTER_NAMES, (name) => drawn(<FactSelect standings={standings} name={name} chosen={[]} />)),
);

/** The categories that each group has agents in. */
const categoriesByGroup = onceEach((standings: readonly Standing[]) => {
  const byGroup = Map.groupBy(standings, ({ group }) => group);
  return new Map([...byGroup].map(([group, agents]) => [group, new Set(agents.map(({ category }) => category))]));
});

/** What the address sets, in words, by the parameter that sets it. */
type Settings = Record<string, string | false | undefined>;

function filtersInWords({ standings, catalogue }: Edition, { categories, facts }: AgentView<unknown>): Settings {
  const inWords = (label: string, values: string[]): string | false =>
    values.length > 0 && `${label}: ${values.join(" or ")}`;
  return {
    category: inWords(
      "Category",
      categories.map((category) => labelOf(catalogue.categories, category)),
    ),
    ...recordOf(FACT_FILTER_NAMES, (name) =>
      inWords(
        FACT_FILTERS[name].label,
        facts[name].map((value) => factChoices(name, standings).get(value) ?? value),
      ),
    ),
  };
}

/** The controls are folded away, so these say what they are set to. Each takes its setting off. */
const InForce: FC<{ settings: Settings; here: Here }> = ({ settings, here }) => (
  <div id="in-force" class="chips in-force" data-swap>
    {Object.entries(settings).map(
      ([name, words]) =>
        words && (
          <a href={here.with({ [name]: undefined })} aria-label={`Remove ${words}`} rel="nofollow" data-live>
            {words}
          </a>
        ),
    )}
  </div>
);

/** Controls that stay out of the way until they are asked for. Its button stands beside the search. */
export const Drawer: FC<PropsWithChildren<{ label: string }>> = ({ label, children }) => (
  <details class="drawer">
    <summary>{label}</summary>
    <div>{children}</div>
  </details>
);

interface AgentFiltersProps extends FiltersProps {
  /** A further tab, which is no group. */
  otherView?: Choice;
  /** A board's own `Drawer`, and what that has set. */
  drawer?: Child;
  alsoSet?: Settings;
}

export const AgentFilters: FC<AgentFiltersProps> = ({ edition, view, here, otherView, drawer, alsoSet }) => {
  const { catalogue, standings } = edition;
  const inUse = categoriesByGroup(standings);
  const categories = idsOf(catalogue.categories).filter(
    (category) =>
      view.categories.includes(category) ||
      [...inUse].some(([group, its]) => isAmong(view.groups, group) && its.has(category)),
  );
  const tab = (label: string, group: string, isChosen: boolean): Choice => ({
    label,
    href: here.with({
      group,
      category: undefined,
      ...(otherView?.isCurrent && { view: undefined, sort: undefined, order: undefined }),
    }),
    isCurrent: isChosen && !otherView?.isCurrent,
  });
  const tabs = [
    ...catalogue.groups
      .filter((group) => inUse.has(group))
      .map((group) => tab(group, group, view.groups.includes(group))),
    tab(say`All agents`, EVERY_GROUP, view.groups.length === 0),
    ...(otherView ? [otherView] : []),
  ];
  return (
    <>
      <div id="views" data-swap>
        {tabs.length > 1 && <Choices look="tabs" label="Groups" choices={tabs} isLive />}
      </div>
      <div class="controls">
        <ViewForm id="find" label={say`Find agents`} here={here} sets={FILTERS}>
          <div class="finder search">
            <Search value={view.search} label={say`Search agents`} />
          </div>
          <Drawer label="Filters">
            <div id="fact-filters" class="finder" data-controls>
              {FACT_FILTER_NAMES.map((name) =>
                view.facts[name].length > 0 ? (
                  <FactSelect standings={standings} name={name} chosen={view.facts[name]} />
                ) : (
                  unsetSelects(standings)[name]
                ),
              )}
            </div>
            <Toggles
              name="category"
              label="Categories"
              options={categories.map((category) => [category, labelOf(catalogue.categories, category)])}
              chosen={view.categories}
            />
            <Apply />
          </Drawer>
        </ViewForm>
        {drawer}
      </div>
      <InForce settings={{ ...filtersInWords(edition, view), ...alsoSet }} here={here} />
    </>
  );
};

/** `of` counts the whole board, or with `isOfGroup` the groups that are shown. */
export const AgentsShown: FC<
  PropsWithChildren<Omit<FiltersProps, "edition"> & { of: number; isOfGroup?: boolean }>
> = ({ view, here, of, isOfGroup, children }) => {
  const isNarrowed = view.items.length < of;
  return (
    <Showing
      text={`${isNarrowed ? `${wholeNumber(view.items.length)} of ` : ""}${say(counted(of, "agent"))}.`}
      clear={
        isNarrowed && here.with({ ...recordOf(FILTERS, () => undefined), ...(!isOfGroup && { group: EVERY_GROUP }) })
      }
    >
      {FACT_FILTER_NAMES.some((name) => view.facts[name].length > 0) &&
        say`An agent whose fact has no source is left out, though it may qualify. `}
      {children}
    </Showing>
  );
};
