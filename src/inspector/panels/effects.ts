import { h, type Child } from '../dom.js';
import { codeOf, deedsOf, endText } from '../effect-words.js';
import type { Screen } from '../screen.js';
import { tree } from '../tree.js';
import { brief, contentsOf } from '../values.js';
import { actorFilter, fold, nameOf, note, paged, section, shows } from '../widgets.js';
import { plain } from '../words.js';
import { stats } from './stats.js';

/** The effects in force, oldest first, and the stats that they modify. */
export function effectsPanel(screen: Screen): Child {
  const { core } = screen;
  const { byId } = core.effects;
  const shown = [...byId.values()].filter(({ bearer }) => shows(screen, bearer));
  const item = ({ id, effect, rules, bearer, since }: (typeof shown)[number]) => {
    const { kind, source, data } = effect;
    const path = `effect ${id}`;
    const reach =
      rules.scope === 'all'
        ? 'everyone'
        : rules.scope === 'side' && `everyone on side ${plain(bearer.side)}`;
    const value = contentsOf(data)?.size
      ? fold(screen, path, brief(data), () => tree(screen, path, data))
      : brief(data);
    const code = codeOf(rules);
    return h(
      'li',
      { key: id },
      h('b', {}, plain(kind)),
      ` #${id} on `,
      nameOf(bearer),
      source !== undefined && h('span', { class: 'dim' }, ` from ${plain(source)}`),
      h(
        'dl',
        {},
        deedsOf(rules).map(([label, text]) => fact(label, text)),
        reach && fact('Applies to', reach),
        fact('Lasts', endText(core, effect, since)),
        data !== undefined && fact('Data', value),
      ),
      code.length > 0 && fold(screen, `code of ${path}`, 'Code', () => code.map(listing)),
    );
  };
  return [
    actorFilter(screen),
    h(
      'div',
      { class: 'grid' },
      section('Effects', byId.size, () =>
        shown.length
          ? paged(screen, 'effects', shown, (some) => h('ul', { class: 'rows' }, some.map(item)))
          : note('No effect is in force.'),
      ),
      stats(screen),
    ),
  ];
}

const listing = ([name, source]: [string, string]): Child =>
  h('p', { key: name, class: 'listing' }, h('code', {}, name), `\n${source}`);

const fact = (label: string, value: Child): Child => [
  h('dt', { key: label }, label),
  h('dd', { key: label }, value),
];
