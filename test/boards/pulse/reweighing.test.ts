import * as fc from "fast-check";
import { expect, test } from "vitest";
import { pulseBoard } from "../../../src/boards/pulse/items.ts";
import { pulseRules } from "../../../src/boards/pulse/method.ts";
import { termIn } from "../../../src/boards/pulse/model.ts";
import { combine } from "../../../src/boards/pulse/score/formula.ts";
import { rank } from "../../../src/editions/ranking.ts";
import { picked } from "../../../src/lib/collections.ts";
import { BY_THE_PAPER, boards, editionOfBoard, weightings } from "../../support/random-boards.ts";
import { SEEDED } from "../../support/samples.ts";

const FIELDS = ["slug", "rank", "category_rank", "unranked", "score", "factors", "coverage", "bounds"];

test.each([
  ["board", {}],
  ["paper", BY_THE_PAPER],
])("by the %s's method, a visitor's weights rank and score as the formula does, term by term", (_, options) =>
  fc.assert(
    fc.asyncProperty(boards, weightings, async (board, weights) => {
      // A twin ties with its original, and an agent with no figures has no score.
      const edition = await editionOfBoard({ ...board, twin: board.a, unknown: {} }, options);
      const method = { ...pulseRules(edition), weights };
      const scored = edition.standings.map((agent) => ({
        ...agent,
        ...combine((term) => termIn(agent.pulse, term).value, method),
      }));
      const rowsOf = (rows) => rows.map((row) => picked(row, FIELDS));
      expect(rowsOf(pulseBoard(edition, weights))).toEqual(rowsOf(rank(scored)));
    }),
    { ...SEEDED, numRuns: 60 },
  ),
);
