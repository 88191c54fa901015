import { SIGNAL_INFO } from "../../../domain/signals.ts";
import { type Availability, STRATA } from "../availability.ts";
import { PAPER_N } from "../paper.ts";
import { capitalised } from "../wording.ts";
import type { Table } from "./table.ts";

export function availabilityTables({ n, strata, signals, unranked }: Availability): Table[] {
  const [agents, ranked] = [`Of ${n} listed`, `Of ${n - unranked.length} ranked`];
  return [
    {
      caption: "The agents that the analyses can draw on",
      columns: ["With", agents, ranked, `Of the paper's ${PAPER_N.all}`],
      rows: strata.map((row) => [STRATA[row.stratum].label, ...[row.agents, row.ranked, row.paper ?? "–"].map(String)]),
    },
    {
      caption: "How many agents have each signal",
      columns: ["Signal", agents, ranked, "Stale"],
      rows: signals.map((row) => [SIGNAL_INFO[row.signal].label, ...[row.agents, row.ranked, row.stale].map(String)]),
      notes: ["A measured 0 counts, and so does a stale figure. One that is missing may only not have been collected."],
    },
    {
      caption: "Listed, but not ranked",
      columns: ["Agent", "Why"],
      wordy: ["Why"],
      rows: unranked.map(({ name, reason }) => [name, capitalised(reason.replaceAll("_", " "))]),
    },
  ];
}
