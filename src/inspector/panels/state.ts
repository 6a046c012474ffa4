import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { tree } from '../tree.js';
import { menu, note, section, sidesOf } from '../widgets.js';
import { plain } from '../words.js';

/** The game's own data, as it is. */
export const statePanel = (screen: Screen): Child =>
  section('State', '', () => tree(screen, 'state', screen.battle.state));

/** What `battle.view` gives one side. */
export function viewsPanel(screen: Screen): Child {
  const [sides, side] = menu(screen, 'Side', sidesOf(screen));
  if (side === undefined) return note('No side is in the battle.');
  return [
    h('div', { class: 'bar' }, sides),
    // One path for all sides, so that the same nodes are open when two are compared.
    section('View', `as ${plain(side)} sees the battle`, () =>
      tree(screen, 'view', screen.battle.view(side)),
    ),
  ];
}
