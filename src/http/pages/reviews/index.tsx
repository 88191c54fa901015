import type { Child, FC } from "hono/jsx";
import type { Agent } from "../../../domain/agent.ts";
import { type CommunityTally, DIMENSION_INFO, DIMENSIONS, overallOf } from "../../../domain/review.ts";
import { counted } from "../../../domain/wording.ts";
import { currentTally, listReviews, reviewBy } from "../../../store/community.ts";
import { whyHidden } from "../../../store/community-writes.ts";
import { openDatabase } from "../../../store/database.ts";
import type { WebContext } from "../../context.ts";
import { redirectToSlug } from "../../edition.ts";
import { queryPage } from "../../parameters.ts";
import { Problem } from "../../problem.ts";
import { registryAgent } from "../../registry-agent.ts";
import { challengeFor } from "../../visitors/challenge.tsx";
import type { Draft } from "../../visitors/form.ts";
import { callbackUrl, oauthApp, signedIn } from "../../visitors/sign-in.ts";
import { page } from "../layout.tsx";
import { reviewsPath } from "../links.ts";
import { Pager } from "../parts/pager.tsx";
import { Section, Totals } from "../parts/small.tsx";
import { ReviewCard } from "./card.tsx";
import { draftOf, OwnReview, ReviewFormFields, SignedIn, SignIn, SignInSetup } from "./own.tsx";

const REVIEWS_A_PAGE = 20;

const Means: FC<{ tally: CommunityTally }> = ({ tally }) => (
  <div class="community-means">
    <Totals
      totals={{
        Community: [overallOf(tally).toFixed(1), `from ${counted(tally.count, "review")}`],
        ...Object.fromEntries(DIMENSIONS.map((name) => [DIMENSION_INFO[name].label, [tally[name].toFixed(1)]])),
      }}
    />
  </div>
);

async function ownPart(c: WebContext, agent: Agent, refused?: Draft): Promise<{ content: Child; policy?: string[] }> {
  if (!oauthApp(c)) return { content: <SignInSetup callback={callbackUrl(c)} /> };
  const [db, path, account] = [openDatabase(c.env), reviewsPath(agent), await signedIn(c)];
  if (!account && !refused) return { content: <SignIn path={path} /> };

  const [own, hidden] = account
    ? await Promise.all([reviewBy(db, agent, account.id), whyHidden(db, agent, account.id)])
    : [];
  const showsCard = own && !refused && !c.req.query("edit");
  const { widget, policy } = challengeFor(c, "review");
  const content = (
    <>
      {account && <SignedIn path={path} account={account} />}
      {c.req.query("done") === (own ? "saved" : "deleted") && (
        <p class="notice done" role="status">
          Your review is {own ? "saved" : "deleted"}.
        </p>
      )}
      {hidden && (
        <p class="notice">
          The maintainer hid your review of this agent, so others do not see it and it does not count. Editing it, or
          posting it again, leaves it hidden. The reason given: <q>{hidden}</q>
        </p>
      )}
      {showsCard ? (
        <OwnReview path={path} review={own} />
      ) : (
        <ReviewFormFields
          path={path}
          author={String(account?.id ?? c.req.param("account"))}
          draft={refused ?? draftOf(own)}
          isSignedIn={account !== null}
          isEdit={own !== undefined}
          challenge={widget}
        />
      )}
    </>
  );
  return { content, policy: showsCard ? [] : policy };
}

async function render(c: WebContext, agent: Agent, number: number, refused?: Draft): Promise<Response> {
  const offset = (number - 1) * REVIEWS_A_PAGE;
  const [db, path] = [openDatabase(c.env), reviewsPath(agent)];
  const [tally, reviews, own] = await Promise.all([
    currentTally(db, agent),
    listReviews(db, [agent], { hidden: false, limit: REVIEWS_A_PAGE, offset }),
    ownPart(c, agent, refused),
  ]);
  const pages = Math.max(1, Math.ceil((tally?.count ?? 0) / REVIEWS_A_PAGE));
  if (number > pages) throw new Problem(404, `The reviews of ${agent.name} fill only ${counted(pages, "page")}.`);
  return page(
    c,
    {
      title: `Reviews of ${agent.name}`,
      description: `What people who use ${agent.name} say of it.`,
      policy: own.policy,
    },
    <div class="prose">
      <div class="page-head">
        <h1>
          Reviews of <a href={`/agents/${agent.slug}`}>{agent.name}</a>
        </h1>
        <p class="lead">
          People rate it on the critics’ four dimensions. Their mean has its own column on <a href="/panel">Panel</a>,
          and enters no score. This page is live; that column changes at the next edition.
        </p>
        {tally && <Means tally={tally} />}
      </div>
      <Section id="yours" title="Your review">
        {own.content}
      </Section>
      <Section id="reviews" title="All reviews">
        {reviews.length === 0 && <p class="empty">There are no reviews to show yet.</p>}
        {reviews.map((review) => (
          <ReviewCard review={review} />
        ))}
        <Pager
          offset={offset}
          size={REVIEWS_A_PAGE}
          hasMore={number < pages}
          pageAt={(first) => `${path}?page=${first / REVIEWS_A_PAGE + 1}#reviews`}
        />
        <p class="footnote">
          The words are their writers’, and enter no edition. <a href={`/api/v1${path}`}>JSON</a>
        </p>
      </Section>
    </div>,
  );
}

export async function reviewsPage(c: WebContext): Promise<Response> {
  const agent = await registryAgent(c);
  return redirectToSlug(c, "agents", agent.slug) ?? render(c, agent, queryPage(c));
}

export function refusedReviewPage(c: WebContext, agent: Agent, draft: Draft): Promise<Response> {
  return render(c, agent, 1, draft);
}
