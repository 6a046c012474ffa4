import fc from 'fast-check';
import { byInitiative } from 'roundkeeper';
import { expect, test } from 'vitest';
import { ofType, smallBattle } from '../support/battles.js';

const wait = { feat: 'wait' };
const seenBy = (side, { battle, events }) =>
  events.map((event) => battle.viewEvent(event, side)).filter(Boolean);

/** A and its foes B and C, whose cards and purse are secret. */
function duel(secret = 0, rules = {}) {
  const cards = (prefix) => [1, 2, 3, 4, 5].map((n) => ({ id: `${prefix}${n}` }));
  return smallBattle(
    {
      planning: 'simultaneous',
      order: byInitiative({ score: (ctx) => ctx.queued(ctx.actor).length }),
      budget: 5,
      deck: { handSize: 3 },
      deadline: { ticks: 4 },
      view: (state, side) => ({ purse: state.purses[side] }),
      feats: { hit: { targeted: true, run() {} } },
      ...rules,
    },
    {
      state: { purses: { us: 1, them: secret } },
      actors: [
        { id: 'A', side: 'us', deck: cards('a') },
        { id: 'B', side: 'them', deck: cards(`b${secret}-`) },
        { id: 'C', side: 'them', deck: cards(`c${secret}-`) },
      ],
    },
  );
}

test("battles that differ only in the other side's secrets look the same, ids and counters included", () => {
  const foe = fc.constantFrom('B', 'C');
  const secrets = fc.array(fc.tuple(foe, fc.constantFrom('hit', 'card', 'retract')), {
    maxLength: 6,
  });
  const open = fc.constantFrom(
    'declare',
    'declare',
    'retract',
    'tick',
    'commit B',
    'leave C',
    'join D',
    'perform',
  );
  const script = fc.array(fc.tuple(open, secrets, secrets), { minLength: 1, maxLength: 8 });
  let differed = 0;
  const property = fc.property(script, fc.boolean(), (steps, timedOut) => {
    const worlds = [duel(1), duel(2)];
    for (const { battle } of worlds) {
      battle.runRound();
      if (!timedOut) continue;
      battle.tick(4);
      while (battle.runRound() !== 'waiting');
    }
    let ticks = 0;
    for (const [move, ...hidden] of steps) {
      if (move === 'tick' && ++ticks > 3) continue;
      const answers = worlds.map(({ battle }, at) => {
        for (const [actor, what] of hidden[at]) {
          const card =
            what === 'card'
              ? battle.view('them').actors.find(({ id }) => id === actor)?.cards.hand[0]?.id
              : undefined;
          battle.apply(
            {
              type: what === 'retract' ? what : 'declare',
              actor,
              action: { feat: 'hit', target: at, card },
            },
            { side: 'them' },
          );
        }
        const [type, actor = 'A'] = move.split(' ');
        const answer = battle.apply({ type, actor, action: wait });
        battle.runRound();
        return answer;
      });
      const [one, two] = worlds.map((world, at) => [
        answers[at],
        world.battle.view('us'),
        seenBy('us', world),
      ]);
      expect(one).toEqual(two);
    }
    differed += +(worlds[0].battle.queued('B').length !== worlds[1].battle.queued('B').length);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
  expect(differed).toBeGreaterThan(100);
});

test('a view holds no seed, generator or deck order', () => {
  const views = [1, 2].map((seed) => {
    const actors = [{ id: 'A', deck: [{ id: 1 }, { id: 2 }, { id: 3 }] }];
    return smallBattle({ deck: { handSize: 0 } }, { seed, actors }).battle.view('A');
  });
  expect(views[0]).toEqual(views[1]);
  expect(views[0].actors[0].cards).toEqual({
    draw: 3,
    held: 0,
    hand: [],
    reserved: [],
    discard: [],
    removed: [],
  });
});

test('an order is revealed as it starts, and never if it is dropped first', () => {
  const world = duel(0, {
    feats: { hit: { targeted: true, run: (ctx, { target }) => ctx.leave(target) } },
  });
  const { battle } = world;
  battle.runRound();
  battle.declare('B', { feat: 'hit', target: 'C' });
  battle.declare('C', { feat: 'hit', target: 'unrevealed' });
  battle.tick(4);
  battle.runRound();
  expect(ofType(seenBy('us', world), 'actionStart')).toMatchObject([{ action: { target: 'C' } }]);
  expect(JSON.stringify(seenBy('us', world))).not.toContain('unrevealed');
  expect(ofType(seenBy('them', world), 'actionDropped')).toMatchObject([
    { action: { target: 'unrevealed' } },
  ]);
});

test('a view is enough to join in mid-turn, and is detached', () => {
  const { battle } = duel(0, { planning: 'onTurn', view: undefined });
  battle.runRound();
  battle.tick(4);
  battle.runRound();
  battle.tick();
  const id = battle.declare('B', wait);
  const view = battle.view('us');
  expect(view).toMatchObject({
    round: 1,
    phase: 'playing',
    active: 'B',
    order: ['C'],
    requests: [{ kind: 'declare', actor: 'B', ticksLeft: 3 }],
    actors: [
      { id: 'A', timedOut: true, budget: 5 },
      { id: 'B', queued: [{ id, action: wait }] },
      { id: 'C' },
    ],
  });
  expect(JSON.parse(JSON.stringify(view))).toEqual(view);
  const sum = battle.checksum();
  view.state.purses.us =
    view.actors[0].cards.hand[0].id =
    view.actors[1].queued[0].action.feat =
      'changed';
  expect(battle.checksum()).toBe(sum);
});

test("another side's offer hides its options, and a change is not for clients", () => {
  const world = duel(0, {
    hooks: { roundStart: (ctx) => ctx.offer('B', [{ feat: 'hit', target: 'trump' }]) },
  });
  world.battle.on('change', (event) => world.events.push(event));
  world.battle.runRound();
  const sent = (side) => JSON.stringify([world.battle.view(side), seenBy(side, world)]);
  expect(sent('us')).not.toMatch(/trump|revision/);
  expect(sent('them').match(/trump/g)).toHaveLength(2);
});
