import { counted } from "../../../domain/wording.ts";
import { openDatabase } from "../../../store/database.ts";
import { backlog, deadLetters } from "../../../store/posts/outbox.ts";
import type { WebContext } from "../../context.ts";
import { failedPanels } from "../../writes/dead-letters.ts";
import { paged } from "../parts/pager.tsx";
import { Head } from "../parts/small.tsx";
import { Control } from "./forms.tsx";
import { adminPage, thisPage } from "./frame.tsx";

export async function deadLettersPage(c: WebContext): Promise<Response> {
  const [db, back] = [openDatabase(c.env), thisPage(c)];
  const [{ items, pager }, { dead, pending }, panels] = await Promise.all([
    paged(c, (range) => deadLetters(db, range)),
    backlog(db),
    failedPanels(c),
  ]);
  const totals = `${counted(dead, "post")} and ${counted(panels.length, "panel")} failed; ${counted(pending, "post")} in the queue.`;
  return adminPage(
    c,
    "Dead letters",
    "Posts that could not be scored, and panels that a model could not write. The board tries them again by itself; retry once you have mended the cause.",
    dead + panels.length === 0 ? (
      <p class="empty">There are no dead letters, and {counted(pending, "post")} in the queue.</p>
    ) : (
      <>
        <div class="form-actions">
          <Control name="dead-letters/retry-all" back={back} /> <span class="muted">{totals}</span>
        </div>
        <table class="ledger admin-log">
          <Head columns={["What", "Why it failed", "Retry"]} />
          <tbody>
            {panels.map(({ agent, error, detail }) => (
              <tr>
                <th scope="row">
                  {agent} <small>panel</small>
                </th>
                <td class="wide">
                  {error} {detail && <small>{detail}</small>}
                </td>
                <td />
              </tr>
            ))}
            {items.map(({ platform, id, error }) => (
              <tr>
                <th scope="row">
                  <code>{id}</code> <small>post on {platform}</small>
                </th>
                <td class="wide">{error ?? "The scorer’s log has the cause."}</td>
                <td>
                  <Control name="dead-letters/retry" fields={{ platform, id }} back={back} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {pager}
      </>
    ),
  );
}
