/** What each action needs and what it is sure to change. The rules and the planner share these. */
import {
  beyond,
  copyCell,
  distance,
  rescuerAt,
  rescuerOf,
  routeTo,
  setTile,
  tileAt,
  tilesNear,
} from './grid.js';
import type { Cell, RescueAction, Scene, Tile } from './types.js';

export const BUDGET = 3;
export const COSTS = { walk: 1, move: 1, break: 2, save: 1, panic: 1, loot: 1 } as const;
export const SPLASH_RANGE = 3;

export const isBreakable = (tile: Tile): boolean =>
  tile === 'door' || tile === 'crate' || tile === 'tank';

/** Actions may come from a page or a network, where types do not hold. */
const isCell = (cell: Cell | null): boolean =>
  Number.isInteger(cell?.row) && Number.isInteger(cell?.column);

/** Gives `true` if the rescuer could take the action in this scene, or else the reason. */
export function check(scene: Scene, id: string, action: RescueAction): true | string {
  const { at } = rescuerOf(scene, id);
  if (action.feat === 'panic') return true;
  if (action.feat === 'loot') {
    return tilesNear(scene, at, 1, 'valuables').length > 0 || 'No valuables are within reach.';
  }
  const { feat, target } = action;
  if (!isCell(target)) return 'A target needs a whole row and column.';
  const tile = tileAt(scene, target);
  if (feat === 'walk') {
    if (!routeTo(scene, at, target)) return 'No clear way of one or two steps leads there.';
    return !rescuerAt(scene, target) || 'Someone is standing there.';
  }
  if (distance(at, target) !== 1) return 'That is out of reach.';
  if (feat === 'save') return tile === 'victim' || 'Nobody there needs saving.';
  if (feat === 'break') return isBreakable(tile) || 'Nothing there can be broken.';
  if (tile !== 'crate') return 'No crate is there.';
  const to = beyond(at, target);
  const behind = tileAt(scene, to);
  const free = (behind === 'fire' || behind === 'floor') && !rescuerAt(scene, to);
  return free || 'Something is behind the crate.';
}

/** Pushes a crate one cell, and gives the cell where it stops. */
export function pushCrate(scene: Scene, from: Cell, crate: Cell): Cell {
  const to = beyond(from, crate);
  setTile(scene, crate, 'floor');
  setTile(scene, to, 'crate');
  return to;
}

/** Puts out the fires around a burst tank, and gives their cells. */
export function splash(scene: Scene, tank: Cell): Cell[] {
  const doused = tilesNear(scene, tank, SPLASH_RANGE, 'fire');
  for (const cell of doused) setTile(scene, cell, 'floor');
  return doused;
}

/** Takes one pile of valuables within reach, and gives its cell. */
export function takeValuables(scene: Scene, from: Cell): Cell {
  const cell = tilesNear(scene, from, 1, 'valuables')[0]!;
  setTile(scene, cell, 'floor');
  return cell;
}

/**
 * The scene as it will be after a rescuer's own actions, if nobody interferes and no die helps.
 * `scene` is left alone, but the result may share parts with it: only read it.
 */
export function foresee(scene: Scene, id: string, actions: readonly RescueAction[]): Scene {
  if (actions.length === 0) return scene;
  const me = { ...rescuerOf(scene, id) };
  const crew = scene.crew.map((rescuer) => (rescuer.id === id ? me : rescuer));
  const draft = { tiles: scene.tiles.slice(), crew };
  for (const action of actions) {
    // Retracting an earlier action can strand a later one, which will fizzle.
    if (action.feat === 'panic' || check(draft, id, action) !== true) continue;
    if (action.feat === 'walk') me.at = copyCell(action.target);
    else if (action.feat === 'loot') takeValuables(draft, me.at);
    else if (action.feat === 'move') pushCrate(draft, me.at, action.target);
    else {
      if (tileAt(draft, action.target) === 'tank') splash(draft, action.target);
      setTile(draft, action.target, 'floor');
    }
  }
  return draft;
}
