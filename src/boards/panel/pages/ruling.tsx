import type { Child } from "hono/jsx";
import type { Standing } from "../../../editions/model.ts";
import { onceEach } from "../../../lib/collections.ts";
import { drawn } from "../../../platform/pages/markup.ts";
import { CouldNotTell, RulingPill } from "./parts.tsx";

export const rulingOf = onceEach(
  ({ panel: { ruling, grounds } }: Standing): Child =>
    ruling && drawn([<RulingPill ruling={ruling} />, <CouldNotTell grounds={grounds} />]),
);
