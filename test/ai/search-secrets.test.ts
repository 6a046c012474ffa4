import { searchBot } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { chooser } from '../support/random-rules.js';
import { pickFrom, playOn, score, start } from './games.js';

const FACES = ['heads', 'tails'];
const decide = (battle, seed, iterations = 12) =>
  searchBot({ score, iterations, seed }).decide(battle, 'A');
const judge = (ctx, call, coin) => ctx.endBattle(call === coin ? 'A' : 'B');
const place = pickFrom(FACES, (ctx, { target }) => (ctx.state[ctx.actor] = target));
const byState = {
  roundEnd: (ctx) => judge(ctx, ctx.state.A ?? 'none', ctx.state.B ?? ctx.state.A),
};

const canCommit = () => 'Call the coin.';

/** Each gives a battle in which A is to call a coin that it cannot know, and wins if it is right. */
const GAMES = {
  'a secret declaration'(coin) {
    const battle = start({ planning: 'simultaneous', feats: { place }, hooks: byState });
    battle.declare('B', { feat: 'place', target: coin });
    return battle;
  },
  'a secret from an earlier stage'(coin) {
    const battle = start({
      stages: [
        { name: 'hide', planning: 'simultaneous', sides: ['B'], feats: ['place'], plays: [] },
        { name: 'call', sides: ['A'], feats: ['call'] },
        { name: 'show', planning: 'free', feats: [], plays: ['place'] },
      ],
      feats: { place, call: place },
      hooks: byState,
    });
    battle.declare('B', { feat: 'place', target: coin });
    return playOn(battle);
  },
  'a secret answer'(coin) {
    function* flip(ctx) {
      const all = ['A', 'B'].map((actor) => ({ actor, options: FACES }));
      const [[call], [face]] = yield* ctx.chooseAll('face', all);
      judge(ctx, call, face);
    }
    const battle = start({
      feats: { flip: { waits: true, run: flip } },
      hooks: { roundStart: (ctx) => ctx.followUp({ feat: 'flip' }, 'A') },
    });
    battle.choose('B', [FACES.indexOf(coin)]);
    return battle;
  },
  'a hidden card'(coin) {
    const call = pickFrom(FACES, (ctx, { target }) => judge(ctx, target, ctx.deck('B').hand[0].id));
    const actors = ['A', { id: 'B', deck: FACES.map((id) => ({ id })) }];
    for (let seed = 0; ; seed++) {
      const battle = start({ deck: { handSize: 1 }, feats: { call }, canCommit }, { seed, actors });
      if (battle.actorInfo('B').deck.hand[0].id === coin) return battle;
    }
  },
  'the coming dice'(coin) {
    const call = pickFrom(FACES, (ctx, { target }) => judge(ctx, target, ctx.random.pick(FACES)));
    for (let seed = 0; ; seed++) {
      const battle = start({ feats: { call }, canCommit }, { seed });
      const peek = battle.fork();
      peek.declare('A', { feat: 'call', target: coin });
      if (playOn(peek).result === 'A') return battle;
    }
  },
  'a coin under fog'(coin) {
    const fog = { guess: (ctx) => void (ctx.state.B = ctx.random.pick(FACES)) };
    const call = pickFrom(FACES, (ctx, { target }) => judge(ctx, target, ctx.state.B));
    return start({ fog, view: () => ({}), feats: { call }, canCommit }, { state: { B: coin } });
  },
};

describe.each(Object.keys(GAMES))('against %s', (name) => {
  test('the bot decides the same whatever the secret is, and does no better than chance', () => {
    const dice = chooser(name);
    let wins = 0;
    for (let seed = 0; seed < 100; seed++) {
      const coin = dice.pick(FACES);
      const battle = GAMES[name](coin);
      const input = decide(battle, seed);
      expect(decide(GAMES[name](FACES.find((face) => face !== coin)), seed)).toEqual(input);
      expect(battle.apply(input, { side: 'A' })).toEqual({ ok: true });
      if (playOn(battle).result === 'A') wins++;
    }
    // Three standard deviations.
    expect(Math.abs(wins - 50)).toBeLessThanOrEqual(15);
  });
});

describe('in the search, a foe cannot answer what it has not seen', () => {
  // Hiding is worth 2/3 against a blind seeker, and nothing against one that peeks.
  const PLACES = [1, 2, 3];
  const settle = (ctx, hidden, sought) =>
    ctx.endBattle(hidden ? (hidden === sought ? 'B' : 'A') : { A: 0.3, B: 0.7 });
  const go = pickFrom([0, ...PLACES], (ctx, { target }) => (ctx.state[ctx.actor] = target));
  const hooks = { roundEnd: (ctx) => settle(ctx, ctx.state.A, ctx.state.B) };
  function* both(ctx) {
    const all = ['A', 'B'].map((actor) => ({ actor, options: [0, ...PLACES] }));
    settle(ctx, ...(yield* ctx.chooseAll('place', all)).flat());
  }
  function hides(rules, seed) {
    const { action, indices } = decide(start(rules), seed, 1000);
    return !!(action?.target ?? indices?.[0]);
  }

  test.each([
    ['in the open it can', { feats: { go }, hooks }, false],
    ['simultaneous planning', { planning: 'simultaneous', feats: { go }, hooks }, true],
    ['fog', { fog: { action: () => undefined }, view: () => ({}), feats: { go }, hooks }, true],
    [
      'chooseAll',
      {
        feats: { both: { waits: true, run: both } },
        hooks: { roundStart: (ctx) => ctx.followUp({ feat: 'both' }, 'A') },
      },
      true,
    ],
  ])('%s', (_, rules, expected) => {
    expect([1, 2, 3].map((seed) => hides(rules, seed))).toEqual(Array(3).fill(expected));
  });
});
