import { isPlainObject } from '../data/checks.js';
import { isReference } from '../data/paths.js';
import type { AnyInput } from '../model/any-game.js';
import type { Action, Id } from '../model/game.js';
import type { Core } from '../round/port.js';
import { holdsObjects } from '../rules/actions.js';
import { StateNames } from './state-names.js';
import { textOf } from './text.js';

/** Marks in a key, which no value of a game's can be taken for. */
const [TEXT, LIST, FIELDS, END] = [Symbol(), Symbol(), Symbol(), Symbol()];
/** What lies deeper in a target goes into its key as text, which also copes with cycles. */
const DEEPEST = 3;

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

  /**
   * A legal input of another copy of this very position, with this copy's objects in it. Only its
   * actor's actions are listed for that.
   */
  twinOf<T extends AnyInput>(input: T, key: Key): T | undefined {
    if (input.type !== 'declare' || !holdsObjects(input.action)) return input;
    return this.core
      .legalActions(input.actor)
      .map((action) => ({ ...input, action }))
      .find((twin) => this.of(twin) === key);
  }

  private addAction(key: Key, action: Action): Key {
    for (const field in action)
      if (field !== 'feat' && field !== 'target' && action[field] !== undefined)
        return this.add(key, action);
    return this.add(key.and(action.feat), action.target);
  }

  private add(key: Key, value: unknown, depth = 0): Key {
    if (!isReference(value) && (!depth || typeof value === 'string' || Number.isFinite(value)))
      return key.and(value);
    const { state, rules } = this.core;
    const names = (this.names ??= new StateNames(state, rules.frozen));
    const name = isReference(value) && names.get(value);
    if (name) return key.and(TEXT).and(name);
    const isList = Array.isArray(value);
    if (depth === DEEPEST || !isReference(value) || !(isList || isPlainObject(value)))
      return key.and(TEXT).and(textOf(value, rules.frozen, names));
    key = key.and(isList ? LIST : FIELDS);
    if (isList) for (const item of value) key = this.add(key, item, depth + 1);
    else {
      for (const field of Object.keys(value).sort())
        if (value[field] !== undefined) key = this.add(key.and(field), value[field], depth + 1);
    }
    return key.and(END);
  }
}
