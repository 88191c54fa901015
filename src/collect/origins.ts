// Where a figure or a result came from.

/** In the order in which they win when two have one time. */
export const ORIGINS = ["collector", "starter", "workbook", "import"] as const;
export type Origin = (typeof ORIGINS)[number];

/** What the maintainer wrote down, which no publisher's key identifies. */
export const OWN_ORIGINS: readonly Origin[] = ["workbook", "import"];
