import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { addCard, Battle, byCharge, defineRules, drawCards, reshuffle } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { finishRound, listen, ofType, PLANNINGS, smallBattle } from '../support/battles.js';
import { COPIES, inFormat1, playEveryWay, replayOf } from './copies.js';

const pilesOf = (battle) => battle.actorInfo('A').deck;

describe('two cards of one id', () => {
  const OPENERS = {
    ...COPIES,
    'a format 1 save': (rules, battle) => Battle.load(rules, inFormat1(battle)),
  };

  /** A holds two wounds, of depth 1 and 2, and has a third to draw. */
  function wounded() {
    const curse = (ctx) => {
      for (const depth of [3, 2, 1]) addCard(ctx.deck('A'), { id: 'wound', depth }, 'top');
      drawCards(ctx.deck('A'), 2);
    };
    const made = smallBattle(
      { deck: { handSize: 1, refill: 'never' }, feats: { curse: { run: curse } } },
      { actors: [{ id: 'A', deck: [{ id: 'strike' }] }], record: true, undo: true },
    );
    made.battle.declare('A', { feat: 'curse' });
    made.battle.runRound();
    return made;
  }

  describe.each(Object.entries(OPENERS))('open in %s', (_, open) => {
    it.each([0, 1, 2])('with %i of them reserved, and play on alike', (reserved) => {
      const { rules, battle } = wounded();
      for (let card = 0; card < reserved; card++)
        battle.declare('A', { feat: 'wait', card: 'wound' });
      const copy = open(rules, battle);
      expect(pilesOf(copy)).toEqual(pilesOf(battle));
      for (const each of [battle, copy]) each.runRound();
      expect(pilesOf(copy).discard).toHaveLength(reserved);
      expect(pilesOf(copy)).toEqual(pilesOf(battle));
    });

    it('and a retracted action gives back its own', () => {
      const { rules, battle } = wounded();
      for (let card = 0; card < 2; card++) battle.declare('A', { feat: 'wait', card: 'wound' });
      const copy = open(rules, battle);
      for (const each of [battle, copy]) each.retract('A');
      expect(pilesOf(copy).reserved).toHaveLength(1);
      expect(pilesOf(copy)).toEqual(pilesOf(battle));
    });
  });

  it('survive undo and replay', () => {
    const { rules, battle } = wounded();
    battle.declare('A', { feat: 'wait', card: 'wound' });
    const before = structuredClone(pilesOf(battle));
    battle.declare('A', { feat: 'wait', card: 'wound' });
    battle.undo();
    expect(pilesOf(battle)).toEqual(before);
    battle.runRound();
    expect(pilesOf(replayOf(rules, battle).replay)).toEqual(pilesOf(battle));
  });
});

describe("an actor's deck, with rand left out", () => {
  const cards = Array.from({ length: 20 }, (_, id) => ({ id }));
  const MIXES = {
    reshuffle,
    drawCards(deck, rand) {
      deck.discard.push(...deck.draw.splice(0));
      drawCards(deck, 3, rand);
    },
    'addCard at random': (deck, rand) => {
      for (const id of 'abcdef') addCard(deck, { id: id + deck.draw.length }, 'random', rand);
    },
    'addCard with a shuffle': (deck, rand) =>
      addCard(deck, { id: `new${deck.draw.length}` }, 'shuffle', rand),
  };

  function game(mix, more) {
    const rules = defineRules({
      deck: { handSize: 0 },
      hooks: { turnStart: (ctx) => ctx.enqueue({ feat: 'mix' }) },
      feats: { mix: { run: mix }, wait: { run() {} } },
      ...more,
    });
    const open = (options) =>
      new Battle(rules, { seed: 1, state: {}, actors: [{ id: 'A', deck: cards }], ...options });
    return { rules, open };
  }

  describe.each(Object.entries(MIXES))('in %s', (_, mix) => {
    it.each(PLANNINGS)("uses the battle's dice, in every copy too, under %s", (planning) => {
      const { rules, open } = game((ctx) => mix(ctx.deck('A')), { planning });
      const { battle } = playEveryWay(rules, open, 2);
      const told = game((ctx) => mix(ctx.deck('A'), ctx.random.float), { planning }).open();
      for (let round = 0; round < 2; round++) finishRound(told);
      expect(pilesOf(battle)).toEqual(pilesOf(told));
    });
  });

  it("uses a fork's own dice, and leaves the original's alone", () => {
    const battle = game((ctx) => reshuffle(ctx.deck('A'))).open();
    const before = battle.checksum();
    const forks = [7, 7, 8].map((seed) => battle.fork({ seed }));
    for (const fork of forks) fork.runRound();
    expect(pilesOf(forks[0])).toEqual(pilesOf(forks[1]));
    expect(pilesOf(forks[0])).not.toEqual(pilesOf(forks[2]));
    expect(battle.checksum()).toBe(before);
  });

  it('is seeded for a newcomer too', () => {
    const { rules, open } = game((ctx) => reshuffle(ctx.deck(ctx.actor)));
    const battle = open({ record: true });
    battle.join({ id: 'B', deck: cards });
    battle.runRound();
    expect(replayOf(rules, battle).replay.actorInfo('B').deck).toEqual(battle.actorInfo('B').deck);
  });

  it('bars undo, as any roll does', () => {
    const battle = game((ctx) => reshuffle(ctx.deck('A'))).open({ undo: true });
    battle.declare('A', { feat: 'wait' });
    expect(battle.canUndo()).toBe(true);
    battle.runRound();
    expect(battle.canUndo()).toBe(false);
  });

  it("rolls none of the battle's dice when rand is given, or in a battle from format 1", () => {
    const given = game((ctx) => reshuffle(ctx.deck('A'), () => 0.5));
    const { rules, open } = game((ctx) => reshuffle(ctx.deck('A')));
    const old = Battle.load(rules, inFormat1(open()));
    for (const battle of [given.open(), old.fork(), Battle.load(rules, old.save()), old]) {
      const { random } = battle.save();
      battle.runRound();
      expect(battle.save().random).toEqual(random);
    }
  });
});

describe('ticks in a recording', () => {
  const timed = (ticks, planning = 'onTurn') =>
    smallBattle(
      { planning, deadline: { ticks } },
      { actors: ['A', 'B'], record: true, undo: true },
    );

  function frames(battle, count) {
    for (let frame = 0; frame < count; frame++) {
      if (!battle.requests.length) while (battle.runRound() !== 'waiting');
      battle.tick();
    }
  }

  it.each(['onTurn', 'ahead', 'simultaneous'])('take little room for an hour, under %s', (mode) => {
    const { rules, battle, events } = timed(3600, mode);
    frames(battle, 60 * 3600);
    battle.runRound();
    expect(JSON.stringify(battle.recording()).length).toBeLessThan(50_000);
    expect(ofType(events, 'timeout').length).toBeGreaterThanOrEqual(60);
    expect(ofType(replayOf(rules, battle).events, 'timeout')).toEqual(ofType(events, 'timeout'));
  });

  it('replay to the very tick at which it was taken, among other inputs', () => {
    const { rules, battle } = timed(7);
    for (let frame = 0; frame < 40; frame++) {
      frames(battle, 1);
      if (frame % 11 === 2) battle.tick(3);
      battle.runRound();
      if (frame % 5 === 0 && battle.requests.length)
        battle.declare(battle.requests[0].actor, { feat: 'wait' });
      const replay = Battle.replay(rules, battle.recording());
      while (replay.replaying) replay.step();
      expect(replay.checksum(), `frame ${frame}`).toBe(battle.checksum());
    }
  });

  it('do not change a recording that was already handed out', () => {
    const { battle } = timed(100);
    frames(battle, 10);
    const recording = battle.recording();
    const text = JSON.stringify(recording);
    frames(battle, 10);
    expect(JSON.stringify(recording)).toBe(text);
  });

  it('stay spent across an undo', () => {
    const { rules, battle } = timed(30);
    frames(battle, 10);
    battle.declare('A', { feat: 'wait' });
    frames(battle, 10);
    battle.undo();
    const events = listen(battle);
    frames(battle, 10);
    battle.runRound();
    expect(ofType(events, 'timeout')).toHaveLength(1);
    expect(ofType(replayOf(rules, battle).events, 'timeout')).toHaveLength(1);
  });

  it('run on across a save that carries the recording on', () => {
    const { rules, battle } = timed(1000);
    frames(battle, 600);
    const loaded = Battle.load(rules, battle.save(), { record: battle.recording() });
    frames(loaded, 600);
    expect(loaded.recording().inputs.length).toBeLessThan(10);
    expect(ofType(replayOf(rules, loaded).events, 'timeout')).toHaveLength(1);
  });
});

describe('scheduled actions that will never land', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');

  it.each([
    ['cancelled', {}, (ctx, id) => ctx.cancelAction(id)],
    [
      'cancelled under byCharge',
      { order: byCharge({ speed: () => 20 }) },
      (ctx, id) => ctx.cancelAction(id),
    ],
    ['left behind by their actor', {}, (ctx) => [ctx.leave('B'), ctx.join('B')]],
  ])('are freed when %s', async (_, more, drop) => {
    const refs = [];
    const rules = defineRules({
      ...more,
      feats: { bomb: { run: (ctx) => void ctx.state.blasts++ } },
      hooks: {
        roundStart(ctx) {
          // One that stays is due first, so the others never come to the front.
          if (ctx.round === 1) ctx.schedule({ feat: 'bomb' }, { after: 50_000, actor: 'A' });
          const payload = {};
          refs.push(new WeakRef(payload));
          drop(ctx, ctx.schedule({ feat: 'bomb', payload }, { after: 1e6, actor: 'B' }));
        },
      },
    });
    const battle = new Battle(rules, { state: { blasts: 0 }, actors: ['A', 'B'] });
    for (let round = 0; round < 2000; round++) battle.runRound();
    // A WeakRef holds its object until the present job ends.
    await setImmediate();
    collect();
    expect(refs.filter((ref) => ref.deref()).length).toBeLessThan(100);
    while (battle.round < 50_001 && !battle.state.blasts) battle.runRound();
    expect(battle.state.blasts).toBe(1);
  });
});
