// What a unit may do now, and what its side knows of the risks.
import type { MenuEntry } from 'roundkeeper/seat';
import { gunReaches } from '../../combat.js';
import { routeTo } from '../../feats/movement.js';
import { inBlast, pathOf } from '../../grid.js';
import type { ShotOdds } from '../../shot-odds.js';
import { hazard } from '../../tactics.js';
import type { Cell, Game, SquadAction, View } from '../../types.js';
import { unitOf } from '../../units.js';
import { cellName, isTurnOf, nameOf } from '../words.js';
import type { Sight } from './seat.js';

export interface Offer {
  actor: string;
  action: SquadAction;
  /** The cell to point at for it. */
  cell: Cell;
  odds?: ShotOdds;
}

export function offersOf(menu: readonly MenuEntry<Game>[], state: View, actor?: string): Offer[] {
  return menu.flatMap(({ input }) => {
    if (input.type !== 'declare' || input.actor !== actor) return [];
    const { action } = input;
    const target = ('target' in action ? action.target : undefined) ?? actor;
    return { actor, action, cell: typeof target === 'string' ? unitOf(state, target).at : target };
  });
}

export function pathTo(state: View, actor: string, goal: Cell): Cell[] {
  const route = routeTo(state, actor, goal);
  return route ? pathOf(route) : [];
}

/** The foes in sight that are on overwatch over a cell. */
export const watchersOf = ({ actors, state, side: own }: Sight, cell: Cell) =>
  actors.filter(({ id, side, effects }) => {
    if (side === own || !effects.some(({ kind }) => kind === 'watching')) return false;
    const { kind, at } = unitOf(state, id);
    return gunReaches(state, kind, at, cell);
  });

/** What it costs to end the turn on a cell, if anything. */
export function hazardsAt(state: View, cell: Cell): string[] {
  const damage = hazard(state, cell);
  const source = state.marks.some((mark) => inBlast(mark, cell)) ? 'shellfire' : 'the vent';
  return damage > 0 ? [`Staying on ${cellName(cell)} costs ${damage} health, from ${source}.`] : [];
}

/** What a side knows to be dangerous about a walk. */
export function dangersOf(view: Sight, path: Cell[]): string[] {
  const watcher = path.flatMap((cell) => watchersOf(view, cell))[0];
  return [
    ...(watcher ? [`Crosses ${nameOf(watcher.id)}’s overwatch.`] : []),
    ...path.slice(-1).flatMap((goal) => hazardsAt(view.state, goal)),
  ];
}

/** The points that one of the side's own has left to spend now. */
export function pointsOf({ stage, actors, side }: Sight, id: string): number {
  const actor = actors.find((each) => each.id === id);
  const canAct = stage !== 'deploy' && isTurnOf(stage, side) && actor?.side === side;
  return canAct && actor?.turn === 'open' ? (actor.budget ?? 0) : 0;
}

/** The walk that waits for one of the side's own to halt or to press on. */
export function haltedWalk({ requests, currentAction, side: own }: Sight): Offer | undefined {
  const actor = requests.find(({ kind, side }) => kind === 'choose' && side === own)?.actor;
  const action = currentAction?.action;
  if (!actor || action?.feat !== 'walk' || !action.target) return undefined;
  return { actor, action: { feat: 'walk', target: action.target }, cell: action.target };
}
