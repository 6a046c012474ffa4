// A dogfight in beats. Pilots set their dials in secret and may then play a trick in the open.
// After that everyone flies in one beat, and fires in the next.
import {
  Battle,
  byBeats,
  byInitiative,
  defineRules,
  type BattleOptions,
  type FeatOf,
  type QueryContext,
  type RoundContext,
} from 'roundkeeper';
import { flown, RANGE, sameCell, type Bank, type Pose } from './sky.js';

export interface Plane extends Pose {
  hull: number;
  ammo: number;
  tricks: number;
  skill: number;
}

export interface Game {
  state: { planes: Record<string, Plane> };
  action:
    | { feat: 'fly'; bank: Bank; speed: number }
    | { feat: 'fire' }
    | { feat: 'boost' }
    | { feat: 'jink' };
  actor: string;
  stage: 'dials' | 'tricks' | 'clash';
  effect: 'jinking';
  stat: { damage: undefined };
  cue: { tracer: string | null };
  result: 'amber' | 'teal' | 'draw';
}

type Query = QueryContext<Game>;

const DAMAGE = 2;
const FUEL = 8;
const DIAL = (['ahead', 'left', 'right'] as const).flatMap((bank) =>
  [1, 2].map((speed) => ({ feat: 'fly' as const, bank, speed })),
);

const plane = (ctx: Pick<Query, 'state'>, id: string) => ctx.state.planes[id]!;
const dialled = (ctx: Query, feat: 'fly' | 'fire') =>
  ctx.queued(ctx.actor).find(({ action }) => action.feat === feat);
const hasTrick = (ctx: Query) => plane(ctx, ctx.actor).tricks > 0 || 'No tricks left';

/** Those who claim one cell in this beat. They stay put, and so may be in the way of others. */
function stalled(ctx: Query): Set<string> {
  const claims = new Map<string, Pose>(ctx.actors().map((id) => [id, plane(ctx, id)]));
  for (const { actor, action } of ctx.beat) {
    if (action.feat === 'fly')
      claims.set(actor, flown(plane(ctx, actor), action.bank, action.speed));
  }
  const stuck = new Set<string>();
  for (;;) {
    const clashing = [...claims].filter(
      ([id, cell]) =>
        !stuck.has(id) && [...claims].some(([other, its]) => other !== id && sameCell(cell, its)),
    );
    if (!clashing.length) return stuck;
    for (const [id] of clashing) {
      stuck.add(id);
      claims.set(id, plane(ctx, id));
    }
  }
}

/** The nearest plane in the line of fire, friend or foe. */
function inSights(ctx: Query): string | undefined {
  for (let cells = 1; cells <= RANGE; cells++) {
    const cell = flown(plane(ctx, ctx.actor), 'ahead', cells);
    const found = ctx.actors().find((id) => sameCell(plane(ctx, id), cell));
    if (found !== undefined) return found;
  }
  return undefined;
}

const fly: FeatOf<Game, 'fly'> = {
  options: () => DIAL,
  canDeclare(ctx, { bank, speed }) {
    if (dialled(ctx, 'fly')) return 'The dial is set';
    return DIAL.some((each) => each.bank === bank && each.speed === speed) || 'Not on the dial';
  },
  canRun: (ctx) => !stalled(ctx).has(ctx.actor) || 'The cell is contested',
  run(ctx, { bank, speed }) {
    const self = plane(ctx, ctx.actor);
    Object.assign(self, flown(self, bank, speed));
  },
};

const fire: FeatOf<Game, 'fire'> = {
  canDeclare(ctx) {
    // Coming second in every list is what puts all the shots in the second beat.
    if (!dialled(ctx, 'fly')) return 'Set the dial first';
    if (dialled(ctx, 'fire')) return 'The guns are armed';
    return plane(ctx, ctx.actor).ammo > 0 || 'Out of ammunition';
  },
  *run(ctx) {
    plane(ctx, ctx.actor).ammo--;
    const target = inSights(ctx);
    // The feats of a beat advance in step, so everyone has aimed before anyone is hit.
    yield { tracer: target ?? null };
    if (target === undefined || !ctx.has(target)) return;
    plane(ctx, target).hull -= ctx.stat('damage', target, DAMAGE);
    if (plane(ctx, target).hull <= 0) ctx.leave(target);
  },
};

const boost: FeatOf<Game, 'boost'> = {
  canDeclare: hasTrick,
  run(ctx) {
    plane(ctx, ctx.actor).tricks--;
    const dial = dialled(ctx, 'fly');
    if (dial?.action.feat === 'fly') ctx.amend(dial.id, { speed: dial.action.speed + 1 });
  },
};

const jink: FeatOf<Game, 'jink'> = {
  canDeclare: hasTrick,
  run(ctx) {
    plane(ctx, ctx.actor).tricks--;
    ctx.addEffect({ kind: 'jinking', on: ctx.actor, until: { at: 'roundEnd' } });
  },
};

/** Waits for the round's end, so that the last two planes can down each other. */
function judge(ctx: RoundContext<Game>) {
  const [amber, teal] = [ctx.actors('amber').length, ctx.actors('teal').length];
  if (amber && teal && ctx.round < FUEL) return;
  ctx.endBattle(amber === teal ? 'draw' : amber > teal ? 'amber' : 'teal');
}

export const rules = defineRules<Game>({
  stages: [
    { name: 'dials', planning: 'simultaneous', feats: ['fly', 'fire'], plays: [] },
    {
      name: 'tricks',
      planning: 'onTurn',
      // The best pilot goes last, and sees the others' tricks.
      order: byInitiative({ score: (ctx) => -plane(ctx, ctx.actor).skill }),
      feats: ['boost', 'jink'],
      budget: 1,
    },
    { name: 'clash', order: byBeats(), feats: [], plays: ['fly', 'fire'] },
  ],
  feats: { fly, fire, boost, jink },
  canCommit: (ctx) =>
    ctx.stage !== 'dials' ||
    ctx.queued(ctx.actor)[0]?.action.feat === 'fly' ||
    'Set the dial first',
  effects: { jinking: { modify: { damage: (_ctx, _effect, damage) => damage - 1 } } },
  hooks: { roundEnd: judge },
});

export function newBattle(
  seed: number | string,
  options: Partial<BattleOptions<Game>> = {},
): Battle<Game> {
  const fresh = { hull: 2, ammo: 3, tricks: 1 };
  const planes: Record<string, Plane> = {
    kestrel: { ...fresh, x: 0, y: 1, heading: 'east', skill: 4 },
    wren: { ...fresh, x: 1, y: 4, heading: 'east', skill: 1 },
    hornet: { ...fresh, x: 6, y: 1, heading: 'west', skill: 3 },
    moth: { ...fresh, x: 5, y: 4, heading: 'west', skill: 2 },
  };
  const actors = [
    { id: 'kestrel', side: 'amber' },
    { id: 'wren', side: 'amber' },
    { id: 'hornet', side: 'teal' },
    { id: 'moth', side: 'teal' },
  ];
  return new Battle(rules, { seed, state: { planes }, actors, ...options });
}
