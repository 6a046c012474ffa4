import { copyData, SAVE_LIMITS } from '../data/json.js';
import { findShared, isReference, type Path } from '../data/paths.js';
import { aCount, fault, fields, oneOf } from '../data/shape.js';
import { saveShape } from '../format/check-fields.js';
import { checkLinks } from '../format/check-links.js';
import { nameShapes } from '../format/check-names.js';
import { FORMAT, type SavedHead, type SavedParts, type SavedWait } from '../format/current.js';
import { renameSave } from '../format/rename-save.js';
import { Renamer } from '../format/renamer.js';
import { joinShared, pathGroups } from '../format/sharing.js';
import type { AnyInput } from '../model/any-game.js';
import { messageOf, SaveError } from '../model/errors.js';
import type { ActorAction } from '../model/game.js';
import type { SavedBattle } from '../model/saves.js';
import { show } from '../random/show.js';
import { checkLength, Core } from '../round/port.js';
import type { Rulebook } from '../rules/rulebook.js';
import { currentActionOf } from '../view/status.js';
import { checkWait } from './check-wait.js';

/** Leaves room for the punctuation and indentation that the size of the data does not count. */
const TEXT_LIMIT = 4 * SAVE_LIMITS.size;

/** A private, plain copy of a save or a recording, whose format this release can read. */
export function readDocument(given: unknown, path: string): unknown {
  let data = given;
  if (typeof given === 'string') {
    if (given.length > TEXT_LIMIT) fault(path, `is longer than ${TEXT_LIMIT} characters.`);
    data = orFault(path, 'is not complete JSON', (): unknown =>
      JSON.parse(given.replace(/^\uFEFF/, '')),
    );
  }
  data = orFault(path, 'cannot be read', () => copyData(data, path));
  checkFormat(data, path);
  return data;
}

function checkFormat(data: unknown, path: string): void {
  fields<SavedBattle>({ format: aCount }, ({ format }) => {
    if (format > FORMAT) fault(`${path}.format`, `is ${format}, which needs a newer Roundkeeper.`);
    oneOf(1, FORMAT)(format, `${path}.format`);
  })(data, path);
}

export interface Opened {
  core: Core;
  /** The version of the rules that made the save. */
  from: number;
  /** The waiting feat went another way, so the battle is at its start, without these inputs. */
  rewound?: { action: ActorAction; inputs: AnyInput[] };
}

export const load = (rules: Rulebook, given: unknown): Opened =>
  open(rules, readDocument(given, 'save'), 'save');

/** Migrates and checks a private copy of a save, and only then builds from it. */
export function open(rules: Rulebook, data: unknown, path: string): Opened {
  checkFormat(data, path);
  const { shared, ...written } = data as SavedBattle;
  pathGroups()(shared, `${path}.shared`);
  joinShared(written, (shared ?? []) as Path[][], `${path}.shared`);
  const from = written.version;
  const saved = migrated(rules, written, path) as SavedBattle & SavedHead & SavedParts;
  const names = nameShapes(rules, from);
  const stage = saved?.stages?.inProgress ? saved.stages : undefined;
  if (stage) names.stages(stage.last, `${path}.stages.last`);
  const inUse = rules.stages?.find(({ name }) => name === stage?.last) ?? rules.pass;
  saveShape(rules, inUse, names)(saved, path);
  checkLinks(rules, inUse, saved, path);
  const { format, version, planning, orderedBy, state, anchors, wait, ...parts } = saved;
  const snapshot = { state, parts, anchors };
  const build = (way?: SavedWait) =>
    Core.load(rules, { snapshot, way }, (run) =>
      orFault(`${path}.state`, 'was refused by codec.load', run),
    );
  if (wait === undefined) return { core: build()!, from };

  checkWait(wait, parts, path);
  checkLength(rules, snapshot, wait, `${path}.wait`);
  const arrived = build(wait);
  if (arrived) return { core: arrived, from };
  const core = build()!;
  const inputs = wait.inputs.flatMap((entry) => ('input' in entry ? [entry.input] : []));
  return { core, from, rewound: { action: currentActionOf(core)!, inputs } };
}

function migrated(
  { version, renamed = [], migrate }: Rulebook,
  saved: SavedBattle,
  path: string,
): SavedBattle {
  const at = `${path}.version`;
  const from = saved.version;
  aCount(from, at);
  if (from === version) return saved;
  if (from > version) fault(at, `is ${from}, newer than these rules' ${version}.`);
  if (renamed.length) renameSave(saved, new Renamer(renamed, from));
  if (!migrate) {
    if (renamed.length) return saved;
    fault(
      at,
      `is ${from}, and the rules of version ${version} have no migrate. If the save needs no change, add migrate: (saved) => saved.`,
    );
  }
  const result = orFault(at, `is ${from}, and migrate failed`, () => migrate(saved, from) ?? saved);
  const copy = copyData(result, path);
  if (isReference(result)) joinShared(copy, findShared(result), path);
  return copy;
}

function orFault<T>(path: string, problem: string, run: () => T): T {
  try {
    return run();
  } catch (cause) {
    if (cause instanceof SaveError) throw cause;
    // Quoted, since a parser's message repeats the file's own text.
    throw new SaveError(path, `${problem}: ${show(messageOf(cause))}`, { cause });
  }
}
