import type { Catalogue } from "../../../registry/catalogue.ts";
import type { JudgedClaim } from "../analyses/claims.ts";
import { ANALYSES, type Analyses } from "../score.ts";
import { ablationTables, independenceTables, leaveOneOutTables, predictiveTables } from "./correlations.ts";
import { aspectTables, availabilityTables, qualityTables } from "./evidence.ts";
import { bootstrapTables, categoryTables, divergenceTables, sensitivityTables, topTables } from "./ranks.ts";
import type { ReportTable } from "./table.ts";

export type AnalysisName = keyof Analyses;

interface Heading {
  title: string;
  question: string;
}

const CHAPTERS: {
  [Name in AnalysisName]: Heading & { tables(analysis: Analyses[Name], catalogue: Catalogue): ReportTable[] };
} = {
  availability: {
    title: "Signal availability",
    question: "Of all the listed agents, how many have each signal? Every test below rests on this.",
    tables: availabilityTables,
  },
  independence: {
    title: "Factor independence",
    question: "Do the four factors say different things, or is one a copy of another?",
    tables: independenceTables,
  },
  predictive_validity: {
    title: "Predictive validity",
    question:
      "Among agents with a repository, do benchmarks and sentiment predict counts of use that neither contains? The paper rests its case on this.",
    tables: predictiveTables,
  },
  leave_one_out: {
    title: "Leaving one out",
    question: "Does any one agent make one of those correlations?",
    tables: leaveOneOutTables,
  },
  divergence: {
    title: "Divergence from benchmarks",
    question:
      "Among agents with a SWE-bench Verified score, how far is the board's order from that of benchmarks alone?",
    tables: divergenceTables,
  },
  top: {
    title: "The top 20",
    question: "Who is at the top, and which factor puts each of them there?",
    tables: topTables,
  },
  categories: { title: "Category leaders", question: "Who leads each kind of work?", tables: categoryTables },
  sensitivity: {
    title: "Sensitivity to weights",
    question: "How far do ranks move when one or two weights change a little, and the others make up for it?",
    tables: sensitivityTables,
  },
  bootstrap: {
    title: "Bootstrap",
    question: "Would another sample of posts have given the top 20 other scores? No other source of error is covered.",
    tables: bootstrapTables,
  },
  ablation: {
    title: "Ablation",
    question: "How closely does the score follow SWE-bench Verified with each factor taken away?",
    tables: ablationTables,
  },
  quality: {
    title: "Quality by platform",
    question: "How good are the texts behind sentiment, and how many are set aside?",
    tables: qualityTables,
  },
  aspects: { title: "Aspects", question: "What does an agent's overall sentiment hide?", tables: aspectTables },
};

export interface Chapter extends Heading {
  name: AnalysisName;
  findings: JudgedClaim[];
  tables: ReportTable[];
}

function chapter<Name extends AnalysisName>(name: Name, analysis: Analyses[Name], catalogue: Catalogue): Chapter {
  const { tables, ...heading } = CHAPTERS[name];
  return {
    name,
    ...heading,
    findings: analysis.findings,
    tables: tables(analysis, catalogue).filter(({ rows }) => rows.length > 0),
  };
}

export function chaptersOf(analyses: Analyses, catalogue: Catalogue): Chapter[] {
  return ANALYSES.map((name) => chapter(name, analyses[name], catalogue));
}

export const BY_THE_PAPERS_METHOD =
  "The paper's claims are judged on the paper's method, whatever the board's default, so the scores and ranks in them are by that method.";

export const PRIORS_EXPLAINED =
  "A prior stands in for missing evidence: 0.5 for benchmarks and sentiment, 0 for the rest. A correlation of n agents has 2n values.";
