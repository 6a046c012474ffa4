// What a unit may do now, from `legalActions`, and what the squad knows of its risks.
import type { Battle } from 'roundkeeper';
import { gunReaches } from '../../combat.js';
import { routeTo } from '../../feats/movement.js';
import { inBlast, pathOf } from '../../grid.js';
import { hazard } from '../../tactics.js';
import type { Cell, Game, SquadAction, View } from '../../types.js';
import { unitOf } from '../../units.js';
import { cellName, nameOf } from '../words.js';
import { isAttack, shotOdds, type ShotOdds } from './shot-odds.js';
import type { Sight } from './show.js';

export interface Offer {
  actor: string;
  action: SquadAction;
  /** The cell to point at for it. */
  cell: Cell;
  odds?: ShotOdds;
}

/** The likeliest kills come first. The rules list actions by what the squad sees, so none is secret. */
export function offersOf(battle: Battle<Game>, { state }: Sight, actor: string): Offer[] {
  const worth = ({ odds }: Offer) => (odds ? odds.kill + odds.hit : 0);
  return battle
    .legalActions(actor)
    .map((action): Offer => {
      const target = action.target ?? actor;
      const cell = typeof target === 'string' ? unitOf(state, target).at : target;
      return {
        actor,
        action,
        cell,
        odds: isAttack(action) ? shotOdds(battle, actor, action) : undefined,
      };
    })
    .sort((a, b) => worth(b) - worth(a));
}

export function pathTo(state: View, actor: string, goal: Cell): Cell[] {
  const route = routeTo(state, actor, goal);
  return route ? pathOf(route) : [];
}

/** The foes in sight that are on overwatch over a cell. */
export const watchersOf = ({ actors, state }: Sight, cell: Cell) =>
  actors.filter(({ id, side, effects }) => {
    if (side !== 'enemy' || !effects.some(({ kind }) => kind === 'watching')) return false;
    const { kind, at } = unitOf(state, id);
    return gunReaches(state, kind, at, cell);
  });

/** What it costs to end the turn on a cell, if anything. */
export function hazardsAt(state: View, cell: Cell): string[] {
  const damage = hazard(state, cell);
  const source = state.marks.some((mark) => inBlast(mark, cell)) ? 'shellfire' : 'the vent';
  return damage > 0 ? [`Staying on ${cellName(cell)} costs ${damage} health, from ${source}.`] : [];
}

/** What the squad knows to be dangerous about a walk. */
export function dangersOf(view: Sight, path: Cell[]): string[] {
  const watcher = path.flatMap((cell) => watchersOf(view, cell))[0];
  return [
    ...(watcher ? [`Crosses ${nameOf(watcher.id)}’s overwatch.`] : []),
    ...path.slice(-1).flatMap((goal) => hazardsAt(view.state, goal)),
  ];
}

/** The points that one of the squad has left to spend now. */
export function pointsOf({ stage, actors }: Sight, id: string): number {
  const actor = actors.find((each) => each.id === id);
  return stage === 'player' && actor?.turn === 'open' ? (actor.budget ?? 0) : 0;
}

/** The walk that waits for one of the squad to halt or to press on. */
export function haltedWalk({ requests, currentAction }: Sight): Offer | undefined {
  const actor = requests.find(({ kind, side }) => kind === 'choose' && side === 'squad')?.actor;
  const action = currentAction?.action;
  if (!actor || action?.feat !== 'walk' || !action.target) return undefined;
  return { actor, action: { feat: 'walk', target: action.target }, cell: action.target };
}
