import type { FC } from "hono/jsx";
import {
  type Proposal,
  type ProposalState,
  type Proposed,
  pagePath,
  SURFACE_LABELS,
} from "../../../domain/proposal.ts";
import { isoTime } from "../../../domain/time.ts";
import { openDatabase } from "../../../store/database.ts";
import { proposalById } from "../../../store/proposals.ts";
import type { WebContext } from "../../context.ts";
import { formatMoment } from "../../format.ts";
import { Problem } from "../../problem.ts";
import { siteUrl } from "../../visitors/setup.ts";
import { page } from "../layout.tsx";
import { Particulars, Pill } from "../parts/small.tsx";

export const PROPOSAL_TONES: Record<ProposalState, string> = {
  waiting: "stale",
  accepted: "measured",
  declined: "failed",
};

/** The address is text and no link, as nobody has looked at it yet. */
function publicParts(proposed: Proposed): Record<string, string | null | undefined> {
  if (proposed.kind === "rerun") return { "Re-run of": proposed.tool, Surface: SURFACE_LABELS[proposed.surface] };
  const { name, category } = proposed.entry;
  if (proposed.kind === "agent") return { Agent: name, Category: category, Docs: proposed.entry.homepage };
  const surfaces = proposed.entry.surfaces?.map((surface) => SURFACE_LABELS[surface]);
  return { Tool: name, Category: category, Docs: proposed.entry.docs_url, Surface: surfaces?.join(", ") };
}

const Verdict: FC<{ proposal: Proposal; link: string }> = ({ proposal: { proposed, slug, reason }, link }) => {
  if (slug)
    return (
      <p>
        {proposed.kind === "rerun"
          ? "The maintainer will run it. The result will appear on "
          : "It is on the board: see "}
        <a href={pagePath(proposed.kind, slug)}>its page</a>.
      </p>
    );
  if (reason)
    return (
      <p>
        The maintainer’s reason: <q>{reason}</q> You may <a href={`/submit?kind=${proposed.kind}`}>submit again</a>.
      </p>
    );
  return (
    <>
      <p>The maintainer has not decided yet. Keep this link: no email is sent, and nothing else leads here.</p>
      <pre>{link}</pre>
    </>
  );
};

export async function submissionPage(c: WebContext): Promise<Response> {
  c.header("X-Robots-Tag", "noindex, nofollow");
  c.header("Referrer-Policy", "no-referrer");
  const proposal = await proposalById(openDatabase(c.env), c.req.param("id") ?? "");
  if (!proposal) throw new Problem(404, "There is no such submission. Check that you have the whole link.");
  const { state, proposed, created_at, decided_at } = proposal;
  const parts = {
    ...publicParts(proposed),
    Sent: formatMoment(isoTime(created_at)),
    Decided: decided_at && formatMoment(isoTime(decided_at)),
  };
  return page(
    c,
    { title: `Submission ${state}`, description: "What became of a submission." },
    <div class="prose">
      <div class="page-head">
        <h1>
          Your submission <Pill tone={PROPOSAL_TONES[state]}>{state}</Pill>
        </h1>
        <Verdict proposal={proposal} link={new URL(c.req.path, siteUrl(c)).href} />
      </div>
      <div class="case">
        <Particulars rows={parts} />
      </div>
    </div>,
  );
}
