import { isId, isObject } from '../data/checks.js';
import { isReference } from '../data/paths.js';
import type { AnyInput } from '../model/any-game.js';
import type { Action } from '../model/game.js';
import type { Machine } from '../round/machine.js';
import { entriesOf, textOf } from './text.js';

/**
 * Gives each input a key that says what it means, so that it is known again in another copy of the
 * battle. There the objects are others, and an index or an action's id may stand for something else.
 */
export class InputKeys {
  private names: Map<object, string> | undefined = undefined;

  /** It holds until the battle plays on. */
  constructor(private readonly m: Machine) {}

  of(input: AnyInput): string {
    if (!('actor' in input)) return input.type;
    const { actor } = input;
    const head = input.type + (typeof actor === 'string' ? `"${actor}"` : textOf(actor));
    if (input.type === 'declare') return head + this.ofAction(input.action as Action);
    const { request, actions } = this.m.roster.find(actor as never) ?? {};
    if (input.type === 'react' && request?.kind === 'offer' && input.index !== null)
      return head + this.text(request.prompt.options[input.index]);
    if (input.type === 'choose' && request?.kind === 'choice') {
      const { options } = request.asker;
      return head + request.prompt + this.text(input.indices.map((index) => options[index]));
    }
    if (input.type === 'retract')
      return head + actions?.toArray().findIndex(({ id }) => id === input.id);
    return head;
  }

  private ofAction(action: Action): string {
    for (const key in action) if (key !== 'feat' && key !== 'target') return this.text(action);
    return `${action.feat} ${this.text(action.target)}`;
  }

  private text(value: unknown): string {
    if (!isReference(value)) return textOf(value);
    return textOf(value, (this.names ??= namesIn(this.m.state)));
  }
}

/**
 * Names each object of the state by where it is, since what it holds varies with the dice. An item
 * of a list goes by its `id` if it has one, as its index shifts when others come and go.
 */
function namesIn(state: unknown): Map<object, string> {
  const names = new Map<object, string>(isReference(state) ? [[state, 'state']] : []);
  for (const [owner, name] of names) {
    const isList = Array.isArray(owner) || owner instanceof Set;
    const taken = new Set<unknown>();
    for (const [key, item] of entriesOf(owner)) {
      if (!isReference(item) || names.has(item)) continue;
      const id = isList && isObject(item) && isId(item.id) && !taken.has(item.id) && item.id;
      taken.add(id);
      names.set(item, id === false ? `${name}.${textOf(key)}` : `${name}#${textOf(id)}`);
    }
  }
  return names;
}
