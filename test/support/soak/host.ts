// Who sends the soak's inputs: players, and a host whose habits change as the battle goes on.
import { persist, randomInput, send } from '../random-rules.js';
import { anEntrant, IDS } from '../random/pieces.js';

/** The share of ticks among other inputs, and of joins and leaves among all. */
const SPELLS = [
  [0, 0],
  [0, 0],
  [0, 0],
  [0.1, 0.1],
  [0.5, 0],
  [0, 0.5],
  [0.9, 0.5],
];

/**
 * Gives a source of inputs. It has spells in which players are away and time passes, and spells in
 * which actors drop out and come back.
 */
export function aHost(dice) {
  const { pick, int, chance } = dice;
  let [ticks, churn] = [0, 0];
  const gone = [];
  return (battle) => {
    if (chance(0.08)) [ticks, churn] = pick(SPELLS);
    if (!chance(churn))
      return chance(ticks)
        ? { type: 'tick', count: pick([1, 2, 3, 20]) }
        : randomInput(battle, dice);
    const actors = battle.actors();
    if (actors.length > int(2, 6)) {
      const asked = battle.requests.flatMap(({ kind, actor, options }) =>
        kind === 'activate' ? options : [actor],
      );
      const id = pick([...actors, ...asked.filter((each) => actors.includes(each))]);
      gone.push({ id, side: battle.actorInfo(id).side });
      return { type: 'leave', actor: id };
    }
    const stranger = anEntrant(dice, battle.state, pick(IDS.filter((id) => !actors.includes(id))));
    const actor = { ...stranger, ...(chance(0.7) && gone.pop()) };
    return { type: 'join', actor, late: pick([undefined, 'next', 'nextRound']) };
  };
}

/** Whether `send` answered with a refusal's code. */
export const isRefusal = (answer) => typeof answer === 'string';

/** Sends a copy, so that two battles never share an input's objects. */
export const sendCopy = (battle, input) => send(battle, JSON.parse(JSON.stringify(input)));

/**
 * How far the driver goes before the next input: nowhere, a few events, or to the next rest.
 * Between rounds it mostly waits, since some rules play a whole round without asking.
 */
export function aStride({ pick, chance }, battle) {
  if (battle.phase === 'idle' && chance(0.7)) return 0;
  return pick([0, 1, 1, 3, 'steps', 'round', 'round', 'round']);
}

/** Drives a battle by a stride, and returns what the driver gave. */
export function drive(battle, stride) {
  if (stride === 'round') return [persist(() => battle.runRound())];
  const events = [];
  while (events.length !== stride) {
    const event = persist(() => battle.step());
    events.push(event ?? 'waiting');
    if (!event || event.type === 'roundEnd') break;
    if (events.length > 100_000) throw new Error('A driver spins: the round has no end.');
  }
  return events;
}
