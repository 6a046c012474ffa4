import { copyData } from '../data/json.js';
import { findShared } from '../data/paths.js';
import { checksumOf } from '../format/checksum.js';
import { FORMAT, type SavedHead, type SavedWait, type Snapshot } from '../format/current.js';
import type { SavedBattle } from '../model/saves.js';
import { checkLength, copiesInEvents, type Core } from '../round/port.js';
import type { Rulebook } from '../rules/rulebook.js';

/** A copy that JSON would not change. A game may have no state at all. */
const checkedState = (data: unknown) => (data === undefined ? data : copyData(data, 'state', true));

export function save(core: Core): SavedBattle {
  const { snapshot, way } = core.origin();
  if (way) checkLength(core.rules, snapshot, way, 'save.wait');
  return write(core.rules, snapshot, way);
}

function write(
  rules: Rulebook,
  { state, parts, anchors }: Snapshot,
  wait?: SavedWait,
): SavedBattle {
  const shared = findShared({ state, ...parts }, rules.frozen && copiesInEvents(parts));
  const head: SavedHead = {
    format: FORMAT,
    version: rules.version,
    planning: rules.pass.planning.name,
    orderedBy: rules.pass.order.name,
    state: checkedState(state),
    shared: shared.length ? shared : undefined,
    anchors,
    wait,
  };
  // The state passes through twice, so that the limits hold for the whole, as they will on loading.
  return copyData({ ...head, ...parts }, 'save');
}

export function checksum(core: Core): string {
  const { state, parts, waits } = core.asData();
  return checksumOf(checkedState(state), parts, waits);
}
