import { element } from './dom.js';

/** Names a line of a program for a reader of the snippet `root`. */
export function placeText({ id, line, name }, root) {
  if (id === root.id) return `line ${line}`;
  return `line ${line} of ${name ?? 'an earlier block'}`;
}

/** What one run prints, under its snippet. All of it goes in as text. */
export class Output {
  constructor(root) {
    this.root = root;
    this.box = element('pre', { className: 'snippet-output', tabIndex: 0, hidden: true });
    this.box.setAttribute('role', 'group');
    this.box.setAttribute('aria-label', 'Output');
    root.append(this.box);
  }

  get isEmpty() {
    return this.box.hidden;
  }

  print({ text, isWarning }) {
    this.add(isWarning ? element('span', { className: 'snippet-warning' }, text) : text);
  }

  cutShort() {
    const text = 'The program printed more, which is not shown.\n';
    this.addInView(element('span', { className: 'snippet-warning' }, text));
  }

  fail({ text, place }) {
    const error = element('span', { className: 'snippet-error' }, text);
    if (place) {
      const where = placeText(place, this.root);
      const isHere = place.id === this.root.id;
      const link = isHere ? where : element('a', { href: `#${place.id}` }, where);
      error.append('\n  at ', link, place.text && `: ${place.text}`);
    }
    this.addInView(error);
  }

  remove() {
    this.box.remove();
  }

  add(node) {
    this.box.hidden = false;
    this.box.append(node);
  }

  addInView(node) {
    this.add(node);
    this.box.scrollTop = this.box.scrollHeight;
  }
}
