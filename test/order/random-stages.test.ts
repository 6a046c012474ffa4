import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import { listen } from '../support/battles.js';
import { chooser, persist, randomInput, randomRules, send } from '../support/random-rules.js';

const SEEDS = Number(process.env.STAGE_RUNS ?? 120);

/** Plays a random battle, and calls `atRest` whenever it waits. Gives the ids of planned actions too. */
function play(seed, settings, atRest = () => {}) {
  const { rules, options } = randomRules(seed, settings);
  const battle = new Battle(rules, options());
  const events = listen(battle);
  const dice = chooser(seed);
  const planned = new Set();
  for (let step = 0; step < 200 && battle.phase !== 'over'; step++) {
    const event = persist(() => battle.step());
    if (event && event.type !== 'roundEnd') continue;
    if (!event) atRest(battle, events);
    const input = randomInput(battle, dice);
    // What answers an ask is no plan, and only a lone request can be an ask.
    const isPlan = battle.phase === 'idle' || battle.requests.length > 1;
    const answer = send(battle, input);
    if (input.type === 'declare' && isPlan) planned.add(answer);
  }
  return { rules, events, planned };
}

test('turns and planned actions keep to the stages that are for them, and to their round', () => {
  let waited = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const { rules, events, planned } = play(seed, { needs: ['stages'] });
    const waiting = new Map();
    let stage;
    for (const { type, id, action, cause, stage: name } of events) {
      const plays = stage && (stage.plays ?? stage.feats);
      if (type === 'stageStart') stage = rules.stages.find((each) => each.name === name);
      else if (type === 'stageEnd') stage = undefined;
      else if (type === 'turnStart')
        expect(!!stage && plays?.length !== 0, `seed ${seed}`).toBe(true);
      else if (type === 'roundEnd') expect([...waiting.keys()], `seed ${seed}`).toEqual([]);
      else if (type === 'declared' && planned.has(id)) waiting.set(id, stage);
      else if (type === 'actionDropped') waiting.delete(id);
      else if (type === 'actionStart' && waiting.has(id)) {
        // One that outlives its actor plays as that leaves.
        if (!cause && !rules.feats[action.feat].outlivesActor)
          expect(stage && (plays ?? [action.feat]), `seed ${seed}`).toContain(action.feat);
        waited += +(waiting.get(id) !== stage);
        waiting.delete(id);
      }
    }
  }
  expect(waited).toBeGreaterThan(10);
});

test('whenever a battle waits, each actor’s turn is as its events and the order say', () => {
  const seen = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    const order = [undefined, 'lineup', 'beats'][seed % 3];
    play(seed, { needs: ['teams'], order }, (battle, events) => {
      const view = battle.view('red');
      for (const { id, turn } of view.actors) {
        const last = events.findLast(
          ({ type, actor }) => actor === id && /^turn(Start|End|Delayed|Resumed)$/.test(type),
        );
        const where = `seed ${seed}, actor ${id}`;
        seen.add(turn);
        // A turn of an earlier namesake may end after this one has begun.
        const count = (type) =>
          events.filter((each) => each.type === type && each.actor === id).length;
        if (turn === 'open')
          expect(last && count('turnStart') > count('turnEnd'), where).toBe(true);
        if (view.order.includes(id)) expect(['open', 'coming'], where).toContain(turn);
        const asked = view.requests.find(
          ({ kind, options }) => kind === 'activate' && options.includes(id),
        );
        if (asked) expect(turn, where).toBe('coming');
        if (
          view.requests.length > 1 &&
          view.phase === 'playing' &&
          view.requests.some((each) => each.kind === 'declare' && each.actor === id)
        )
          expect(turn, where).toBe('open');
      }
    });
  }
  expect(seen).toEqual(new Set(['open', 'coming', 'done', 'none']));
});
