import type { Effect } from '../../model/game.js';
import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { tree } from '../tree.js';
import { brief, contentsOf } from '../values.js';
import { actorFilter, chip, fold, nameOf, section, shows, table } from '../widgets.js';
import { plain } from '../words.js';

/** The effects in force, oldest first. */
export function effectsPanel(screen: Screen): Child {
  const { byId } = screen.core.effects;
  const shown = [...byId.values()].filter(({ bearer }) => shows(screen, bearer));
  const columns = { heads: ['Effect', 'On', 'Until', 'Data'], empty: 'No effect is in force.' };
  const data = ({ id, data }: Effect) =>
    contentsOf(data)?.size
      ? fold(screen, `effect ${id}`, brief(data), () => tree(screen, `effect ${id}`, data))
      : data !== undefined && brief(data);
  return [
    actorFilter(screen),
    section('Effects', byId.size, () =>
      table(screen, 'effects', columns, shown, ({ id, effect, rules, bearer }) => ({
        key: id,
        cells: [
          [
            h('b', {}, plain(effect.kind)),
            ` #${id}`,
            typeof rules.scope === 'string' && chip(rules.scope),
          ],
          [
            nameOf(bearer),
            effect.source !== undefined &&
              h('span', { class: 'dim' }, ` from ${plain(effect.source)}`),
          ],
          [
            effect.until ? brief(effect.until).slice(1, -1) : 'removed',
            effect.endsWithSource && chip('ends with source'),
          ],
          data(effect),
        ],
      })),
    ),
  ];
}
