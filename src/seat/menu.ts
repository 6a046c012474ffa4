import { isList, isSameData } from '../data/checks.js';
import type { Id } from '../model/game.js';
import { freeze } from './patch.js';
import type { MenuGroup, News } from './protocol.js';
import type { MenuEntry } from './types.js';

/** A menu as it was sent, and as the seat shows it. */
export interface Menu {
  readonly groups: readonly (readonly MenuEntry[])[];
  readonly entries: readonly MenuEntry[];
}

export function readMenu(
  sent: NonNullable<News['menu']>,
  old: Menu | undefined,
  actors: readonly Id[] | undefined,
): Menu {
  const groups = sent.flatMap((each) =>
    Array.isArray(each) ? old!.groups.slice(each[0], each[0] + each[1]) : [entriesOf(each)],
  );
  const entries = groups.flat().filter(({ input }) => actors?.includes(input.actor) ?? true);
  return {
    groups,
    entries: old && isSameData(old.entries, entries) ? old.entries : Object.freeze(entries),
  };
}

function entriesOf({ type, actor, feat, items, refusals }: MenuGroup): MenuEntry[] {
  return items.map((item, at) => {
    const fields = isList(item) ? { target: item[0] } : item;
    const input = {
      type,
      actor,
      ...(feat === undefined ? fields : { action: { feat, ...fields } }),
    };
    const refusal = refusals?.[at];
    return freeze(refusal ? { input, refusal } : { input }) as MenuEntry;
  });
}

/** Targets travel as copies, so equal ones are told apart by their order on the menu. */
export function twinOf(menu: Menu | undefined, input: unknown): number {
  const action: unknown = Reflect.get(Object(input) as object, 'action');
  const own =
    action && menu?.entries.find((entry) => Reflect.get(entry.input, 'action') === action);
  if (!own) return 0;
  return menu!.entries.filter((entry) => isSameData(entry, own)).indexOf(own as MenuEntry);
}
