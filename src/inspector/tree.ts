import { h, type Child } from './dom.js';
import type { Screen } from './screen.js';
import { brief, contentsOf, cut } from './values.js';
import { fold, isOpen, lengthOf, more } from './widgets.js';
import { counted } from './words.js';

const LONGEST_STRING = 5000;

/** The parts of a value, each of which opens. `path` names it, so that it stays open across redraws. */
export function tree(screen: Screen, path: string, value: unknown, above: unknown[] = []): Child {
  const contents = contentsOf(value);
  if (!contents?.size) return h('div', { class: 'tree leaf' }, leaf(value));
  const entries = contents.take(lengthOf(screen, path));
  const left = contents.size - entries.length;
  const ancestors = [...above, value];
  const times = new Map<string, number>();
  const item = ([key, part]: [string, unknown]) => {
    // Two keys of a Map can read alike.
    times.set(key, (times.get(key) ?? 0) + 1);
    const inner = `${path}/${JSON.stringify(key)}${times.get(key)}`;
    return h('li', { key }, node(screen, inner, key, part, ancestors));
  };
  return [
    h('ul', { class: 'tree' }, entries.map(item)),
    left > 0 && more(screen, path, `Show more (${left} left)`),
  ];
}

function node(screen: Screen, path: string, key: string, value: unknown, above: unknown[]): Child {
  const label = [h('span', { class: 'key' }, cut(key)), ': '];
  const contents = contentsOf(value);
  if (!contents?.size) return h('div', { class: 'leaf' }, label, leaf(value));
  if (above.includes(value))
    return h(
      'div',
      { class: 'leaf' },
      label,
      h('span', { class: 'dim' }, `(circular) ${brief(value, 0)}`),
    );
  const { name, size, isList } = contents;
  const summary = isOpen(screen, path)
    ? `${name} ${counted(size, isList ? 'item' : 'key')}`.trim()
    : brief(value);
  return fold(screen, path, [label, h('span', { class: 'dim' }, summary)], () =>
    tree(screen, path, value, above),
  );
}

const leaf = (value: unknown) =>
  h(
    'span',
    { class: typeof value },
    typeof value === 'string' ? JSON.stringify(cut(value, LONGEST_STRING)) : brief(value),
  );
