import { isObject, isSameData } from '../data/checks.js';
import type { AnyRequest } from '../model/any-game.js';
import { refuse } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { ApplyOptions } from '../model/inputs.js';
import type { Core } from '../round/port.js';
import { view } from '../view/view.js';

/** What makes a request the question that it is. Its clocks run on, and an event has further fields. */
const FIELDS = ['id', 'kind', 'side', 'actor', 'prompt', 'options', 'min', 'max', 'cause'];

/** Refuses an input unless the request that its player saw is the one that it would answer. */
export function checkAsked(core: Core, actor: unknown, { asked, side }: ApplyOptions): void {
  const request = isObject(asked) && core.requests.open.list().find(({ id }) => id === asked.id);
  const isFor =
    request &&
    (actor === undefined ||
      (request.kind === 'pick'
        ? core.roster.find(actor as Id)?.side === request.actor.side
        : request.actor.id === actor));
  if (isFor) {
    const open = core.requests.describe(request);
    const same = (key: string) => isSameData(open[key as keyof AnyRequest], asked[key]);
    // An answer that depended on a hidden cause would let a side test its guesses.
    const isHidden = (key: string) =>
      key === 'cause' && side !== undefined && !!core.rules.fog && !showsCause(core, side, open);
    if (FIELDS.every((key) => same(key) || isHidden(key))) return;
  }
  refuse('stale', 'The request that this input answers has closed or changed.');
}

function showsCause(core: Core, side: Id, open: AnyRequest): boolean {
  const seen = view(core, side).requests.find(({ id }) => id === open.id);
  return isSameData(Reflect.get(seen ?? {}, 'cause'), Reflect.get(open, 'cause'));
}
