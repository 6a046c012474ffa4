import type { Action } from 'roundkeeper';
import { allies, foes, isUp, way } from './cave.js';
import { RANGE } from './spells.js';
import type { Game, Name, Query } from './types.js';

/** The next thing for `ctx.actor` to do in its turn, or `[]` once it is done. */
export function nextAction(ctx: Query): Action<Game> | [] {
  const { actor, state } = ctx;
  const has = (name: Game['resource']) => ctx.resource(actor, name) > 0;
  const canCast = (spell: Game['action']['feat']) =>
    has('slots') && state[actor].feats.includes(spell);
  const isWeak = (id: Name) => state[id].hp < state[id].maxHp / 3;
  const hasAction = ctx.budget(actor) > 0;
  const hasAttack = hasAction || has('attacks');
  if (actor === 'Pool') return hasAction ? { feat: 'surge' } : [];

  const isFocused = ctx.effects(actor).some(({ kind }) => kind === 'concentrating');
  if (hasAction && canCast('bless') && !isFocused) return { feat: 'bless' };
  if (hasAction && canCast('embers') && foes(ctx, RANGE).length > 0) return { feat: 'embers' };

  const foe = foes(ctx, 1).find((id) => isUp(ctx, id));
  if (foe && hasAttack) return { feat: 'attack', target: foe };

  const patient = allies(ctx, RANGE).find(isWeak);
  if (patient && has('bonus') && canCast('mend')) return { feat: 'mend', target: patient };

  // It closes in while it has an attack to make. After that, it backs off if it is badly hurt.
  const square = hasAttack ? way(ctx, 'towards') : foe && isWeak(actor) && way(ctx, 'away');
  if (square && has('move')) return { feat: 'step', target: square };
  return hasAction ? { feat: 'ready' } : [];
}
