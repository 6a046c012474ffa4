import { defineRules } from 'roundkeeper';
import type { Battle, BattleEvent, BattleView, GameTypes, Id } from 'roundkeeper';
import type { SeenAction, SeenEvent, SeenView } from 'roundkeeper';
import { same } from './same.js';

interface Plain {
  state: { hidden: string[] };
  actor: 'spy' | 'guard';
  action: { feat: 'trap'; target: number } | { feat: 'wait' };
  cue: { noise: number };
  effect: 'poison';
  choice: { door: string };
  view: { count: number };
}
interface Game extends Plain {
  event: 'appeared' | 'vanished';
}
const feats = { trap: { targeted: true, run() {} }, wait: { run() {} } } as const;

// The rules get whole things, and may give back less.
defineRules<Game>({
  feats,
  view: (state, _side, ctx) => ({ count: ctx.actors().length - state.hidden.length }),
  fog: {
    actor(ctx, id, _side) {
      same<typeof id, 'spy' | 'guard'>(true);
      same<typeof _side, Id>(true);
      // @ts-expect-error a query changes nothing
      ctx.leave(id);
      return !ctx.state.hidden.includes(id);
    },
    action: (_, { action }) =>
      action.feat === 'trap' && action.target > 0 ? { feat: 'trap' } : action,
    cue: (_, cue) => (cue.noise > 3 ? cue : undefined),
    effect: (_, effect) => (effect.kind === 'poison' ? undefined : effect),
    spectators: ['audience'],
  },
});
// @ts-expect-error `feat` must stay
defineRules<Game>({ feats, fog: { action: () => ({ target: 1 }) } });
// @ts-expect-error no such feat
defineRules<Game>({ feats, fog: { action: () => ({ feat: 'fly' }) } });
// @ts-expect-error not a cue of this game
defineRules<Game>({ feats, fog: { cue: () => 'bang' } });

// Every action in a view may lack fields.
declare const battle: Battle<Game>;
const view = battle.view('guard');
same<typeof view, SeenView<Game>>(true);
same<typeof view.state, { count: number }>(true);
same<NonNullable<typeof view.currentAction>['action'], SeenAction<Game>>(true);
const _queued = view.actors[0]!.queued![0]!.action;
same<typeof _queued, SeenAction<Game>>(true);
if (_queued.feat === 'trap') same<typeof _queued.target, number | undefined>(true);
for (const request of view.requests) {
  same<NonNullable<typeof request.cause>['action'], SeenAction<Game>>(true);
  if (request.kind === 'choose') same<typeof request.options, string[]>(true);
}

// So may those in events, for a side. The host's are whole.
battle.on('actionStart', (event) => {
  if (event.action.feat === 'trap') same<typeof event.action.target, number>(true);
  const _seen = battle.viewEvent(event, 'guard')!;
  same<typeof _seen.type, 'actionStart'>(true);
  same<typeof _seen.action, SeenAction<Game>>(true);
  same<NonNullable<typeof _seen.cause>['action'], SeenAction<Game>>(true);
});
const seen = battle.viewEvent(battle.step()!, 'guard');
export const sent: SeenEvent<Game> | undefined = seen;
// @ts-expect-error its action may not be whole
export const whole: BattleEvent<Game> | undefined = seen;
if (seen?.type === 'appeared') same<typeof seen.actor, 'spy' | 'guard'>(true);
if (seen?.type === 'vanished') same<typeof seen.to, Id>(true);
if (seen?.type === 'cue') same<typeof seen.cue, { noise: number }>(true);
if (seen?.type === 'request' && seen.cause) same<typeof seen.cause.action, SeenAction<Game>>(true);

// Other games, and helpers for every game, keep their types.
declare const plain: Battle<Plain>;
const _plainView = plain.view('guard');
same<typeof _plainView, BattleView<Plain>>(true);
same<ReturnType<typeof plain.view>, BattleView<Plain>>(true);
same<Extract<BattleEvent<Plain>['type'], 'appeared' | 'vanished'>, never>(true);
plain.on('actionStart', (event) => {
  const _seen = plain.viewEvent(event, 'guard');
  same<typeof _seen, typeof event | undefined>(true);
});
export const viewOf = <G extends GameTypes>(any: Battle<G>): BattleView<G> => any.view('guard');
viewOf(battle);
