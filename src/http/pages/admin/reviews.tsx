import { reviewId } from "../../../domain/community.ts";
import { listAgents } from "../../../store/agents.ts";
import { listReviews } from "../../../store/community.ts";
import { openDatabase } from "../../../store/database.ts";
import type { WebContext } from "../../context.ts";
import { queryChoice } from "../../parameters.ts";
import { reviewsPath } from "../links.ts";
import { paged, StateTabs } from "../parts/pager.tsx";
import { ReviewCard } from "../reviews/card.tsx";
import { Control } from "./forms.tsx";
import { adminPage, thisPage } from "./frame.tsx";

const STATES = ["all", "visible", "hidden"] as const;

export async function adminReviewsPage(c: WebContext): Promise<Response> {
  const [db, shown] = [openDatabase(c.env), queryChoice(c, "state", STATES) ?? "all"];
  const [agents, hidden] = [await listAgents(db), shown === "all" ? undefined : shown === "hidden"];
  const { items, pager } = await paged(c, (range) => listReviews(db, agents, { hidden, ...range }));
  return adminPage(
    c,
    "Reviews",
    "Community reviews, the newest first. A hidden one leaves its page and the mean, however it is edited.",
    <>
      <StateTabs c={c} states={STATES} current={shown} usual="all" />
      {items.length === 0 && <p class="empty">There are no {shown !== "all" && shown} reviews.</p>}
      {items.map((review) => (
        <ReviewCard review={review}>
          <p class="muted">
            Of{" "}
            <a href={reviewsPath({ slug: review.agent })}>{agents.find(({ slug }) => slug === review.agent)?.name}</a>
            {review.hidden_reason && (
              <>
                , hidden because <q>{review.hidden_reason}</q>
              </>
            )}
          </p>
          <footer class="controls">
            <Control
              name={review.hidden_reason ? "community/show" : "community/hide"}
              fields={{ id: reviewId(review) }}
              back={thisPage(c)}
            />
          </footer>
        </ReviewCard>
      ))}
      {pager}
    </>,
  );
}
