import type { WebContext } from "../../context.ts";
import type { Draft } from "../../visitors/form.ts";
import { page } from "../layout.tsx";
import { Refusal, Submit } from "../parts/fields.tsx";

/** The form posts to this same address, which says where to go afterwards. What was typed is never sent back. */
export async function signInPage(c: WebContext, draft: Draft): Promise<Response> {
  return page(
    c,
    { isScriptless: true, title: "Sign in · Admin", description: "For the board's maintainer." },
    <div class="prose">
      <div class="page-head">
        <h1>Sign in as the maintainer</h1>
      </div>
      <form class="visitor-form" method="post">
        <Refusal draft={draft} />
        {/* A password manager files the token under a name. */}
        <input type="text" autocomplete="username" value="admin" hidden />
        <div class="field">
          <label for="token">Admin token</label>
          <small id="token-hint">
            The board’s <code>PULSEBOARD_ADMIN_TOKEN</code>. A local board keeps it in <code>admin-token</code>, in its
            data folder.
          </small>
          <input
            id="token"
            name="token"
            type="password"
            autocomplete="current-password"
            aria-describedby="token-hint"
            required
          />
        </div>
        <Submit label="Sign in" />
      </form>
    </div>,
  );
}
