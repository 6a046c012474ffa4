import { INTERNALS } from '../../data/internals.js';
import type { Mark } from '../../model/saves.js';
import { h, type Child } from '../dom.js';
import type { Excuses } from '../excuses.js';
import { DRIVEN } from '../inputs.js';
import type { Screen } from '../screen.js';
import { button } from '../widgets.js';
import { actionText, counted, plain } from '../words.js';

/** The bar that moves through a recording, and the buttons that act on the place that it points at. */
export function seekBar(screen: Screen, excuses: Excuses): Child {
  const { battle, driver } = screen;
  const { position, replaying } = battle;
  const isRecorded = !!battle[INTERNALS].history.timeline?.recorder;
  const marks = isRecorded ? battle.marks() : [];
  // One stop for each place, or an arrow key could not get past two marks at the same one.
  const stops = marks.filter(
    ({ at }, index) => at !== marks[index - 1]?.at && (replaying || at < position),
  );
  // A table plays straight back to the present after a seek, so there the bar only picks a place.
  const picks = driver === 'table';
  if (!picks || !stops.some(({ at }) => at === screen.place)) screen.place = undefined;
  const place = screen.place ?? (replaying ? position : undefined);
  let index = stops.length;
  if (place !== undefined) while (index > 0 && (stops[index]?.at ?? Infinity) > place) index--;
  const stop = stops[index];
  const label = stop ? markText(stop, stop.at === place) : 'The present';

  const noSeek = !isRecorded
    ? 'The battle needs record: true.'
    : driver === 'loop'
      ? DRIVEN.loop
      : !stops.length && 'Nothing has been played yet.';
  const noPlace = noSeek || (place === undefined && 'Move the seek bar back first.');
  if (noPlace || screen.cutAt !== place) screen.cutAt = undefined;
  const showAgain = () => {
    battle.seek(place!);
    screen.place = undefined;
  };
  const ask = () => {
    screen.cutAt = place;
    screen.focusOn = 'keep';
  };
  return [
    h(
      'div',
      { key: 'seek', class: 'bar seek' },
      h('input', {
        type: 'range',
        min: 0,
        max: stops.length,
        value: index,
        'aria-label': 'Seek',
        'aria-valuetext': label,
        ...excuses.propsOf('Seek', noSeek),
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
          button(
            screen,
            'Show again',
            showAgain,
            excuses.propsOf('Show again', noPlace, 'Play the recording from here to the present'),
          ),
        button(screen, 'Play from here', ask, {
          id: 'cut',
          ...excuses.propsOf('Play from here', noPlace, 'Drop all that came after this point'),
        }),
      ),
    ),
    screen.cutAt !== undefined && question(screen, screen.cutAt, label, marks),
  ];
}

/** Takes back the question, and returns whether there was one. */
export function keepFuture(screen: Screen): boolean {
  if (screen.cutAt === undefined) return false;
  screen.cutAt = undefined;
  screen.focusOn = 'cut';
  return true;
}

function question(screen: Screen, place: number, label: string, marks: Mark[]): Child {
  // A rewind goes to the last mark that is not after the place.
  const from = marks.filter(({ at }) => at <= place).at(-1)?.at ?? 0;
  const inputs = marks.filter(({ at, kind }) => at >= from && kind === 'input').length;
  const drop = () => {
    screen.cutAt = screen.place = undefined;
    screen.battle.rewind(place);
  };
  const text = `${label}: drop all that follows, with ${counted(inputs, 'input')}? That cannot be undone.`;
  return h(
    'div',
    { key: 'question', class: 'bar question', role: 'alertdialog', 'aria-labelledby': 'question' },
    h('p', { id: 'question' }, text),
    button(screen, 'Keep it', () => keepFuture(screen), { id: 'keep', class: 'main' }),
    button(screen, 'Drop it', drop),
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
