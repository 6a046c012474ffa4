import { Battle, byCharge, byInitiative, bySides, defineRules } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { finishRound, PLANNINGS } from '../support/battles.js';
import { COPIES, inFormat1, playEveryWay, replayOf, viaJson } from './copies.js';

const hit = { targeted: true, run: (_, { target }) => void (target.hp -= 3) };

/** One unit that is in a list and on a grid, and another that only looks the same. */
function field() {
  const unit = { hp: 10 };
  return { units: [unit, { hp: 10 }], grid: [[null, unit]] };
}
const health = ({ state }) => [state.units[0].hp, state.grid[0][1].hp, state.units[1].hp];

function game(more = {}, { state = field, actors = ['A', 'B'] } = {}) {
  const rules = defineRules({ ...more, feats: { hit, ...more.feats } });
  const open = (options) => new Battle(rules, { seed: 1, state: state(), actors, ...options });
  return { rules, open, battle: open({ record: true, undo: true }) };
}

const strike = (battle, target = battle.state.units[0]) =>
  battle.declare('A', { feat: 'hit', target });

describe.each(Object.entries(COPIES))('in %s', (_, copyOf) => {
  it('a declared target is still the unit of the state, and no look-alike is', () => {
    const { rules, battle } = game();
    strike(battle);
    const copy = copyOf(rules, copyOf(rules, battle));
    copy.runRound();
    expect([health(copy), health(battle)]).toEqual([
      [7, 7, 10],
      [10, 10, 10],
    ]);
    battle.runRound();
    expect(health(battle)).toEqual([7, 7, 10]);
  });

  it('arrays, nested objects and objects under odd keys stay one', () => {
    const keys = ['', 'a.b', '0', '__proto__', 'x[1]', '~/'];
    const state = () => {
      const gear = ['axe'];
      const unit = { gear };
      return { gear, ...Object.fromEntries(keys.map((key) => [key, unit])) };
    };
    const { rules, battle } = game({}, { state });
    const copy = copyOf(rules, battle).state;
    expect(Object.keys(copy)).toEqual(Object.keys(battle.state));
    for (const key of keys) expect(copy[key]).toBe(copy['']);
    expect(copy[''].gear).toBe(copy.gear);
    expect(copy.gear).not.toBe(battle.state.gear);
  });

  it('the state itself can be a target', () => {
    const { rules, battle } = game({}, { state: () => ({ hp: 10 }) });
    strike(battle, battle.state);
    const copy = copyOf(rules, battle);
    copy.runRound();
    expect(copy.state.hp).toBe(7);
  });

  it('an object that only two actions hold stays one', () => {
    const note = { targeted: true, run: (ctx, { target }) => void (ctx.state.seen = target.hp) };
    const { rules, battle } = game({ feats: { note } });
    const dummy = { hp: 10 };
    strike(battle, dummy);
    battle.declare('B', { feat: 'note', target: dummy });
    const copy = copyOf(rules, battle);
    copy.runRound();
    expect([copy.state.seen, dummy.hp]).toEqual([7, 10]);
  });

  it('the result still holds the unit of the state', () => {
    const hooks = { roundEnd: (ctx) => ctx.endBattle({ hero: ctx.state.units[0] }) };
    const { rules, battle } = game({ hooks });
    battle.runRound();
    const copy = copyOf(rules, battle);
    expect(copy.result.hero).toBe(copy.state.grid[0][1]);
  });
});

const SETUPS = [
  ...PLANNINGS.flatMap((planning) => [
    ['byInitiative', planning, byInitiative({ score: () => 1 })],
    ['bySides', planning, bySides()],
  ]),
  ...['free', 'onTurn'].map((planning) => ['byCharge', planning, byCharge({ speed: () => 20 })]),
];

describe.each(SETUPS)('at every event under %s and %s', (_, planning, order) => {
  /** Plays two rounds in which A does `deed` once. */
  function play(deed, more = {}, options = {}) {
    const turnStart = (ctx) => {
      if (ctx.actor !== 'A' || ctx.state.begun) return;
      ctx.state.begun = true;
      deed(ctx, ctx.state.units[0]);
    };
    const hooks = { ...more.hooks, turnStart };
    const { rules, open } = game({ order, planning, ...more, hooks }, options);
    return playEveryWay(rules, open, 2).battle;
  }

  it('actions that rules queue, offer, schedule and amend keep their unit', () => {
    const battle = play((ctx, target) => {
      const action = { feat: 'hit', target };
      ctx.followUp(action);
      ctx.enqueue(action);
      ctx.offer('B', [action]);
      ctx.schedule(action, { after: 1 });
      ctx.amend(ctx.enqueue({ feat: 'hit', target: ctx.state.units[1] }), { target });
    });
    expect(health(battle)).toEqual([-5, -5, 10]);
  });

  it("a unit deep in an action's fields, or in its cause, stays one", () => {
    const feats = {
      sweep: {
        *run(ctx, { area }) {
          yield 'swing';
          area.units[0].hp -= 1;
          ctx.followUp({ feat: 'echo' });
        },
      },
      echo: { run: (ctx) => void (ctx.cause.action.area.units[0].hp -= 2) },
    };
    const deed = (ctx, unit) => ctx.enqueue({ feat: 'sweep', area: { units: [unit] } });
    expect(health(play(deed, { feats }))).toEqual([7, 7, 10]);
  });

  it("a unit in an effect's data stays one", () => {
    const roundEnd = (ctx, { data }) => void ((data.unit ??= ctx.state.units[0]).hp -= 1);
    const deed = (ctx) => ctx.addEffect({ kind: 'curse', on: 'A', data: {} });
    expect(health(play(deed, { effects: { curse: { roundEnd } } }))).toEqual([8, 8, 10]);
  });

  it('a card that the state holds stays the card in hand', () => {
    const battle = play(
      (ctx) => void (ctx.state.marked = ctx.deck('A').hand[0]),
      { deck: { handSize: 1 }, hooks: { roundEnd: (ctx) => void ctx.state.marked.power++ } },
      { actors: [{ id: 'A', deck: [{ id: 'jab', power: 1 }] }, 'B'] },
    );
    expect(battle.actorInfo('A').deck.hand).toEqual([{ id: 'jab', power: 3 }]);
  });
});

describe('undo', () => {
  it('keeps the state, and an earlier target, in one piece', () => {
    const { rules, battle } = game();
    strike(battle);
    strike(battle, battle.state.units[1]);
    battle.undo();
    battle.runRound();
    expect(health(battle)).toEqual([7, 7, 10]);
    expect(health(replayOf(rules, battle).replay)).toEqual([7, 7, 10]);
  });

  it('takes a played blow back in both places, time after time', () => {
    const { battle } = game({ planning: 'onTurn' });
    battle.runRound();
    for (let tries = 0; tries < 3; tries++) {
      strike(battle);
      battle.runRound();
      expect(health(battle)).toEqual([7, 7, 10]);
      battle.undo();
      expect(health(battle)).toEqual([10, 10, 10]);
    }
  });
});

describe('a replay', () => {
  it.each(PLANNINGS)('finds a declared target again, under %s', (planning) => {
    const { rules, battle } = game({ planning }, { actors: ['A'] });
    for (let round = 0; round < 2; round++) {
      if (planning !== 'free') battle.runRound();
      strike(battle);
      finishRound(battle);
    }
    expect(health(replayOf(rules, battle).replay)).toEqual([4, 4, 10]);
  });

  it('finds a target where it stood at the time, also in a list and for the host', () => {
    const sweep = { run: (_, { all }) => all.forEach((unit) => (unit.hp -= 1)) };
    const hooks = { roundEnd: (ctx) => void ctx.state.units.reverse() };
    const { rules, battle } = game({ hooks, feats: { sweep } });
    battle.runRound();
    strike(battle);
    battle.perform('B', { feat: 'sweep', all: [...battle.state.units] });
    battle.runRound();
    expect(health(battle)).toEqual([9, 9, 6]);
    expect(health(replayOf(rules, battle).replay)).toEqual([9, 9, 6]);
  });

  it('does not take a look-alike for a unit of the state', () => {
    const { rules, battle } = game();
    strike(battle, { hp: 10 });
    battle.runRound();
    expect(health(replayOf(rules, battle).replay)).toEqual([10, 10, 10]);
  });

  it('finds targets from both sides of a save that carried the recording on', () => {
    const { rules, battle } = game();
    strike(battle);
    const record = JSON.stringify(battle.recording());
    const loaded = Battle.load(rules, JSON.stringify(battle.save()), { record });
    strike(loaded);
    loaded.runRound();
    expect(health(replayOf(rules, loaded).replay)).toEqual([4, 4, 10]);
  });
});

describe('under a codec', () => {
  const codec = {
    save: ({ units, leader }) => ({ units: [...units], leader }),
    load: ({ units, leader }) => ({ units: new Map(units), leader }),
  };
  function state() {
    const leader = { hp: 10 };
    return { units: new Map(Object.entries({ imp: { hp: 10 }, orc: leader })), leader };
  }
  const hp = ({ state }) => [state.units.get('orc').hp, state.leader.hp, state.units.get('imp').hp];

  it('the objects that it passes through stay one in copies, undo and replay', () => {
    const { rules, battle } = game({ codec }, { state });
    strike(battle, battle.state.units.get('orc'));
    const copies = Object.values(COPIES).map((copy) => copy(rules, battle));
    strike(battle, battle.state.units.get('imp'));
    battle.undo();
    for (const each of [...copies, battle]) each.runRound();
    for (const each of [...copies, battle, replayOf(rules, battle).replay])
      expect(hp(each)).toEqual([7, 7, 10]);
  });
});

describe('a save', () => {
  const split = () => viaJson(field());

  it('lists what is shared, and has no list when nothing is', () => {
    expect(game().battle.save().shared).toHaveLength(1);
    expect(game({}, { state: split }).battle.save()).not.toHaveProperty('shared');
  });

  it('has the same checksum whether or not objects are shared', () => {
    expect(game().battle.checksum()).toBe(game({}, { state: split }).battle.checksum());
  });

  it('is not changed by the battles that are loaded from it', () => {
    const { rules, battle } = game();
    strike(battle);
    const saved = battle.save();
    const text = JSON.stringify(saved);
    Battle.load(rules, saved).runRound();
    battle.runRound();
    expect(JSON.stringify(saved)).toBe(text);
  });

  it('shows migrate one object, which stays one wherever it is moved', () => {
    const { battle } = game();
    strike(battle);
    function migrate(saved) {
      saved.state.units[0].hp *= 10;
      saved.state = { army: saved.state.units, map: saved.state.grid };
      return saved;
    }
    const loaded = Battle.load(game({ version: 7, migrate }).rules, JSON.stringify(battle.save()));
    loaded.runRound();
    expect(loaded.state).toEqual({ army: [{ hp: 97 }, { hp: 10 }], map: [[null, { hp: 97 }]] });
  });

  it('of format 1 opens with the two objects that it holds', () => {
    const { rules, battle } = game();
    strike(battle);
    const old = Battle.load(rules, inFormat1(battle));
    old.runRound();
    expect(health(old)).toEqual([10, 10, 10]);
  });
});
