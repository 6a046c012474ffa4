import type { BattleEvent } from 'roundkeeper';
import { rescuerOf } from './grid.js';
import { count, printable } from './text.js';
import type { Cell, Cue, Outcome, Rescue, RescueAction, RescueState } from './types.js';

const ENDINGS: Record<Outcome, string> = {
  won: 'Won!',
  victimsLost: 'Lost: too few victims are left to save.',
  crewLost: 'Lost: the whole crew is out.',
  collapsed: 'Lost: time ran out.',
};

/** Row and column, counted from 1. */
const place = ({ row, column }: Cell) => `(${row + 1},${column + 1})`;

export const nameOf = (state: RescueState, id: string): string =>
  printable(rescuerOf(state, id).name);

export const describeAction = (action: RescueAction): string =>
  'target' in action ? `${action.feat} ${place(action.target)}` : action.feat;

/** One line of plain text for an event, or `undefined` if there is nothing to tell. */
export function narrate(event: BattleEvent<Rescue>, state: RescueState): string | undefined {
  switch (event.type) {
    case 'actionStart':
      if (event.action.feat !== 'walk') return;
      return `${nameOf(state, event.actor)} walks to ${place(event.action.target)}.`;
    case 'actionDropped':
      if (event.reason !== 'fizzled') return;
      return `${nameOf(state, event.actor)} cannot ${describeAction(event.action)}. ${event.message}`;
    case 'cue':
      return narrateCue(event.cue, state);
    case 'battleEnd': {
      const tally = `Saved ${state.saved} of ${state.victims} in ${count(event.round, 'round')}`;
      return `${ENDINGS[event.result!]} ${tally}, with ${count(state.coins, 'coin')} looted.`;
    }
  }
}

function narrateCue(cue: Cue, state: RescueState): string | undefined {
  const who = 'who' in cue ? nameOf(state, cue.who) : '';
  switch (cue.kind) {
    case 'step':
      return;
    case 'push':
      return `${who} moves a crate to ${place(cue.to)}${cue.smothered ? ', smothering a fire' : ''}.`;
    case 'smash':
      return `${who} breaks the ${cue.tile} at ${place(cue.to)}.`;
    case 'splash':
      return `The water puts out ${count(cue.doused.length, 'fire')}.`;
    case 'rescue':
      return `${who} saves the victim at ${place(cue.from)}!`;
    case 'flail':
      if (cue.doused.length === 0) return `${who} panics.`;
      return `${who} panics, and beats out ${count(cue.doused.length, 'fire')}.`;
    case 'pocket':
      return `${who} loots ${count(cue.coins, 'coin')}.`;
    case 'spread': {
      const lost = cue.flames.filter(({ tile }) => tile === 'victim').length;
      const toll = lost > 0 ? ` and takes ${count(lost, 'victim')}` : '';
      return `The fire spreads to ${count(cue.flames.length, 'cell')}${toll}.`;
    }
    case 'burn':
      return cue.health > 0 ? `${who} is burned.` : `${who} is badly burned, and is out.`;
    case 'collapse':
      return 'The roof falls in.';
  }
}
