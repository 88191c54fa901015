import * as z from "zod";
import type { Agent } from "../../domain/agent.ts";
import { parseReviewId, Reason, reviewId } from "../../domain/community.ts";
import { InputError, quote } from "../../domain/errors.ts";
import { listAgents } from "../../store/agents.ts";
import { listReviews, reviewBy } from "../../store/community.ts";
import { hideReview, showReview, whyHidden } from "../../store/community-writes.ts";
import { openDatabase } from "../../store/database.ts";
import type { WebContext } from "../context.ts";
import { Problem } from "../problem.ts";
import { registryAgent } from "../registry-agent.ts";
import { action, ById, Paging } from "./action.ts";

const Listing = Paging.extend({ agent: z.string().optional(), hidden: z.boolean().optional() });

/** A review that its author deleted can still be named while its hiding stands. */
async function moderated(c: WebContext, id: string): Promise<{ agent: Agent; account: number; id: string }> {
  const parsed = parseReviewId(id);
  if (!parsed)
    throw new InputError(`${quote(id)} is not a review's id (AGENT/NUMBER). "pulseboard reviews list" gives them.`);
  const [db, agent, { account }] = [openDatabase(c.env), await registryAgent(c, parsed.agent), parsed];
  if (!(await reviewBy(db, agent, account)) && !(await whyHidden(db, agent, account)))
    throw new Problem(404, `There is no review ${id}. Its author may have deleted it.`);
  return { agent, account, id: reviewId({ agent: agent.slug, account }) };
}

export const REVIEW_ACTIONS = {
  "community/list": action(Listing, async (c, { agent, ...query }) => {
    const db = openDatabase(c.env);
    return listReviews(db, agent === undefined ? await listAgents(db) : [await registryAgent(c, agent)], query);
  }),
  "community/hide": action(ById.extend({ reason: Reason }), async (c, sent) => {
    const { agent, account, id } = await moderated(c, sent.id);
    await hideReview(openDatabase(c.env), agent, account, sent.reason, Date.now());
    return { id };
  }),
  "community/show": action(ById, async (c, sent) => {
    const { agent, account, id } = await moderated(c, sent.id);
    await showReview(openDatabase(c.env), agent, account);
    return { id };
  }),
};
