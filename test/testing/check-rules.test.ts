import { Battle, bySides, RuleError } from 'roundkeeper';
import { CheckError, checkRules, strict, StrictError } from 'roundkeeper/testing';
import { describe, expect, it } from 'vitest';

const setup = () => ({ state: { gold: 0, bag: { gems: 0 } }, actors: ['ann', 'bob'] });
const dig = { run: (ctx) => (ctx.state.gold += ctx.random.roll('1d6')) };
const roundEnd = (ctx) => ctx.round === 4 && ctx.endBattle();
const game = (feats = {}, more = {}) => ({
  hooks: { roundEnd },
  ...more,
  feats: { dig, ...feats },
});

function faultOf(rules, start = setup) {
  try {
    checkRules(rules, start, { games: 5 });
  } catch (error) {
    if (error instanceof CheckError) return error;
    throw error;
  }
  throw new Error('Nothing was found.');
}

describe('honest rules', () => {
  it.each(['free', 'ahead', 'simultaneous', 'onTurn'])('pass under %s planning', (planning) => {
    const report = checkRules(game({}, { planning }), setup, { games: 3 });
    expect(report).toMatchObject({ games: 3, ended: 3, rounds: 12, warnings: [] });
  });

  it('get every kind of input', () => {
    const taunt = {
      waits: true,
      *run(ctx) {
        yield* ctx.choose(ctx.actor, 'insult', ['a', 'b', 'c'], { min: 1, max: 2 });
        ctx.offer('cid', [{ feat: 'dig' }]);
      },
    };
    const rules = game(
      { taunt },
      { planning: 'onTurn', order: bySides({ activation: 'alternate' }), deadline: { ticks: 3 } },
    );
    const battles = [];
    const actors = [{ id: 'ann', side: 1 }, { id: 'bob', side: 1 }, 'cid'];
    const start = (seed) => {
      battles.push(new Battle(rules, { ...setup(), actors, seed, record: true }));
      return battles.at(-1);
    };
    checkRules(rules, start, { games: 3 });
    const types = battles.flatMap((each) => each.recording().inputs.map(({ input }) => input.type));
    expect(types).toEqual(
      expect.arrayContaining(['declare', 'commit', 'react', 'activate', 'choose', 'tick']),
    );
  });

  it('may declare objects of the state, and keep a cache that changes no answer', () => {
    const squares = new Map();
    const square = (n) => squares.get(n) ?? squares.set(n, n * n).get(n);
    const fill = {
      targeted: true,
      options: (ctx) => [ctx.state.bag],
      run: (ctx, { target }) => (target.gems += square(ctx.round)),
    };
    expect(checkRules(game({ fill }), setup, { games: 3 }).warnings).toEqual([]);
  });

  it('get the same games from the same seed', () => {
    const inputs = (seed) => checkRules(game(), setup, { games: 4, seed }).inputs;
    expect(inputs(1)).toBe(inputs(1));
    expect(new Set([1, 2, 3, 4].map(inputs)).size).toBeGreaterThan(1);
  });
});

describe('data kept outside the state', () => {
  it('is named: a counter in a closure', () => {
    let count = 0;
    const { message } = faultOf(game({ find: { run: (ctx) => (ctx.state.bag.gems = ++count) } }));
    expect(message).toMatch(/went another way: state.bag.gems was \d+, and then \d+/);
    expect(message).toContain('It came in run of feat "find"');
  });

  it('is named: a value that one rule leaves for another', () => {
    let whose;
    const hooks = { roundEnd, turnStart: (ctx) => (whose = ctx.actor) };
    const sign = { run: (ctx) => (ctx.state.bag.owner = whose) };
    expect(faultOf(game({ sign }, { hooks })).message).toMatch(/state.bag.owner .* feat "sign"/);
  });

  it('is named: in a query, and in a feat that waits', () => {
    let calls = 0;
    const aim = { targeted: true, options: () => [calls++], run() {} };
    expect(faultOf(game({ aim })).message).toContain('canDeclare of feat "aim"');
    const ask = {
      waits: true,
      *run(ctx) {
        ctx.state.bag.gems = calls++;
        yield* ctx.choose(ctx.actor, 'door', [1, 2]);
      },
    };
    expect(faultOf(game({ ask })).message).toMatch(/state.bag.gems .* feat "ask"/);
  });

  it('is named: Math.random, even under another name, and Date.now', () => {
    const { random } = Math;
    const using = (read) => game({ find: { run: (ctx) => (ctx.state.bag.gems = read()) } });
    expect(faultOf(using(() => Math.random())).message).toMatch(/"find".* called Math.random/);
    expect(faultOf(using(() => Date.now())).message).toMatch(/"find".* called Date.now/);
    expect(faultOf(using(random)).message).toMatch(/state.bag.gems .* feat "find"/);
  });

  it('is named: a field that a codec drops, and a state that games share', () => {
    const codec = { save: (state) => state, load: (data) => ({ ...data, gold: 0 }) };
    expect(faultOf(game({}, { codec })).message).toMatch(/did not load as it was: state.gold/);
    const shared = setup();
    expect(faultOf(game(), () => shared).message).toMatch(/setup gave another state.*state.gold/);
  });
});

describe('a failure', () => {
  it('has a recording of one round, after which the next step fails', () => {
    const fall = { run: (ctx) => ctx.round === 3 && ctx.state.rope.length };
    const rules = game({ fall }, { planning: 'onTurn' });
    const error = faultOf(rules);
    expect(error.cause).toBeInstanceOf(RuleError);
    expect(error.message).toContain(`Seed "${error.seed}", round 3: run of feat "fall" threw`);
    const replay = Battle.replay(rules, JSON.stringify(error.recording));
    expect(replay.round).toBe(2);
    while (replay.replaying) replay.step();
    expect(() => replay.runRound()).toThrow(error.cause.message);
  });

  it('has the input that failed', () => {
    const rules = game({}, { planning: 'ahead', canCommit: (ctx) => ++ctx.state.gold > 0 });
    const error = faultOf(rules);
    expect(error.cause).toBeInstanceOf(StrictError);
    const replay = strict(Battle.replay(rules, error.recording));
    while (replay.replaying) replay.step();
    expect(() => replay.apply(error.input)).toThrow(error.cause.message);
  });

  it('names a class instance, and has a recording if the battle ever could be saved', () => {
    class Gem {
      id = 1;
    }
    const rules = game({ cut: { targeted: true, options: () => [new Gem()], run() {} } });
    const error = faultOf(rules);
    expect(error.message).toContain('actions.cut.target is a Gem');
    expect(Battle.replay(rules, error.recording).round).toBe(0);
    const dealing = () => ({ ...setup(), actors: [{ id: 'ann', deck: [new Gem()] }] });
    const early = faultOf(game({}, { deck: { handSize: 1 } }), dealing);
    expect(early.message).toContain('decks.ann.hand[0] is a Gem');
    expect(early.recording).toBeUndefined();
  });

  it('says when nobody can answer', () => {
    const rules = { planning: 'ahead', canCommit: () => false, feats: {} };
    expect(faultOf(rules).message).toMatch(/stuck: actor "\w+" is asked to declare/);
  });
});

describe('what the games did not reach', () => {
  const shoot = { targeted: true, run() {} };

  it('is a warning, or a failure if it was everything', () => {
    const fly = { ...dig, canDeclare: () => false };
    expect(checkRules(game({ shoot, fly }), setup, { games: 1 }).warnings).toEqual([
      expect.stringContaining('"shoot" was never played: it needs a target, and has no options'),
      expect.stringContaining('"fly" was never played. Play more games'),
    ]);
    expect(faultOf({ feats: { shoot } }).message).toMatch(/^No feat was ever played.*no options/);
  });

  it('may be the end of a game or of a round', () => {
    const report = checkRules({ feats: { dig } }, setup, { games: 2, rounds: 5 });
    expect(report).toMatchObject({ ended: 0, rounds: 10 });
    expect(report.warnings).toEqual([expect.stringContaining('No game ended within 5 rounds')]);
    const endless = game({}, { planning: 'onTurn', canCommit: () => false });
    expect(checkRules(endless, setup, { games: 1 }).warnings).toEqual([
      expect.stringContaining('A round found no end: actor "ann" is asked to declare'),
    ]);
  });
});

it('checkRules refuses bad arguments', () => {
  expect(() => checkRules(game(), setup())).toThrow('setup must be a function');
  expect(() => checkRules(game(), () => {})).toThrow('What setup returns');
  expect(() => checkRules(game(), async () => setup())).toThrow('setup cannot be async');
  expect(() => checkRules(game(), setup, { games: 0 })).toThrow('games');
  expect(() => checkRules(game(), setup, { game: 1 })).toThrow('Did you mean "games"?');
});
