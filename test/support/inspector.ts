// An inspector in a page of happy-dom's, with ways to read and press it.
import { Window } from 'happy-dom';
import { mountInspector } from 'roundkeeper/inspector';

const words = (node) => node.textContent.replace(/\s+/g, ' ').trim();

export function inspect(battle, options = {}) {
  const { document } = new Window();
  const inspector = mountInspector(battle, document.body, options);
  const all = (selector) => [
    ...document.querySelector('roundkeeper-inspector').shadowRoot.querySelectorAll(selector),
  ];
  const button = (name) => all('button').find((each) => words(each) === name);
  /** A click on a tab redraws at once. */
  const tab = (name) => button(name).click();
  const inPart = (tabName, name, selector) => (
    tab(tabName),
    all(`section[aria-label="${name}"] ${selector}`)
  );
  const cells = (row) => [...row.children].map(words).join(' | ');
  return {
    inspector,
    all,
    button,
    tab,
    click: (...names) => names.forEach((name) => button(name).click()),
    text: (selector) => all(selector).map(words).join('\n'),
    /** Why a control is off, as a screen reader would tell it; or nothing if it is on. */
    whyOff: (control) =>
      control.disabled && words(all(`[id="${control.getAttribute('aria-describedby')}"]`)[0]),
    type(label, text) {
      const [box] = all(`[aria-label="${label}"]`);
      box.value = text;
      box.dispatchEvent(new document.defaultView.Event('input'));
    },
    turns: () => inPart('Round', 'Turn list', 'tbody tr').map(cells),
    effects: () => inPart('Effects', 'Effects', 'dl').map(cells),
    stats: () => inPart('Effects', 'Stats', 'li > div').map(words),
    edits: () => inPart('Order', 'Changes of order', 'li').map(words),
    log() {
      tab('Log');
      while (button('Show older')) button('Show older').click();
      return inPart('Log', 'Events', 'li').map(words).reverse();
    },
  };
}
