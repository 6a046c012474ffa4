// What a unit may do now, from `legalActions`, and why it may not do the rest.
import type { Battle } from 'roundkeeper';
import { gunReaches } from '../../combat.js';
import { routeTo } from '../../feats/movement.js';
import { EARSHOT } from '../../feats/support.js';
import { distance, inBlast, isFloor, pathOf, tileAt, unitAt } from '../../grid.js';
import { hazard } from '../../tactics.js';
import type { Cell, Game, SquadAction, View } from '../../types.js';
import { profileOf, unitOf } from '../../units.js';
import { nameOf, type Feat } from '../words.js';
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

/** What the squad knows to be dangerous about a walk. */
export function dangersOf(view: Sight, path: Cell[]): string[] {
  const { state } = view;
  const goal = path.at(-1)!;
  const watcher = path.flatMap((cell) => watchersOf(view, cell))[0];
  const source = state.marks.some((mark) => inBlast(mark, goal)) ? 'a shell' : 'the vent';
  const damage = hazard(state, goal);
  return [
    ...(watcher ? [`Crosses ${nameOf(watcher.id)}’s overwatch.`] : []),
    ...(damage > 0 ? [`Staying here costs ${damage} health, from ${source}.`] : []),
  ];
}

/** Why a unit has no offer for a feat. */
export function whyNoFeat(state: View, actor: string, feat: Feat): string {
  switch (feat) {
    case 'shoot':
      return `No foe is in ${actor}’s sight and within ${profileOf(state, actor).range} cells.`;
    case 'crossfire':
      return 'A crossfire needs two units with a point each, and a shot at the same foe.';
    case 'rally':
      return `No ally within ${EARSHOT} cells is left to rally.`;
    case 'mine':
      return state.units[actor]?.hasMined
        ? 'The mine is laid.'
        : `No cell beside ${actor} is free.`;
    default:
      return `${actor} is boxed in.`;
  }
}

/** Why it has none at a cell. */
export function whyNotAt(view: Sight, actor: string, feat: Feat, cell: Cell): string {
  const { state } = view;
  if (view.stage === 'deploy') return 'Deploy on a free cell of the striped zone.';
  const other = unitAt(state, cell);
  const { range, move } = profileOf(state, actor);
  const gap = distance(unitOf(state, actor).at, cell);
  if (feat === 'mine') return `A mine goes on a free cell beside ${actor}.`;
  if (feat === 'rally') return `Pick an ally within ${EARSHOT} cells that is not yet rallied.`;
  if (other && state.units[other]!.side === 'enemy') {
    if (gap > range) return `It is ${gap} cells away, and ${actor}’s range is ${range}.`;
    const { kind, at } = unitOf(state, actor);
    if (!gunReaches(state, kind, at, cell)) return `A wall is in ${actor}’s line of fire.`;
    return 'No ally has a point and a shot at it.';
  }
  if (feat !== 'walk') return 'Pick a foe.';
  if (!isFloor(state, cell)) return `A ${tileAt(state, cell) === '#' ? 'wall' : 'crate'} is there.`;
  return `That is beyond one move. ${actor} goes ${move} cells for a point.`;
}

/** The points that one of the squad has left to spend now. */
export function pointsOf({ stage, actors }: Sight, id: string): number {
  const actor = actors.find((each) => each.id === id);
  return stage === 'player' && actor?.turn === 'open' ? (actor.budget ?? 0) : 0;
}
