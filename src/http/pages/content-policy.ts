/** Pages have no inline style or script, and load nothing from elsewhere but the challenge on a form. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
];

const SCRIPT_POLICY = ["script-src 'self'", "connect-src 'self'"];

/** A browser obeys only the first of two directives with one name, so a page's sources join the common ones. */
function policyWith(added: readonly string[]): string {
  const byName = Map.groupBy([...CONTENT_SECURITY_POLICY, ...added], (directive) => directive.split(" ")[0]);
  return [...byName]
    .map(([name, all]) => [name, ...new Set(all.flatMap((directive) => directive.split(" ").slice(1)))].join(" "))
    .join("; ");
}

/** `added` are a page's own directives. */
export function contentPolicy(added: readonly string[], isScriptless: boolean): string {
  return policyWith(isScriptless ? ["script-src 'none'"] : [...SCRIPT_POLICY, ...added]);
}
