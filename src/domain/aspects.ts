import { keysOf } from "./collections.ts";

export const ASPECT_LABELS = {
  performance: "Performance",
  reliability: "Reliability",
  cost: "Cost",
  innovation: "Innovation",
  adoption: "Adoption",
  code_quality: "Code quality",
  debugging: "Debugging",
  multi_file_editing: "Multi-file editing",
  agentic_reliability: "Agentic reliability",
  ide_integration: "IDE integration",
} as const;
export type Aspect = keyof typeof ASPECT_LABELS;
export const ASPECTS = keysOf(ASPECT_LABELS);

/** δ of the paper's equation 8: the number of matching terms at which intensity reaches 1. */
const PERFORMANCE_SATURATION = 5;
const DEFAULT_SATURATION = 3;

export function saturationOf(aspect: Aspect): number {
  return aspect === "performance" ? PERFORMANCE_SATURATION : DEFAULT_SATURATION;
}
