import type { IntrusiveList, ListNode } from '../../lists/intrusive-list.js';
import type { ReadonlyList } from '../../lists/readonly-list.js';

/** A part as all others see it: they call its methods, and can change none of its data. */
export type Sealed<Part> = { readonly [Key in keyof Part]: Unchanging<Part[Key]> };

type Unchanging<T> =
  T extends IntrusiveList<infer Node extends ListNode<Node>>
    ? ReadonlyList<Node>
    : T extends Map<infer Key, infer Value>
      ? ReadonlyMap<Key, Value>
      : T extends Set<infer Item>
        ? ReadonlySet<Item>
        : T extends (infer Item)[]
          ? readonly Item[]
          : T;

/** A record as the part that owns these of its fields sees it. To all others they are read-only. */
export type Own<Record, Field extends keyof Record = keyof Record> = Record extends unknown
  ? Omit<Record, Field> & { -readonly [Key in Field]: Record[Key] }
  : never;
