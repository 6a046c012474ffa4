import { isList, isObject, need } from '../data/checks.js';
import type { AnyInput } from '../model/any-game.js';
import { messageOf } from '../model/errors.js';
import type { ActionInput, GameTypes } from '../model/game.js';
import type { Random } from '../random/random.js';
import { show } from '../random/show.js';
import { playAlone, type Core, type Played, type Request, type Solo } from '../round/port.js';

/**
 * The answer to one request, in the `picks` of a preview, of odds or of a rig.
 * @category Previews
 */
export type ScriptedPick<G extends GameTypes = GameTypes> =
  number | readonly number[] | ActionInput<G> | null;

/** Refuses `picks` that are no list. Each is judged when its request comes. */
export function checkPicks(picks: unknown): asserts picks is readonly unknown[] {
  need(isList(picks), 'picks', 'an array with an answer for each request, such as [0]', picks);
}

/** Answers for requests, one each. */
export class Picks {
  private readonly picks: readonly unknown[];
  private used = 0;

  /** Once they have run out, offers are passed. With `mayStop`, play stops at a choice or an ask. */
  constructor(
    picks: unknown,
    private readonly mayStop = false,
  ) {
    checkPicks(picks);
    this.picks = [...picks];
  }

  /** Plays with the picks that are left. After a bad one it finishes as a timeout would, and throws. */
  play(core: Core, start: Solo['start'], random: Random | undefined): Played {
    let fault: Error | undefined;
    const answer: Solo['answer'] = (request) => {
      if (this.mayStop && this.used === this.picks.length && request.kind !== 'offer')
        return 'stop';
      fault ??= this.send(core, request);
      return fault ? 'giveUp' : 'sent';
    };
    try {
      const played = playAlone(core, { start, answer, random });
      if (!fault) return played;
    } catch (error) {
      if (!fault) throw error;
    }
    throw fault;
  }

  /** Answers a request with the next pick, or gives the reason why it cannot. */
  private send(core: Core, request: Request): Error | undefined {
    const at = this.used;
    const isLeft = at < this.picks.length;
    if (!isLeft && request.kind === 'choice')
      return new RangeError(`picks has run out after ${at}: add indices for ${describe(request)}.`);
    try {
      core.apply(inputFor(request, isLeft ? this.picks[this.used++] : null));
    } catch (cause) {
      const what = isLeft ? `picks[${at}]` : 'Passing';
      const message = `${what} does not answer ${describe(request)}. ${messageOf(cause)}`;
      return new RangeError(message, { cause });
    }
  }
}

function inputFor({ kind, actor: { id: actor } }: Request, pick: unknown): AnyInput {
  if (kind === 'offer') return { type: 'react', actor, index: pick as number };
  if (kind === 'choice')
    return { type: 'choose', actor, indices: (typeof pick === 'number' ? [pick] : pick) as [] };
  if (pick === null) return { type: 'commit', actor };
  need(isObject(pick), 'The answer to an ask', 'an action, or null to finish', pick);
  return { type: 'declare', actor, action: pick };
}

const describe = (request: Request): string =>
  `the ${request.kind}${request.kind === 'choice' ? ` ${show(request.prompt)}` : ''} put to actor ${show(request.actor.id)}`;
