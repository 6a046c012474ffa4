// Random inputs, and ways to play with them.
import { RefusedError } from 'roundkeeper';
import { aTile } from './frozen.js';
import { fromMenu, withAsked } from './menus.js';
import { anAction, anEntrant, chooser, IDS, isPlanned, somePicks } from './pieces.js';

/** An answer to an open request or, with none open, a declaration. It suits any rules. */
export function playerInput(battle, dice) {
  const { pick, int, chance } = dice;
  const request = pick(battle.requests);
  if (request?.kind === 'activate') return { type: 'activate', actor: pick(request.options) };
  const actor = request ? request.actor : pick(battle.actors());
  if (actor === undefined) return { type: 'tick' };
  if (request?.kind === 'choose')
    return { type: 'choose', actor, indices: somePicks(dice, request) };
  if (request?.kind === 'react')
    return { type: 'react', actor, index: chance(0.3) ? null : int(1, request.options.length) - 1 };
  if (chance(0.1)) return { type: pick(['retract', 'activate']), actor };
  const action = request && chance(0.4) ? undefined : pick(battle.legalActions(actor));
  return action ? { type: 'declare', actor, action } : { type: 'commit', actor };
}

/** Any input for a battle under random rules. Some are refused, as a real player's are. */
export function randomInput(battle, dice) {
  const { pick, int, chance } = dice;
  const actors = battle.actors();
  if (!actors.length || chance(0.05))
    return {
      type: 'join',
      actor: anEntrant(dice, battle.state, pick(IDS)),
      late: pick(['next', 'nextRound']),
    };
  if (chance(0.03)) return { type: 'leave', actor: pick(actors) };
  const unit = int(0, 1);
  if (chance(0.07))
    return {
      type: 'perform',
      actor: pick(actors),
      action: anAction(dice, battle.state, actors),
      unit,
    };
  if (chance(0.15)) return { type: 'tick', count: int(1, 3) };
  const ready =
    battle.phase === 'planning' ? actors.filter((id) => battle.actorInfo(id).committed) : [];
  if (chance(ready.length ? 0.2 : 0.01))
    return { type: 'uncommit', actor: pick(ready) ?? pick(actors) };
  const [{ kind, ticksLeft } = {}] = battle.requests;
  if ((kind === 'react' || kind === 'choose') && ticksLeft > 1 && chance(0.3))
    return { type: 'tick' };
  const input = playerInput(battle, dice);
  if (input.type === 'choose' && chance(0.1)) return { ...input, indices: [int(0, 3), int(0, 3)] };
  if (battle.state.features.includes('menus') && input.type !== 'tick' && chance(0.5)) {
    const picked = (input.type === 'declare' && fromMenu(battle, dice, input.actor)) || input;
    return chance(0.5) ? withAsked(battle, dice, picked) : picked;
  }
  if (input.type !== 'declare' || chance(0.3)) return input;
  const card = chance(0.3) ? { card: int(0, 3) } : {};
  return { ...input, action: { ...anAction(dice, battle.state, actors), ...card }, unit };
}

/**
 * Sends an input by the method that it names. Gives what that returns, or why it was refused.
 * It throws if that is not what was `promised`.
 * `unit` is an index, so that the input is JSON and each battle's action gets that battle's object.
 */
export function send(battle, { promised, side, asked, ...input }) {
  const answer = asked ? applied(battle.apply(input, { side, asked })) : call(battle, input);
  const code = typeof answer === 'string' ? answer : 'ok';
  if (promised ? code !== promised : code === 'stale')
    throw new Error(`${input.type} was answered with ${code}, and not ${promised ?? 'as fresh'}.`);
  return answer;
}

const applied = ({ code }) => code;

function call(battle, { type, actor, action, unit, index, indices, count, late }) {
  if (unit !== undefined)
    action = { ...action, unit: battle.state.units[unit], ...aTile(battle.state) };
  const second = { react: index, choose: indices, join: { late } }[type];
  try {
    return type === 'tick' ? battle.tick(count) : battle[type](actor, action ?? second);
  } catch (error) {
    if (error instanceof RefusedError) return error.code;
    throw error;
  }
}

/** Calls a driver until it gets past the rules that throw on purpose. */
export function persist(drive, expected = isPlanned) {
  for (;;) {
    try {
      return drive();
    } catch (error) {
      if (!expected(error)) throw error;
    }
  }
}

/**
 * Takes up to `steps` steps with random inputs, stopping wherever that leads. Returns the events
 * that the driver gave. `expected(error)` says which errors of the driver to play on after.
 */
export function playAtRandom(battle, seed, options = {}) {
  const { steps = 80, input = randomInput, expected = isPlanned } = options;
  const dice = chooser(`play ${seed}`);
  const events = [];
  for (let step = 0; step < steps; step++) {
    const event = persist(() => battle.step(), expected);
    if (event) events.push(event);
    else if (battle.phase === 'over') break;
    const inputs = !event ? 1 : event.type === 'roundEnd' ? 4 : Number(dice.chance(0.05));
    for (let sent = 0; sent < inputs; sent++) send(battle, input(battle, dice));
  }
  return events;
}
