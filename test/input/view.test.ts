import fc from 'fast-check';
import { Battle, byInitiative } from 'roundkeeper';
import { expect, test } from 'vitest';
import { ofType, PLANNINGS, smallBattle } from '../support/battles.js';
import { chooser, persist, randomInput, randomRules, send } from '../support/random-rules.js';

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

/** Cards that lie face up are no secret, so only their number is compared. */
function faceUp(key, value) {
  const pile = key === 'cards' ? this.to : key;
  return Array.isArray(value) && (pile === 'discard' || pile === 'removed') ? value.length : value;
}

test('under any rules, foreign cards, choices among them and retracted orders change nothing that a side is sent', () => {
  const plannings = new Set();
  const hidden = new Set();
  for (let seed = 0; seed < 150; seed++) {
    const { rules, options, passes, features } = randomRules(seed);
    const dice = chooser(seed);
    const battles = [1, 2].map((world) => {
      const deck = [1, 2, 3, 4].map((n) => ({ id: `${world}-${n}` }));
      const actors = options().actors.map((each) =>
        each.side === 'red' ? each : { ...each, deck },
      );
      return new Battle(rules, { ...options(), actors });
    });
    const [one, two] = battles;
    // Rules that hear of a secret, or hand a deck to the other side, give it away themselves.
    const hearsSecrets = rules.hooks.cardsMoved || rules.hooks.actionDropped;
    const foreigners = options().actors.filter(({ side }) => side !== 'red');
    const isTraitor = ({ id }) =>
      one.actors('red').includes(id) && typeof one.actorInfo(id).deck?.hand[0]?.id !== 'number';
    for (let step = 0; step < 60 && one.phase !== 'over'; step++) {
      const events = battles.map((battle) => persist(() => battle.step()));
      if (features.includes('roster') && foreigners.some(isTraitor)) break;
      const sent = battles.map((battle, at) =>
        JSON.stringify(
          [battle.view('red'), events[at] && battle.viewEvent(events[at], 'red')],
          faceUp,
        ),
      );
      if (JSON.stringify(events[0]) !== JSON.stringify(events[1])) hidden.add(events[0].type);
      expect(sent[1], `seed ${seed}`).toBe(sent[0]);
      if (events[0] && events[0].type !== 'roundEnd') continue;
      const input = randomInput(one, dice);
      const foreign =
        one.actors().includes(input.actor) && one.actorInfo(input.actor).side !== 'red';
      // A card that is played is no secret.
      if (foreign) delete input.action?.card;
      const { planning } = passes.find(({ name }) => name === one.stage) ?? {};
      const planned = one.phase === 'planning' && planning === 'simultaneous' && !rules.autoCommit;
      const { agenda, wait } = two.save();
      const asked = agenda.length > 0 || wait;
      // The id of an order counts its actor's earlier ones, so a retracted one must be the last.
      if (foreign && input.type === 'uncommit') continue;
      const isLast = planned && !asked && !rules.canCommit;
      if (foreign && isLast && !hearsSecrets && input.type === 'commit') {
        const card = two.actorInfo(input.actor).deck?.hand[0]?.id;
        if (two.apply({ ...input, type: 'declare', action: { feat: 'dance', card } }).ok) {
          two.retract(input.actor);
          for (let left = two.save().events.length; left > 0; left--)
            expect(two.viewEvent(two.step(), 'red')).toBeUndefined();
        }
      }
      for (const battle of battles) battle.apply(input);
      if (planning) plannings.add(planning);
    }
  }
  expect([...hidden]).toEqual(expect.arrayContaining(['request', 'chosen', 'cardsMoved']));
  expect([...plannings].sort()).toEqual([...PLANNINGS].sort());
});

/** A reaction from a `beforeAction` hook names the action that it answers, on purpose. */
const butCauses = (key, value) => (key === 'cause' ? undefined : value);

test('under any stages, a secret order shows nowhere until it starts, fizzles or fails', () => {
  let outlasted = 0;
  let revealed = 0;
  for (let seed = 0; seed < 150; seed++) {
    const { rules, options, passes } = randomRules(seed, { needs: ['stages'] });
    const secretStages = passes.filter(({ planning }) => planning === 'simultaneous');
    if (!secretStages.length) continue;
    const battle = new Battle(rules, options());
    const dice = chooser(seed);
    const secrets = new Map();
    for (let step = 0; step < 120 && battle.phase !== 'over'; step++) {
      const event = persist(() => battle.step());
      // The battle may be ahead of its events, so what they are about to reveal is out already.
      for (const { type, id, reason } of [event ?? {}, ...battle.save().events])
        if (type === 'actionStart' || reason === 'fizzled' || reason === 'failed')
          revealed += +secrets.delete(id);
      for (const [id, { actor }] of secrets)
        if (battle.actors('red').includes(actor)) secrets.delete(id);
      const sent = JSON.stringify(
        [battle.view('red'), event && battle.viewEvent(event, 'red')],
        butCauses,
      );
      for (const { word } of secrets.values()) expect(sent, `seed ${seed}`).not.toContain(word);
      if (event?.type === 'stageEnd')
        outlasted += battle
          .actors()
          .flatMap((id) => battle.queued(id))
          .filter(({ id }) => secrets.has(id)).length;
      if (event) continue;
      const input = randomInput(battle, dice);
      const { actor, type } = input;
      const isSecret =
        type === 'declare' &&
        battle.phase === 'planning' &&
        secretStages.some(({ name }) => name === battle.stage) &&
        !battle.actors('red').includes(actor);
      const word = `secret ${step}.`;
      const id = send(battle, isSecret ? { ...input, action: { ...input.action, word } } : input);
      if (isSecret && typeof id === 'number') secrets.set(id, { actor, word });
    }
  }
  expect(outlasted).toBeGreaterThan(20);
  expect(revealed).toBeGreaterThan(20);
});

test("another side's options, limits and answers do not show, before or after all are in", () => {
  const secret = fc.record({ options: fc.integer({ min: 2, max: 5 }), picks: fc.nat(2) });
  const property = fc.property(secret, secret, fc.boolean(), fc.boolean(), (...given) => {
    const [, , theyGoFirst, timedOut] = given;
    const [one, two] = given.slice(0, 2).map(({ options, picks }, world) => {
      const theirs = Array.from({ length: options }, (_, n) => `secret ${world}-${n}`);
      const vote = {
        waits: true,
        *run(ctx) {
          yield* ctx.chooseAll('vote', [
            { actor: 'A', options: ['aye', 'nay'] },
            { actor: 'B', options: theirs, min: picks, max: options },
          ]);
        },
      };
      const game = duel(world, { feats: { vote } });
      const { battle } = game;
      const answers = [
        () => battle.choose('A', [1]),
        () => (timedOut ? battle.tick(4) : battle.choose('B', [1, 0].slice(0, picks))),
      ];
      if (theyGoFirst && !timedOut) answers.reverse();
      const views = [() => battle.perform('A', { feat: 'vote' }), ...answers].map((send) => {
        send();
        battle.runRound();
        return battle.view('us');
      });
      expect(JSON.stringify(seenBy('them', game))).toContain(theirs[0]);
      expect(ofType(seenBy('us', game), 'chosen')).toMatchObject([
        { actor: 'A', picked: ['nay'] },
        { actor: 'B', picked: [] },
      ]);
      return [views, seenBy('us', game)];
    });
    expect(one).toEqual(two);
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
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

test('the card of an order that is dropped unplayed shows among the discards', () => {
  const world = duel(0, { hooks: { roundStart: (ctx) => ctx.skipTurn('B') } });
  const { battle } = world;
  battle.runRound();
  const [card] = battle.actorInfo('B').deck.hand;
  battle.declare('B', { feat: 'hit', target: 'unrevealed', card: card.id });
  battle.tick(4);
  battle.runRound();
  const view = battle.view('us');
  expect(view.actors.find(({ id }) => id === 'B').cards.discard).toEqual([card]);
  expect(JSON.stringify([view, seenBy('us', world)])).not.toContain('unrevealed');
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
