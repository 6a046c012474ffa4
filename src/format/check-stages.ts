import { fault } from '../data/shape.js';
import { suggest } from '../model/errors.js';
import { show } from '../random/show.js';
import type { Rulebook, StageRecord } from '../rules/rulebook.js';
import type { SavedParts } from './current.js';

/** The stage of these rules that a save names, or else a `SaveError`. */
export function stageNamed({ stages = [] }: Rulebook, name: unknown, path: string): StageRecord {
  const stage = stages.find((each) => each.name === name);
  if (stage) return stage;
  const hint = suggest(
    name,
    stages.map((each) => each.name!),
  );
  fault(path, `is ${show(name)}, which is no stage of these rules. Rename it in migrate. ${hint}`);
}

/** The stage whose order and planning a save's turns follow. */
export function stageInUse(
  rules: Rulebook,
  { stages }: Partial<SavedParts>,
  root: string,
): StageRecord {
  return stages?.inProgress ? stageNamed(rules, stages.last, `${root}.stages.last`) : rules.pass;
}
