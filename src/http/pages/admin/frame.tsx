import type { Child } from "hono/jsx";
import { keysOf } from "../../../domain/collections.ts";
import type { WebContext } from "../../context.ts";
import type { Draft } from "../../visitors/form.ts";
import { page } from "../layout.tsx";
import { Refusal } from "../parts/fields.tsx";
import { withQuery } from "../parts/pager.tsx";
import { ActionForm, FORMS, type FormName } from "./forms.tsx";

const SECTIONS = {
  "/admin": "Overview",
  "/admin/submissions": "Submissions",
  "/admin/disputes": "Disputes",
  "/admin/reviews": "Reviews",
  "/admin/dead-letters": "Dead letters",
  "/admin/retractions": "Retractions",
  "/admin/log": "Log",
};

/** This page, for its forms to come back to. */
export function thisPage(c: WebContext): string {
  return withQuery(c, { page: c.req.query("page") });
}

export async function adminPage(c: WebContext, title: string, lead: string, content: Child): Promise<Response> {
  const done = keysOf(FORMS).find((name) => name === c.req.query("done"));
  return page(
    c,
    { isScriptless: true, title: `${title} · Admin`, description: lead },
    <div class="prose admin">
      <nav class="admin-sections" aria-label="Admin">
        {Object.entries(SECTIONS).map(([path, label]) => (
          <a href={path} aria-current={c.req.path === path ? "page" : undefined}>
            {label}
          </a>
        ))}
        <form method="post" action="/admin/sign-out">
          <button class="action quiet" type="submit">
            Sign out
          </button>
        </form>
      </nav>
      <div class="page-head">
        <h1>{title}</h1>
        <p class="lead">{lead}</p>
      </div>
      {done && (
        <p class="notice done" role="status">
          {FORMS[done].done}
        </p>
      )}
      {content}
    </div>,
  );
}

export function refusedActionPage(c: WebContext, name: FormName, draft: Draft, back: string): Promise<Response> {
  return adminPage(
    c,
    "Not done",
    "You can try it again here.",
    <>
      <Refusal draft={draft} />
      <ActionForm name={name} fields={draft.fields} back={back} />
      <p>
        <a href={back}>Go back</a>
      </p>
    </>,
  );
}
