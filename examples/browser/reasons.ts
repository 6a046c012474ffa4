/** Why a cell cannot be picked, and why a queued action will fizzle. */
import type { Battle } from 'roundkeeper';
import { distance, rescuerOf, tileAt } from '../rescue/grid.js';
import { check, COSTS, foresee } from '../rescue/moves.js';
import { nameOf } from '../rescue/narrate.js';
import { planned } from '../rescue/rules.js';
import type { Cell, Rescue, RescueAction, Tile } from '../rescue/types.js';

export type Aimed = Extract<RescueAction, { target: Cell }>;

/** What a click on a tile means when no feat is picked. Any other tile means a walk. */
const MEANT: Partial<Record<Tile, Aimed['feat']>> = {
  door: 'break',
  tank: 'break',
  crate: 'move',
  victim: 'save',
};

export function whyNot(
  battle: Battle<Rescue>,
  id: string,
  target: Cell,
  picked: Aimed['feat'] | undefined,
): string {
  const scene = battle.query(id, planned);
  const tile = tileAt(scene, target);
  const feat = picked ?? MEANT[tile] ?? 'walk';
  const { budget } = battle.actorInfo(id);
  if (budget === 0) return 'No points are left. Commit, or retract an action.';
  if (feat === MEANT[tile] && distance(rescuerOf(scene, id).at, target) > 1)
    return `Stand beside the ${tile === 'victim' ? 'person to save them' : `${tile} to ${feat} it`}.`;
  const reason = check(scene, id, { feat, target });
  if (reason !== true) return `${reason} Pick a lit cell.`;
  const name = nameOf(battle.state, id);
  return `It takes ${COSTS[feat]} points to ${feat} the ${tile}, and ${name} has ${budget}.`;
}

/** A rescuer's queue. `doom` is why an action will fizzle, unless another rescuer clears the way. */
export function planOf(battle: Battle<Rescue>, id: string) {
  const queued = battle.queued(id);
  const actions = queued.map(({ action }) => action);
  // In mid-action the rescuer is not yet where the rest of the queue starts from.
  const isMoving = battle.currentAction?.actor === id;
  return queued.map((entry, index) => {
    const verdict =
      isMoving || check(foresee(battle.state, id, actions.slice(0, index)), id, entry.action);
    return { ...entry, doom: verdict === true ? undefined : verdict };
  });
}
