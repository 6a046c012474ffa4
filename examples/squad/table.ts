// What a table of the squad game is opened with, in the page and on a server alike.
import type { Battle } from 'roundkeeper';
import type { TableOptions } from 'roundkeeper/table';
import { isAttack, shotOdds, type ShotOdds } from './shot-odds.js';
import { AUDIENCE, type Game } from './types.js';
import { PROFILES } from './units.js';

export interface Stats {
  aim: number;
  damage: number[];
}

/** What `seat.look` tells. */
export interface Note {
  /** For an attack. */
  odds?: ShotOdds;
  /** For a commit, which leaves all as it stands: each unit in sight, under its effects. */
  stats?: Record<string, Stats>;
}

function statsOf(battle: Battle<Game>, side: string | number): Record<string, Stats> {
  const seen = Object.entries(battle.view(side).state.units);
  return battle.query(undefined, (ctx) =>
    Object.fromEntries(
      seen.map(([id, { kind }]) => {
        const { aim, damage } = PROFILES[kind];
        const range = damage.map((base) => ctx.stat('damage', id, base));
        return [id, { aim: ctx.stat('aim', id, aim), damage: range }];
      }),
    ),
  );
}

export const tableOptions = {
  note(battle, side, input): Note {
    if (input.type === 'commit') return { stats: statsOf(battle, side) };
    if (input.type !== 'declare' || !isAttack(input.action)) return {};
    return { odds: shotOdds(battle, input.actor, input.action) };
  },
  // The screen gives its own reasons, from what its side sees.
  refused: false,
  sides: ['squad', 'enemy', AUDIENCE],
} satisfies TableOptions<Game, Note>;
