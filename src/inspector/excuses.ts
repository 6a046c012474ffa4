import { h, type Child, type Props } from './dom.js';
import { listed } from './words.js';

/**
 * Why the controls of one part are off. The reasons stand in the page, since a finger cannot hover
 * and a disabled control takes no focus. Each control names its reason for a screen reader.
 */
export class Excuses {
  private readonly controls = new Map<string, string[]>();

  /** `part` sets this part's ids apart from the others'. */
  constructor(private readonly part: string) {}

  /** The attributes of a control, which is off if there is a reason. */
  propsOf(label: string, reason: string | false | undefined, hint?: string): Props {
    if (!reason) return { title: hint };
    this.controls.set(reason, [...(this.controls.get(reason) ?? []), label]);
    const id = this.idOf([...this.controls.keys()].indexOf(reason));
    return { disabled: true, title: reason, 'aria-describedby': id };
  }

  /** The reasons of all the controls so far. Those with the same reason share a sentence. */
  draw(): Child {
    const sentences = [...this.controls].map(([reason, labels], at) => [
      h('span', { id: this.idOf(at) }, h('b', {}, `${listed(labels)}:`), ` ${reason}`),
      ' ',
    ]);
    return h('p', { key: 'excuses', class: 'excuses dim' }, sentences);
  }

  private idOf(index: number): string {
    // An id may hold no space, and an actor's name may.
    return `off-${this.part.replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}-${index}`;
  }
}
