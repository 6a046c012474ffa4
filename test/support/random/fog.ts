// Fog that comes and goes with the state. It has dice of its own, so a seed plays the same without it.
import { anEntrant, chooser, fail, IDS, SIDES } from './pieces.js';

/** The sides of the random rules, one that the fog may know as a spectator, and one that it does not. */
export const VIEWERS = [...SIDES, 'audience', 'stranger'];

function hash(...parts) {
  const text = JSON.stringify(parts);
  let sum = 7;
  for (let at = 0; at < text.length; at++) sum = (sum * 31 + text.charCodeAt(at)) % 9973;
  return sum;
}

/** How often a verdict changes: never, each round, or at almost any step. */
const WEATHERS = [() => 0, (ctx) => ctx.round, (ctx) => ctx.state.sum, (ctx) => ctx.state.fuel];

/** Overwrites `state.secret`, and has others come, go and bear effects. */
function guess(ctx, side) {
  const { random } = ctx;
  ctx.state.secret = random.int(1, 99);
  const id = random.pick(IDS);
  if (!ctx.has(id)) ctx.join({ ...anEntrant(random, ctx.state, id), side: 'guessed' });
  else if (ctx.sideOf(id) === side) return;
  else if (random.chance(0.3)) ctx.leave(id);
  else ctx.addEffect({ kind: 'burn', on: id, data: { heat: 0 } });
}

export function randomFog(seed) {
  const { pick, chance } = chooser(`fog ${seed}`);
  /** A rule that gives one of `verdicts`, by the side, the weather and what `subject` picks out. */
  function aRule(share, subject, verdicts) {
    const weather = pick(WEATHERS);
    const all = chance(0.2) ? [...verdicts, fail] : verdicts;
    const rule = (ctx, thing, side) =>
      all[hash(seed, weather(ctx), subject(thing), side) % all.length](thing);
    return chance(share) ? rule : undefined;
  }
  const [whole, hidden] = [(thing) => thing, () => undefined];
  return {
    actor: aRule(0.85, whole, [() => true, () => true, () => false]),
    action: aRule(0.6, ({ actor, action }) => [actor, action.feat], [
      ({ action }) => action,
      ({ action }) => ({ feat: action.feat }),
      hidden,
    ]),
    cue: aRule(0.5, whole, [whole, () => ({ muffled: true }), hidden]),
    effect: aRule(0.6, ({ on, kind }) => [on, kind], [
      whole,
      (effect) => ({ ...effect, data: {} }),
      hidden,
    ]),
    spectators: chance(0.7) ? ['audience'] : undefined,
    guess: chance(0.7) ? guess : undefined,
  };
}
