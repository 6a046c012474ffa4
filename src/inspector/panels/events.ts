import type { AnyEvent } from '../../model/any-game.js';
import type { Id } from '../../model/game.js';
import { ALL_EVENTS } from '../../round/port.js';
import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { tree } from '../tree.js';
import type { EventEntry } from '../notes.js';
import { fold, lengthOf, menu, more, note, section, sidesOf, textBox } from '../widgets.js';
import { eventText } from '../words.js';

const FILTER = 'Filter events';

/** The battle's events, newest first. */
export function logPanel(screen: Screen): Child {
  const { past, isTrimmed } = screen.notes.events;
  const { gap } = screen.watch;
  const { events, sentToListeners } = screen.core.journal;
  // One step of the machine may queue several, which Step then hands out one by one.
  const sent = Math.max(0, past.length - (events.length - sentToListeners));
  const [types, type] = menu(screen, 'Type', Object.keys(ALL_EVENTS).sort(), 'Every type');
  const [sides, side] = menu(screen, 'Seen by', sidesOf(screen), 'Seen by the host');
  const words = screen
    .field(FILTER)
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word && word !== '-');
  const matches = (line: string) =>
    words.every((word) =>
      word.startsWith('-') ? !line.includes(word.slice(1)) : line.includes(word),
    );

  const length = lengthOf(screen, 'log');
  const rows: Child[] = [];
  // From the newest, and no further than the page needs.
  for (let at = sent - 1; at >= 0 && rows.length <= length; at--) {
    const entry = past[at]!;
    if (type !== undefined && entry.event.type !== type) continue;
    const { event, text } = side === undefined ? entry : seenBy(screen, entry, side);
    if (event && matches(`${event.type} ${text}`.toLowerCase()))
      rows.push(row(screen, entry, event, text));
  }
  return [
    h('div', { class: 'bar' }, textBox(screen, FILTER, 'Filter: wolf -cue'), types, sides),
    section('Events', isTrimmed ? `the last ${sent}` : sent, () => [
      gap !== '' && note(`Some events are missing, as the recording does not play again. ${gap}`),
      rows.length
        ? h('ul', { class: 'rows log' }, rows.slice(0, length))
        : note('No event to show.'),
      rows.length > length && more(screen, 'log', 'Show older'),
    ]),
  ];
}

function seenBy({ battle }: Screen, entry: EventEntry, side: Id): NonNullable<EventEntry['seen']> {
  if (entry.seen?.side === side) return entry.seen;
  const event = battle.viewEvent(entry.event as never, side) as AnyEvent | undefined;
  return (entry.seen = { side, event, text: event ? eventText(event) : '' });
}

function row(screen: Screen, { key, round }: EventEntry, event: AnyEvent, text: string) {
  const path = `event ${key}`;
  const line = [
    h('span', { class: 'dim' }, `R${round} `),
    h('span', { class: 'key type' }, event.type),
    ` ${text}`,
  ];
  return h(
    'li',
    { key },
    fold(screen, path, line, () => tree(screen, path, event)),
  );
}
