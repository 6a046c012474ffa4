import { isList, isSameData, need } from '../data/checks.js';
import type { GameTypes } from '../model/game.js';
import type { Refusal } from '../model/inputs.js';
import type { MenuEntry } from './types.js';

/**
 * A menu that has been narrowed by some picks. It never changes: `pick` and `back` give another.
 * @category Seats
 */
export interface Picker<G extends GameTypes = GameTypes> {
  /** What is to be picked now; `undefined` once all is. */
  readonly field: string | undefined;
  /** The values that the field has. One is `undefined` if only some entries have the field. */
  readonly choices: readonly {
    /** What to pass to `pick`. */
    value: unknown;
    /** Set if all that it leads to is refused. */
    refusal?: Refusal;
  }[];
  /** Once all is picked: the entry to send, or its refusal. */
  readonly entry: MenuEntry<G> | undefined;
  /** Narrows it to one of the `choices`. Values compare deeply. */
  pick: (value: unknown) => Picker<G>;
  /** Takes the last pick back. With none, it gives this picker. */
  back: () => Picker<G>;
}

/**
 * Narrows a menu a field at a time: the unit, the ability, its target, and then Confirm. A field is
 * one of the action or of the input. It is skipped if no entry that is left has it.
 * @example
 * ```ts
 * import { pickFrom, type Seat } from 'roundkeeper/seat';
 *
 * export async function shoot(seat: Seat, target: string) {
 *   const { entry } = pickFrom(seat.menu, ['feat', 'target']).pick('shoot').pick(target);
 *   if (entry && !entry.refusal) await seat.send(entry.input);
 * }
 * ```
 * @category Seats
 */
export function pickFrom<G extends GameTypes = GameTypes>(
  menu: readonly MenuEntry<G>[],
  fields: readonly string[],
): Picker<G> {
  need(isList(menu), 'The menu', "a seat's menu", menu);
  need(isList(fields), 'The fields', "an array such as ['actor', 'feat', 'target']", fields);
  return narrowed(menu, [...fields], undefined);
}

function narrowed<G extends GameTypes>(
  entries: readonly MenuEntry<G>[],
  fields: readonly string[],
  before: Picker<G> | undefined,
): Picker<G> {
  const at = fields.findIndex((key) => entries.some((entry) => valueOf(entry, key) !== undefined));
  const field = fields[at];
  const groups = field === undefined ? [] : groupBy(entries, field);
  const picker: Picker<G> = Object.freeze({
    field,
    choices: Object.freeze(
      groups.map(([value, group]) => {
        const { refusal } = bestOf(group)!;
        return Object.freeze(refusal ? { value, refusal } : { value });
      }),
    ),
    entry: field === undefined ? bestOf(entries) : undefined,
    pick(value: unknown) {
      // The very value comes first, so that it keeps its own entry among equal twins.
      const [, group] = groups.find(([each]) => isSameData(each, value)) ?? [];
      need(group, `The pick for ${field ?? 'a picker that is done'}`, 'one of its choices', value);
      const own = group.filter((entry) => valueOf(entry, field!) === value);
      const isTwin = own.length && !bestOf(own)!.refusal;
      return narrowed(
        isTwin ? [...new Set([...own, ...group])] : group,
        fields.slice(at + 1),
        picker,
      );
    },
    back: () => before ?? picker,
  });
  return picker;
}

function valueOf({ input }: { input: object }, field: string): unknown {
  const owners = [input, Reflect.get(input, 'action') as object | undefined];
  const owner = (field === 'actor' ? owners : owners.reverse()).find(
    (each) => each && Object.hasOwn(each, field),
  );
  return owner && Reflect.get(owner, field);
}

function groupBy<Entry extends { input: object }>(entries: readonly Entry[], field: string) {
  const groups: [unknown, Entry[]][] = [];
  for (const entry of entries) {
    const value = valueOf(entry, field);
    const group = groups.find(([each]) => isSameData(each, value));
    if (group) group[1].push(entry);
    else groups.push([value, [entry]]);
  }
  return groups;
}

const bestOf = <Entry extends { refusal?: Refusal }>(entries: readonly Entry[]) =>
  entries.find(({ refusal }) => !refusal) ?? entries[0];
