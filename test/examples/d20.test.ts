import { Battle, byInitiative, defineRules } from 'roundkeeper';
import { checkRules, rig, strict } from 'roundkeeper/testing';
import { describe, expect, it, vi } from 'vitest';
import { newBattle, rules } from '../../examples/d20/rules.js';
import { nextAction } from '../../examples/d20/tactics.js';
import { newUnits, SIDES } from '../../examples/d20/units.js';

/** The units named, each as `[x, y, changes]`. They have hit points to spare unless told otherwise. */
function cast(units) {
  const state = newUnits();
  const actors = Object.entries(units).map(([id, [x, y, changes]]) => {
    Object.assign(state[id], { at: { x, y } }, id !== 'Pool' && { hp: 99, maxHp: 99 }, changes);
    return { id, side: SIDES.heroes.includes(id) ? 'heroes' : 'monsters' };
  });
  return { state, actors };
}

/** Turns go in the order of the actors, and the test plays the monsters too. */
const byHand = defineRules({
  ...rules,
  order: byInitiative({ score: () => 0 }),
  ai: undefined,
  aiChoose: undefined,
});

function drive(battle) {
  const played = [];
  const cues = [];
  battle.on('actionEnd', ({ actor, action }) => played.push(`${actor} ${action.feat}`));
  battle.on('cue', ({ cue }) => cues.push(cue));
  const run = () => {
    while (battle.runRound() === 'roundEnd');
  };
  const send = (input) => {
    expect(battle.apply({ actor: battle.requests[0].actor, ...input })).toEqual({ ok: true });
    run();
  };
  run();
  return {
    battle,
    played,
    cues,
    act: (feat, target?) => send({ type: 'declare', action: target ? { feat, target } : { feat } }),
    react: (index) => send({ type: 'react', index }),
    pick: (...ids) =>
      send({ type: 'choose', indices: ids.map((id) => battle.requests[0].options.indexOf(id)) }),
    done: () => send({ type: 'commit' }),
    asked: () => battle.requests.map(({ actor, kind }) => `${actor} ${kind}`).join(),
    legal: (id) => [...new Set(battle.legalActions(id).map(({ feat }) => feat))],
    left: (id, name) => battle.query(id, (ctx) => ctx.resource(id, name)),
    kinds: (id) => kindsOn(battle, id),
  };
}

const kindsOn = (battle, id) => battle.query(id, (ctx) => ctx.effects(id).map(({ kind }) => kind));
const fight = (units, seed = 1, using = byHand) =>
  drive(strict(new Battle(using, { seed, ...cast(units) })));
const rigged = (units) => rig(byHand, cast(units));

describe('a turn', () => {
  it('has one action and one bonus action, which come back while slots do not', () => {
    const { act, done, legal, left } = fight({ Pell: [0, 0], Gnawer: [1, 0] });
    act('attack', 'Gnawer');
    expect(legal('Pell')).toEqual(['step', 'mend']);
    act('mend', 'Pell');
    expect(legal('Pell')).toEqual(['step']);
    done();
    done();
    expect(legal('Pell')).toEqual(['step', 'attack', 'ready', 'bless', 'mend']);
    expect(left('Pell', 'slots')).toBe(4);
  });

  it('splits its movement round two attacks', () => {
    const { act, legal } = fight({
      Brannoc: [0, 1],
      Gnawer: [2, 0],
      Fenwitch: [3, 2, { slots: 0 }],
    });
    act('step', { x: 1, y: 1 });
    act('attack', 'Gnawer');
    act('step', { x: 2, y: 1 });
    expect(legal('Brannoc')).toEqual(['step', 'attack']);
    act('attack', 'Fenwitch');
    act('step', { x: 3, y: 1 });
    expect(legal('Brannoc')).toEqual(['step']);
    act('step', { x: 2, y: 1 });
    expect(legal('Brannoc')).toEqual([]);
  });

  it('does not keep an unused attack for the next', () => {
    const { act, done, left } = fight({ Brannoc: [0, 0], Gnawer: [1, 0] });
    act('attack', 'Gnawer');
    expect(left('Brannoc', 'attacks')).toBe(1);
    done();
    expect(left('Brannoc', 'attacks')).toBe(0);
  });

  it.each([
    { feat: 'step', target: { x: 3, y: 3 } },
    { feat: 'attack', target: 'Gnawer' },
    { feat: 'surge' },
  ])('refuses a $feat that is out of reach or not its own', (action) => {
    const { battle } = fight({ Brannoc: [0, 0], Gnawer: [5, 0] });
    expect(battle.apply({ type: 'declare', actor: 'Brannoc', action }).code).toBe('notAllowed');
  });
});

describe('an opportunity attack', () => {
  it('comes before a step out of reach, and takes the reaction until the next turn', () => {
    const { act, react, done, asked, played, left } = fight({ Gnawer: [1, 0], Brannoc: [0, 0] });
    act('step', { x: 1, y: 1 });
    expect(asked()).toBe('Gnawer declare');
    act('step', { x: 2, y: 1 });
    expect(asked()).toBe('Brannoc react');
    react(0);
    expect(played).toEqual(['Gnawer step', 'Brannoc opportunityAttack', 'Gnawer step']);
    act('step', { x: 1, y: 1 });
    act('step', { x: 2, y: 1 });
    expect(asked()).toBe('Gnawer declare');
    done();
    expect(left('Brannoc', 'reaction')).toBe(1);
  });

  it('stops a hero that it fells, and ends the turn', () => {
    const { battle, act, react, asked } = fight({
      Pell: [1, 0, { hp: 1, armour: 0 }],
      Gnawer: [0, 0],
      Brannoc: [7, 4],
    });
    act('step', { x: 2, y: 0 });
    react(0);
    expect(battle.state.Pell).toMatchObject({ hp: 0, at: { x: 1, y: 0 } });
    expect(asked()).toBe('Gnawer declare');
  });
});

describe('a shield', () => {
  const claw = { feat: 'attack', target: 'Ysolde' };

  // The Gnawer adds 5, and Ysolde's armour is 12.
  it.each([
    ['turns a hit into a miss', [11], [0], 99, ['shielded']],
    ['does not stop a better roll', [12, 4], [0], 95, ['shielded']],
    ['may be passed', [11, 4], [null], 95, []],
    ['is not offered against a miss', [6], [0], 99, []],
  ])('%s', (_, rolls, picks, hp, kinds) => {
    const { play, battle } = rigged({ Gnawer: [1, 0], Ysolde: [0, 0] });
    play('Gnawer', claw, { rolls, picks });
    expect([battle.state.Ysolde.hp, kindsOn(battle, 'Ysolde')]).toEqual([hp, kinds]);
  });

  it('can be countered in mid-attack', () => {
    const { play, battle } = rigged({ Gnawer: [1, 0], Ysolde: [0, 0], Fenwitch: [4, 0] });
    play('Gnawer', claw, { rolls: [11, 4], picks: [0, 0] });
    expect(battle.state.Ysolde.hp).toBe(95);
  });

  it('is offered after the roll, and lasts until the next turn of its caster', () => {
    const { act, react, done, cues, kinds } = fight({
      Gnawer: [1, 0, { aim: 50 }],
      Ysolde: [0, 0],
    });
    act('attack', 'Ysolde');
    expect(cues).toEqual([expect.stringContaining('to hit Ysolde')]);
    react(0);
    expect(kinds('Ysolde')).toEqual(['shielded']);
    done();
    expect(kinds('Ysolde')).toEqual([]);
  });
});

describe('a counterspell', () => {
  function witchCasts() {
    const game = fight({ Fenwitch: [4, 0], Ysolde: [0, 0], Pell: [0, 1] });
    game.act('embers');
    expect(game.asked()).toBe('Ysolde react');
    game.react(0);
    expect(game.asked()).toBe('Fenwitch react');
    return game;
  }
  const slots = ({ left }) => ['Fenwitch', 'Ysolde', 'Pell'].map((id) => left(id, 'slots'));

  it('stops a spell that stays paid for, and the second caster is not asked', () => {
    const game = witchCasts();
    game.react(null);
    expect(game.played).toEqual(['Ysolde counterspell']);
    expect(game.asked()).toBe('Fenwitch declare');
    expect(game.legal('Fenwitch')).toEqual(['step', 'mend']);
    expect(slots(game)).toEqual([3, 4, 5]);
  });

  it('can be countered, which lets the spell through', () => {
    const game = witchCasts();
    game.react(0);
    expect(game.battle.requests).toMatchObject([
      { actor: 'Pell', cause: { actor: 'Fenwitch', action: { feat: 'counterspell' } } },
    ]);
    game.react(null);
    expect(game.battle.requests).toMatchObject([
      { actor: 'Pell', cause: { action: { feat: 'embers' } } },
    ]);
    game.react(null);
    expect(game.asked()).toBe('Fenwitch choose');
    expect(slots(game)).toEqual([2, 4, 5]);
  });

  it('stands if the second caster counters the counter', () => {
    const game = witchCasts();
    game.react(0);
    game.react(0);
    expect(game.played).toEqual(['Pell counterspell', 'Ysolde counterspell']);
    expect(game.asked()).toBe('Fenwitch declare');
    expect(slots(game)).toEqual([2, 4, 4]);
  });

  it('goes on from a save in the middle of the chain', () => {
    const game = witchCasts();
    game.react(0);
    const loaded = drive(Battle.load(byHand, JSON.stringify(game.battle.save())));
    expect(loaded.battle.requests).toEqual(game.battle.requests);
    for (const each of [game, loaded]) each.react(0);
    expect(loaded.played).toEqual(['Pell counterspell', 'Ysolde counterspell']);
    expect(slots(loaded)).toEqual([2, 4, 4]);
    expect(loaded.battle.checksum()).toBe(game.battle.checksum());
  });

  it('goes on from a save in a chain over a shield, inside an attack', () => {
    const game = fight({
      Gnawer: [1, 0, { aim: 50 }],
      Fenwitch: [4, 0],
      Ysolde: [0, 0],
      Pell: [0, 1],
    });
    game.act('attack', 'Ysolde');
    game.react(0);
    game.react(0);
    const loaded = drive(Battle.load(byHand, JSON.stringify(game.battle.save())));
    for (const each of [game, loaded]) each.react(0);
    expect(loaded.played).toEqual(['Pell counterspell', 'Ysolde shield', 'Gnawer attack']);
    expect(slots(loaded)).toEqual([3, 4, 4]);
    expect(loaded.battle.checksum()).toBe(game.battle.checksum());
  });
});

describe('a readied attack', () => {
  it('is offered once, when a foe has stepped within reach', () => {
    const { act, react, done, asked, played } = fight({ Brannoc: [0, 0], Gnawer: [3, 0] });
    act('ready');
    done();
    act('step', { x: 2, y: 0 });
    act('step', { x: 1, y: 0 });
    react(0);
    expect(played.slice(-2)).toEqual(['Gnawer step', 'Brannoc readiedAttack']);
    act('step', { x: 1, y: 1 });
    expect(asked()).toBe('Gnawer declare');
  });

  it('lapses at the start of the next turn', () => {
    const { act, done, kinds } = fight({ Brannoc: [0, 0], Gnawer: [3, 0] });
    act('ready');
    done();
    expect(kinds('Brannoc')).toEqual(['readied']);
    done();
    expect(kinds('Brannoc')).toEqual([]);
  });
});

describe('concentration', () => {
  function blessed(hp = 99) {
    const game = rigged({
      Pell: [0, 0, { hp }],
      Brannoc: [0, 1],
      Gnawer: [1, 0, { damage: 'd40' }],
    });
    game.play('Pell', { feat: 'bless' }, { picks: [[0, 1]] });
    return game;
  }

  // Pell saves at +2, and +2 for the blessing.
  it.each([
    ['holds on a save of 10', 99, [15, 4, 6], ['blessed']],
    ['breaks on less', 99, [15, 4, 5], []],
    ['needs half of a heavy blow', 99, [15, 30, 10], []],
    ['breaks without a save when the caster falls', 4, [15, 4], []],
  ])('%s', (_, hp, rolls, kinds) => {
    const { play, battle } = blessed(hp);
    play('Gnawer', { feat: 'attack', target: 'Pell' }, { rolls });
    expect(kindsOn(battle, 'Brannoc')).toEqual(kinds);
  });

  it('is on one spell at a time', () => {
    const { play, battle } = blessed();
    play('Pell', { feat: 'bless' }, { picks: [[0]] });
    expect(kindsOn(battle, 'Pell')).toEqual(['concentrating', 'blessed']);
    expect(kindsOn(battle, 'Brannoc')).toEqual([]);
  });
});

it('a spell rolls against each of several targets, and one may shield in between', () => {
  const { play, battle } = rigged({
    Fenwitch: [4, 0, { feats: ['embers'] }],
    Brannoc: [0, 0],
    Ysolde: [0, 1, { feats: ['shield'] }],
    Pell: [0, 2, { feats: [] }],
  });
  play('Fenwitch', { feat: 'embers' }, { picks: [[0, 1, 2], 0], rolls: [15, 7, 10, 20, 5] });
  expect(SIDES.heroes.map((id) => battle.state[id].hp)).toEqual([92, 99, 89]);
});

describe('the wyrm', () => {
  it("has two legendary actions after others' turns, which come back in its own", () => {
    const { react, done, asked, left } = fight({
      Brannoc: [0, 0],
      Pell: [7, 0],
      Gnawer: [7, 4],
      Mirewyrm: [2, 0],
    });
    for (const next of ['Pell declare', 'Gnawer declare']) {
      done();
      react(0);
      expect(asked()).toBe(next);
    }
    expect(left('Mirewyrm', 'legendary')).toBe(0);
    done();
    expect([asked(), left('Mirewyrm', 'legendary')]).toEqual(['Mirewyrm declare', 2]);
    done();
    expect(asked()).toBe('Brannoc declare');
  });

  it('is offered only the legendary actions that it can pay for', () => {
    const { battle, react, done } = fight({
      Brannoc: [0, 0],
      Pell: [7, 0],
      Mirewyrm: [2, 0, { hp: 9 }],
    });
    const offered = () => battle.requests[0].options.map(({ feat }) => feat);
    done();
    expect(offered()).toEqual(['moult', 'tail']);
    react(1);
    done();
    expect(offered()).toEqual(['tail']);
  });

  it('has a lair that acts on 20 and loses ties', () => {
    const units = (brannoc, pell) => ({
      Pool: [1, 1],
      Pell: [0, 0, { wits: pell }],
      Brannoc: [7, 4, { wits: brannoc }],
      Mirewyrm: [7, 0, { wits: -50, legendary: 0 }],
    });
    // The same seed gives the same rolls, so wits can bring Brannoc to 20 and Pell to 19.
    const { battle } = fight(units(0, 0), 1, rules);
    const wits = (id, score) => score - battle.actorInfo(id).initiative;
    const scored = units(wits('Brannoc', 20), wits('Pell', 19));
    const { asked, played, cues, done } = fight(scored, 1, rules);
    expect([asked(), played]).toEqual(['Brannoc declare', []]);
    done();
    expect([asked(), played]).toEqual(['Pell declare', ['Pool surge']]);
    expect(cues).toEqual([expect.stringMatching(/^Pell (takes|keeps clear)/)]);
  });

  it('takes its lair with it', () => {
    const { play, battle } = rigged({
      Brannoc: [0, 0],
      Mirewyrm: [1, 0, { hp: 1 }],
      Gnawer: [7, 4],
      Pool: [3, 2],
    });
    play('Brannoc', { feat: 'attack', target: 'Mirewyrm' }, { rolls: [15, 8] });
    expect(battle.query('Gnawer', (ctx) => ctx.actors('monsters'))).toEqual(['Gnawer']);
  });
});

describe('a fallen hero', () => {
  const units = { Gnawer: [1, 0], Brannoc: [0, 0, { hp: 1, armour: 0 }], Pell: [0, 4] };
  const claw = { feat: 'attack', target: 'Brannoc' };

  it('makes a death save in place of each turn, until dead, stable or up again', () => {
    const ends = new Set();
    for (let seed = 1; seed <= 20; seed++) {
      const { battle, act, done, asked, cues, kinds } = fight(units, seed);
      act('attack', 'Brannoc');
      if (battle.state.Brannoc.hp > 0) continue;
      while (battle.round < 8 && asked() !== 'Brannoc declare') done();

      const dice = cues.flatMap((cue) => /rolls (\d+)/.exec(cue)?.[1] ?? []).map(Number);
      const verdict = (rolls) => {
        if (rolls.includes(20)) return 'up';
        if (rolls.filter((die) => die >= 10).length === 3) return 'stable';
        const failures = [...rolls.filter((die) => die < 10), ...rolls.filter((die) => die === 1)];
        if (failures.length >= 3) return 'dead';
      };
      const isThere = battle.query('Pell', (ctx) => ctx.has('Brannoc'));
      const end = !isThere ? 'dead' : kinds('Brannoc').includes('dying') ? 'stable' : 'up';
      expect([verdict(dice.slice(0, -1)), verdict(dice)]).toEqual([undefined, end]);
      expect(asked() === 'Brannoc declare').toBe(end === 'up');
      ends.add(end);
    }
    expect([...ends].sort()).toEqual(['dead', 'stable', 'up']);
  });

  it('fails a save with each wound', () => {
    const { play, battle } = rigged(units);
    const there = [0, 1, 2, 3].map(() => {
      play('Gnawer', claw, { rolls: [10, 3] });
      return battle.query('Pell', (ctx) => ctx.has('Brannoc'));
    });
    expect(there).toEqual([true, true, true, false]);
  });

  it('cannot react, and gets up when healed', () => {
    const { play, battle } = rigged(units);
    play('Gnawer', claw, { rolls: [10, 3] });
    const events = play('Gnawer', { feat: 'step', target: { x: 2, y: 0 } }, { picks: [0] });
    expect(events.filter(({ actor }) => actor === 'Brannoc')).toEqual([]);
    play('Pell', { feat: 'mend', target: 'Brannoc' }, { rolls: [6] });
    expect([battle.state.Brannoc.hp, kindsOn(battle, 'Brannoc')]).toEqual([6, []]);
  });
});

describe('the ai', () => {
  const withAi = defineRules({ ...rules, order: byHand.order });

  it('moves on between two attacks', () => {
    const { played } = fight(
      { Mirewyrm: [0, 0, { aim: 50 }], Pell: [2, 0, { hp: 1 }], Brannoc: [3, 1] },
      1,
      withAi,
    );
    expect(played.slice(0, 4)).toEqual(
      ['step', 'attack', 'step', 'attack'].map((f) => `Mirewyrm ${f}`),
    );
  });

  it('takes a bonus action after its action', () => {
    const { played } = fight({ Fenwitch: [4, 0, { hp: 5 }], Brannoc: [0, 0] }, 1, withAi);
    expect(played).toEqual(['Fenwitch embers', 'Fenwitch mend']);
  });
});

describe('the whole fight', () => {
  it.each([1, 2, 3, 4, 5, 6])(
    'ends with one side down, asking only the heroes: seed %i',
    (seed) => {
      const { battle, act, react, pick, done } = drive(newBattle(seed));
      while (battle.result === undefined) {
        const [{ kind, actor, side, options, max }] = battle.requests;
        expect([side, battle.round < 30]).toEqual(['heroes', true]);
        if (kind === 'react') react(0);
        else if (kind === 'choose') pick(...options.slice(0, max));
        else {
          const { feat, target } = battle.query(actor, nextAction);
          if (feat) act(feat, target);
          else done();
        }
      }
      const standing = Object.keys(SIDES).filter((side) =>
        SIDES[side].some((id) => battle.state[id].hp > 0),
      );
      expect(standing).toEqual([battle.result]);
    },
  );

  it('passes checkRules, with every feat played', () => {
    // Random play seldom hurts the wyrm enough for it to moult.
    const state = newUnits();
    state.Mirewyrm.hp = 20;
    const setup = (seed) => newBattle(seed, { state: structuredClone(state) });
    expect(checkRules(rules, setup, { games: 2, rounds: 8 }).warnings).toEqual([]);
  }, 60_000);

  it('is printed by main.ts', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    await import('../../examples/d20/main.js');
    const lines = log.mock.calls.flat();
    log.mockRestore();
    expect(lines[0]).toBe('Round 1');
    expect(lines.at(-1)).toMatch(/^The (heroes|monsters) win\.$/);
  });
});
