import { figuresToFreeze } from "../../collect/figures/store/figures.ts";
import type { Settings } from "../../platform/settings.ts";
import { openDatabase, type StoreBindings } from "../../platform/store/database.ts";
import { catalogueOf, withNamesOf } from "../../registry/own-catalogue.ts";
import { listAgents } from "../../registry/store.ts";
import type { Board } from "../board.ts";
import { asFiles, type Gatherers, hashesOf, type Inputs, textsOf, thaw } from "../inputs.ts";
import type { Methods } from "../model.ts";
import { boardsOn, leadOf } from "../recipe.ts";
import type { Thawed } from "../score.ts";
import { putInput } from "../store/files.ts";

/** All that an edition is computed from but the mentions, which are too many to hold. */
async function gatherInputs(
  env: StoreBindings,
  { boards: all, gatherers }: { boards: readonly Board[]; gatherers: Gatherers },
  settings: Settings,
  asOf: number,
): Promise<Inputs> {
  const [db, boards] = [openDatabase(env), boardsOn(settings, all)];
  const methods: Methods = Object.assign({}, ...boards.map((board) => ({ [board.id]: board.method(settings) })));
  const agents = await listAgents(db);
  const catalogue = withNamesOf(agents, catalogueOf(settings));
  const figures = await figuresToFreeze(
    db,
    agents,
    asOf,
    leadOf(boards).lead.evidenceRules(methods).days_in.week,
    catalogue,
  );
  // It lacks the boards' inputs until each has been gathered.
  let inputs = { methods, catalogue, agents, figures } as Inputs;
  for (const { name, gather = gatherers[name] } of boards.flatMap((board) => board.inputs)) {
    if (!gather) throw new Error(`Nothing gathers the input ${name}.`);
    inputs = { ...inputs, [name]: await gather({ db, bucket: env.BUCKET, settings, asOf, inputs }) };
  }
  return inputs;
}

/** Freezes them, and reads them back as `verify` will. `store` puts their files in R2, and lets go of their text. */
export async function freezeInputs(
  env: StoreBindings,
  publishing: { boards: readonly Board[]; gatherers: Gatherers },
  settings: Settings,
  asOf: number,
): Promise<{ hashes: Thawed["hashes"]; store(): Promise<Thawed> }> {
  // In steps, so that a large board's rows have left memory before their text is joined.
  let frozen = await gatherInputs(env, publishing, settings, asOf)
    .then((inputs) => textsOf(publishing.boards, inputs))
    .then(asFiles);
  const hashes = hashesOf(frozen);
  return {
    hashes,
    async store() {
      for (const file of Object.values(frozen)) await putInput(env.BUCKET, file);
      const inputs = thaw(frozen);
      frozen = {};
      return { inputs, hashes };
    },
  };
}
