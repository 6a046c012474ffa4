import { Battle, discardCard, RuleError } from 'roundkeeper';
import { odds, preview } from 'roundkeeper/ai';
import { describe, expect, it } from 'vitest';
import { finishRound, smallBattle } from '../support/battles.js';

const SEEDS = [...Array(30).keys()];
const cards = (prefix) => [1, 2, 3, 4, 5].map((n) => ({ id: `${prefix}${n}` }));
const idsOf = (pile) => pile.map(({ id }) => id);
const deckOf = (battle, id) => battle.actorInfo(id).deck;
const askedOf = (battle) => battle.requests.map(({ actor }) => actor);
const targetsOf = (battle, id) => battle.queued(id).map(({ action }) => action.target);
const call = {
  targeted: true,
  options: () => ['heads', 'tails'],
  run: (ctx, { target }) => void ctx.state.log.push(`${ctx.actor} ${target}`),
};

/** All that `read` gives over many of A's forks. */
const across = (battle, read) =>
  [...new Set(SEEDS.map((seed) => String(read(battle.fork({ seed, side: 'A' })))))].sort();

function duel(rules = {}, options = {}) {
  const actors = ['A', 'B'].map((id) => ({ id, deck: cards(id) }));
  return smallBattle(
    { deck: { handSize: 2 }, ...rules, feats: { call, ...rules.feats } },
    { actors, ...options },
  );
}

/** A duel that stands in a waiting feat of A's. */
function inWait(run, rules = {}) {
  const made = duel({ ...rules, feats: { scheme: { waits: true, run } } });
  made.battle.declare('A', { feat: 'scheme' });
  made.battle.runRound();
  return made;
}

describe('cards', () => {
  it('deals draw piles and other hands anew, and leaves what is seen', () => {
    const { battle } = duel();
    battle.declare('B', { feat: 'wait', card: deckOf(battle, 'B').hand[0].id });
    const [own, other] = [deckOf(battle, 'A'), deckOf(battle, 'B')];
    expect(across(battle, (fork) => idsOf(deckOf(fork, 'A').hand))).toEqual([`${idsOf(own.hand)}`]);
    expect(across(battle, (fork) => deckOf(fork, 'A').draw[0].id)).toEqual(idsOf(own.draw).sort());
    expect(across(battle, (fork) => idsOf(deckOf(fork, 'B').hand))).toEqual(
      idsOf([...other.hand, ...other.draw]).sort(),
    );
    expect(across(battle, (fork) => idsOf(deckOf(fork, 'B').reserved))).toEqual(
      idsOf(other.reserved),
    );
  });

  it.each([(card) => card, ({ id }) => id])('has a choice of any card follow the hand', (form) => {
    const { battle } = inWait(function* (ctx) {
      const deck = ctx.deck('B');
      const [picked] = yield* ctx.choose('B', 'discard', deck.hand.map(form));
      discardCard(
        deck,
        deck.hand.find((card) => form(card) === picked),
      );
    });
    const discarded = across(battle, (fork) => {
      fork.choose('B', [0]);
      fork.runRound();
      return idsOf(deckOf(fork, 'B').discard);
    });
    expect(discarded).toEqual(idsOf(cards('B')));
  });

  it('leaves the cards that the side is looking at', () => {
    const { battle } = inWait(function* (ctx) {
      yield* ctx.choose('A', 'scry', idsOf(ctx.deck('B').draw.slice(-2)));
    });
    expect(across(battle, (fork) => idsOf(deckOf(fork, 'B').draw.slice(-2)))).toEqual([
      `${battle.requests[0].options}`,
    ]);
  });
});

describe('secret declarations', () => {
  it('refunds them and asks again, and no hook hears of it', () => {
    const hear = (ctx) => void ctx.state.log.push('heard');
    const { battle } = duel({
      planning: 'simultaneous',
      budget: 1,
      hooks: { actionDropped: hear, cardsMoved: hear },
    });
    battle.runRound();
    battle.declare('A', { feat: 'call', target: 'tails' });
    battle.declare('B', { feat: 'call', target: 'heads', card: deckOf(battle, 'B').hand[0].id });
    battle.commit('B');
    const fork = battle.fork({ seed: 1, side: 'A' });
    expect(askedOf(fork)).toEqual(['A', 'B']);
    expect([targetsOf(fork, 'A'), targetsOf(fork, 'B')]).toEqual([['tails'], []]);
    expect(deckOf(fork, 'B').hand).toHaveLength(2);
    expect(fork.step()).toBeUndefined();
    expect(fork.state).toEqual(battle.state);
    fork.declare('B', { feat: 'call', target: 'tails' });
    finishRound(fork);
    expect(fork.state.log.slice(-2)).toEqual(['A tails', 'B tails']);
  });

  it('asks the ai again, with the new dice', () => {
    const ai = (ctx) =>
      ctx.actor === 'B' ? { feat: 'call', target: ctx.random.pick(call.options()) } : undefined;
    const { battle } = duel({ planning: 'simultaneous', ai });
    battle.runRound();
    expect(across(battle, (fork) => targetsOf(fork, 'B'))).toEqual(['heads', 'tails']);
    expect(across(battle, askedOf)).toEqual(['A']);
  });

  const stages = [
    { name: 'dial', planning: 'simultaneous', feats: ['call'], plays: [], budget: 1 },
    { name: 'talk', planning: 'onTurn', feats: ['wait'] },
    { name: 'fly', planning: 'free', feats: [], plays: ['call'] },
  ];
  function dialled(rules) {
    const { battle } = duel({ stages, ...rules });
    battle.runRound();
    battle.declare('B', { feat: 'call', target: 'heads' });
    for (const id of ['A', 'B']) battle.commit(id);
    battle.runRound();
    return battle;
  }
  const played = (fork) => (finishRound(fork), fork.state.log.map((line) => line.slice(2)));

  it('draws a plan whose planning has closed', () => {
    const battle = dialled();
    expect(across(battle, askedOf)).toEqual(['A']);
    expect(new Set(across(battle, played))).toEqual(new Set(['heads', 'tails']));
  });

  it('takes that plan from the guess, if it gives one', () => {
    const guess = (ctx) => ctx.enqueue({ feat: 'call', target: 'edge' }, 'B');
    expect(across(dialled({ fog: { guess } }), played)).toEqual(['edge']);
  });
});

describe('in mid-wait', () => {
  it('asks others for their answers again, keeps variables, and can be forked and saved', () => {
    const guess = (ctx) => void ctx.state.log.push(ctx.random.int(1, 1e6));
    const { battle, rules } = inWait(
      function* (ctx) {
        const stake = ctx.random.int(1, 1e6);
        ctx.state.stake = stake;
        const asked = ['A', 'B'].map((actor) => ({ actor, options: call.options() }));
        const picks = yield* ctx.chooseAll('coin', asked);
        ctx.state.result = [stake, ...picks.flat()];
      },
      { fog: { guess } },
    );
    battle.choose('B', [0]);
    const fork = battle.fork({ seed: 1, side: 'A' });
    for (const copy of [fork.fork(), Battle.load(rules, JSON.stringify(fork.save())), fork]) {
      expect(copy.checksum()).toBe(fork.checksum());
      expect(askedOf(copy)).toEqual(['A', 'B']);
      for (const id of ['A', 'B']) copy.choose(id, [1]);
      copy.runRound();
      expect(copy.state.result).toEqual([battle.state.stake, 'tails', 'tails']);
      expect(copy.state.log).toHaveLength(1);
    }
    expect(askedOf(battle)).toEqual(['A']);
  });
});

describe('fog.guess', () => {
  function ambush(lurker, at) {
    const guess = (ctx, side) => {
      for (const id of ctx.actors('foes')) ctx.leave(id);
      ctx.join({ id: 'someone', side: 'foes' });
      ctx.addEffect({ kind: 'hidden', on: 'someone' });
      Object.assign(ctx.state, { at: ctx.random.int(1, 4), side });
    };
    const shoot = {
      targeted: true,
      run: (ctx, { target }) => (ctx.state.hit = ctx.state.at === target),
    };
    return smallBattle(
      {
        planning: 'onTurn',
        feats: { shoot },
        effects: { hidden: {} },
        fog: { actor: () => false, guess },
      },
      { state: { at }, actors: ['A', { id: lurker, side: 'foes' }] },
    ).battle;
  }

  it('may write the state, and replace hidden actors and effects', () => {
    const battles = [ambush('wolf', 1), ambush('wolf', 2)];
    for (const battle of battles) battle.runRound();
    const [one, two] = battles.map((battle) => battle.fork({ seed: 1, side: 'A' }));
    expect(one.checksum()).toBe(two.checksum());
    expect([one.actors(), askedOf(one), one.state.side]).toEqual([['A', 'someone'], ['A'], 'A']);
    expect(idsOf(one.view('foes').actors)).toEqual(['someone']);
    expect([battles[0].actors(), battles[0].state]).toEqual([['A', 'wolf'], { at: 1 }]);
  });

  it('gives its error to the caller', () => {
    const { battle } = smallBattle({ fog: { guess: (ctx) => ctx.state.no.such } });
    expect(() => battle.fork({ side: 'A' })).toThrow(RuleError);
    expect(() => battle.fork({ side: 'A' })).toThrow('fog.guess');
  });

  it('decides a preview and the odds for a side', () => {
    const shot = { feat: 'shoot', target: 1 };
    const hits = ({ state }) => state.hit;
    const [one, two] = [ambush('wolf', 1), ambush('bear', 2)];
    expect(odds(one, 'A', shot, hits).outcomes).toEqual([{ value: true, chance: 1 }]);
    const { exact, outcomes } = odds(one, 'A', shot, hits, { side: 'A', samples: 400 });
    expect(exact).toBe(false);
    expect(outcomes[1].chance).toBeCloseTo(0.25, 1);
    expect(preview(one, 'A', shot, { side: 'A' })).toEqual(preview(two, 'A', shot, { side: 'A' }));
    expect(() => preview(one, 'wolf', shot, { side: 'A' })).toThrow('not in the battle');
  });
});

it('samples the odds for a side only if the action looks at an unseen card', () => {
  const peek = { run: (ctx) => (ctx.state.seen = ctx.deck('B').hand[0].id) };
  const { battle } = duel({ feats: { peek } });
  const oddsOf = (feat, side) =>
    odds(battle, 'A', { feat }, ({ state }) => state.seen, { side, samples: 60 });
  expect(oddsOf('peek', 'A')).toMatchObject({ exact: false, outcomes: { length: 5 } });
  expect(oddsOf('peek', 'B')).toMatchObject({ exact: true, outcomes: { length: 1 } });
  expect(oddsOf('wait', 'A').exact).toBe(true);
});

it('never keeps the coming dice for a side, and refuses what is no side', () => {
  const { battle } = smallBattle();
  const [one, two] = [1, 2].map(() => battle.fork({ side: 'A' }).save().random);
  expect(new Set([one, two, battle.save().random].map(String)).size).toBe(3);
  expect(() => battle.fork({ side: null })).toThrow('side must be a string or a number');
  expect(() => preview(battle, 'A', { feat: 'wait' }, { side: {} })).toThrow('side must be');
});
