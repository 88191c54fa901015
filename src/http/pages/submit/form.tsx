import { hasOrHad } from "../../../domain/listing.ts";
import { PROPOSAL_KINDS, type ProposalKind } from "../../../domain/proposal.ts";
import { openDatabase } from "../../../store/database.ts";
import { listTools } from "../../../store/tools.ts";
import type { WebContext } from "../../context.ts";
import { choiceOf } from "../../parameters.ts";
import { challengeFor } from "../../visitors/challenge.tsx";
import type { Draft } from "../../visitors/form.ts";
import { page } from "../layout.tsx";
import { Refusal, Submit } from "../parts/fields.tsx";
import { FIELDS_OF } from "./fields.tsx";

const WORDING: Record<ProposalKind, { tab: string; title: string; lead: string }> = {
  tool: {
    tab: "A tool",
    title: "Submit a tool",
    lead: "Once it is accepted, Arena shows its discovery checks. Its grade follows when a coding agent has run a task with it.",
  },
  agent: {
    tab: "An agent",
    title: "Submit an agent",
    lead: "Once it is accepted, it is listed on Pulse and Panel, and scored from public evidence like any other.",
  },
  rerun: {
    tab: "A re-run",
    title: "Ask for a re-run",
    lead: "If you have improved a tool, or it has a new surface, ask for a coding agent to try it again.",
  },
};

export function kindOf(given: string | undefined): ProposalKind {
  return choiceOf("kind", PROPOSAL_KINDS, given) ?? "tool";
}

export async function submitFormPage(
  c: WebContext,
  kind: ProposalKind,
  draft: Draft,
  listed?: { slug: string; name: string; path: string },
): Promise<Response> {
  const [{ title, lead }, Fields, { widget, policy }] = [WORDING[kind], FIELDS_OF[kind], challengeFor(c, "submit")];
  const tools = await listTools(openDatabase(c.env));
  const tool = tools.find((each) => hasOrHad(each, draft.fields.tool ?? ""))?.slug;
  return page(
    c,
    { title, description: lead, policy },
    <div class="prose">
      <div class="page-head">
        <h1>{title}</h1>
        <p class="lead">{lead} It costs nothing, and needs no account.</p>
        <nav class="form-actions" aria-label="What to submit">
          {PROPOSAL_KINDS.map((each) => (
            <a class="action quiet" href={`/submit?kind=${each}`} aria-current={each === kind ? "page" : undefined}>
              {WORDING[each].tab}
            </a>
          ))}
        </nav>
      </div>
      <form class="visitor-form" method="post" action="/submit">
        <Refusal draft={draft}>
          {listed && <a href={listed.path}>See its page</a>}
          {listed && kind === "tool" && (
            <>
              {" "}
              or <a href={`/submit?kind=rerun&tool=${listed.slug}`}>ask for a re-run</a>
            </>
          )}
          {listed && "."}
        </Refusal>
        <input type="hidden" name="kind" value={kind} />
        <Fields draft={{ ...draft, fields: { ...draft.fields, tool } }} tools={tools} />
        {widget}
        <Submit label="Send">
          <small>You get a link that shows the decision. Only the maintainer reads the optional fields.</small>
        </Submit>
      </form>
    </div>,
  );
}

/** A link may make the choices, but writes no text into the form. */
export function submitPage(c: WebContext): Promise<Response> {
  const { kind, tool, surface } = c.req.query();
  return submitFormPage(c, kindOf(kind), { fields: { tool, surface } });
}
