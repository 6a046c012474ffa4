import type { Battle } from '../battle.js';
import { isSameData } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import { copyData } from '../data/json.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { PlayerInput } from '../model/inputs.js';
import { commitRefusal } from '../round/port.js';
import type { MenuGroup } from '../seat/protocol.js';
import type { MenuEntry } from '../seat/types.js';
import { noteListed } from '../session/send.js';

/** What each side can send now. Targets in it are the battle's own objects. */
export class Menus {
  private readonly known = new Map<Id, MenuEntry[]>();
  private revision = -1;

  constructor(
    private readonly battle: Battle,
    private readonly listsRefused: boolean,
    private readonly onError: (error: unknown) => void,
  ) {}

  of(side: Id): MenuEntry[] {
    const { battle, known } = this;
    if (this.revision !== battle.revision) known.clear();
    this.revision = battle.revision;
    if (!known.has(side)) {
      try {
        known.set(side, this.list(side));
      } catch (error) {
        known.set(side, []);
        this.onError(error);
      }
    }
    return known.get(side)!;
  }

  /** The legal entry that a seat's copy of an input stands for, if any. */
  find(side: Id, input: unknown, twin: number): PlayerInput | undefined {
    const equal = this.of(side).filter((entry) => !entry.refusal && isSameData(entry.input, input));
    return (equal[twin] ?? equal[0])?.input;
  }

  private list(side: Id): MenuEntry[] {
    const { battle } = this;
    const isIdle = battle.phase === 'idle';
    const legal = isIdle ? this.declarations(side) : battle.legalInputs(side);
    if (!this.listsRefused) return legal.map((input) => ({ input }));
    const declaring = isIdle
      ? battle.actors(side)
      : battle.requests.flatMap((each) =>
          each.side === side && each.kind === 'declare' ? each.actor : [],
        );
    const others = legal
      .filter(({ actor }) => !declaring.includes(actor))
      .map((input) => ({ input }));
    return [...declaring.flatMap((actor) => this.withRefused(actor, legal, isIdle)), ...others];
  }

  private declarations(side: Id): PlayerInput[] {
    const { battle } = this;
    const inputs = battle
      .actors(side)
      .flatMap((actor) =>
        battle.legalActions(actor).map((action) => ({ type: 'declare', actor, action })),
      );
    return noteListed(battle[INTERNALS].session, inputs as AnyInput[]) as PlayerInput[];
  }

  /** Refused actions keep their places among the legal ones, so that a screen's buttons do too. */
  private withRefused(actor: Id, legal: PlayerInput[], isIdle: boolean): MenuEntry[] {
    const { battle } = this;
    const own = legal.filter((input) => input.actor === actor);
    const entries: MenuEntry[] = [];
    let next = 0;
    for (const { action, refusal } of battle.menu(actor)) {
      const input = { type: 'declare', actor, action } as const;
      if (refusal) entries.push({ input, refusal });
      else if (isSameData(input, own[next])) entries.push({ input: own[next++]! });
    }
    for (const input of own.slice(next)) entries.push({ input });
    const message = !isIdle && commitRefusal(battle[INTERNALS].session.core, actor);
    if (message)
      entries.push({ input: { type: 'commit', actor }, refusal: { code: 'notAllowed', message } });
    return entries;
  }
}

/** A menu as it is sent: each group as JSON text. Throws a `SaveError` at a target that JSON would lose. */
export function groupsOf(entries: readonly MenuEntry[]): string[] {
  const groups: MenuGroup[] = [];
  for (const { input, refusal } of entries) {
    const { type, actor, action, ...rest } = input as PlayerInput & { action?: { feat: string } };
    const { feat, ...fields }: Record<string, unknown> & { feat?: string } = action ?? rest;
    let group = groups.at(-1);
    if (!group || group.type !== type || group.actor !== actor || group.feat !== feat)
      groups.push((group = { type, actor, feat, items: [] }));
    if (refusal) (group.refusals ??= {})[group.items.length] = refusal;
    const isTargetOnly = fields.target !== undefined && Object.keys(fields).length === 1;
    group.items.push(isTargetOnly ? [fields.target] : fields);
  }
  return groups.map((group) => JSON.stringify(copyData(group, 'menu')));
}
