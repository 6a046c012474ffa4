import { Battle, makeDeck } from 'roundkeeper';
import { preview } from 'roundkeeper/ai';
import { checkRules } from 'roundkeeper/testing';
import { expect, test } from 'vitest';
import { HANDS } from '../../examples/card-crawl/cards.js';
import { answer } from '../../examples/card-crawl/player.js';
import { newBattle, rules } from '../../examples/card-crawl/rules.js';
import { ofType, turnsOf } from '../support/battles.js';
import { outputOf } from '../support/examples.js';

const HEROES = Object.keys(HANDS);
const IDLE = { name: 'idle', initiative: 50, move: 0, power: 0 };
const BITE = { ...IDLE, initiative: 5, power: 3 };
const EVEN = { name: '+0', times: 1, plus: 0 };
const ids = (cards) => cards.map(({ id }) => id).sort();

/** Both heroes, and two silverfish of which one is next to the porter. It stops at the first pick. */
function crawl({ tactics = [IDLE], luck = [EVEN], hands = HANDS } = {}) {
  const battle = newBattle(1, {
    state: {
      units: {
        porter: { hp: 10, at: 2 },
        chandler: { hp: 10, at: 0 },
        near: { hp: 20, at: 3, breed: 'silverfish' },
        far: { hp: 20, at: 7, breed: 'silverfish' },
      },
      tactics: { silverfish: makeDeck(tactics), mould: makeDeck([IDLE]) },
      luck: makeDeck(luck),
    },
    actors: [
      ...HEROES.map((id) => ({ id, deck: hands[id].map((card) => ({ id: card })) })),
      ...['near', 'far'].map((id) => ({ id, side: 'monsters' })),
    ],
  });
  const events = [];
  battle.on('event', (event) => events.push(event));
  battle.runRound();

  const act = (hero, action) => (battle.declare(hero, action), battle.runRound());
  return {
    battle,
    events,
    act,
    units: battle.state.units,
    piles: (hero) => battle.actorInfo(hero).deck,
    pick(porter = ['jab', 'hook'], chandler = ['scorch', 'blaze']) {
      act('porter', { feat: 'pick', pair: porter });
      act('chandler', { feat: 'pick', pair: chandler });
    },
    /** Passes to the round's end, and stops at the next pick. Gives the order of the turns. */
    finish() {
      while (battle.runRound() === 'waiting') {
        const [{ kind, actor }] = battle.requests;
        if (kind === 'choose') battle.choose(actor, []);
        else battle.commit(actor);
      }
      const turns = turnsOf(
        events.slice(events.findLastIndex(({ type }) => type === 'stageStart')),
      );
      battle.runRound();
      return turns;
    },
  };
}

test('a pick is secret, even from a teammate', () => {
  const seenBy = (side, pair) => {
    const { battle, events, act } = crawl();
    act('porter', { feat: 'pick', pair });
    return [battle.view(side), events.map((event) => battle.viewEvent(event, side))];
  };
  expect(seenBy('chandler', ['jab', 'hook'])).toEqual(seenBy('chandler', ['hew', 'sling']));
  expect(seenBy('porter', ['jab', 'hook'])).not.toEqual(seenBy('porter', ['hew', 'sling']));
});

test('a pick is two different cards from the hand, and cannot be skipped', () => {
  const { battle } = crawl();
  for (const pair of [['jab'], ['jab', 'jab'], ['jab', 'spark'], ['jab', 'hook', 'hew'], 7]) {
    const input = { type: 'declare', actor: 'porter', action: { feat: 'pick', pair } };
    expect(battle.apply(input)).toMatchObject({ code: 'notAllowed' });
  }
  expect(() => battle.commit('porter')).toThrow('Pick two cards');
  expect(battle.legalActions('porter')).toHaveLength(6 * 5);
});

test('all picks are revealed before the first turn', () => {
  const { battle, events, pick } = crawl();
  pick();
  expect(battle.requests).toMatchObject([{ actor: 'porter' }]);
  expect(battle.view('porter').state.units.chandler.shown).toEqual(['scorch', 'blaze']);
  expect(ofType(events, 'actionStart').map((e) => battle.viewEvent(e, 'porter').action)).toEqual([
    { feat: 'pick', pair: ['jab', 'hook'] },
    { feat: 'pick', pair: ['scorch', 'blaze'] },
    { feat: 'play', card: ['jab', 'hook'] },
  ]);
  // So a bot that plays the porter knows them too.
  const known = battle.fork({ seed: 1, side: 'porter' });
  expect(ids(known.actorInfo('chandler').deck.reserved)).toEqual(['blaze', 'scorch']);
});

test.each([
  [['jab', 'topple'], 'porter near far chandler'],
  [['topple', 'jab'], 'near far chandler porter'],
])('the leading card of %j gives the initiative', (pair, order) => {
  const { pick, finish } = crawl();
  pick(pair);
  expect(finish().join(' ')).toBe(order);
});

const TOP = { feat: 'attack', from: 'hook', target: 'near' };
const BOTTOM = { feat: 'move', from: 'jab', target: 4 };

test.each([
  ['top', TOP, BOTTOM],
  ['bottom', BOTTOM, TOP],
])('the %s half may go first, and the cards are discarded after both', (_, first, second) => {
  const { battle, pick, act, piles, units } = crawl();
  pick();
  act('porter', first);
  expect([ids(piles('porter').reserved), piles('porter').discard]).toEqual([['hook', 'jab'], []]);
  // All that is left is the other half of the other card.
  const left = battle.legalActions('porter').map(({ feat, from }) => `${feat} ${from}`);
  expect(new Set(left)).toEqual(new Set([`${second.feat} ${second.from}`]));

  act('porter', second);
  expect([piles('porter').reserved, ids(piles('porter').discard)]).toEqual([[], ['hook', 'jab']]);
  expect([units.porter.at, units.near.hp, battle.requests[0].actor]).toEqual([4, 17, 'chandler']);
});

test('monsters of a breed follow one card, which is drawn after the picks', () => {
  const { battle, pick, finish, units } = crawl({ tactics: [{ ...IDLE, move: 2, power: 3 }] });
  expect(battle.state.tactics.silverfish.hand).toEqual([]);
  pick();
  expect(battle.view('porter').state.tactics.silverfish).toMatchObject({ move: 2, power: 3 });
  finish();
  expect([units.porter.hp, units.far.at]).toEqual([7, 5]);
});

test.each([
  [{}, { draw: 2, discard: 1 }],
  [{ reshuffles: true }, { draw: 3, discard: 0 }],
])('after a round with cards marked %j, the shared decks hold %j', (mark, sizes) => {
  const three = (card) => [1, 2, 3].map(() => ({ ...card, ...mark }));
  const { battle, pick, finish } = crawl({ tactics: three(IDLE), luck: three(EVEN) });
  pick();
  expect(battle.state.tactics.silverfish.draw).toHaveLength(2);
  finish();
  for (const { draw, discard } of [battle.state.tactics.silverfish, battle.state.luck])
    expect({ draw: draw.length, discard: discard.length }).toEqual(sizes);
});

test('heroes and monsters draw from one deck of luck, which is refilled when it runs out', () => {
  const luck = [{ name: 'odd', times: 2, plus: -1 }];
  const { pick, act, finish, units } = crawl({ luck, tactics: [{ ...IDLE, power: 2 }] });
  pick();
  act('porter', TOP);
  finish();
  expect([units.near.hp, units.porter.hp]).toEqual([15, 7]);
});

test('views, previews and forks for a side do not give away the order of a shared deck', () => {
  const luck = [0, 1, 2, 3].map((plus) => ({ ...EVEN, name: `+${plus}`, plus }));
  const tactics = [60, 70, 80, 90].map((initiative) => ({ ...IDLE, initiative }));
  const [one, other] = [false, true].map((reversed) => {
    const { battle, pick } = crawl({ luck, tactics });
    const { draw } = battle.state.tactics.silverfish;
    if (reversed) {
      battle.state.luck.draw.reverse();
      draw.unshift(...draw.splice(0, 3).reverse()); // the top card is about to be shown
    }
    pick();
    return [
      battle.view('porter'),
      preview(battle, 'porter', TOP).state,
      battle.fork({ seed: 1, side: 'porter' }).state,
    ];
  });
  expect(one).toEqual(other);
});

test.each([
  [[0], 10, 1],
  [[], 7, 0],
])('answering a blow with %j leaves %i hp and %i lost cards', (indices, hp, lost) => {
  const { battle, pick, piles, units } = crawl({ tactics: [BITE] });
  pick();
  const [{ prompt, options }] = battle.requests;
  expect([prompt, ids(options)]).toEqual(['lose', ['barge', 'hew', 'sling', 'topple']]);
  battle.choose('porter', indices);
  battle.runRound();
  expect([units.porter.hp, piles('porter').removed]).toEqual([hp, options.slice(0, lost)]);
});

const SUMMON = { feat: 'summon', from: 'kindle' };

test('a summon acts just before its owner, from the next round on', () => {
  const { pick, act, finish, piles } = crawl();
  pick(['topple', 'hew'], ['kindle', 'smoke']);
  act('chandler', SUMMON);
  expect(finish().join(' ')).toBe('chandler near far porter');
  expect(ids(piles('chandler').removed)).toEqual(['kindle']);
  pick(['barge', 'jab'], ['blaze', 'scorch']);
  expect(finish().join(' ')).toBe('near far porter wisp chandler');
  pick(['hook', 'sling'], ['spark', 'cinder']);
  expect(finish().join(' ')).toBe('wisp chandler porter near far');
});

test('an exhausted hero leaves, with its summon', () => {
  const { battle, pick, act, finish } = crawl({
    hands: { ...HANDS, chandler: ['kindle', 'smoke'] },
  });
  pick(['topple', 'hew'], ['kindle', 'smoke']);
  act('chandler', SUMMON);
  expect(battle.actors('chandler').sort()).toEqual(['chandler', 'wisp']);
  finish();
  expect(battle.actors().sort()).toEqual(['far', 'near', 'porter']);
});

test('a rest takes back all of the discards but one, which is lost', () => {
  const { battle, pick, act, finish, piles } = crawl();
  expect(() => battle.declare('porter', { feat: 'rest' })).toThrow('two discards');
  pick();
  finish();
  for (const hero of HEROES) act(hero, { feat: 'rest' });
  const { hand, discard, removed } = piles('porter');
  expect([hand.length, discard.length, removed.length]).toEqual([5, 0, 1]);
});

test.each([
  ['a card to lose', [BITE], () => {}, { type: 'choose', indices: [1] }],
  ['the second half', [IDLE], (act) => act('porter', TOP), { type: 'declare', action: BOTTOM }],
])('a game that is saved while it waits for %s carries on the same', (_, tactics, start, input) => {
  const { battle, pick, act } = crawl({ tactics });
  pick();
  start(act);
  const loaded = Battle.load(rules, JSON.stringify(battle.save()));
  expect(loaded.requests).toEqual(battle.requests);
  for (const each of [battle, loaded]) {
    expect(each.apply({ ...input, actor: 'porter' })).toEqual({ ok: true });
    playOut(each);
  }
  expect(loaded.checksum()).toBe(battle.checksum());
});

function playOut(battle) {
  while (battle.runRound() !== 'battleEnd') {
    for (const request of battle.requests) answer(battle, request);
  }
}

test.each([1, 2, 3, 4, 5, 6])(
  'seed %i plays to the end, and no shared card goes astray',
  (seed) => {
    const battle = newBattle(seed);
    playOut(battle);
    const survivors = battle
      .actors()
      .map((id) => (battle.state.units[id].breed ? 'monsters' : 'heroes'));
    expect(new Set(survivors)).toEqual(new Set([battle.result]));
    expect(rules.decks(battle.state).map((deck) => Object.values(deck).flat().length)).toEqual([
      3, 3, 10,
    ]);
  },
);

test('the rules pass checkRules', () => {
  expect(checkRules(rules, newBattle, { games: 2, seed: 1 }).rounds).toBeGreaterThan(5);
});

test('the example prints its game', async () => {
  const log = await outputOf(() => import('../../examples/card-crawl/main.js'));
  expect(log).toMatch(/^Round 1\n {2}porter reveals \w+ and \w+ \(\d+\)\n/);
  for (const words of ['summons wisp', 'to stop it', 'rests']) expect(log).toContain(words);
  expect(log).toMatch(/\nThe heroes win in round \d+\.$/);
});
