import { Battle, defineRules, SaveError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, listen, ofType } from '../support/battles.js';
import { deepFreeze, featsOf, patch, says, start, stepTo, viaJson } from './support.js';

const hexes = { feats: { hex: says('hex'), jab: says('jab') } };
const curses = { feats: { curse: says('curse'), jab: says('jab') } };
const CURSE = { feats: { hex: 'curse' } };

function declared(rules, ...feats) {
  const battle = start(rules);
  for (const feat of feats) battle.declare('A', { feat });
  return battle;
}
function logOf(battle) {
  finishRound(battle);
  return battle.state.log;
}

/** A game that holds each kind of name in many places at once. `n` spells a name. */
const rich = (n) => ({
  planning: 'ahead',
  budget: 3,
  deck: { handSize: 2 },
  fog: { actor: () => true },
  resources: { [n('mana')]: { size: 5, refill: 'never' } },
  stages: [{ name: n('dawn'), plays: [] }, { name: n('dusk') }],
  effects: { [n('fury')]: { roundEnd: (ctx) => void ctx.state.log.push('fury') } },
  feats: {
    [n('jab')]: says('jab', { cost: { [n('mana')]: 1 } }),
    [n('plot')]: {
      waits: true,
      *run(ctx) {
        const jab = { feat: n('jab') };
        ctx.addEffect({ kind: n('fury'), on: 'B', until: { at: 'stageEnd', stage: n('dawn') } });
        ctx.schedule(jab, { after: 1 });
        ctx.offer('B', [jab]);
        ctx.ask('B');
        ctx.state.log.push(...(yield* ctx.choose('A', n('keep'), ['x', 'y'])));
        ctx.state.log.push(...(yield* ctx.choose('B', n('keep'), ['z', 'w'])));
      },
    },
  },
});
const [older, newer] = [(name) => `old ${name}`, (name) => `new ${name}`];
const pairs = (...names) => Object.fromEntries(names.map((name) => [older(name), newer(name)]));
const EVERYTHING = {
  feats: pairs('jab', 'plot'),
  effects: pairs('fury'),
  stages: pairs('dawn', 'dusk'),
  resources: pairs('mana'),
  prompts: pairs('keep'),
};

/** Its save at each event of two rounds. */
function richSaves(n) {
  const deck = [1, 2, 3, 4].map((id) => ({ id, feat: n('jab') }));
  const battle = start(rich(n), { actors: [{ id: 'A', deck }, 'B'] });
  const saves = [];
  while (battle.round < 3) {
    const event = battle.step();
    saves.push(JSON.stringify(battle.save()));
    if (event) continue;
    const [{ kind, actor }] = battle.requests;
    if (kind === 'choose') battle.choose(actor, [1]);
    else if (kind === 'react') battle.react(actor, 0);
    else if (featsOf(battle, actor).length || actor === 'B') battle.commit(actor);
    else {
      battle.declare('A', { feat: n('plot') });
      const card = battle.query('A', (ctx) => ctx.deck('A').hand[0].id);
      battle.declare('A', { feat: n('jab'), card });
    }
  }
  return saves;
}
const richPatch = (renames = EVERYTHING) =>
  defineRules({ ...rich(newer), version: 1, renamed: { 1: renames } });

describe('a rename', () => {
  test('gives, at every event, the save of a game that always had the new names', () => {
    const [before, after] = [richSaves(older), richSaves(newer)];
    for (const place of ['"wait"', '"refund"', '"queuedIn"', '"cause"', '"asked"', '"fog"'])
      expect(before.join()).toContain(place);
    for (const [at, saved] of before.entries()) {
      const loaded = Battle.load(richPatch(), deepFreeze(JSON.parse(saved)));
      expect(loaded.rewound).toBeUndefined();
      expect(viaJson(loaded.save())).toEqual({ ...JSON.parse(after[at]), version: 1 });
    }
  });

  test('follows a chain from the version of the save', () => {
    const rules = defineRules({
      version: 5,
      renamed: { 4: { feats: { jinx: 'curse' } }, 2: { feats: { hex: 'jinx' } } },
      feats: { ...curses.feats, hex: says('a new hex') },
    });
    const from = (version, feat) =>
      logOf(Battle.load(rules, declared({ version, feats: { [feat]: says('') } }, feat).save()));
    expect(from(0, 'hex')).toEqual(['curse']);
    expect(from(3, 'jinx')).toEqual(['curse']);
    expect(from(2, 'hex')).toEqual(['a new hex']);
  });

  test('swaps two names, once in an object that stands in two places', () => {
    const twice = {
      run(ctx) {
        const action = { feat: 'hex' };
        ctx.offer('B', [action, action, { feat: 'jab' }]);
      },
    };
    const rules = { feats: { ...hexes.feats, twice } };
    const battle = declared(rules, 'twice');
    battle.runRound();
    const loaded = patch(battle, rules, { feats: { hex: 'jab', jab: 'hex' } });
    expect(loaded.requests[0].options.map(({ feat }) => feat)).toEqual(['jab', 'jab', 'hex']);
  });

  test('leaves the state alone, and runs before migrate', () => {
    const battle = declared(hexes, 'hex');
    battle.state.spell = { feat: 'hex' };
    const seen = [];
    const migrate = (saved, from) => {
      seen.push(from, saved.actors[0].actions[0].action.feat, saved.state.spell.feat);
      return saved;
    };
    patch(battle, { ...curses, migrate }, CURSE);
    expect(seen).toEqual([0, 'curse', 'hex']);
  });

  test('adds up two resources that become one', () => {
    const pool = (size) => ({ size, refill: 'never' });
    const both = { feats: { jab: says('', { cost: { red: 1, blue: 1 } }) } };
    const paid = declared({ ...both, resources: { red: pool(2), blue: pool(3) } }, 'jab');
    const renames = { resources: { red: 'mana', blue: 'mana' } };
    const loaded = patch(paid, { ...hexes, resources: { mana: pool(9) } }, renames);
    expect(loaded.actorInfo('A').resources.mana.left).toBe(3);
    loaded.retract('A');
    expect(loaded.actorInfo('A').resources.mana.left).toBe(5);
  });
});

describe('a removal', () => {
  const NO_HEX = { feats: { hex: null } };
  const jabs = { feats: { jab: says('jab') } };

  test('takes an action silently, and gives back its budget, resources and card', () => {
    const base = {
      planning: 'ahead',
      budget: 2,
      deck: { handSize: 3 },
      resources: { mana: { size: 3, refill: 'never' } },
    };
    const hex = says('hex', { cost: { budget: 2, mana: 2 } });
    const deck = [{ id: 1 }, { id: 2, feat: 'hex' }, { id: 3, feat: 'jab' }];
    const battle = start(
      { ...base, feats: { ...jabs.feats, hex } },
      { actors: [{ id: 'A', deck }] },
    );
    battle.runRound();
    battle.declare('A', { feat: 'hex', card: 1 });
    battle.runRound();
    const loaded = patch(battle, { ...base, ...jabs }, NO_HEX);
    const events = listen(loaded);
    const hand = (ctx) => ctx.deck('A').hand.map(({ id }) => id);
    expect(loaded.query('A', (ctx) => [ctx.budget('A'), ctx.resource('A', 'mana')])).toEqual([
      2, 3,
    ]);
    expect(loaded.query('A', hand).sort()).toEqual([1, 3]);
    expect(logOf(loaded)).toEqual([]);
    expect(ofType(events, 'actionDropped')).toEqual([]);
  });

  test('of the action in progress lets the next one play', () => {
    const battle = declared(hexes, 'hex', 'jab');
    stepTo(battle, 'turnStart');
    expect(logOf(patch(battle, jabs, NO_HEX))).toEqual(['jab']);
  });

  test('of a waiting feat closes its question', () => {
    const hex = { waits: true, run: (ctx) => ctx.choose('A', 'keep', [1, 2]) };
    const battle = declared({ feats: { ...jabs.feats, hex } }, 'hex', 'jab');
    battle.runRound();
    const loaded = patch(battle, jabs, NO_HEX);
    expect(loaded.runRound()).toBe('roundEnd');
    expect(loaded.state.log).toEqual(['jab']);
  });

  test.each([
    [['hex'], 'roundEnd', []],
    [['hex', 'jab'], 'waiting', [[{ feat: 'jab' }]]],
  ])('takes an option from an offer of %j', (feats, outcome, options) => {
    const offered = feats.map((feat) => ({ feat }));
    const tempt = { run: (ctx) => void ctx.offer('B', offered) };
    const battle = declared({ feats: { ...hexes.feats, tempt } }, 'tempt');
    battle.runRound();
    const loaded = patch(battle, { feats: { ...jabs.feats, tempt } }, NO_HEX);
    expect(loaded.runRound()).toBe(outcome);
    expect(loaded.requests.map((request) => request.options)).toEqual(options);
  });

  test('keeps an action whose cause is gone', () => {
    const hex = { run: (ctx) => void ctx.followUp({ feat: 'jab' }) };
    const battle = declared({ feats: { ...jabs.feats, hex } }, 'hex');
    stepTo(battle, 'actionEnd');
    const loaded = patch(battle, jabs, NO_HEX);
    expect(stepTo(loaded, 'actionStart').cause).toBeUndefined();
    expect(logOf(loaded)).toEqual(['jab']);
  });

  test('keeps the anchors of a codec on what is left', () => {
    const plain = { codec: { save: (s) => structuredClone(s), load: (s) => structuredClone(s) } };
    const jab = { run: (_, { unit }) => void unit.hp-- };
    const state = { log: [], units: [{ hp: 5 }, { hp: 5 }] };
    const battle = start({ ...plain, feats: { hex: says(''), jab } }, { state });
    battle.declare('A', { feat: 'hex', unit: battle.state.units[0] });
    battle.declare('A', { feat: 'jab', unit: battle.state.units[1] });
    const loaded = patch(battle, { ...plain, feats: { jab } }, NO_HEX);
    finishRound(loaded);
    expect(loaded.state.units).toEqual([{ hp: 5 }, { hp: 4 }]);
  });

  test('ends an effect without its expire, and forgets a resource', () => {
    const jab = {
      cost: { mana: 1 },
      run: (ctx) => void ctx.addEffect({ kind: 'fury', on: 'A' }),
    };
    const effects = { fury: { expire: says('expired').run } };
    const resources = { mana: { size: 3, refill: 'never' } };
    const battle = declared({ feats: { jab }, effects, resources }, 'jab');
    finishRound(battle);
    const loaded = patch(battle, jabs, { effects: { fury: null }, resources: { mana: null } });
    expect(loaded.query('A', (ctx) => ctx.effects('A'))).toEqual([]);
    expect(logOf(loaded)).toEqual([]);
    expect(JSON.stringify(loaded.save())).not.toContain('mana');
  });

  test('of the stage in progress goes on with the next', () => {
    const staged = (...names) => ({
      ...jabs,
      planning: 'onTurn',
      stages: names.map((name) => ({ name })),
    });
    const battle = start(staged('dawn', 'noon', 'dusk'));
    for (const actor of 'AB') {
      battle.runRound();
      battle.commit(actor);
    }
    battle.runRound();
    const loaded = patch(battle, staged('dawn', 'dusk'), { stages: { noon: null } });
    const events = listen(loaded);
    finishRound(loaded);
    expect(ofType(events, 'stageStart').map(({ stage }) => stage)).toEqual(['dusk']);
    expect(ofType(events, 'turnStart')).toHaveLength(2);
  });

  test('of a prompt drops its answer, and keeps the others', () => {
    const asking = (...prompts) => ({
      feats: {
        quiz: {
          waits: true,
          *run(ctx) {
            for (const prompt of prompts)
              ctx.state.log.push(
                ...(yield* ctx.choose('A', prompt, [`${prompt} 0`, `${prompt} 1`])),
              );
          },
        },
      },
    });
    const battle = declared(asking('a', 'b', 'c'), 'quiz');
    for (const index of [0, 1]) {
      battle.runRound();
      battle.choose('A', [index]);
    }
    battle.runRound();
    const loaded = patch(battle, asking('b', 'c'), { prompts: { a: null } });
    expect(loaded.rewound).toBeUndefined();
    expect(logOf(loaded)).toEqual(['b 1', 'c 0']);
  });
});

describe('errors', () => {
  test.each([
    [{ 1: {} }, /renamed\[1\] names nothing/],
    [{ 1: { feats: {} } }, /names nothing/],
    [{ 1: { feats: { hex: 'curs' } } }, /"curs".*"curse"/],
    [{ 1: { effects: { fury: 'rage' } } }, /not among the rules' effects/],
    [{ 1: { stages: { dawn: 'dusk' } } }, /not among the rules' stages/],
    [{ 1: { resources: { mp: 'mana' } } }, /not among the rules' resources/],
    [{ 1: { feats: { jab: 'jab' } } }, /a new name/],
    [{ 1: { feats: { hex: undefined } } }, /a new name/],
    [{ 1: { feat: { hex: 'curse' } } }, /"feats"/],
    [{ 2: CURSE }, /a version from 1/],
    [CURSE, /a version from 1/],
    ['hex', /renamed/],
  ])('defineRules refuses renamed: %j', (renamed, message) => {
    expect(() => defineRules({ ...curses, version: 1, renamed })).toThrow(message);
  });

  test.each(['feats', 'effects', 'stages', 'resources'])('a save says which %s to add', (kind) => {
    const saved = deepFreeze(JSON.parse(richSaves(older).at(-3)));
    const renames = { ...EVERYTHING, [kind]: {} };
    for (;;) {
      try {
        Battle.load(richPatch(renames), saved);
        break;
      } catch (error) {
        expect(error).toBeInstanceOf(SaveError);
        const advice = /renamed: { 1: { (\w+): { "old (\w+)": "its new name"/.exec(error.message);
        expect(advice[1]).toBe(kind);
        expect(renames[kind]).not.toHaveProperty([older(advice[2])]);
        Object.assign(renames[kind], pairs(advice[2]));
      }
    }
    expect(renames[kind]).not.toEqual({});
  });

  test('the advice raises the version if that was forgotten', () => {
    const saved = declared(hexes, 'hex').save();
    expect(() => Battle.load(defineRules(curses), saved)).toThrow(
      'version: 1 and renamed: { 1: { feats: { "hex": "its new name" } } }',
    );
  });

  test('a damaged save opens or gets a SaveError', () => {
    const saves = richSaves(older);
    const removing = { ...EVERYTHING, feats: { ...EVERYTHING.feats, [older('jab')]: null } };
    removing.stages = { ...EVERYTHING.stages, [older('dusk')]: null };
    const both = [richPatch(), richPatch(removing)];
    const junk = [null, 'x', 7, [], {}, [null], { toString: 1, valueOf: 1 }];
    const failures = new Set();
    let count = 0;
    for (const text of [saves.findLast((each) => each.includes('"wait"')), saves[12]]) {
      const saved = JSON.parse(text);
      const visit = (owner) => {
        for (const [key, value] of Object.entries(owner)) {
          for (const each of junk) {
            owner[key] = each;
            try {
              Battle.load(both[count++ % 2], saved);
            } catch (error) {
              if (!(error instanceof SaveError)) failures.add(`${key}: ${error.message}`);
            }
          }
          owner[key] = value;
          if (value && typeof value === 'object') visit(value);
        }
      };
      visit(saved);
    }
    expect([...failures]).toEqual([]);
  });
});

test('a late answer is stale once a patch has changed its question', () => {
  const burning = (...options) => ({
    feats: {
      burn: {
        waits: true,
        *run(ctx) {
          ctx.state.log.push(...(yield* ctx.choose('A', 'burn', options)));
        },
      },
    },
  });
  const battle = declared(burning('junk', 'legendary'), 'burn');
  battle.runRound();
  const asked = viaJson(battle.view('A').requests[0]);
  const answer = (to) =>
    to.apply({ type: 'choose', actor: 'A', indices: [0] }, { side: 'A', asked });
  const changed = patch(battle, burning('legendary', 'junk'), { feats: { hex: null } });
  expect(answer(changed)).toMatchObject({ ok: false, code: 'stale' });
  expect(changed.state.log).toEqual([]);
  const same = patch(battle, burning('junk', 'legendary'), { feats: { hex: null } });
  expect(answer(same).ok).toBe(true);
  expect(logOf(same)).toEqual(['junk']);
});
