import { INTERNALS } from '../../data/internals.js';
import type { Mark } from '../../model/saves.js';
import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { brief } from '../values.js';
import { button, chip, guarded, note } from '../widgets.js';
import { actionText, plain } from '../words.js';

const DRIVEN = {
  table: 'Step and Run are off: a table plays this battle.',
  loop: 'Step, Run and seeking are off while playRound or playback plays this battle.',
};
const NO_UNDO = 'Undo and Redo need undo: true.';

/** Where the battle stands, and the controls that move it. */
export function header(screen: Screen): Child {
  const { battle, driver } = screen;
  const { round, phase, stage, active, result, replaying } = battle;
  const noPlay = driver ? DRIVEN[driver] : phase === 'over' && 'The battle is over.';
  const noUndo = !battle[INTERNALS].history.stack && NO_UNDO;
  const control = (label: string, act: () => unknown, whyNot: string | false, title?: string) =>
    button(screen, label, act, { disabled: !!whyNot, title: whyNot || title });
  /** Says so if a click finds nothing to play. */
  const play = (run: () => boolean) => () => {
    const { revision } = battle;
    if (!run() && battle.revision === revision)
      screen.problem = 'Nothing to play: the battle waits for an input.';
  };
  const step = play(() => !!battle.step());
  const run = play(() => battle.runRound() !== 'waiting');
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
        active !== undefined && chip(`${plain(active)}’s turn`),
        result !== undefined && chip(`result ${brief(result)}`),
        replaying && chip('replaying', 'warm'),
      ),
      h(
        'div',
        { key: 'controls', class: 'bar' },
        control('Step', step, noPlay, 'Play up to the next event'),
        control('Run', run, noPlay, 'Play until the round ends or needs input'),
        // Whether these would succeed is left to the click, whose refusal also says why not.
        control('Undo', () => battle.undo(), noUndo),
        control('Redo', () => battle.redo(), noUndo),
      ),
    ),
    guarded(() => seekBar(screen)),
    (noPlay || noUndo) && note([noPlay, noUndo].filter(Boolean).join(' ')),
  ];
}

function seekBar(screen: Screen): Child {
  const { battle, driver } = screen;
  const { position, replaying } = battle;
  let stops: Mark[];
  try {
    // One stop for each place, or an arrow key could not get past two marks at the same one.
    stops = battle
      .marks()
      .filter(({ at }, index, all) => at !== all[index - 1]?.at && (replaying || at < position));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return note(`No seek bar. ${error.message}`);
  }
  // A table plays straight back to the present after a seek, so there the bar only picks a place.
  const picks = driver === 'table';
  if (!picks || !stops.some(({ at }) => at === screen.place)) screen.place = undefined;
  const place = screen.place ?? (replaying ? position : undefined);
  let index = stops.length;
  if (place !== undefined) while (index > 0 && (stops[index]?.at ?? Infinity) > place) index--;
  const stop = stops[index];
  const label = stop ? markText(stop, stop.at === place) : 'The present';
  const disabled = place === undefined || driver === 'loop';
  const goTo = (way: 'seek' | 'rewind') => () => {
    battle[way](place!);
    screen.place = undefined;
  };
  return h(
    'div',
    { key: 'seek', class: 'bar seek' },
    h('input', {
      type: 'range',
      min: 0,
      max: stops.length,
      value: index,
      'aria-label': 'Seek',
      'aria-valuetext': label,
      disabled: driver === 'loop',
      oninput: screen.handler(({ target }) => {
        const at = stops[+(target as HTMLInputElement).value]?.at;
        if (picks) screen.place = at;
        else battle.seek(at ?? Infinity);
      }),
    }),
    h('span', { class: 'dim', title: label }, label),
    h(
      'div',
      { class: 'bar' },
      picks &&
        button(screen, 'Show again', goTo('seek'), {
          disabled,
          title: 'Play the recording from this point to the present',
        }),
      button(screen, 'Play from here', goTo('rewind'), {
        disabled,
        title: 'Drop all that came after this point',
      }),
    ),
  );
}

function markText({ kind, round, actor, action }: Mark, isAt: boolean): string {
  const whose = actor === undefined ? 'an' : `${plain(actor)}’s`;
  const thing =
    kind === 'round'
      ? `round ${round}`
      : `${whose} ${kind}${action ? ` ${actionText(action)}` : ''}`;
  return `${isAt ? 'Before' : 'In'} ${thing}`;
}
