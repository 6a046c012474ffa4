// Choices, and the unions that grow only through the game's type.
import { defineRules, type Battle, type BattleEvent, type BattleRequest } from 'roundkeeper';
import type { ChoiceRequest, Context, Input, ListenerArguments, RoundContext } from 'roundkeeper';
import { same } from './same.js';

type Unit = 'imp' | 'monk';
interface Plain {
  state: number;
  action: { feat: 'swap' } | { feat: 'hit'; target: Unit };
  actor: Unit;
  cue: 'flash';
}
interface Game extends Plain {
  choice: { discard: number; replacement: Unit };
  event: 'cardsMoved' | 'actorChanged';
}

defineRules<Game>({
  feats: {
    hit: { targeted: true, run() {} },
    swap: {
      waits: true,
      *run(ctx) {
        yield 'flash' as const;
        const outcome = yield* ctx.play({ feat: 'hit', target: 'imp' });
        // @ts-expect-error not an outcome
        if (outcome === 'missed') return;
        const _units = yield* ctx.choose(ctx.actor, 'replacement', ctx.actors(), { min: 0 });
        same<typeof _units, Unit[]>(true);
        const _all = yield* ctx.chooseAll('discard', [{ actor: 'imp', options: [ctx.state] }]);
        same<typeof _all, number[][]>(true);
      },
    },
  },
  aiChoose(_ctx, request) {
    if (request.prompt === 'discard') same<typeof request.options, number[]>(true);
    return [0];
  },
});

declare const ctx: Context<Game>;
// @ts-expect-error unknown prompt
ctx.choose('imp', 'discrad', [1]);
// @ts-expect-error the options of another prompt
ctx.choose('imp', 'discard', ['monk']);
// @ts-expect-error wrong option
ctx.choose('imp', 'replacement', ['ogre']);
// @ts-expect-error unknown prompt
ctx.chooseAll('discrad', []);
// @ts-expect-error the options of another prompt
ctx.chooseAll('replacement', [{ actor: 'imp', options: [1] }]);
// @ts-expect-error missing target
ctx.play({ feat: 'hit' });
declare const round: RoundContext<Game>;
// @ts-expect-error a round hook cannot wait
round.choose('imp', 'discard', [1]);
declare const plainCtx: Context<Plain>;
// @ts-expect-error a game with types of its own must list its prompts
plainCtx.choose('imp', 'discard', [1]);

type Added<Wide, Narrow> = Exclude<Wide, Narrow>;
type OldKinds = 'declare' | 'react' | 'activate';
type NewEvents = 'chosen' | 'cardsMoved' | 'actorChanged' | 'effectChanged';
same<BattleRequest['kind'], OldKinds>(true);
same<BattleRequest<Plain>['kind'], OldKinds>(true);
same<BattleRequest<Game>['kind'], OldKinds | 'choose'>(true);
same<Extract<Input['type'] | Input<Plain>['type'], 'choose'>, never>(true);
same<Added<Input<Game>['type'], Input['type']>, 'choose'>(true);
same<Extract<BattleEvent['type'] | BattleEvent<Plain>['type'], NewEvents>, never>(true);
same<Extract<keyof ListenerArguments<Plain>, NewEvents>, never>(true);
same<Added<BattleEvent<Game>['type'], BattleEvent['type']>, 'chosen' | Game['event']>(true);

declare const battle: Battle<Game>;
for (const request of battle.requests) {
  if (request.kind !== 'choose') continue;
  const asked: ChoiceRequest<Game> = request;
  if (asked.prompt === 'replacement') same<typeof asked.options, Unit[]>(true);
  battle.choose(request.actor, [0]);
  // @ts-expect-error an answer is indices
  battle.choose(request.actor, ['imp']);
}
declare const event: BattleEvent<Game>;
if (event.type === 'chosen' && event.prompt === 'discard')
  same<typeof event.picked, number[]>(true);
if (event.type === 'request' && event.kind === 'choose' && event.prompt === 'replacement') {
  same<typeof event.options, Unit[]>(true);
}
if (event.type === 'cardsMoved') same<typeof event.count, number>(true);
// @ts-expect-error the game does not name this event
if (event.type === 'effectChanged') battle.commit('imp');
declare const input: Input<Game>;
if (input.type === 'choose') same<typeof input.indices, readonly number[]>(true);

// `on` takes every name, and `viewEvent` gives back what it was given.
declare const plain: Battle<Plain>;
plain.on('effectChanged', (_event) => same<typeof _event.effect.on, Unit>(true));
plain.once('actorChanged', (_event) => same<typeof _event.takesTurns, boolean>(true));
plain.off('chosen', () => {});
plain.on('cardsMoved', (moved) => {
  const _seen = plain.viewEvent(moved, 'imp');
  same<typeof _seen, typeof moved | undefined>(true);
});
const _seen = battle.viewEvent(event, 'imp');
same<typeof _seen, BattleEvent<Game> | undefined>(true);
same<ReturnType<typeof plain.viewEvent>, BattleEvent<Plain> | undefined>(true);
// @ts-expect-error not an event
plain.viewEvent({ type: 'change', round: 1, revision: 1 }, 'imp');
