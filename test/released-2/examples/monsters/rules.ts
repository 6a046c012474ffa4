// A doubles battle: each team has two monsters out and two on the bench, and all pick moves at once.
import { Battle, byInitiative, defineRules } from 'roundkeeper';
import type { BattleOptions, QueryContext } from 'roundkeeper';
import { effects } from './effects.js';
import { replace } from './field.js';
import { moves, PRIORITY } from './moves.js';
import { ARENA, TEAMS, type Game, type Team } from './types.js';

const speed = (ctx: QueryContext<Game>) =>
  ctx.stat('speed', ctx.actor, ctx.state[ctx.actor]?.speed ?? 0);

function priority(ctx: QueryContext<Game>) {
  const [move] = ctx.queued(ctx.actor);
  return (move && PRIORITY[move.action.feat]) ?? 0;
}

export const rules = defineRules<Game>({
  planning: 'simultaneous',
  budget: 1,
  autoCommit: true,
  // Scoring after every turn lets a change of speed reorder those that have yet to move.
  order: byInitiative({
    score: (ctx) => [priority(ctx), speed(ctx)],
    ties: 'random',
    rescore: 'turn',
  }),
  effectOrder: speed,
  effects,
  feats: { ...moves, replace },
  hooks: {
    battleStart(ctx) {
      for (const [on, { ability }] of Object.entries(ctx.state)) {
        if (ability) ctx.addEffect({ kind: ability, on });
      }
    },
    actionDropped(ctx, _, reason) {
      // Only a flinch cancels a move.
      if (reason !== 'cancelled') return;
      ctx.cue(`${ctx.actor} flinches`);
      ctx.trigger('flinched', ctx.actor);
    },
    // It plays last, so it also fills the gaps that burns leave.
    roundEnd: (ctx) => ctx.followUp({ feat: 'replace' }, ARENA, { last: true }),
  },
});

const ROSTERS: Record<Team, string[]> = {
  dune: ['Cindermole', 'Gustling', 'Burrback', 'Duskhare'],
  reef: ['Brinewisp', 'Slowhelk', 'Kelpony', 'Urchinch'],
};

export function newMonsters(): Game['state'] {
  return {
    Cindermole: { hp: 14, speed: 6, moves: ['singe', 'ram'], place: 'dune left' },
    Gustling: {
      hp: 10,
      speed: 9,
      moves: ['slipstream', 'dart', 'ram'],
      place: 'dune right',
      ability: 'skittish',
    },
    Burrback: { hp: 14, speed: 3, moves: ['ram', 'singe'] },
    Duskhare: { hp: 9, speed: 11, moves: ['hitAndRun', 'dart'] },
    Brinewisp: { hp: 11, speed: 8, moves: ['startle', 'hitAndRun', 'ram'], place: 'reef left' },
    Slowhelk: { hp: 16, speed: 2, moves: ['topsyTurvy', 'ram'], place: 'reef right' },
    Kelpony: { hp: 12, speed: 7, moves: ['ram', 'dart'] },
    Urchinch: { hp: 10, speed: 4, moves: ['singe', 'ram'] },
  };
}

export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  const state = options?.state ?? newMonsters();
  const actors = TEAMS.flatMap((side) => [
    { id: side, side, takesTurns: false },
    ...ROSTERS[side].map((id) => ({ id, side, takesTurns: Boolean(state[id]!.place) })),
  ]);
  return new Battle(rules, {
    seed,
    state,
    actors: [...actors, { id: ARENA, takesTurns: false }],
    ...options,
  });
}
