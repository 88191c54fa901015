import { explain } from "../../src/features/changes/explain.ts";
import { trace } from "../../src/features/changes/trace.ts";

export const explainChange = (boards, before, after, only) => explain(boards, trace(boards, before, after), only);
