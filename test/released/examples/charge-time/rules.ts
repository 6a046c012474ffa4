// A charge-time battle: a unit acts at 100 charge, and what it does decides how much it spends.
import { Battle, byCharge, defineRules } from 'roundkeeper';
import type { BattleOptions, Context, QueryContext } from 'roundkeeper';

export interface Game {
  state: Record<string, { hp: number; speed: number }>;
  actor: string;
  action:
    | { feat: 'jab'; target: string }
    | { feat: 'cleave'; target: string }
    | { feat: 'chant'; target: string }
    | { feat: 'starfall'; target: string }
    | { feat: 'haste'; target: string }
    | { feat: 'slow'; target: string };
  effect: 'haste' | 'slow';
  cue: string;
  result: string;
}

type Query = QueryContext<Game>;

/** Any other turn spends 100, which is also what the forecast assumes of turns not yet chosen. */
const CHARGE_SPENT: Record<string, number> = { jab: 60, cleave: 140 };
const TEMPO = { haste: 2, slow: 0.5 };
const CHANT_TIME = 12;

const friends = (ctx: Query) => ctx.actors(ctx.sideOf(ctx.actor));
const foes = (ctx: Query) => ctx.actors().filter((id) => !friends(ctx).includes(id));

const aimedAt = (options: (ctx: Query) => string[]) => ({
  targeted: true as const,
  options,
  canRun: (ctx: Query, { target }: { target: string }) =>
    options(ctx).includes(target) || 'No such target',
});

function harm(ctx: Context<Game>, target: string, dice: string) {
  const damage = ctx.random.roll(dice);
  ctx.cue(`${target} takes ${damage}`);
  if ((ctx.state[target]!.hp -= damage) > 0) return;
  ctx.leave(target);
  if (!foes(ctx).length) ctx.endBattle(String(ctx.sideOf(ctx.actor)));
}

/** Haste and slow replace each other, and last for two of the bearer's turns. */
function setTempo(ctx: Context<Game>, { feat, target }: { feat: Game['effect']; target: string }) {
  for (const { id } of ctx.effects(target)) ctx.removeEffect(id);
  ctx.addEffect({ kind: feat, on: target, until: { at: 'turnEnd', count: 2 } });
  // The effect's end needs no rescore, since speed is read again after each of a unit's turns.
  ctx.rescore(target);
}

export const rules = defineRules<Game>({
  planning: 'onTurn',
  budget: 1,
  autoCommit: true,
  order: byCharge({
    speed(ctx) {
      const [tempo] = ctx.effects(ctx.actor);
      return Math.ceil(ctx.state[ctx.actor]!.speed * (tempo ? TEMPO[tempo.kind] : 1));
    },
    spend: (_, { charge, actions: [action] }) =>
      charge - ((action && CHARGE_SPENT[action.feat]) ?? 100),
  }),
  effects: { haste: {}, slow: {} },
  feats: {
    jab: { ...aimedAt(foes), run: (ctx, { target }) => harm(ctx, target, 'd4+1') },
    cleave: { ...aimedAt(foes), run: (ctx, { target }) => harm(ctx, target, '2d4+4') },
    chant: {
      ...aimedAt(foes),
      run: (ctx, { target }) => ctx.schedule({ feat: 'starfall', target }, { after: CHANT_TIME }),
    },
    starfall: {
      ...aimedAt(foes),
      internal: true,
      run: (ctx, { target }) => harm(ctx, target, '2d6+4'),
    },
    haste: { ...aimedAt(friends), run: setTempo },
    slow: { ...aimedAt(foes), run: setTempo },
  },
});

export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  return new Battle(rules, {
    seed,
    state: {
      Quill: { hp: 26, speed: 10 },
      Tamsk: { hp: 22, speed: 8 },
      Cinderhound: { hp: 18, speed: 12 },
      Slagback: { hp: 24, speed: 6 },
    },
    actors: [
      { id: 'Quill', side: 'pilgrims' },
      { id: 'Tamsk', side: 'pilgrims' },
      { id: 'Cinderhound', side: 'kilnborn' },
      { id: 'Slagback', side: 'kilnborn' },
    ],
    ...options,
  });
}

/** The coming turns and spells, as a game would show them along the top of the screen. */
export function orderBar(battle: Battle<Game>, length: number): string[] {
  return battle
    .forecast(length)
    .map(({ actor, time, action }) => `${action?.feat ?? actor}@${time}`);
}
