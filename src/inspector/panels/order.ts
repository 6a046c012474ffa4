import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import type { ChangeEntry } from '../notes.js';
import { note, paged, section, textBox } from '../widgets.js';

const FILTER = 'Filter by edit, actor or rule';

/** Each edit of the order, newest first, with the rule that made it. */
export function orderPanel(screen: Screen): Child {
  const { past } = screen.notes.changes;
  const wanted = screen.field(FILTER).trim().toLowerCase();
  const shown = past.filter(
    ({ edit, rule }) => !wanted || `${edit} ${rule}`.toLowerCase().includes(wanted),
  );
  return [
    h('div', { class: 'bar' }, textBox(screen, FILTER)),
    section('Changes of order', past.length, () =>
      shown.length
        ? paged(screen, 'changes', shown.reverse(), (some) =>
            h('ul', { class: 'rows' }, some.map(item)),
          )
        : note('No edit has been seen. The Round tab says why each turn stands where it does.'),
    ),
  ];
}

const item = ({ key, round, edit, rule, outcome, moved }: ChangeEntry) =>
  h(
    'li',
    { key },
    h(
      'div',
      {},
      h('span', { class: 'dim' }, `Round ${round} `),
      h('code', {}, edit),
      ' by ',
      h('b', {}, rule),
    ),
    moved
      ? [line('Before', moved.before), line('After', moved.after)]
      : h('div', { class: 'dim' }, outcome),
  );

const line = (label: string, names: string) =>
  h('div', {}, h('span', { class: 'dim label' }, label), ` ${names}`);
