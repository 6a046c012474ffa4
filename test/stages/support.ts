import { Battle } from 'roundkeeper';
import { expect } from 'vitest';
import { smallBattle } from '../support/battles.js';

/** A feat that logs who ran it, as `'A walk'`. */
export const logged = { run: (ctx, { feat }) => void ctx.state.log.push(`${ctx.actor} ${feat}`) };

export const PAIR = { actors: ['A', 'B'] };

/** Declares feats by name, as `{ A: 'walk shoot' }`, and commits for those who are asked. */
export function plan(battle, plans) {
  for (const [actor, feats] of Object.entries(plans)) {
    for (const feat of feats.split(' ').filter(Boolean)) battle.declare(actor, { feat });
    if (battle.requests.some((request) => request.actor === actor)) battle.commit(actor);
  }
}

/** The events of these types, as `'turnStart A'` or `'stageEnd move'`. */
export const trace = (events, ...types) =>
  events
    .filter(({ type }) => types.includes(type))
    .map(({ type, actor, stage }) => `${type} ${actor ?? stage}`);

/** Answers the first request: declares `orders(battle)` and commits, or takes the first option. */
function answer(battle, orders) {
  const [{ kind, actor }] = battle.requests;
  if (kind === 'declare') plan(battle, { [actor]: orders(battle) });
  else if (kind === 'react') battle.react(actor, 0);
  else battle.choose(actor, [0]);
}

function finish(battle, orders) {
  while (battle.runRound() === 'waiting') answer(battle, orders);
  return battle.checksum();
}

/** One round gives the same events and checksum on each of the four drivers. */
export async function expectDriversAgree(rules, orders) {
  const serve = (battle) => {
    while (battle.requests.length) answer(battle, orders);
  };
  const drivers = [
    (battle) => finish(battle, orders),
    (battle) => {
      for (let event; event?.type !== 'roundEnd';) if (!(event = battle.step())) serve(battle);
    },
    (battle) => battle.playRound({ present() {} }),
    async (battle) => {
      for await (const event of battle.playback()) expect(event.round).toBe(1);
    },
  ];
  const results = [];
  for (const drive of drivers) {
    const { battle, events } = smallBattle(rules, PAIR);
    const timer = setInterval(() => serve(battle));
    await drive(battle);
    clearInterval(timer);
    results.push({ events, checksum: battle.checksum() });
  }
  expect(results[0].events.at(-1).type).toBe('roundEnd');
  for (const result of results) expect(result).toEqual(results[0]);
}

/** A save or a fork at any step of a round, and a replay of it, end where the battle does. */
export function expectHistoryAgrees(given, orders) {
  const { battle, rules } = smallBattle(given, { ...PAIR, record: true });
  const end = finish(battle, orders);
  const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
  expect([replay.runRound(), replay.checksum()]).toEqual(['roundEnd', end]);
  for (let steps = 0; ; steps++) {
    const { battle: paused } = smallBattle(given, PAIR);
    for (let taken = 0; taken < steps; taken++) {
      const event = paused.step();
      if (event?.type === 'roundEnd') return;
      if (!event) answer(paused, orders);
    }
    const copies = [Battle.load(rules, JSON.stringify(paused.save())), paused.fork(), paused];
    for (const copy of copies) expect(finish(copy, orders), `after ${steps} steps`).toBe(end);
  }
}
