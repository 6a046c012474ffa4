import type { Mark } from '../../model/saves.js';
import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { brief } from '../values.js';
import { button, chip, guarded, note } from '../widgets.js';
import { actionText, plain } from '../words.js';

/** Where the battle stands, and the controls that move it. */
export function header(screen: Screen): Child {
  const { battle } = screen;
  const { round, phase, stage, active, result, replaying } = battle;
  const disabled = phase === 'over';
  return [
    h(
      'div',
      { class: 'bar' },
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
        button(screen, 'Step', () => battle.step(), {
          disabled,
          title: 'Play up to the next event',
        }),
        button(screen, 'Run', () => battle.runRound(), {
          disabled,
          title: 'Play until the round ends or needs input',
        }),
        // Whether these would succeed is left to the click, whose refusal also says why not.
        button(screen, 'Undo', () => battle.undo()),
        button(screen, 'Redo', () => battle.redo()),
      ),
    ),
    guarded(() => seekBar(screen)),
  ];
}

function seekBar(screen: Screen): Child {
  const { battle } = screen;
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
  let index = stops.length;
  if (replaying) while (index > 0 && (stops[index]?.at ?? Infinity) > position) index--;
  const stop = stops[index];
  const label = stop ? markText(stop, stop.at === position) : 'The present';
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
      oninput: screen.handler(({ target }) =>
        battle.seek(stops[+(target as HTMLInputElement).value]?.at ?? Infinity),
      ),
    }),
    h('span', { class: 'dim', title: label }, label),
    button(screen, 'Play from here', () => battle.rewind(position), {
      disabled: !replaying,
      title: 'Drop all that came after this point',
    }),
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
