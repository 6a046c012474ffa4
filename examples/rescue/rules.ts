import {
  Battle,
  byInitiative,
  defineRules,
  type BattleOptions,
  type QueryContext,
} from 'roundkeeper';
import { burnCrew, spreadFire } from './fire.js';
import {
  beyond,
  copyCell,
  neighbours,
  rescuerAt,
  rescuerOf,
  routesFrom,
  routeTo,
  setTile,
  tileAt,
  tilesNear,
} from './grid.js';
import { BUDGET, check, COSTS, foresee, pushCrate, splash, takeValuables } from './moves.js';
import type { Cell, Rescue, RescueAction, RescueState, Scene } from './types.js';

type Query = QueryContext<Rescue>;

const ADRENALINE = 5;

/** Actions are declared ahead, so they are judged from where the queued ones will lead. */
export function planned(ctx: Query): Scene {
  const actions = ctx.queued(ctx.actor).map(({ action }) => action);
  return foresee(ctx.state, ctx.actor, actions);
}

const checks = {
  canDeclare: (ctx: Query, action: RescueAction) => check(planned(ctx), ctx.actor, action),
  canRun: (ctx: Query, action: RescueAction) => check(ctx.state, ctx.actor, action),
};

function walkTargets(ctx: Query): Cell[] {
  const scene = planned(ctx);
  return routesFrom(scene, rescuerOf(scene, ctx.actor).at)
    .map((route) => route.at(-1)!)
    .filter((cell) => !rescuerAt(scene, cell));
}

const adjacentTargets = (feat: 'move' | 'break' | 'save') => (ctx: Query) => {
  const scene = planned(ctx);
  return neighbours(rescuerOf(scene, ctx.actor).at).filter(
    (target) => check(scene, ctx.actor, { feat, target }) === true,
  );
};

/** The rules of the rescue game. Every rescuer is left to input. */
export const rules = defineRules<Rescue>({
  planning: 'ahead',
  order: byInitiative({
    score(ctx) {
      const { agility, adrenaline } = rescuerOf(ctx.state, ctx.actor);
      return ctx.random.roll('d20') + agility + adrenaline;
    },
  }),
  budget: BUDGET,
  defaultFeat: 'walk',
  feats: {
    walk: {
      ...checks,
      targeted: true,
      cost: COSTS.walk,
      options: walkTargets,
      *run({ state, actor: who }, { target }) {
        const me = rescuerOf(state, who);
        for (const to of routeTo(state, me.at, target)!) {
          const from = me.at;
          me.at = copyCell(to);
          yield { kind: 'step', who, from, to };
        }
      },
    },
    move: {
      ...checks,
      targeted: true,
      cost: COSTS.move,
      options: adjacentTargets('move'),
      *run({ state, actor: who }, { target }) {
        const { at } = rescuerOf(state, who);
        const smothered = tileAt(state, beyond(at, target)) === 'fire';
        const to = pushCrate(state, at, target);
        yield { kind: 'push', who, from: copyCell(target), to, smothered };
      },
    },
    break: {
      ...checks,
      targeted: true,
      cost: COSTS.break,
      options: adjacentTargets('break'),
      *run({ state, actor: who }, { target }) {
        const from = copyCell(rescuerOf(state, who).at);
        const tile = tileAt(state, target);
        setTile(state, target, 'floor');
        yield { kind: 'smash', who, from, to: copyCell(target), tile };
        if (tile !== 'tank') return;
        yield { kind: 'splash', from: copyCell(target), doused: splash(state, target) };
      },
    },
    save: {
      ...checks,
      targeted: true,
      cost: COSTS.save,
      options: adjacentTargets('save'),
      *run(ctx, { target }) {
        const { state, actor: who } = ctx;
        setTile(state, target, 'floor');
        if (++state.saved >= state.goal) ctx.endBattle('won');
        const to = copyCell(rescuerOf(state, who).at);
        yield { kind: 'rescue', who, from: copyCell(target), to };
      },
    },
    panic: {
      cost: COSTS.panic,
      *run({ state, actor: who, random }) {
        const me = rescuerOf(state, who);
        me.adrenaline = ADRENALINE;
        const doused = tilesNear(state, me.at, 1, 'fire').filter(() => random.int(1, 6) >= 4);
        for (const cell of doused) setTile(state, cell, 'floor');
        yield { kind: 'flail', who, from: copyCell(me.at), doused };
      },
    },
    loot: {
      ...checks,
      cost: COSTS.loot,
      *run({ state, actor: who, random }) {
        const to = copyCell(rescuerOf(state, who).at);
        const from = takeValuables(state, to);
        const coins = random.roll('2d6');
        state.coins += coins;
        yield { kind: 'pocket', who, from, to, coins };
      },
    },
  },
  hooks: {
    turnStart(ctx) {
      rescuerOf(ctx.state, ctx.actor).adrenaline = 0;
    },
    roundEnd(ctx) {
      const { state } = ctx;
      spreadFire(ctx);
      burnCrew(ctx);
      if (state.victims - state.lost < state.goal) ctx.endBattle('victimsLost');
      else if (state.crew.every(({ health }) => health === 0)) ctx.endBattle('crewLost');
      else if (ctx.round >= state.rounds) {
        ctx.cue({ kind: 'collapse' });
        ctx.endBattle('collapsed');
      }
    },
  },
});

/** Starts a battle on a copy of the level, so that one level serves any number of battles. */
export function newBattle(
  level: RescueState,
  seed: number | string,
  options: Omit<BattleOptions<Rescue>, 'state' | 'seed' | 'actors'> = {},
): Battle<Rescue> {
  const state = {
    ...level,
    tiles: level.tiles.map((row) => row.slice()),
    crew: level.crew.map((rescuer) => ({ ...rescuer, at: copyCell(rescuer.at) })),
  };
  return new Battle(rules, {
    ...options,
    state,
    seed,
    actors: state.crew.map(({ id }) => ({ id, side: 'crew' })),
  });
}
