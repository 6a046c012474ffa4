import { h, type Child, type Tag } from './dom.js';
import { decksPanel } from './panels/decks.js';
import { effectsPanel } from './panels/effects.js';
import { logPanel } from './panels/events.js';
import { header } from './panels/header.js';
import { orderPanel } from './panels/order.js';
import { roundPanel } from './panels/round.js';
import { statePanel, viewsPanel } from './panels/state.js';
import type { Screen } from './screen.js';
import { button, guarded } from './widgets.js';

const PANELS: Readonly<Record<string, (screen: Screen) => Child>> = {
  Round: roundPanel,
  Order: orderPanel,
  Effects: effectsPanel,
  Decks: decksPanel,
  State: statePanel,
  Log: logPanel,
  Views: viewsPanel,
};

/** The whole inspector. Only the panel that shows is worked out. */
export function app(screen: Screen): Tag {
  const { tab, problem, dismiss } = screen;
  const closer = { class: 'close', 'aria-label': 'Close the inspector', title: 'Close (Esc)' };
  return h(
    'div',
    { class: 'inspector', role: 'region', 'aria-label': 'Battle inspector', tabindex: -1 },
    h(
      'header',
      {},
      guarded(() => header(screen)),
    ),
    h(
      'div',
      { key: 'strip', class: 'strip' },
      h('div', { class: 'tabs' }, tabs(screen), dismiss && button(screen, '×', dismiss, closer)),
      h(
        'div',
        { key: 'problem', role: 'alert' },
        problem !== '' && h('p', { class: 'error' }, problem),
      ),
    ),
    h(
      'div',
      { key: tab, id: 'panel', role: 'tabpanel', 'aria-label': tab, tabindex: 0 },
      guarded(() => PANELS[tab]!(screen)),
    ),
  );
}

function tabs(screen: Screen): Tag {
  const names = Object.keys(PANELS);
  const at = names.indexOf(screen.tab);
  const onkeydown = (event: Event) => {
    const steps: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: -1,
    };
    const to = steps[(event as KeyboardEvent).key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (event.currentTarget as Element).children[
      (to + names.length) % names.length
    ] as HTMLElement;
    next.focus();
    next.click();
  };
  const tab = (name: string) =>
    button(screen, name, () => (screen.tab = name), {
      role: 'tab',
      'aria-selected': String(name === screen.tab),
      'aria-controls': 'panel',
      tabindex: name === screen.tab ? 0 : -1,
    });
  return h('div', { key: 'tabs', role: 'tablist', onkeydown }, names.map(tab));
}
