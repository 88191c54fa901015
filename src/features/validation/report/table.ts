/** Figures as text, for the page and the terminal alike. The first column names the row. */
export interface ReportTable {
  caption: string;
  columns: string[];
  /** Columns, after the first, that hold words and not numbers. */
  wordy?: string[];
  rows: string[][];
  notes?: string[];
}
