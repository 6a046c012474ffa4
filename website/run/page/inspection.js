import { asset, button, element } from './dom.js';
import { placeText } from './output.js';

const SECOND_RUN = 'This is a second run, so dice without a seed may differ.';

/**
 * The Inspect button of a run that made battles, and the panel that it opens. A battle cannot leave
 * its worker, so the program runs again in a frame. Removing the frame ends all that it started.
 */
export class Inspection {
  constructor(root, program, battles) {
    Object.assign(this, { root, program, battles });
    this.button = button('inspect', 'Inspect');
    this.button.setAttribute('aria-expanded', 'false');
    root.querySelector('[data-action=copy]').after(this.button);
  }

  toggle() {
    if (!this.panel) return this.open();
    this.panel.remove();
    this.panel = undefined;
    this.button.setAttribute('aria-expanded', 'false');
    this.button.focus();
  }

  remove() {
    this.panel?.remove();
    this.button.remove();
  }

  open() {
    const { root, battles } = this;
    const label = ({ name, place, nth }) =>
      `${name}, ${placeText(place, root)}${nth > 1 ? ` (${nth})` : ''}`;
    const picker = element(
      'select',
      {},
      ...battles.map((each) => element('option', {}, label(each))),
    );
    const own = battles.findIndex(({ place }) => place.id === root.id);
    picker.selectedIndex = own < 0 ? battles.length - 1 : own;
    picker.onchange = () => this.show(battles[picker.selectedIndex], () => picker.focus());
    const title =
      battles.length > 1
        ? element('label', {}, 'Battle ', picker)
        : element('span', {}, label(battles[0]));
    const note = element('span', { className: 'snippet-note' }, SECOND_RUN);
    const bar = element('div', { className: 'snippet-bar' }, title, note);
    this.problem = element('p', { className: 'snippet-error' });
    this.problem.setAttribute('role', 'alert');
    this.panel = element('div', { className: 'snippet-inspector' }, bar, this.problem);
    this.panel.onkeydown = ({ key }) => key === 'Escape' && this.toggle();
    root.append(this.panel);
    this.button.setAttribute('aria-expanded', 'true');
    this.show(battles[picker.selectedIndex]);
    this.panel.scrollIntoView({ block: 'nearest' });
  }

  /** The inspector takes the focus as it opens. `onOpen` may take it back. */
  show(battle, onOpen) {
    const { panel, problem, program, root } = this;
    const fail = ({ text, place }) => {
      problem.textContent = place ? `${text} (at ${placeText(place, root)})` : text;
    };
    const frame = element('iframe', {
      title: 'Battle inspector',
      srcdoc: `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark">
        <body style="margin: 0; height: 100vh"><script type="module" src="${asset('frame.js')}"></script>`,
      onload: () => {
        const inside = frame.contentWindow;
        if (!inside.inspect) return fail({ text: 'The inspector could not be loaded.' });
        inside.inspect({ program, battle, onOpen, onClose: () => this.toggle(), fail });
      },
    });
    problem.textContent = '';
    panel.querySelector('iframe')?.remove();
    panel.append(frame);
  }
}
