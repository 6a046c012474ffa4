import type { Battle } from '../battle.js';
import type { AnyRequest } from '../model/any-game.js';
import type { Action, GameTypes, Id } from '../model/game.js';
import type { PlayerInput } from '../model/inputs.js';
import type { Core, Task } from '../round/port.js';
import { actionText, plain } from './words.js';

export const DRIVEN = {
  table: 'A table plays this battle.',
  loop: 'playRound or playback plays this battle.',
};
export const OVER = 'The battle is over.';

/** An entry of a list of actions. Those of one feat fold together. */
export interface Listed {
  label: string;
  feat: string | undefined;
}

/** An input that a click sends. */
export interface Offer extends Listed {
  send(): void;
}

/** Sends an input as data, and throws if it is refused. */
export function apply(battle: Battle, input: unknown): void {
  const result = battle.apply(input);
  if (!result.ok) throw new Error(result.message);
}

/** What an actor may declare. It goes by `declare`, since a target may be an object of the state's. */
export const declarations = (battle: Battle, actor: Id): Offer[] =>
  battle.legalActions(actor).map((action) => ({
    label: actionText(action),
    feat: action.feat,
    send: () => battle.declare(actor, action),
  }));

/** What an actor's feats list and it may not declare, each with the reason. */
export const refusals = (battle: Battle, actor: Id): (Listed & { reason: string })[] =>
  battle
    .menu(actor)
    .flatMap(({ action, refusal }) =>
      refusal ? { label: actionText(action), feat: action.feat, reason: refusal.message } : [],
    );

/** The answers to an offer or a pick. Each names its request, so a late click is refused. */
export function answers(
  battle: Battle,
  request: Extract<AnyRequest, { kind: 'react' | 'activate' }>,
): Offer[] {
  const entryOf = (input: PlayerInput<GameTypes>): Listed => {
    if (input.type !== 'react') return { label: plain(input.actor), feat: undefined };
    if (input.index === null) return { label: 'Pass', feat: undefined };
    const action = request.options[input.index] as Action;
    return { label: actionText(action), feat: action.feat };
  };
  // An offer or a pick is only ever open alone.
  return battle.legalInputs(request.side).map((input) => ({
    ...entryOf(input),
    send: () => apply(battle, { ...input, request: request.id }),
  }));
}

/** Why no input at all would be taken. */
export const whyNoInput = (battle: Battle): string | false =>
  battle.replaying ? 'A replay is playing.' : battle.phase === 'over' && OVER;

/** The last action that an actor could take back: not the rules' own, nor one of an earlier stage. */
export function lastDeclared({ roster, planning, round }: Core, actor: Id): Task | undefined {
  const queued = (planning.openPlan(roster.get(actor))?.actions.toArray() ?? []) as Task[];
  const isOfNow = ({ stage }: Task) => round.phase === 'idle' || stage?.name === round.stage.name;
  return queued.filter((task) => task.source !== 'rules' && isOfNow(task)).at(-1);
}
