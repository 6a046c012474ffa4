import type { Battle } from '../../battle.js';
import { INTERNALS } from '../../data/internals.js';
import { isAtRest } from '../../round/port.js';
import { h, type Child } from '../dom.js';
import { Excuses } from '../excuses.js';
import { DRIVEN, OVER } from '../inputs.js';
import type { Screen } from '../screen.js';
import { brief } from '../values.js';
import { button, chip, guarded } from '../widgets.js';
import { errorText, plain } from '../words.js';
import { seekBar } from './seek-bar.js';

const WAITS = 'The battle waits for an input.';

/** Where the battle stands, and the controls that move it. */
export function header(screen: Screen): Child {
  const { battle } = screen;
  const { round, phase, stage, result, replaying } = battle;
  const excuses = new Excuses('header');
  const control = (label: string, act: () => unknown, whyNot: string | false, hint?: string) =>
    button(screen, label, act, excuses.propsOf(label, whyNot, hint));
  const noPlay = whyNoPlay(screen);
  return [
    h(
      'div',
      { class: 'bar top' },
      h(
        'div',
        { class: 'status' },
        h('h1', {}, round ? `Round ${round}` : 'Not begun'),
        chip(phase, 'cool'),
        stage !== undefined && chip(`stage ${plain(stage)}`),
        whoActs(screen),
        result !== undefined && chip(`result ${brief(result)}`),
        replaying && chip('replaying', 'warm'),
      ),
      h(
        'div',
        { key: 'controls', class: 'bar' },
        control('Step', () => battle.step(), noPlay, 'Play up to the next event'),
        control('Run', () => battle.runRound(), noPlay, 'Play until the round ends or needs input'),
        control('Undo', () => battle.undo(), whyNot(battle, 'checkUndo')),
        control('Redo', () => battle.redo(), whyNot(battle, 'checkRedo')),
      ),
    ),
    guarded(() => seekBar(screen, excuses)),
    excuses.draw(),
  ];
}

/** `battle.active` alone would name one actor of a side that acts together, and hide who reacts. */
function whoActs({ battle, core }: Screen): Child {
  const count = core.turns.open.size + core.turns.parked.size;
  const { active } = battle;
  const actor = battle.currentAction?.actor;
  const turn = count > 1 ? `${count} turns open together` : `${plain(active)}’s turn`;
  return [
    active !== undefined && chip(turn),
    actor !== undefined && (count > 1 || actor !== active) && chip(`${plain(actor)} acts`),
  ];
}

function whyNoPlay({ battle, core, driver }: Screen): string | false {
  if (driver) return DRIVEN[driver];
  const { events, takenByDriver, error } = core.journal;
  if (takenByDriver < events.length || error || battle.replaying) return false;
  return battle.phase === 'over' ? OVER : isAtRest(core) && WAITS;
}

/** What `canUndo` and `canRedo` ask, but with the reason. */
function whyNot(battle: Battle, check: 'checkUndo' | 'checkRedo'): string | false {
  const { stack } = battle[INTERNALS].history;
  if (!stack) return 'The battle needs undo: true.';
  try {
    stack[check]();
    return false;
  } catch (error) {
    return errorText(error);
  }
}
