import * as z from "zod";
import { Reason } from "../../domain/community.ts";
import { DISPUTE_STATES, type Dispute, isRetractable } from "../../domain/dispute.ts";
import { InputError } from "../../domain/errors.ts";
import { numericValue } from "../../domain/figure-values.ts";
import { openDatabase } from "../../store/database.ts";
import { changeDispute, listDisputes } from "../../store/disputes.ts";
import type { WebContext } from "../context.ts";
import { namedDispute, retractionOf } from "../disputes.ts";
import { registryAgent } from "../registry-agent.ts";
import { action, ById, Paging } from "./action.ts";
import { retract } from "./retractions.ts";

const WithReason = ById.extend({ reason: Reason });
/** A ticked box arrives as "on". */
const Upholding = WithReason.extend({ retract: z.union([z.boolean(), z.literal("on")]).optional() });

/** Returns the retraction's id. One that stands already is enough, so that a decision which was cut off can be repeated. */
async function retractDisputed(c: WebContext, { id, disputed }: Dispute, reason: string): Promise<number> {
  const { figure, slug } = disputed;
  if (!figure?.observed_at || !isRetractable(disputed))
    throw new InputError(`Dispute ${id} names no stored figure, so there is none to retract. Nothing was changed.`);
  const wanted = { ...figure, observed_at: Date.parse(figure.observed_at), value: numericValue(figure.value) };
  const standing = await retractionOf(c, disputed);
  return (standing ?? (await retract(c, await registryAgent(c, slug), wanted, { reason, dispute: id }))).id;
}

async function change(
  c: WebContext,
  named: string,
  what: Parameters<typeof changeDispute>[2],
): Promise<{ id: number }> {
  const { id } = await namedDispute(c, named);
  await changeDispute(openDatabase(c.env), id, what);
  return { id };
}

export const DISPUTE_ACTIONS = {
  "disputes/list": action(Paging.extend({ state: z.enum(DISPUTE_STATES).optional() }), (c, query) =>
    listDisputes(openDatabase(c.env), query),
  ),
  "disputes/uphold": action(Upholding, async (c, { id, reason, retract }) => {
    const retraction = retract ? await retractDisputed(c, await namedDispute(c, id), reason) : null;
    return { ...(await change(c, id, { state: "upheld", reason, decided_at: Date.now() })), retraction };
  }),
  "disputes/reject": action(WithReason, (c, { id, reason }) =>
    change(c, id, { state: "rejected", reason, decided_at: Date.now() }),
  ),
  "disputes/hide": action(WithReason, (c, { id, reason }) => change(c, id, { hidden_reason: reason })),
  "disputes/show": action(ById, (c, { id }) => change(c, id, { hidden_reason: null })),
};
