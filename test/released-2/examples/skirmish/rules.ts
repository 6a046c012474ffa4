// A d20 skirmish on a causeway: one row of squares, where fighters can squeeze past each other.
import { Battle, byInitiative, defineRules } from 'roundkeeper';
import type { BattleOptions, Context, QueryContext } from 'roundkeeper';

export interface Fighter {
  at: number;
  hp: number;
  armour: number;
  /** Added to initiative and attack rolls. */
  bonus: number;
  /** Mages can dazzle and ward. */
  mage: boolean;
  /** What it has used since its turn last started. */
  used: Allowance[];
}

type Allowance = 'move' | 'action' | 'reaction' | 'delay';

export interface Game {
  state: Record<string, Fighter>;
  actor: string;
  action:
    | { feat: 'walk'; target: number }
    | { feat: 'step'; target: number }
    | { feat: 'strike'; target: string }
    | { feat: 'swipe'; target: string }
    | { feat: 'dazzle'; target: string }
    | { feat: 'delay'; target: string };
  effect: 'dazzled';
  /** The roll that would hit, and the armour that a ward would give. */
  choice: { ward: { roll: number; armour: number } };
  cue: string;
  result: string;
}

type Query = QueryContext<Game>;

const SQUARES = [0, 1, 2, 3, 4, 5, 6];
const PACE = 3;
const WARD = 5;

const fighter = (ctx: Query, id = ctx.actor) => ctx.state[id]!;
const foes = (ctx: Query) => ctx.actors().filter((id) => ctx.sideOf(id) !== ctx.sideOf(ctx.actor));
const reaches = (ctx: Query, id: string, square: number) =>
  Math.abs(fighter(ctx, id).at - square) <= 1;
const unused = (ctx: Query, what: Allowance) =>
  !fighter(ctx).used.includes(what) || `Its ${what} is used`;
const use = (ctx: Context<Game>, what: Allowance) => fighter(ctx).used.push(what);

const inReach = (ctx: Query) => foes(ctx).filter((id) => reaches(ctx, id, fighter(ctx).at));
const yetToFinish = (ctx: Query) => ctx.actors().filter((id) => ctx.isComing(id));
const freeSquares = (ctx: Query) =>
  SQUARES.filter(
    (square) =>
      Math.abs(square - fighter(ctx).at) <= PACE &&
      ctx.actors().every((id) => fighter(ctx, id).at !== square),
  );

/** Between the roll and the blow, a mage that would be hit may ward. */
function* attack(ctx: Context<Game>, target: string) {
  const dazzled = ctx.effects(ctx.actor).some(({ kind }) => kind === 'dazzled');
  const roll = ctx.random.roll(dazzled ? '2d20kl1' : 'd20') + fighter(ctx).bonus;
  const foe = fighter(ctx, target);
  let { armour } = foe;
  if (roll >= armour && foe.mage && !foe.used.includes('reaction')) {
    const [ward] = yield* ctx.choose(target, 'ward', [{ roll, armour: armour + WARD }], { min: 0 });
    if (ward) {
      foe.used.push('reaction');
      armour = ward.armour;
    }
  }
  if (roll < armour) return ctx.cue(`misses ${target} (${roll} against ${armour})`);
  const damage = ctx.random.roll('d8+2');
  ctx.cue(`hits ${target} for ${damage}`);
  if ((foe.hp -= damage) > 0) return;
  ctx.leave(target);
  if (!foes(ctx).length) ctx.endBattle(String(ctx.sideOf(ctx.actor)));
}

export const rules = defineRules<Game>({
  planning: 'onTurn',
  order: byInitiative({
    score: (ctx) => ctx.random.roll('d20') + fighter(ctx).bonus,
    rescore: 'once',
  }),
  hooks: { turnStart: (ctx) => (fighter(ctx).used = []) },
  effects: { dazzled: {} },
  feats: {
    walk: {
      targeted: true,
      options: freeSquares,
      canRun: (ctx, { target }) =>
        freeSquares(ctx).includes(target) ? unused(ctx, 'move') : 'Too far, or taken',
      run(ctx, { target }) {
        use(ctx, 'move');
        const way = Math.sign(target - fighter(ctx).at);
        for (let at = fighter(ctx).at; at !== target; at += way) {
          for (const foe of foes(ctx)) {
            if (reaches(ctx, foe, at) && !reaches(ctx, foe, at + way))
              ctx.offer(foe, [{ feat: 'swipe', target: ctx.actor }]);
          }
          ctx.followUp({ feat: 'step', target: at + way });
        }
      },
    },
    step: { targeted: true, internal: true, run: (ctx, { target }) => (fighter(ctx).at = target) },
    strike: {
      targeted: true,
      options: inReach,
      canRun: (ctx, { target }) =>
        inReach(ctx).includes(target) ? unused(ctx, 'action') : 'Out of reach',
      waits: true,
      *run(ctx, { target }) {
        use(ctx, 'action');
        yield* attack(ctx, target);
      },
    },
    swipe: {
      targeted: true,
      internal: true,
      canRun: (ctx, { target }) => ctx.has(target) && unused(ctx, 'reaction'),
      waits: true,
      *run(ctx, { target }) {
        use(ctx, 'reaction');
        yield* attack(ctx, target);
      },
    },
    dazzle: {
      targeted: true,
      options: foes,
      canDeclare: (ctx) => fighter(ctx).mage || 'Only mages can dazzle',
      canRun: (ctx, { target }) =>
        foes(ctx).includes(target) ? unused(ctx, 'action') : 'Not a foe',
      run(ctx, { target }) {
        use(ctx, 'action');
        ctx.addEffect({ kind: 'dazzled', on: target, until: { at: 'turnEnd' } });
      },
    },
    delay: {
      targeted: true,
      options: yetToFinish,
      canRun(ctx, { target }) {
        if (fighter(ctx).used.length) return 'Too late to delay';
        return yetToFinish(ctx).includes(target) || 'No turn to wait for';
      },
      run(ctx, { target }) {
        use(ctx, 'delay');
        ctx.delayTurn(ctx.actor, { after: target });
      },
    },
  },
});

export function newFighter(traits: Partial<Fighter>): Fighter {
  return { at: 0, hp: 10, armour: 12, bonus: 4, mage: false, used: [], ...traits };
}

export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  return new Battle(rules, {
    seed,
    state: {
      Ysolt: newFighter({ at: 1, armour: 11, mage: true }),
      Brannoch: newFighter({ at: 2, hp: 14, armour: 14 }),
      Mudlark: newFighter({ at: 4 }),
      Eelcatcher: newFighter({ at: 5 }),
    },
    actors: [
      { id: 'Ysolt', side: 'wardens' },
      { id: 'Brannoch', side: 'wardens' },
      { id: 'Mudlark', side: 'wreckers' },
      { id: 'Eelcatcher', side: 'wreckers' },
    ],
    ...options,
  });
}
