import type { Id } from '../model/game.js';
import type { Actor } from '../round/port.js';
import { h, type Child, type Props, type Tag } from './dom.js';
import type { Screen } from './screen.js';
import { brief } from './values.js';
import { errorText, plain } from './words.js';

const PAGE = 50;
/** How much shows at first of a list of actions, which shares its space with others. */
export const FEW = 12;

/** What `draw` gives, or its error: a rule that throws must cost one part of the panel only. */
export function guarded(draw: () => Child): Child {
  try {
    return draw();
  } catch (error) {
    // A strict battle tells of a breach once, to whoever calls next, so it must not end here.
    if (error instanceof Error && error.name === 'StrictError')
      setTimeout(() => {
        throw error;
      });
    return h('p', { class: 'error' }, errorText(error));
  }
}

export const section = (title: string, detail: Child, draw: () => Child): Tag =>
  h(
    'section',
    { key: title, 'aria-label': title },
    h('h2', {}, title, ' ', h('span', { class: 'dim' }, detail)),
    guarded(draw),
  );

export const note = (text: string): Tag => h('p', { class: 'dim' }, text);

export const chip = (text: Child, tone = ''): Child => [
  ' ',
  h('span', { class: `chip ${tone}` }, text),
];

export const button = (screen: Screen, label: string, act: () => unknown, props: Props = {}): Tag =>
  h('button', { key: label, type: 'button', onclick: screen.handler(act), ...props }, label);

/** How many rows of a list to draw. */
export const lengthOf = (screen: Screen, list: string, atFirst = PAGE): number =>
  screen.lengths.get(list) ?? atFirst;

/** A button that makes a list longer. */
export function more(screen: Screen, list: string, label: string, atFirst = PAGE): Tag {
  const grow = () => screen.lengths.set(list, lengthOf(screen, list, atFirst) + 4 * PAGE);
  return button(screen, label, grow, { key: 'more', class: 'more' });
}

/** Draws the start of a list, so that a redraw costs the same however long the list is. */
export function paged<T>(
  screen: Screen,
  list: string,
  items: readonly T[],
  draw: (shown: T[]) => Child,
  atFirst = PAGE,
): Child {
  const shown = items.slice(0, lengthOf(screen, list, atFirst));
  const left = items.length - shown.length;
  return [draw(shown), left > 0 && more(screen, list, `Show more (${left} left)`, atFirst)];
}

export interface Row {
  key: string | number;
  cells: Child[];
  isCurrent?: boolean;
  isPast?: boolean;
}

export function table<T>(
  screen: Screen,
  list: string,
  { heads, empty }: { heads: string[]; empty: string },
  items: readonly T[],
  rowOf: (item: T) => Row,
): Child {
  if (!items.length) return note(empty);
  const row = ({ key, cells, isCurrent, isPast }: Row) =>
    h(
      'tr',
      { key, 'aria-current': isCurrent && 'true', class: isPast && 'dim' },
      cells.map((cell) => h('td', {}, cell)),
    );
  return paged(screen, list, items, (shown) =>
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          heads.map((head) => h('th', { scope: 'col' }, head)),
        ),
      ),
      h('tbody', {}, shown.map(rowOf).map(row)),
    ),
  );
}

const fieldProps = (screen: Screen, name: string): Props => ({
  key: name,
  'aria-label': name,
  oninput: screen.handler(({ target }) =>
    screen.fields.set(name, (target as HTMLInputElement).value),
  ),
});

export const textBox = (screen: Screen, name: string, placeholder = name, props: Props = {}): Tag =>
  h('input', {
    ...props,
    ...fieldProps(screen, name),
    type: 'text',
    value: screen.field(name),
    placeholder,
    spellcheck: 'false',
    autocomplete: 'off',
  });

/** A menu of ids, and the one that is picked. With `none`, the first entry stands for no id. */
export function menu(
  screen: Screen,
  name: string,
  ids: readonly Id[],
  none?: string,
): [Tag, Id | undefined] {
  const picked = ids.find((id) => keyOf(id) === screen.field(name)) ?? (none ? undefined : ids[0]);
  const tag = h(
    'select',
    { ...fieldProps(screen, name), value: picked === undefined ? '' : keyOf(picked) },
    none && h('option', { value: '' }, none),
    ids.map((id) => h('option', { key: keyOf(id), value: keyOf(id) }, plain(id))),
  );
  return [tag, picked];
}

/** Tells the id `1` from the id `'1'`. */
export const keyOf = (id: Id): string => (typeof id === 'string' ? `"${id}` : brief(id));

export const isOpen = (screen: Screen, path: string, byDefault = false): boolean =>
  screen.opened.get(path) ?? byDefault;

/** A line that opens, and what it then shows. That is drawn only while it is open. */
export function fold(
  screen: Screen,
  path: string,
  line: Child,
  draw: () => Child,
  byDefault = false,
): Child {
  const open = isOpen(screen, path, byDefault);
  const onclick = screen.handler(() => screen.opened.set(path, !open));
  return [
    h('button', { type: 'button', class: 'fold', 'aria-expanded': String(open), onclick }, line),
    open && h('div', { class: 'inside' }, guarded(draw)),
  ];
}

const ACTOR_FILTER = 'Filter by actor or side';

export const actorFilter = (screen: Screen): Tag =>
  h('div', { class: 'bar' }, textBox(screen, ACTOR_FILTER));

/** Whether the filter lets an actor through. */
export function shows(screen: Screen, { id, side }: Pick<Actor, 'id' | 'side'>): boolean {
  const wanted = screen.field(ACTOR_FILTER).trim().toLowerCase();
  return !wanted || `${id}\n${side}`.toLowerCase().includes(wanted);
}

export const nameOf = ({ id }: { id: Id }): Tag => h('b', {}, plain(id));

export const sidesOf = ({ core }: Screen): Id[] => [
  ...new Set([
    ...core.roster.list.toArray().map(({ side }) => side),
    ...(core.rules.fog?.spectators ?? []),
  ]),
];
