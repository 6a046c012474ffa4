import { smallBattle } from '../support/battles.js';

/** Lets every pending promise callback run. */
export const flush = () => new Promise((resolve) => setImmediate(resolve));
export const hang = () => new Promise(() => {});
export const types = (events) => events.map((event) => event.type);

const strike = {
  *run(ctx) {
    ctx.state.log.push(`${ctx.actor} swings`);
    yield 'swing';
    ctx.state.log.push(ctx.random.roll('d20'));
    yield 'hit';
  },
};

/** A and B each with a strike queued; `events` holds only what listeners hear from here on. */
export function duel() {
  const made = smallBattle({ feats: { strike } }, { actors: ['A', 'B'] });
  for (const actor of ['A', 'B']) made.battle.declare(actor, { feat: 'strike' });
  made.events.length = 0;
  return made;
}

export const asking = (planning = 'onTurn') =>
  smallBattle({ planning, feats: { strike } }, { actors: ['A', 'B'] });

export function answer(battle) {
  for (const { actor } of battle.requests) {
    battle.declare(actor, { feat: 'strike' });
    battle.commit(actor);
  }
}

/** Each plays the rest of a round and hands `see` the events; `runRound` has none to hand. */
export const drivers = {
  async runRound(battle) {
    while (battle.runRound() === 'waiting') answer(battle);
  },
  async step(battle, see) {
    for (let event; event?.type !== 'roundEnd';) {
      if ((event = battle.step())) see(event);
      else answer(battle);
    }
  },
  playRound: (battle, see) =>
    answering(battle, battle.playRound({ present: async (event) => see(event) })),
  playback: (battle, see) => answering(battle, loop(battle, see)),
};

export async function loop(battle, see, options) {
  for await (const event of battle.playback(options)) await see(event);
}

async function answering(battle, playing) {
  while (!(await Promise.race([playing.then(() => true), flush()]))) answer(battle);
}

/** The events and final state of a round that nothing disturbs. */
export async function undisturbed(make = duel) {
  const { battle, events } = make();
  await drivers.step(battle, () => {});
  return { events, state: battle.state };
}
