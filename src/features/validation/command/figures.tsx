// The paper's Figures 2 to 5, as SVG files that stand alone: they need no other file, script or font.

// Commands run without tsconfig.json, so the file names its own JSX.
/** @jsxRuntime automatic @jsxImportSource hono/jsx */
import type { Child } from "hono/jsx";
import { sum } from "../../../lib/collections.ts";
import { fixed } from "../../../lib/format.ts";
import { counted } from "../../../lib/wording.ts";
import { axisOver, Bar, type BarPart, Rules, Slopes, TickLabels } from "../../../platform/charts.tsx";
import { inert } from "../../../platform/command/output.ts";
import { FACTORS } from "../../../platform/weights.ts";
import { type Catalogue, labelOf } from "../../../registry/catalogue.ts";
import { capitalised, withP } from "../analyses/claims.ts";
import { isComputed, tooFew } from "../analyses/columns.ts";
import { type Divergence, SHIFT_LABELS, shiftsOf } from "../analyses/divergence.ts";
import { PAPER_DESIGN } from "../paper.ts";
import type { Validation } from "../score.ts";

const [WIDTH, MARGIN, ROW, LINE] = [760, 24, 24, 18];
/** A file cannot measure its text, so this is a generous width of one letter. */
const LETTER = 6.6;
const LONGEST_NAME = 28;
const STYLE = `svg{overflow:visible}.muted{fill:#5d646d}.rule,.zero{stroke:#e5e2db}.pale{fill-opacity:.3}
rect.level{fill:#8b929b}rect.down{fill:#b91c1c}line.up{stroke:#0369a1}line.down{stroke:#b91c1c}line.level{stroke:#8b929b}
rect.c0{fill:#4f46e5}rect.c1{fill:#0d9488}rect.c2{fill:#db2777}rect.c3{fill:#e08a0b}rect.c4,rect.up{fill:#0369a1}`;

/** XML has no way to write these two, and a file that holds one does not open. */
const NOT_IN_XML = /[\ufffe\uffff]/g;

/** Names come from a snapshot, which may be anyone's. `y` is the middle of the line. */
function text(words: string, x: number | string, y: number, attributes: Record<string, string> = {}): Child {
  return (
    <text x={x} y={y + 4} {...attributes}>
      {inert(words).replace(NOT_IN_XML, "\ufffd")}
    </text>
  );
}
const [MUTED, BOLD, END] = [{ class: "muted" }, { "font-weight": "bold" }, { "text-anchor": "end" }];

function placed(rank: number, name: string): string {
  const letters = [...name];
  return `${rank}. ${letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name}`;
}

/** Blocks are stacked down the page. */
type Block = [marks: Child, height: number];

function paragraph(words: string): Block {
  const lines = words.match(/\S.{0,109}(?=\s|$)|\S+/g) ?? [];
  return [lines.map((line, index) => text(line, MARGIN, (index + 0.5) * LINE, MUTED)), lines.length * LINE];
}

const cannotBeDrawn = (reason: string): Block[] => [paragraph(`Cannot be drawn: ${reason}.`)];

/** `keys` names each kind of mark by its class. */
function legend(keys: [mark: string, label: string][]): Block {
  let [end, y] = [MARGIN, ROW / 2];
  const marks = keys.map(([mark, label]) => {
    const width = 28 + label.length * LETTER;
    if (end + width > WIDTH) [end, y] = [MARGIN, y + ROW];
    end += width;
    return [<rect class={mark} x={end - width} y={y - 5} width="10" height="10" />, text(label, end - width + 15, y)];
  });
  return [marks, y + ROW];
}

/** A row is a heading, or a bar of parts. */
function bars(rows: (string | { label: string; parts: BarPart[] })[]): Block {
  const totals = rows.map((row) => (typeof row === "string" ? 0 : sum(row.parts.map(({ value }) => value))));
  const [axis, plot, height] = [axisOver([0, 0.1, ...totals]), { x: 250, width: 430 }, rows.length * ROW];
  const drawn = rows.map((row, index) => {
    const [y, total = 0] = [(index + 0.5) * ROW, totals[index]];
    if (typeof row === "string") return text(row, MARGIN, y, BOLD);
    return (
      <g class="bar">
        {text(row.label, plot.x - 10, y, END)}
        <svg {...plot} y={y - 7} height="14" role="presentation">
          <Bar axis={axis} parts={row.parts} />
          {text(fixed(total, 3), axis.at(total), 7, { ...MUTED, dx: "6" })}
        </svg>
      </g>
    );
  });
  const grid = (
    <svg {...plot} height={height} class="muted" role="presentation">
      <Rules axis={axis} />
      <TickLabels axis={axis} y="100%" dy="16" />
    </svg>
  );
  return [[grid, ...drawn], height + 1.5 * ROW];
}

function slopes(divergence: Divergence): Block {
  const [left, right, y] = [280, 480, (rank: number): number => (rank + 0.5) * ROW];
  const marks = [
    text("By benchmarks alone", left, y(0), { ...BOLD, ...END }),
    text("By score", right, y(0), BOLD),
    divergence.agents.map(({ name, benchmark, score, benchmark_rank: from, composite_rank: to }) => [
      text(`${placed(from, name)} (${fixed(benchmark, 3)})`, left, y(from), END),
      text(`${placed(to, name)} (${fixed(score, 3)})`, right, y(to)),
    ]),
    <svg
      x={left + 10}
      y={ROW}
      width={right - left - 20}
      height={divergence.n * ROW}
      stroke-width="2"
      role="presentation"
    >
      <Slopes lines={shiftsOf(divergence)} />
    </svg>,
  ];
  return [marks, (divergence.n + 1.5) * ROW];
}

function leaderboard({ top: { agents } }: Validation, catalogue: Catalogue): Block[] {
  const markOf = (group: string | null): string => (group ? `level c${catalogue.groups.indexOf(group)}` : "level");
  const groups = [...catalogue.groups, null].filter((group) => agents.some((agent) => agent.group === group));
  const rows = agents.map(({ rank, name, score, group }) => ({
    label: placed(rank, name),
    parts: [{ value: score, mark: markOf(group) }],
  }));
  return [legend(groups.map((group) => [markOf(group), group ?? "No group"])), bars(rows)];
}

function divergence({ divergence: result }: Validation): Block[] {
  const { n, spearman } = result;
  if (n < 2) return cannotBeDrawn(tooFew(2, "ranked agents with that score", n));
  const note = isComputed(spearman)
    ? `${withP(spearman)}, n = ${n}`
    : `There is no correlation to give: ${spearman.reason}`;
  return [legend(Object.entries(SHIFT_LABELS)), slopes(result), paragraph(`${note}.`)];
}

function decomposition({ top }: Validation): Block[] {
  const rows = top.agents.slice(0, PAPER_DESIGN.decomposed).map(({ rank, name, contributions, bases }) => ({
    label: placed(rank, name),
    parts: FACTORS.map((factor, index) => ({
      value: contributions[factor],
      mark: `c${index}${bases[factor] === "prior" ? " pale" : ""}`,
    })),
  }));
  return [
    legend(FACTORS.map((factor, index) => [`c${index}`, capitalised(factor)])),
    bars(rows),
    paragraph("Each part is weight × factor. A pale one is a prior, which stands in for missing evidence."),
  ];
}

function categories({ categories: result }: Validation, catalogue: Catalogue): Block[] {
  const rows = result.categories.flatMap(({ category, n, leaders }) => [
    `${labelOf(catalogue.categories, category)} (${counted(n, "agent")})`,
    ...leaders.map(({ name, score }, place) => ({
      label: placed(place + 1, name),
      parts: [{ value: score, mark: place === 0 ? "c1" : "level" }],
    })),
  ]);
  return [bars(rows)];
}

function fileOf(title: string, blocks: Block[]): string {
  let top = MARGIN + ROW + 4;
  const groups = blocks.map(([marks, height]) => {
    top += height;
    return <g transform={`translate(0 ${top - height})`}>{marks}</g>;
  });
  const size = { width: WIDTH, height: top + MARGIN };
  const ink = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 12, fill: "#1a1d21" };
  return `${(
    <svg xmlns="http://www.w3.org/2000/svg" {...size} viewBox={`0 0 ${WIDTH} ${size.height}`} {...ink}>
      <title>{title}</title>
      <style>{STYLE}</style>
      <rect {...size} fill="#fff" />
      {text(title, MARGIN, MARGIN + ROW / 2, { ...BOLD, "font-size": "16" })}
      {groups}
    </svg>
  )}\n`;
}

const FIGURES = [
  ["figure-2-leaderboard.svg", `The top ${PAPER_DESIGN.top} by score, coloured by group`, leaderboard],
  ["figure-3-divergence.svg", "Two orders of the agents with a SWE-bench Verified score", divergence],
  ["figure-4-decomposition.svg", `The top ${PAPER_DESIGN.decomposed} scores as their four factors`, decomposition],
  ["figure-5-categories.svg", `The first ${PAPER_DESIGN.each_category} of each category, by score`, categories],
] as const;

/** Always all four, so that none is left over from an earlier edition. Each says its source, as it travels alone. */
export function paperFigures(validation: Validation, catalogue: Catalogue): [name: string, svg: string][] {
  const { edition, caveats, agents } = validation;
  const source = `Pulseboard edition ${edition.id}, as of ${edition.as_of}. Scores and ranks are by the paper's method.`;
  const footnotes = [source, ...caveats].map(paragraph);
  return FIGURES.map(([name, title, draw]) => {
    const body = agents.ranked > 0 ? draw(validation, catalogue) : cannotBeDrawn("no agent is ranked");
    return [name, fileOf(title, [...body, ...footnotes])];
  });
}
