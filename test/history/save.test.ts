import { Battle, bySides, defineRules, SaveError } from 'roundkeeper';
import { createPile, EcsWorld, installPiles, movePileTop, pileSize } from 'roundkeeper/ecs';
import { describe, expect, test } from 'vitest';
import { listen, smallBattle } from '../support/battles.js';
import { atReaction, playSavedGame, SAVED_GAMES, startSavedGame } from '../support/saved-game.js';

const fault = (path, message = /./) =>
  expect.objectContaining({ name: 'SaveError', path, message: expect.stringMatching(message) });
const rest = (battle) => {
  const seen = [];
  for (
    let event;
    seen.at(-1) !== 'roundEnd';
    seen.push(event.cue ?? event.action?.feat ?? event.type)
  )
    event = battle.step();
  return seen.join(' ');
};
const reversed = (value) =>
  Array.isArray(value)
    ? value.map(reversed)
    : value && typeof value === 'object'
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, field]) => [key, reversed(field)])
            .reverse(),
        )
      : value;

describe('in the middle of a feat', () => {
  function midFeat() {
    const swing = {
      *run(ctx) {
        yield 'up';
        ctx.state.log.push('hit');
        ctx.followUp({ feat: 'wait' });
        yield 'down';
      },
    };
    const made = smallBattle({ feats: { swing } }, { actors: ['A'] });
    made.battle.declare('A', { feat: 'swing' });
    while (made.battle.step().type !== 'cue');
    return made;
  }
  const remaining = 'down swing wait wait turnEnd roundEnd';

  test.each([
    ['save', (battle) => battle.save()],
    ['fork', (battle) => battle.fork()],
    ['checksum', (battle) => battle.checksum()],
  ])('%s finishes it, and its cues are still presented', (_, read) => {
    const { battle, events } = midFeat();
    read(battle);
    expect([battle.state.log, events.at(-1).cue]).toEqual([['hit'], 'up']);
    expect(rest(battle)).toBe(remaining);
  });

  test('a save holds the follow-ups and the cues not yet presented', () => {
    const { battle, rules } = midFeat();
    const loaded = Battle.load(rules, JSON.stringify(battle.save()));
    const events = listen(loaded);
    expect([rest(loaded), events[0].cue]).toEqual([remaining, 'down']);
  });

  test('a host input finishes it, unless it is refused', () => {
    const { battle } = midFeat();
    expect(() => battle.leave('nobody')).toThrow(/not in the battle/);
    expect(battle.state.log).toEqual([]);
    battle.leave('A');
    expect([battle.state.log, rest(battle)]).toEqual([
      ['hit'],
      'down swing left wait turnEnd roundEnd',
    ]);
  });
});

test('a fork shares nothing and has no listeners; a new seed changes its dice', () => {
  const roll = {
    targeted: true,
    run: (ctx, { target }) => ctx.state.log.push(++target.n, ctx.random.roll('d1000000')),
  };
  const { battle, events } = smallBattle({ feats: { roll } }, { record: true });
  battle.declare('A', { feat: 'roll', target: { n: 0 } });
  const [before, heard] = [battle.checksum(), events.length];
  const forks = [battle.fork(), battle.fork({ seed: 2 })];
  for (const fork of forks) fork.runRound();
  expect([battle.checksum(), events.length]).toEqual([before, heard]);
  battle.runRound();
  expect(forks[0].state).toEqual(battle.state);
  expect(forks[1].state).not.toEqual(battle.state);
  expect(() => forks[0].recording()).toThrow(/record: true/);
});

test('a checksum ignores the order of keys, and nothing else', () => {
  const sum = (state, seed = 1) => smallBattle({}, { state, seed }).battle.checksum();
  expect(sum({ a: 1, b: { c: 2, d: -0 } })).toBe(sum({ b: { d: 0, c: 2 }, a: 1 }));
  expect(new Set([sum({ a: 1 }), sum({ a: '1' }), sum({ a: [1] }), sum({ a: 1 }, 2)]).size).toBe(4);
});

const cycle = { self: {} };
cycle.self = cycle;
test.each([
  [{ units: [{ tags: new Map() }] }, 'state.units[0].tags', /a Map.*codec/],
  [{ 'odd key': NaN }, 'state["odd key"]', /NaN/],
  [{ a: [1, undefined] }, 'state.a[1]', /undefined/],
  [{ a: undefined }, 'state.a', /undefined/],
  [{ a: () => {} }, 'state.a', /function/],
  [{ a: 1n }, 'state.a', /bigint/],
  [cycle, 'state' + '.self'.repeat(8), /contains itself/],
])('a save names what JSON would lose (%#)', (state, path, message) => {
  const { battle } = smallBattle({}, { state });
  expect(battle.runRound()).toBe('roundEnd');
  expect(() => battle.save()).toThrow(fault(path, message));
});

describe('a codec', () => {
  test('carries a Map', () => {
    const codec = { save: (state) => [...state], load: (data) => new Map(data) };
    const { battle, rules } = smallBattle({ codec }, { state: new Map([['A', 1]]) });
    battle.fork().state.set('A', 2);
    expect(Battle.load(rules, JSON.stringify(battle.save())).state).toEqual(new Map([['A', 1]]));
    expect(() => Battle.load(rules, { ...battle.save(), state: 5 })).toThrow(
      fault('save.state', /codec.load/),
    );
    expect(() => smallBattle({}, { state: new Map() }).battle.fork()).toThrow(
      fault('state', /codec/),
    );
  });

  test('carries an EcsWorld', () => {
    const blank = () => {
      const world = new EcsWorld();
      installPiles(world);
      return world;
    };
    const codec = {
      save: (world) => world.toJSON(),
      load: (data) => {
        const world = blank();
        world.loadJSON(data);
        return world;
      },
    };
    const state = blank();
    const [from, to] = [createPile(state, [state.createEntity()]), createPile(state)];
    const { battle, rules } = smallBattle(
      { codec, feats: { wait: { run: (ctx) => movePileTop(ctx.state, from, to) } } },
      { state },
    );
    battle.declare('A', { feat: 'wait' });
    const loaded = Battle.load(rules, JSON.stringify(battle.save()));
    loaded.runRound();
    expect([pileSize(loaded.state, to), pileSize(state, to)]).toEqual([1, 0]);
  });
});

test('an older version goes through migrate, on a copy', () => {
  const { battle, rules } = smallBattle({ version: 1 }, { state: { life: 3 } });
  const saved = battle.save();
  const migrate = (old, from) => Object.assign(old, { state: { hp: old.state.life, from } });
  const next = Battle.load({ ...rules, version: 3, migrate }, saved);
  expect([next.state, next.save().version, saved.state]).toEqual([
    { hp: 3, from: 1 },
    3,
    { life: 3 },
  ]);
  expect(() => Battle.load({ ...rules, version: 2 }, saved)).toThrow(
    fault('save.version', /no migrate/),
  );
  expect(() => Battle.load(rules, next.save())).toThrow(fault('save.version', /newer/));
  expect(() => Battle.load({ ...rules, version: 2, migrate: () => ({}) }, saved)).toThrow(
    SaveError,
  );
});

test('__proto__ and constructor are just names', () => {
  const names = ['__proto__', 'constructor'];
  const table = (value) => Object.fromEntries(names.map((name) => [name, value]));
  const rules = defineRules({ feats: table({ run: (ctx) => ctx.state[ctx.actor].n++ }) });
  const battle = new Battle(rules, {
    state: JSON.parse(JSON.stringify(table({ n: 0 }))),
    actors: names,
  });
  for (const name of names) battle.declare(name, { feat: name, ...table(1) });
  const copy = Battle.load(rules, JSON.stringify(battle.save())).fork();
  expect(Object.keys(copy.queued('__proto__')[0].action)).toEqual(['feat', ...names]);
  copy.runRound();
  expect([JSON.stringify(copy.state), {}.n]).toEqual([JSON.stringify(table({ n: 1 })), undefined]);
});

describe('loading', () => {
  const rules = SAVED_GAMES.initiative;
  const battle = playSavedGame(startSavedGame(rules), atReaction);
  const text = JSON.stringify(battle.save());

  test.each([
    ['a BOM', `\uFEFF${text}`],
    ['CRLF and tabs', JSON.stringify(battle.save(), null, '\t').replaceAll('\n', '\r\n')],
    ['reordered keys', JSON.stringify(reversed(battle.save()))],
  ])('a save with %s is the same', (_, saved) => {
    expect(Battle.load(rules, saved).checksum()).toBe(battle.checksum());
  });

  test.each([
    ['save.format', (s) => (s.format = 3), /newer Roundkeeper/],
    ['save.round', (s) => (s.round = '2'), /whole number.*"2"/],
    ['save.random', (s) => s.random.fill(0), /not all zero/],
    ['save.events[0]', (s) => (s.events = [{ type: 'battleEnd', round: 1 }]), /does not fit/],
    ['save.events[0].actor', (s) => (s.events = [{ type: 'actionStart', round: 1 }]), /missing/],
    ['save.actors', (s) => delete s.actors, /missing/],
    ['save.actors[1].id', (s) => (s.actors[1].id = s.actors[0].id), /repeats/],
    [
      'save.agenda[1].action.feat',
      (s) => (s.agenda[1].action.feat = 'wond'),
      /Did you mean "wound"/,
    ],
    ['save.agenda[1].action', (s) => delete s.agenda[1].action.target, /needs a target/],
    ['save.agenda[1].actor', (s) => (s.agenda[1].actor = 'Z'), /not among the actors/],
    ['save.agenda[1].id', (s) => (s.agenda[1].id = s.agenda[0].id), /repeats/],
    ['save.effects[0].kind', (s) => (s.effects[0].kind = 'toString'), /no effect/],
    ['save.effects[0].on', (s) => (s.effects[0].on = 'Z'), /not among the actors/],
    ['save.turns[2]', (s) => s.turns.push(s.turns[0]), /does not fit/],
  ])('%s is named when it is damaged', (path, damage, message) => {
    const saved = JSON.parse(text);
    damage(saved);
    expect(() => Battle.load(rules, saved)).toThrow(fault(path, message));
  });

  test.each([
    [text.slice(0, -20), /not complete JSON/],
    ['', /not complete JSON/],
    [null, /must be an object/],
    [undefined, /undefined/],
    [[], /must be an object/],
  ])('what is no save is refused (%#)', (saved, message) => {
    expect(() => Battle.load(rules, saved)).toThrow(fault('save', message));
  });

  test('other settings are refused', () => {
    expect(() => Battle.load({ ...rules, order: bySides() }, text)).toThrow(
      fault('save.orderedBy'),
    );
    expect(() => Battle.load({ ...rules, planning: 'free' }, text)).toThrow(fault('save.planning'));
  });

  test('nesting and size are limited', () => {
    const doubling = Array.from({ length: 60 }).reduce((inner) => [inner, inner], []);
    expect(() => Battle.load(rules, { format: 1, state: doubling })).toThrow(/larger than/);
    const deep = `{"format":1,"state":${'['.repeat(1e5)}${']'.repeat(1e5)}}`;
    expect(() => Battle.load(rules, deep)).toThrow(/nested more than 200 deep/);
    expect(() => Battle.load(rules, { format: 1, state: Array(60).fill('x'.repeat(1e6)) })).toThrow(
      /larger than 50000000/,
    );
  });
});

test('a fork refuses what it could only share, and options that it would ignore', () => {
  const roundStart = (ctx) => ctx.addEffect({ kind: 'eye', on: 'A', data: { seen: new Set() } });
  const { battle } = smallBattle({ effects: { eye: {} }, hooks: { roundStart } });
  expect(() => battle.fork({ sed: 5 })).toThrow(/Did you mean "seed"/);
  battle.runRound();
  expect(() => battle.fork()).toThrow(fault('effects.eye.data.seen'));
  expect(() => smallBattle({ codec: { save() {}, load() {} } }).battle.save()).toThrow(
    /codec.save/,
  );
});
