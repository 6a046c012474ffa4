import { isReference } from '../data/paths.js';
import type { AnyInput } from '../model/any-game.js';
import type { Action, Id } from '../model/game.js';
import type { Core } from '../round/port.js';
import { StateNames } from './state-names.js';
import { textOf } from './text.js';

/** Stands for a series of values: the same series gives the same object. Joining text costs far more. */
export class Key {
  // Most keys only ever grow one way, and need no map.
  private firstValue: unknown = undefined;
  private first: Key | undefined = undefined;
  private others: Map<unknown, Key> | undefined = undefined;

  and(value: unknown): Key {
    if (!this.first) {
      this.firstValue = value;
      return (this.first = new Key());
    }
    if (value === this.firstValue) return this.first;
    let key = (this.others ??= new Map<unknown, Key>()).get(value);
    if (!key) this.others.set(value, (key = new Key()));
    return key;
  }
}

/**
 * Gives each input a key that says what it means, so that it is known again in another copy of the
 * battle. There the objects are others, and an index or an action's id may stand for something else.
 */
export class InputKeys {
  private names: StateNames | undefined = undefined;

  /** It holds until the battle plays on. All keys that are to be compared grow from one `empty`. */
  constructor(
    private readonly core: Core,
    private readonly empty: Key,
  ) {}

  /** Whether any input so far has held an object. */
  get metObjects(): boolean {
    return !!this.names;
  }

  of(input: AnyInput): Key {
    const actor = (input as { actor: Id }).actor;
    const key = this.empty.and(input.type).and(actor);
    if (input.type === 'declare') return this.addAction(key, input.action as Action);
    const { request, actions } = this.core.roster.get(actor);
    if (input.type === 'react' && request?.kind === 'offer' && input.index !== null)
      return this.add(key, request.prompt.options[input.index]);
    if (input.type === 'choose' && request?.kind === 'choice') {
      const picked = input.indices.map((index) => request.asker.options[index]);
      return this.add(key.and(request.prompt), picked);
    }
    if (input.type === 'retract')
      return key.and(actions.toArray().findIndex(({ id }) => id === input.id));
    return key;
  }

  private addAction(key: Key, action: Action): Key {
    for (const field in action)
      if (field !== 'feat' && field !== 'target' && action[field] !== undefined)
        return this.add(key, action);
    return this.add(key.and(action.feat), action.target);
  }

  private add(key: Key, value: unknown): Key {
    if (!isReference(value)) return key.and(value);
    const { state, rules } = this.core;
    this.names ??= new StateNames(state, rules.frozen);
    // `Object` keeps its text apart from a string that reads the same.
    return key.and(Object).and(textOf(value, rules.frozen, this.names));
  }
}
