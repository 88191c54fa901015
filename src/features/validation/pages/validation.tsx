// /validation: the tests against the outside world, and then each of the paper's analyses as claims, a chart and its tables.

import type { FC } from "hono/jsx";
import { underMethod } from "../../../boards/pulse/score/two-methods.ts";
import type { Edition } from "../../../editions/model.ts";
import { Totals } from "../../../editions/pages/elements.tsx";
import { pulseFigures, StarterNotice } from "../../../editions/pages/starter-notice.tsx";
import { keysOf } from "../../../lib/collections.ts";
import { DASH } from "../../../lib/format.ts";
import { counted, listed, wholeNumber } from "../../../lib/wording.ts";
import { Head, Outside, Pill, Section } from "../../../platform/pages/elements.tsx";
import { page } from "../../../platform/pages/layout.tsx";
import { type Link, linker } from "../../../platform/pages/links.ts";
import type { WebContext } from "../../../platform/web/context.ts";
import type { Catalogue } from "../../../registry/catalogue.ts";
import { type JudgedClaim, VERDICT_LABELS } from "../analyses/claims.ts";
import { outsideChapters } from "../outside/report.ts";
import { BY_THE_PAPERS_METHOD, type Chapter, chaptersOf, PRIORS_EXPLAINED } from "../report/chapters.ts";
import type { ReportTable } from "../report/table.ts";
import type { OutsideTests, Validation } from "../score.ts";
import { CHARTS } from "./charts.tsx";
import { OUTSIDE_CHARTS } from "./outside-charts.tsx";

const VERDICTS = {
  holds: { tone: "measured", mark: "✓" },
  does_not_hold: { tone: "failed", mark: "✕" },
  cannot_be_computed: { tone: "missing", mark: DASH },
};

/** Keeps "n = 35" and "p < 0.05" on one line. */
function unbroken(text: string): string {
  return text.replace(/ ([=<]) /g, "\u00a0$1\u00a0");
}

function scoreline(findings: readonly JudgedClaim[]): string {
  return listed(
    keysOf(VERDICT_LABELS).flatMap((wanted) => {
      const { length } = findings.filter(({ verdict }) => verdict === wanted);
      return length > 0 ? `${VERDICT_LABELS[wanted]}: ${length}` : [];
    }),
  );
}

const Contents: FC<{ chapters: Chapter[] }> = ({ chapters }) => (
  <nav aria-label="On this page">
    <ul class="cards contents">
      {chapters.map(({ name, title, findings }) => (
        <li>
          <a href={`#${name}`}>{title}</a>
          <span role="img" aria-label={scoreline(findings)} title={scoreline(findings)}>
            {findings.map(({ verdict }) => (
              <Pill tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].mark}</Pill>
            ))}
          </span>
        </li>
      ))}
    </ul>
  </nav>
);

const Findings: FC<{ findings: JudgedClaim[] }> = ({ findings }) => (
  <table class="ledger findings">
    <Head columns={["The paper's claim", "Verdict", "Here", "Paper"]} />
    <tbody>
      {findings.map(({ id, claim, source, sentence, verdict, ours, n, paper }) => (
        <tr id={id}>
          <th scope="row" class="wide">
            {unbroken(claim)}
            <small>{sentence}</small>
          </th>
          <td class="wide">
            <Pill tone={VERDICTS[verdict].tone}>{VERDICT_LABELS[verdict]}</Pill>
          </td>
          <td class="wide" data-label="Here">
            <b>{unbroken(ours ?? DASH)}</b> <small>n = {wholeNumber(n)}</small>
          </td>
          <td class="wide" data-label="Paper">
            {unbroken(paper)} <small>{source}</small>
          </td>
        </tr>
      ))}
    </tbody>
  </table>
);

/** A table too wide for the screen scrolls by itself, and takes the focus so that arrow keys can move it. */
const Tables: FC<{ tables: ReportTable[] }> = ({ tables }) => (
  <>
    {tables.map(({ caption, columns, wordy = [], rows, notes = [] }) => {
      const numeric = columns.slice(1).filter((column) => !wordy.includes(column));
      return (
        <details class="figures">
          <summary>{caption}</summary>
          <section aria-label={caption} tabindex={0}>
            <table class="compact">
              <Head columns={columns} numeric={numeric} />
              <tbody>
                {rows.map(([label, ...cells]) => (
                  <tr>
                    <th scope="row">{label}</th>
                    {cells.map((cell, index) => (
                      <td class={numeric.includes(columns[index + 1] ?? "") ? "number" : undefined}>{cell}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
          {notes.map((note) => (
            <p class="footnote">{note}</p>
          ))}
        </details>
      );
    })}
  </>
);

const OutsideSections: FC<{ outside: OutsideTests; catalogue: Catalogue }> = ({ outside, catalogue }) => (
  <>
    {outsideChapters(outside, catalogue).map(({ name, title, question, sentences, tables }) => {
      const Chart = OUTSIDE_CHARTS[name];
      return (
        <Section id={name} title={title} lead={question}>
          <Chart outside={outside} catalogue={catalogue} />
          <ul class="notes">
            {sentences.map((sentence) => (
              <li>{unbroken(sentence)}</li>
            ))}
          </ul>
          <Tables tables={tables} />
        </Section>
      );
    })}
  </>
);

function limitsOf({ outside }: Validation): string[] {
  return [
    outside
      ? "That the ranking is right. The survey is the only outside measure of the whole score. It counts use, and the board’s method was drawn up with the 2026 survey in view."
      : "That the ranking is right. No test compares the whole score with something outside it, such as what developers choose when asked.",
    "What users think. Those who post are not a sample of those who use, and only English is scored.",
    outside
      ? "How good a closed product is. What nobody can observe scores 0 by the paper’s method, and is left out by the board’s."
      : "How good a closed product is. It scores 0 on what nobody can observe, so read it beside the benchmarks-only view.",
    "Whether an agent is worth its price. Price is no part of Pulse.",
  ];
}

export function validationPage(c: WebContext, asked: Edition, validation: Validation): Response | Promise<Response> {
  const { agents, verdicts, caveats, outside } = validation;
  const edition = underMethod(asked, "paper");
  const [link, chapters] = [linker(c), chaptersOf(validation, edition.catalogue)];
  /** An agent's page must show the score that its link stands beside. */
  const paperLink: Link = (path) => link(path, outside && { method: "paper" });
  const description = outside
    ? "This edition against a survey of developers, results that its ratings were not given, and the AgentPulse paper's own tests."
    : "The AgentPulse paper's tests of its own validity, run on this edition, whatever they show.";
  return page(
    c,
    { title: "Does it hold up?", description, edition: asked },
    <div class="validation">
      {outside && (
        <>
          <div class="hero">
            <div>
              <h1>Does it hold up?</h1>
              <p class="lead">
                Every edition is tested against the outside world: <a href="#survey">a survey of developers</a>, and{" "}
                <a href="#rating">results that its ratings were not given</a>. Then{" "}
                <a href="#claims">the paper’s claims</a> are judged. Here is what that shows, good or bad.
              </p>
            </div>
          </div>
          <OutsideSections outside={outside} catalogue={edition.catalogue} />
        </>
      )}
      <div class="hero" id="claims">
        <div>
          {outside ? <h2>The paper’s claims</h2> : <h1>Does it hold up?</h1>}
          <p class="lead">
            Pulse follows <Outside href="https://arxiv.org/abs/2604.24038">AgentPulse</Outside>. Here are that paper’s
            tests of its own validity, run on this edition’s {counted(agents.ranked, "ranked agent")}, whatever they
            show. {outside && BY_THE_PAPERS_METHOD}
          </p>
        </div>
        <Totals
          totals={{
            Hold: [String(verdicts.holds)],
            "Do not hold": [String(verdicts.does_not_hold)],
            "Cannot be computed": [String(verdicts.cannot_be_computed)],
          }}
        />
      </div>
      <StarterNotice figures={pulseFigures(edition.standings)} asOf={edition.as_of}>
        {caveats.join(" ")}
      </StarterNotice>
      <Contents chapters={chapters} />
      <p class="footnote">
        {PRIORS_EXPLAINED} The paper had other agents, dates and texts, so a claim that fails here may have been true
        there. To recompute this page, run <code>pulseboard download DIR</code> and <code>pulseboard analyse DIR</code>{" "}
        (<a href="/data#command">how to get the command</a>). It is also in{" "}
        <a href={link("/api/v1/validation")}>JSON</a>.
      </p>
      {chapters.map(({ name, title, question, findings, tables }) => {
        const Chart = CHARTS[name];
        return (
          <Section id={name} title={title} lead={question}>
            {findings.length > 0 && <Findings findings={findings} />}
            <Chart validation={validation} edition={edition} link={paperLink} />
            <Tables tables={tables} />
          </Section>
        );
      })}
      <Section
        id="limits"
        title="What these tests cannot show"
        lead="The paper’s section 7 and Appendix E.5 apply here too."
      >
        <ul class="notes">
          {limitsOf(validation).map((limit) => (
            <li>{limit}</li>
          ))}
        </ul>
      </Section>
    </div>,
  );
}
