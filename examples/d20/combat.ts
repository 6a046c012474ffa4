// Rolls, wounds and healing, which weapons and spells share.
import type { Action } from 'roundkeeper';
import { isUp } from './cave.js';
import type { Ctx, Game, Name } from './types.js';

/** Offers those of the actions that the unit knows. The library leaves out what it cannot pay for. */
export function offer(ctx: Ctx, id: Name, ...actions: Action<Game>[]) {
  const known = actions.filter(({ feat }) => ctx.state[id].feats.includes(feat));
  if (isUp(ctx, id) && known.length > 0) ctx.offer(id, known);
}

export function end(ctx: Ctx, id: Name, kind: 'concentrating' | 'dying') {
  for (const effect of ctx.effects(id)) if (effect.kind === kind) ctx.removeEffect(effect.id);
}

export const saves = (ctx: Ctx, id: Name, difficulty: number) =>
  ctx.random.roll('d20') + ctx.stat('d20', id, ctx.state[id].wits) >= difficulty;

/** One attack roll. Between the roll and the damage, the target may raise a shield. */
export function* strike(ctx: Ctx, target: Name, dice = ctx.state[ctx.actor].damage) {
  const die = ctx.random.roll('d20');
  const total = die + ctx.stat('d20', ctx.actor, ctx.state[ctx.actor].aim);
  const hits = () =>
    die === 20 || (die > 1 && total >= ctx.stat('armour', target, ctx.state[target].armour));

  ctx.cue(`${total} to hit ${target}`);
  if (hits()) {
    offer(ctx, target, { feat: 'shield' });
    yield* ctx.playQueued();
  }
  // The armour is read again, as it may have a shield on it by now.
  if (hits()) hurt(ctx, target, ctx.random.roll(dice) * (die === 20 ? 2 : 1));
  else ctx.cue(`${ctx.actor} misses`);
}

export function hurt(ctx: Ctx, id: Name, amount: number) {
  const unit = ctx.state[id];
  const wasUp = isUp(ctx, id);
  unit.hp = Math.max(0, unit.hp - amount);
  ctx.cue(`${id} takes ${amount}, and has ${unit.hp} left`);
  ctx.trigger('hurt', id, { amount });
  if (wasUp && !isUp(ctx, id)) fall(ctx, id);
}

/** A monster dies at once. A hero stays, to make death saves. */
function fall(ctx: Ctx, id: Name) {
  const isHero = ctx.sideOf(id) === 'heroes';
  if (isHero) {
    ctx.cue(`${id} falls`);
    ctx.addEffect({ kind: 'dying', on: id, data: { successes: 0, failures: 0 } });
    ctx.endTurn(id);
  } else {
    ctx.cue(`${id} dies`);
    ctx.leave(id);
    if (id === 'Mirewyrm') ctx.leave('Pool');
  }
  const beaten = !ctx.actors(isHero ? 'heroes' : 'monsters').some((each) => isUp(ctx, each));
  if (beaten) ctx.endBattle(isHero ? 'monsters' : 'heroes');
}

export function heal(ctx: Ctx, id: Name, amount: number) {
  const unit = ctx.state[id];
  unit.hp = Math.min(unit.maxHp, unit.hp + amount);
  ctx.cue(`${id} is back to ${unit.hp}`);
  end(ctx, id, 'dying');
}
