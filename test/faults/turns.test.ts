import { Battle, byCharge, byInitiative, bySides, defineRules } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { finishRound, listen, ofType, PLANNINGS, smallBattle } from '../support/battles.js';
import { COPIES, inFormat1, playEveryWay, storyOf } from './copies.js';

const byScore = (options) => byInitiative({ score: (ctx) => ctx.state[ctx.actor], ...options });

const ORDERS = {
  byInitiative: byScore(),
  'byInitiative, scored once': byScore({ rescore: 'once' }),
  'byInitiative, scored every turn': byScore({ rescore: 'turn' }),
  bySides: bySides(),
  'bySides, alternating': bySides({ activation: 'alternate' }),
};
const setups = (names) => names.flatMap((name) => PLANNINGS.map((planning) => [name, planning]));
const SETUPS = setups(Object.keys(ORDERS));
const SIDE_SETUPS = setups(['bySides', 'bySides, alternating']);

/**
 * A game of A, B, C and D, who go in that order. `deeds` says what each does in its first turn.
 * `old` opens the battle from a format 1 save.
 */
function game({ deeds = {}, actors = ['A', 'B', 'C', 'D'], hooks, old, ...more }) {
  const rules = defineRules({
    ...more,
    hooks: {
      ...hooks,
      turnStart(ctx) {
        if (!deeds[ctx.actor] || ctx.state.done.includes(ctx.actor)) return;
        ctx.state.done.push(ctx.actor);
        ctx.enqueue({ feat: 'deed' });
      },
    },
    feats: { deed: { run: (ctx) => deeds[ctx.actor](ctx) }, rush: { run() {} } },
  });
  function open(options) {
    const state = { A: 8, B: 6, C: 4, D: 2, done: [] };
    const battle = new Battle(rules, { seed: 1, state, actors, ...options });
    return old ? Battle.load(rules, inFormat1(battle), options) : battle;
  }
  return { rules, open };
}

function play(spec, rounds) {
  const { rules, open } = game(spec);
  return playEveryWay(rules, open, rounds);
}
const story = (spec, rounds) => play(spec, rounds).story;

const leave = (id) => (ctx) => ctx.leave(id);

/** Brings an actor back, with a score that puts its new place ahead of all others. */
const back = (id, options) => (ctx) => {
  ctx.state[id] = 99;
  ctx.join(id, options);
};

const morph = (id, options) => (ctx) => {
  ctx.leave(id);
  back(id, options)(ctx);
};

const hold = (ctx) => ctx.delayTurn(ctx.actor);

describe.each(SETUPS)('an actor that rejoins, under %s and %s', (name, planning) => {
  const round = (deeds) => story({ order: ORDERS[name], planning, deeds });
  // A rescore moves a coming turn, and alternating sides put any newcomer last, so there only the
  // number of turns is promised.
  const alternates = name.endsWith('alternating');
  const tidy = (text) =>
    alternates || name.endsWith('every turn') ? [...text].sort().join('') : text;

  it('keeps its turn', () => {
    expect(round({ A: morph('B') })).toBe(alternates ? 'ACDB' : 'ABCD');
    expect(tidy(round({ A: morph('C') }))).toBe('ABCD');
  });

  it('keeps its turn while others play in between', () => {
    expect(tidy(round({ A: leave('D'), B: back('D') }))).toBe('ABCD');
  });

  it('keeps its delayed turn', () => {
    expect(tidy(round({ A: hold, B: morph('A') }))).toBe(tidy('ABCDA'));
  });

  it('gets one turn however often it rejoins, and even if it asks to go next', () => {
    expect(tidy(round({ A: morph('D'), B: morph('D') }))).toBe('ABCD');
    expect([...round({ A: morph('C', { late: 'next' }) })].sort().join('')).toBe('ABCD');
  });

  it('gets no second turn', () => {
    expect(round({ B: morph('A'), C: morph('C', { late: 'next' }) })).toBe('ABCD');
  });

  it('is like any newcomer once its place has passed', () => {
    expect(round({ A: leave('B'), C: back('B') })).toBe(alternates ? 'ACDB' : 'ACD');
  });
});

describe('an actor that rejoins', () => {
  it.each(PLANNINGS)('takes a later place if its new score gives one, under %s', (planning) => {
    const slow = (ctx) => {
      ctx.leave('B');
      ctx.state.B = 3;
      ctx.join('B');
    };
    expect(story({ order: byScore(), planning, deeds: { A: slow } }, 2)).toBe('ACBD ACBD');
  });

  it('goes by its new score from the next round on', () => {
    expect(story({ order: byScore(), deeds: { A: morph('C') } }, 2)).toBe('ABCD CABD');
  });

  it.each(['BCD', 'DCB', 'CBD', 'BDC'])('keeps its place among others that left as %s', (gone) => {
    for (const returned of ['BCD', 'DCB', 'CDB']) {
      const scatter = (ctx) => {
        for (const id of gone) ctx.leave(id);
        for (const id of returned) back(id)(ctx);
      };
      expect(story({ order: byScore(), deeds: { A: scatter } }), returned).toBe('ABCD');
    }
  });

  it('keeps its place behind another that rejoined and has played', () => {
    const scatter = (ctx) => [ctx.leave('C'), morph('B')(ctx)];
    expect(story({ order: byScore(), deeds: { A: scatter, B: back('C') } })).toBe('ABCD');
  });

  it('has lost its place once another that rejoined behind it has begun', () => {
    const scatter = (ctx) => [ctx.leave('B'), morph('C')(ctx)];
    expect(story({ order: byScore(), deeds: { A: scatter, C: back('B') } })).toBe('ACD');
  });

  it('does not get an extra turn back', () => {
    const tease = (ctx) => {
      ctx.extraTurn('A');
      morph('A')(ctx);
    };
    expect(story({ order: byScore(), deeds: { B: tease } })).toBe('ABCD');
  });

  it('is owed nothing in a later round', () => {
    const hooks = { roundStart: (ctx) => void (ctx.round === 2 && back('D')(ctx)) };
    expect(story({ order: byScore(), hooks, deeds: { A: leave('D') } }, 2)).toBe('ABC DABC');
  });

  it('never loses its turn to a new d20 roll', () => {
    for (let seed = 0; seed < 99; seed++) {
      const { battle, events } = smallBattle(
        {
          order: byInitiative({ score: (ctx) => ctx.random.roll('d20') }),
          hooks: {
            turnEnd(ctx) {
              if (ctx.state.log.push(ctx.actor) > 1) return;
              const victim = ctx.actors().find((id) => ctx.isComing(id));
              ctx.leave(victim);
              ctx.join(victim);
            },
          },
        },
        { seed },
      );
      battle.runRound();
      expect([...storyOf(events)].sort(), `seed ${seed}`).toEqual(['A', 'B', 'C']);
    }
  });

  it.each(Object.keys(COPIES))('keeps its turn when the host brings it back in %s', (name) => {
    const { rules, open } = game({ order: byScore(), planning: 'onTurn' });
    const battle = open();
    battle.runRound();
    battle.leave('C');
    const copy = COPIES[name](rules, battle);
    const events = listen(copy);
    copy.state.C = 99;
    copy.join('C');
    expect(copy.forecast(4).map(({ actor }) => actor)).toEqual(['A', 'B', 'C', 'D']);
    finishRound(copy);
    expect(storyOf(events)).toBe('BCD');
  });

  it.each(PLANNINGS)('keeps its turn in a side that acts together, under %s', (planning) => {
    const actors = [...['A', 'B', 'C'].map((id) => ({ id, side: 'red' })), 'D'];
    const swapOut = (ctx) => {
      ctx.leave('B');
      ctx.join({ id: 'B', side: 'red' });
    };
    const { events, story } = play({ actors, planning, deeds: { A: swapOut } });
    const since = events.slice(events.findIndex(({ type }) => type === 'joined'));
    expect([...story].sort().join('')).toBe('ABCD');
    const ofB = since.filter(({ actor }) => actor === 'B');
    expect(ofType(ofB, 'turnEnd')).toHaveLength(1);
    if (planning === 'onTurn') expect(ofType(ofB, 'committed')).toHaveLength(1);
  });

  it('gets no second turn in such a side once it has acted', () => {
    const actors = [{ id: 'A', side: 'red' }, { id: 'B', side: 'red' }, 'C'];
    const { battle, events } = smallBattle({ planning: 'onTurn' }, { actors });
    battle.runRound();
    battle.declare('B', { feat: 'wait' });
    battle.runRound();
    battle.leave('B');
    battle.join(actors[1]);
    finishRound(battle);
    expect(storyOf(events)).toBe('ABC');
  });
});

describe.each(['free', 'onTurn'])('an actor that rejoins, under byCharge and %s', (planning) => {
  // A is first due at time 2, B at 6 and C at 4.
  const order = byCharge({
    speed: () => 1,
    start: (ctx) => (ctx.time ? 0 : { A: 8, B: 4, C: 6 }[ctx.actor]),
    threshold: 10,
    roundLength: 9,
  });
  const round = (deeds, more) =>
    story({ order, planning, actors: ['A', 'B', 'C'], deeds, ...more });

  it('keeps its charge', () => {
    expect(round({ A: morph('B') })).toBe('ACB');
    expect(round({ A: leave('B'), C: back('B') })).toBe('ACB');
  });

  it('keeps a turn that is due at this very time', () => {
    const level = byCharge({ speed: () => 1, threshold: 5, roundLength: 9 });
    expect([...round({ A: morph('B') }, { order: level })].sort()).toEqual(['A', 'B', 'C']);
  });

  it('starts anew once it was due', () => {
    expect(round({ A: leave('C'), B: back('C') })).toBe('AB');
  });

  it('gets no second turn', () => {
    expect(round({ A: morph('A'), B: morph('C') })).toBe('ACB');
  });

  it('starts anew in a battle from format 1', () => {
    expect(round({ A: morph('B') }, { old: true })).toBe('AC');
  });
});

describe.each(PLANNINGS)('an edit in a roundStart hook, under %s', (planning) => {
  /** After the edit A drops to the last place, so the order without it is B, C, D, A. */
  function round(edit, more) {
    const roundStart = (ctx) => {
      edit(ctx);
      ctx.state.A = 1;
    };
    return story({ order: byScore(), planning, hooks: { roundStart }, ...more });
  }

  it.each([
    ['actNext', (ctx) => ctx.actNext('D'), 'DBCA'],
    ['extraTurn', (ctx) => ctx.extraTurn('D'), 'DBCDA'],
    ['delayTurn', (ctx) => ctx.delayTurn('B'), 'CDAB'],
    ['delayTurn after another', (ctx) => ctx.delayTurn('B', { after: 'A' }), 'CDAB'],
    ['swap', (ctx) => ctx.swap('A', 'C'), 'BADC'],
    ['setInitiative', (ctx) => ctx.setInitiative('D', 5), 'BDCA'],
    ['skipTurn', (ctx) => ctx.skipTurn('C'), 'BDA'],
  ])('%s applies to the order as the hooks leave it', (_, edit, expected) => {
    expect(round(edit)).toBe(expected);
  });

  it('applies in call order', () => {
    expect(round((ctx) => [ctx.actNext('C'), ctx.actNext('D')])).toBe('DCBA');
    expect(round((ctx) => [ctx.actNext('D'), ctx.swap('D', 'C')])).toBe('CBDA');
    expect(round((ctx) => [ctx.swap('D', 'C'), ctx.actNext('D')])).toBe('DBCA');
  });

  it('is void for an actor that has left by then', () => {
    expect(round((ctx) => [ctx.extraTurn('D'), ctx.swap('B', 'D'), ctx.leave('D')])).toBe('BCA');
  });

  it("waits for the effects' hooks too, and lasts one round", () => {
    const effects = { slow: { roundStart: (ctx) => void (ctx.state.A = 1) } };
    const hooks = {
      roundEnd: (ctx) => ctx.addEffect({ kind: 'slow', on: 'A' }),
      roundStart: (ctx) => void (ctx.round === 2 && ctx.actNext('D')),
    };
    expect(story({ order: byScore(), planning, effects, hooks }, 3)).toBe('ABCD DBCA BCDA');
  });

  it('leaves the sides open to a later edit', () => {
    const reversed = story({ planning, hooks: { roundStart: (ctx) => ctx.reverseSides() } });
    const roundStart = (ctx) => [ctx.actNext('C'), ctx.reverseSides()];
    expect(story({ planning, hooks: { roundStart } })).toBe(`C${reversed.replace('C', '')}`);
  });

  it('passes the lead from the next round on', () => {
    const roundStart = (ctx) => void (ctx.round === 1 && ctx.passLead('C'));
    expect(story({ planning, hooks: { roundStart } }, 2)).toBe('ABCD CDAB');
  });
});

describe('an edit before secret declarations are in', () => {
  const order = byInitiative({
    score: (ctx) => (ctx.queued(ctx.actor).length ? 50 : ctx.state[ctx.actor]),
  });
  const ai = (ctx) => (ctx.actor === 'C' ? [{ feat: 'rush' }] : undefined);

  it.each([
    ['setInitiative', (ctx) => ctx.setInitiative('B', 99), 'BCAD'],
    ['actNext', (ctx) => ctx.actNext('D'), 'DCAB'],
    ['swap', (ctx) => ctx.swap('C', 'D'), 'DABC'],
  ])('%s applies to the order that they give', (_, roundStart, expected) => {
    expect(story({ order, ai, planning: 'simultaneous', hooks: { roundStart } })).toBe(expected);
  });
});

describe('an edit that has no meaning under the order', () => {
  it('still fails in the roundStart hook that made it', () => {
    const { battle } = smallBattle({ hooks: { roundStart: (ctx) => ctx.setInitiative('B', 9) } });
    expect(() => battle.runRound()).toThrow(/setInitiative has no meaning under bySides/);
  });
});

const WAVES = ['A', { id: 'B', side: 'foes' }, 'C'];
const nextWave = (round) => (ctx) =>
  void (ctx.round === round && ctx.join({ id: 'F', side: 'foes' }));

describe.each(SIDE_SETUPS)('a side that was wiped out, under %s and %s', (name, planning) => {
  const rounds = (spec, count) =>
    story({ order: ORDERS[name], planning, actors: WAVES, ...spec }, count);

  it('keeps its place for its next wave', () => {
    const hooks = { roundEnd: nextWave(2) };
    expect(rounds({ deeds: { A: leave('B') }, hooks }, 3)).toBe('AC AC AFC');
  });

  it('keeps its place when it is replaced within a round', () => {
    const replace = (ctx) => [ctx.leave('B'), nextWave(1)(ctx)];
    // Alternating sides put any newcomer last in the round that it joins.
    const first = name === 'bySides' ? 'AFC' : 'ACF';
    expect(rounds({ deeds: { A: replace } }, 2)).toBe(`${first} AFC`);
  });

  it('keeps the lead', () => {
    const deeds = { A: (ctx) => ctx.passLead('foes'), C: leave('B') };
    expect(rounds({ deeds, hooks: { roundEnd: nextWave(2) } }, 3)).toBe('ABC CA FCA');
  });
});

describe('empty seats', () => {
  function passThrough(battle, from, to) {
    for (let id = from; id < to; id++) {
      battle.join(id);
      battle.leave(id);
      battle.runRound();
    }
  }

  it('are kept for 100 sides', () => {
    const { battle } = smallBattle({}, { actors: WAVES });
    battle.leave('B');
    passThrough(battle, 0, 99);
    battle.join({ id: 'F', side: 'foes' });
    const events = listen(battle);
    battle.runRound();
    expect(storyOf(events)).toBe('AFC');
  });

  it('do not pile up as summons come and go', () => {
    const { battle, events } = smallBattle();
    passThrough(battle, 1000, 1200);
    const size = JSON.stringify(battle.save()).length;
    passThrough(battle, 1200, 1800);
    expect(JSON.stringify(battle.save()).length).toBeLessThan(size + 50);
    expect(ofType(events, 'turnStart')).toHaveLength(3 * 800);
  });
});

describe('a battle from a format 1 save, with its own saves, forks and recordings', () => {
  const old = (spec, rounds) => story({ ...spec, old: true }, rounds);

  it.each(PLANNINGS)('still loses the turn of an actor that rejoins, under %s', (planning) => {
    expect(old({ order: byScore(), planning, deeds: { A: morph('B') } })).toBe('ACD');
    expect(old({ planning, deeds: { A: hold, B: morph('A') } })).toBe('ABCD');
  });

  it('still fixes the order at the first edit', () => {
    const roundStart = (ctx) => [ctx.actNext('D'), (ctx.state.A = 1)];
    expect(old({ order: byScore(), hooks: { roundStart } })).toBe('DABC');
  });

  it('still forgets a score that was set before secret planning', () => {
    const hooks = { roundStart: (ctx) => ctx.setInitiative('B', 99) };
    expect(old({ order: byScore(), planning: 'simultaneous', hooks })).toBe('ABCD');
  });

  it('still seats the next wave of a wiped-out side last', () => {
    const hooks = { roundEnd: nextWave(2) };
    expect(old({ actors: WAVES, deeds: { A: leave('B') }, hooks }, 3)).toBe('AC AC ACF');
  });

  it('has the checksum of a new battle in the same position', () => {
    const [before, now] = [true, false].map((each) => game({ old: each }).open());
    expect(before.save().format).toBe(2);
    expect(before.checksum()).toBe(now.checksum());
  });
});
