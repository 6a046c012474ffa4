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
  let interruptions = 0;

  function leave(battle, ids) {
    const id = pick(ids);
    gone.push({ id, side: battle.actorInfo(id).side });
    return { type: 'leave', actor: id };
  }
  function join(battle, actors) {
    const id = pick(IDS.filter((each) => !actors.includes(each))) ?? pick(IDS);
    const actor = { ...anEntrant(dice, battle.state, id), ...(chance(0.7) && gone.pop()) };
    return { type: 'join', actor, late: pick([undefined, 'next', 'nextRound']) };
  }
  const tick = () => ({ type: 'tick', count: pick([1, 2, 3, 20, 20]) });

  return (battle) => {
    if (chance(0.08)) [ticks, churn] = pick(SPELLS);
    const [actors, { requests }] = [battle.actors(), battle];
    const asked = requests
      .flatMap(({ kind, actor, options }) => (kind === 'activate' ? options : [actor]))
      .filter((id) => actors.includes(id));
    // Requests other than to declare are few and soon answered, so the host breaks in on them more.
    if (!interruptions && requests.some(({ kind }) => kind !== 'declare') && chance(0.3))
      interruptions = int(1, 3);
    if (interruptions) {
      interruptions--;
      if (asked.length && chance(0.45)) return leave(battle, asked);
      return chance(0.75) ? tick() : join(battle, actors);
    }
    if (chance(actors.length < 4 ? Math.max(churn, 0.2) : churn))
      return actors.length > int(3, 6)
        ? leave(battle, [...actors, ...asked])
        : join(battle, actors);
    return chance(ticks) ? tick() : randomInput(battle, dice);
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
