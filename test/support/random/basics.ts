// The part of the random rules that every seed has.
import { tread } from './frozen.js';
import {
  anEntrant,
  aUnit,
  deed,
  fail,
  IDS,
  mayDeclare,
  remember,
  SIDES,
  someone,
  wear,
} from './pieces.js';

const known = (ctx, who) =>
  ctx.random.pick([...ctx.state.ids, ...ctx.queued(who).map(({ id }) => id)]);

/** What any rule may do, given an actor that is in the battle. */
const MOVES = {
  followUp: (ctx, who) => remember(ctx, ctx.followUp(deed(ctx), who)),
  internal: (ctx, who) => remember(ctx, ctx.followUp({ feat: 'echo' }, who)),
  enqueue: (ctx, who) => remember(ctx, ctx.enqueue(deed(ctx), who)),
  schedule: (ctx, actor) =>
    remember(ctx, ctx.schedule(deed(ctx), { after: ctx.random.int(0, 3), actor })),
  cancel: (ctx, who) => ctx.cancelAction(known(ctx, who)),
  amend: (ctx, who) =>
    ctx.amend(known(ctx, who), { power: ctx.random.int(1, 9), unit: aUnit(ctx) }),
  offer: (ctx, who) => ctx.offer(who, [deed(ctx), deed(ctx)]),
  ask: (ctx, who) => ctx.ask(who),
  cue: (ctx) => ctx.cue({ time: ctx.time }),
  addEffect(ctx, on) {
    const { random } = ctx;
    const until = {
      at: random.pick(['turnStart', 'turnEnd', 'roundEnd']),
      count: random.int(1, 2),
    };
    ctx.addEffect({
      kind: random.pick(['burn', 'watch']),
      on,
      source: someone(ctx),
      data: { heat: 0 },
      endsWithSource: random.chance(0.5),
      ...random.pick([{}, { until }, { until: { ...until, of: someone(ctx) } }]),
    });
  },
  removeEffect: (ctx, who) =>
    ctx.effects(who).length > 0 && ctx.removeEffect(ctx.effects(who)[0].id),
  join(ctx) {
    const id = ctx.random.pick(IDS);
    const late = ctx.random.pick(['next', 'nextRound']);
    if (!ctx.has(id)) ctx.join(anEntrant(ctx.random, ctx.state, id), { late });
  },
  leave: (ctx, who) => ctx.leave(who),
  skipTurn: (ctx, who) => ctx.skipTurn(who),
  endTurn: (ctx) => ctx.endTurn(),
  replaceUnit(ctx) {
    // The old one lives on wherever else it stands.
    const name = ctx.random.int(0, 1);
    ctx.state.units[name] = { name, wear: 0 };
  },
  markCard(ctx, who) {
    const card = ctx.deck(who)?.draw[0];
    if (card) wear(ctx, (card.unit ??= aUnit(ctx)));
  },
  irreversible: (ctx) => ctx.irreversible(),
  fail,
};

const endBattle = (odds) => (ctx, who) =>
  ctx.random.int(0, odds) === 0 && ctx.endBattle({ winner: who, unit: aUnit(ctx) });

function aDeadline({ int, chance }, onTimeout) {
  const bank = chance(0.4) ? { ticks: int(1, 4), gain: int(0, 2) } : undefined;
  return {
    ticks: int(bank ? 0 : 1, 4),
    answer: chance(0.4) ? int(1, 3) : undefined,
    bank,
    onTimeout,
  };
}

export function basics({ dice, move, sometimes, heat, someHooks, isListed, long }) {
  const { pick, int, chance } = dice;
  const budget = pick([undefined, 1, 2, (ctx) => 1 + (ctx.round % 3)]);
  const cost = int(1, 2);
  const played = pick([[], [], ['red'], ['red', 0], SIDES]);

  return {
    moves: [...Object.values(MOVES), endBattle(long ? 200 : 2)],
    declarable: ['hit', 'dance', 'trick', 'trick'],
    rules: {
      budget,
      autoCommit: budget !== undefined && chance(0.4),
      deck: { handSize: 2, refill: pick(['roundStart', 'never']) },
      deadline: chance(0.5) ? aDeadline(dice, sometimes) : undefined,
      ai(ctx, offered) {
        if (!played.includes(ctx.sideOf(ctx.actor))) return undefined;
        if (ctx.random.int(0, 3) === 0) return [];
        if (offered) return ctx.random.pick(offered);
        return [deed(ctx)].filter(
          ({ feat }) =>
            isListed(ctx, feat) &&
            mayDeclare(ctx, { feat }) &&
            ctx.budget(ctx.actor) >= (feat === 'trick' ? cost : 1),
        );
      },
    },
    hooks: someHooks(sometimes),
    effects: {
      burn: { ...someHooks(heat), expire: heat },
      watch: { ...someHooks(heat), scope: 'all' },
    },
    feats: {
      hit: {
        targeted: true,
        options: (ctx) => ctx.actors(),
        canRun: (ctx, { target }) => ctx.has(target) || 'The target is gone',
        retarget: (ctx) => (ctx.random.int(0, 1) ? ctx.actors()[0] : undefined),
        run(ctx, { power = 1, unit, tile }) {
          wear(ctx, unit);
          tread(ctx, tile);
          ctx.state.sum += power * ctx.random.roll('2d6');
          sometimes(ctx);
        },
      },
      dance: {
        *run(ctx, { unit, tile }) {
          for (let steps = ctx.random.int(0, 3); steps > 0; steps--) {
            yield { steps };
            wear(ctx, unit);
            tread(ctx, tile);
            ctx.state.sum += ctx.random.int(1, 6);
            sometimes(ctx);
          }
        },
      },
      trick: {
        cost,
        run(ctx, { unit, tile }) {
          wear(ctx, unit);
          tread(ctx, tile);
          move(ctx);
        },
      },
      echo: { internal: true, run: sometimes },
    },
  };
}
