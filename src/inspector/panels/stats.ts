import type { Effect, Id } from '../../model/game.js';
import { h, type Child } from '../dom.js';
import { namesIn } from '../effect-words.js';
import type { Screen } from '../screen.js';
import { brief } from '../values.js';
import { guarded, keyOf, nameOf, note, paged, section, shows, textBox } from '../widgets.js';
import { plain } from '../words.js';

/** Stands in for a base that the game has not given. Both a sum and a product show on it. */
const EXAMPLE = 10;

interface Stat {
  id: Id;
  name: string;
}

/** Each stat that an effect modifies, from its base through each effect to its value. */
export function stats(screen: Screen): Child {
  const all = modifiedIn(screen);
  const item = (stat: Stat) => row(screen, stat);
  return section('Stats', all.length, () =>
    all.length
      ? paged(screen, 'stats', all, (some) => h('ul', { class: 'rows' }, some.map(item)))
      : note('No effect modifies a stat.'),
  );
}

function modifiedIn(screen: Screen): Stat[] {
  const { effects, roster } = screen.core;
  const forAll = new Set<string>();
  const [bySide, byActor] = [new Map<Id, Set<string>>(), new Map<Id, Set<string>>()];
  const under = (groups: Map<Id, Set<string>>, key: Id) =>
    groups.get(key) ?? groups.set(key, new Set()).get(key)!;
  for (const { rules, bearer } of effects.byId.values()) {
    const { scope } = rules;
    const names =
      scope === 'all'
        ? forAll
        : scope === 'side'
          ? under(bySide, bearer.side)
          : under(byActor, bearer.id);
    for (const name of namesIn(rules.modify)) names.add(name);
  }
  return roster.list
    .toArray()
    .filter((actor) => shows(screen, actor))
    .flatMap(({ id, side }) => {
      const names = new Set([...under(byActor, id), ...under(bySide, side), ...forAll]);
      return [...names].map((name) => ({ id, name }));
    });
}

function row(screen: Screen, stat: Stat): Child {
  const { id, name } = stat;
  const read = screen.notes.reads.get(id)?.get(name);
  const box = `Base of ${plain(name)} for ${typeof id === 'string' ? id : `number ${id}`}`;
  const typed = screen.field(box).trim();
  const usual = read?.base ?? EXAMPLE;
  const base = typed ? Number(typed) : usual;
  const origin = typed
    ? 'The base is the one that you typed.'
    : read
      ? 'The base is the one that the game last gave.'
      : 'The game has not read this stat yet, so the base is only an example.';
  const detail = read?.detail !== undefined && ` Its detail was ${brief(read.detail)}.`;
  return h(
    'li',
    { key: `${keyOf(id)} ${name}` },
    h(
      'label',
      { class: 'bar' },
      h('span', { class: 'wide' }, nameOf(stat), ` ${plain(name)}`),
      h('span', { class: 'dim' }, 'base'),
      textBox(screen, box, String(usual), { class: 'short' }),
    ),
    h(
      'div',
      {},
      Number.isNaN(base)
        ? h('p', { class: 'error' }, 'The base must be a number.')
        : guarded(() => steps(screen, stat, base, read?.detail)),
    ),
    h('p', { class: 'dim small' }, origin, detail),
  );
}

function steps(
  { battle, notes }: Screen,
  { id, name }: Stat,
  base: number,
  detail: unknown,
): Child {
  let all: { effect: Effect; value: number }[];
  notes.isProbing = true;
  try {
    // A query has no dice, and moves neither the revision nor a feat that is paused.
    all = battle.query(id, (ctx) => ctx.statSteps(name as never, id, base, detail as never));
  } finally {
    notes.isProbing = false;
  }
  const step = ({ effect, value }: (typeof all)[number]) => [
    ' → ',
    h('b', {}, value),
    ` by ${plain(effect.kind)} #${effect.id}`,
  ];
  return h('p', {}, h('b', {}, base), all.map(step));
}
