import type { Child } from "hono/jsx";
import type { Retraction } from "../../../domain/retraction.ts";
import { openDatabase } from "../../../store/database.ts";
import { listRetractions } from "../../../store/retractions.ts";
import type { WebContext } from "../../context.ts";
import { editionIfAny, findAgent } from "../../edition.ts";
import { registryAgent } from "../../registry-agent.ts";
import { page } from "../layout.tsx";
import { paged } from "../parts/pager.tsx";
import { RetractionCard } from "./retraction-parts.tsx";

const LEAD = "Figures that the maintainer took off the board as wrong, and why.";

/** The retractions, or those of the address's `agent`. The maintainer's page adds its controls to each. */
export async function retractionList(c: WebContext, controls?: (retraction: Retraction) => Child): Promise<Child> {
  const [slug, edition] = [c.req.query("agent"), await editionIfAny(c)];
  const agent = slug ? await registryAgent(c, slug) : undefined;
  const { items, pager } = await paged(c, (range) => listRetractions(openDatabase(c.env), { agent, ...range }));
  return (
    <>
      {items.length === 0 && <p class="empty">There are no retractions to show{agent && ` for ${agent.name}`}.</p>}
      {items.map((retraction) => (
        <RetractionCard retraction={retraction} name={edition && findAgent(edition, retraction.agent)?.name}>
          {controls?.(retraction)}
        </RetractionCard>
      ))}
      {pager}
    </>
  );
}

export async function retractionsPage(c: WebContext): Promise<Response> {
  return page(
    c,
    { title: "Retractions", description: LEAD },
    <div class="prose">
      <div class="page-head">
        <h1>Retractions</h1>
        <p class="lead">
          {LEAD} From the next edition, the figure before it counts in its place. Earlier editions stay as they were.
          Anyone may <a href="/disputes">dispute a figure</a>.
        </p>
      </div>
      {await retractionList(c)}
      <p class="footnote">
        <a href="/api/v1/retractions">JSON</a>
      </p>
    </div>,
  );
}
