import { Console } from 'node:console';
import { Battle, byCharge, byInitiative, byLineup, drawCards, makeDeck } from 'roundkeeper';
import { odds, preview } from 'roundkeeper/ai';
import { rig, strict, StrictError } from 'roundkeeper/testing';
import { describe, expect, it, vi } from 'vitest';

const newState = () => ({ calls: 0, units: [{ hp: 5 }, { hp: 7 }] });
const wait = { run() {} };
const hit = { targeted: true, run: (ctx, { target }) => void target.hp-- };

const start = (rules = {}, options = {}) =>
  strict(
    new Battle(
      { ...rules, feats: { wait, hit, ...rules.feats } },
      { seed: 1, state: newState(), actors: ['ann', 'bob'], ...options },
    ),
  );

function breachOf(act) {
  try {
    act();
  } catch (error) {
    if (error instanceof StrictError) return error;
    throw error;
  }
  throw new Error('Nothing was found.');
}

function playOne(feat, rules = {}, options = {}) {
  const battle = start({ ...rules, feats: { deed: feat } }, options);
  battle.declare('ann', { feat: 'deed' });
  battle.runRound();
  return battle;
}

class Sword {
  edge = 3;
}

describe('a query that writes', () => {
  const writing = (answer) => (ctx) => (ctx.state.units[1].hp++, answer);
  const charge = (options) => ({ order: byCharge({ speed: () => 50, ...options }) });

  it.each([
    ['canDeclare of feat "deed" for actor "ann"', { canDeclare: writing(true) }, {}],
    ['canRun of feat "deed" for actor "ann"', { canRun: writing(true) }, {}],
    ['cost of feat "deed" for actor "ann"', { cost: writing(1) }, { budget: 1 }],
    ['rules.canDeclare of feat "deed"', {}, { canDeclare: writing(true) }],
    ['budget for actor "ann"', {}, { budget: writing(1) }],
    ['score for actor "ann"', {}, { order: byInitiative({ score: writing(1) }) }],
    ['speed for actor "ann"', {}, charge({ speed: writing(50) })],
    ['spend for actor', {}, charge({ spend: writing(0) })],
    ['lineup', {}, { order: byLineup({ lineup: writing(['ann']) }) }],
    ['stages.main.when', {}, { stages: [{ name: 'main', when: writing(true) }] }],
    ['fog', {}, { fog: { actor: writing(true) } }],
    [
      'effects.rage.modify.attack for actor "ann"',
      { run: (ctx) => (ctx.addEffect({ kind: 'rage', on: 'ann' }), ctx.stat('attack', 'ann', 1)) },
      { effects: { rage: { modify: { attack: writing(2) } } } },
    ],
  ])('is named: %s', (who, feat, rules) => {
    const error = breachOf(() => playOne({ ...wait, ...feat }, rules));
    expect(error.message.slice(0, who.length)).toBe(who);
    expect(error.message).toContain('changed state.units[1].hp');
    expect(error.path).toBe('state.units[1].hp');
  });

  it.each([
    ['feats.deed.options', { feats: { deed: { ...wait, options: writing([]) } } }, 'legalActions'],
    ['view', { view: (state) => (state.units[1].hp++, state) }, 'view'],
    ['canCommit', { planning: 'simultaneous', canCommit: writing(true) }, 'commit'],
  ])('is named by the call that ran it: %s', (who, rules, method) => {
    const battle = start(rules);
    if (rules.planning) battle.runRound();
    expect(() => battle[method]('ann')).toThrow(new RegExp(`^${who}.* changed state.units.1..hp`));
  });

  it('is found in a forecast, in battle.query, and behind a refusal', () => {
    expect(() => start(charge({ spend: writing(0) })).forecast(4)).toThrow(
      'A rule that battle.forecast ran changed state.units[1].hp',
    );
    expect(() => start().query('ann', writing(1))).toThrow('query for actor "ann" changed');
    const refusing = start({ canDeclare: writing(false) });
    expect(() => refusing.declare('ann', { feat: 'wait' })).toThrow(StrictError);
  });

  it('is found in a deck, an effect and the action itself', () => {
    const actors = [{ id: 'ann', deck: [{ id: 1 }, { id: 2 }] }];
    const canRun = (ctx) => !!ctx.deck('ann').hand.reverse();
    const rules = { deck: { handSize: 2 } };
    expect(breachOf(() => playOne({ ...wait, canRun }, rules, { actors })).path).toBe(
      'decks.ann.hand[0]',
    );
    const burning = {
      effects: { burn: {} },
      hooks: { roundStart: (ctx) => ctx.addEffect({ kind: 'burn', on: 'ann', data: { heat: 1 } }) },
    };
    const cool = (ctx) => ctx.effects('ann')[0].data.heat-- > 0;
    expect(breachOf(() => playOne({ ...wait, canRun: cool }, burning)).path).toBe(
      'effects.burn.data.heat',
    );
    const canDeclare = (ctx, action) => (action.checked = true);
    expect(breachOf(() => playOne({ ...wait, canDeclare })).path).toBe('actions.deed.checked');
  });
});

describe('a change from outside', () => {
  it.each([
    ['state.units[0].hp', (state) => state.units[0].hp--],
    ['state.units[2]', (state) => state.units.push({ hp: 1 })],
    ['state.calls', (state) => delete state.calls],
    ['state.extra', (state) => (state.extra = 1)],
    ['state["7"]', (state) => (state[7] = 1)],
  ])('is named at the next call, once: %s', (path, change) => {
    const battle = start();
    change(battle.state);
    const error = breachOf(() => battle.runRound());
    expect(error.message).toContain(`Code outside the rules changed ${path} in round 0.`);
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.round).toBe(1);
  });

  it('stops the call that finds it', () => {
    const battle = start();
    battle.state.calls++;
    expect(() => battle.declare('ann', { feat: 'wait' })).toThrow(StrictError);
    expect(battle.queued('ann')).toEqual([]);
  });

  it('is laid to a listener, and the driver then loses no event', () => {
    const battle = start();
    battle.once('turnStart', () => battle.state.calls++);
    const types = [];
    const play = () => {
      while (types.at(-1) !== 'roundEnd') types.push(battle.step().type);
    };
    expect(play).toThrow('A listener of turnStart changed state.calls in round 1.');
    play();
    expect(types.filter((type) => type === 'turnStart')).toHaveLength(2);
  });

  it('is found in a presenter', async () => {
    const battle = start();
    const playing = battle.playRound({ present: () => void battle.state.calls++ });
    await expect(playing).rejects.toThrow('Code outside the rules changed state.calls');
  });

  it('is not seen in a listener that sends inputs', () => {
    const battle = start({ planning: 'onTurn' });
    battle.on('request', () => {
      const [{ actor }] = battle.requests;
      if (battle.state.units[0].hp > 3)
        battle.declare(actor, { feat: 'hit', target: battle.state.units[0] });
      else battle.commit(actor);
    });
    battle.runRound();
    expect(battle.state.units[0].hp).toBeLessThan(5);
  });
});

describe('an edited event', () => {
  const feats = { glow: { run: (ctx) => ctx.cue({ color: 'red' }) } };

  it('is named, from a listener or a driver', () => {
    const battle = start({ feats });
    battle.on('cue', (event) => (event.cue.color = 'blue'));
    battle.declare('ann', { feat: 'glow' });
    expect(() => battle.runRound()).toThrow('A listener of cue changed events.cue.cue.color');

    const other = start();
    other.step().round = 9;
    expect(breachOf(() => other.step()).path).toBe('events.roundStart.round');
  });
});

describe('an edited target', () => {
  it('is named, whether the host or a feat edits it', () => {
    const battle = start();
    const cursor = { hp: 1 };
    battle.declare('ann', { feat: 'hit', target: cursor });
    cursor.hp = 2;
    expect(() => battle.step()).toThrow('Code outside the rules changed actions.hit.target.hp');
    expect(() => battle.runRound()).toThrow(
      'run of feat "hit" for actor "ann" changed actions.hit.target.hp',
    );
  });

  it('may be an object of the state, or become one', () => {
    const recruit = {
      targeted: true,
      run: (ctx, { target }) => ctx.state.units.push(target) && target.hp++,
    };
    const battle = start({ feats: { recruit } });
    battle.declare('ann', { feat: 'hit', target: battle.state.units[0] });
    battle.declare('bob', { feat: 'recruit', target: { hp: 1 } });
    battle.runRound();
    expect(battle.state.units).toEqual([{ hp: 4 }, { hp: 7 }, { hp: 2 }]);
  });
});

describe('what history would lose or share', () => {
  const withGetter = () => ({
    get alive() {
      return true;
    },
  });

  it.each([
    ['state.boss.alive is a getter', { state: { boss: withGetter() } }],
    ['state.blade is a Sword', { state: { blade: new Sword() } }],
    ['state.seen is a Set', { state: { seen: new Set() } }],
    [
      'decks.ann.hand[0] is a Sword',
      { actors: [{ id: 'ann', deck: [Object.assign(new Sword(), { id: 1 })] }] },
    ],
  ])('is named at the start: %s', (problem, options) => {
    expect(() => start({ deck: { handSize: 1 } }, options)).toThrow(problem);
  });

  it.each([
    ['state.units[0].alive', (ctx) => (ctx.state.units[0] = withGetter())],
    ['state.blade', (ctx) => (ctx.state.blade = new Sword())],
    ['state.calls', (ctx) => (ctx.state.calls /= 0)],
    ['effects.burn.data', (ctx) => ctx.addEffect({ kind: 'burn', on: 'bob', data: new Sword() })],
    ['actions.hit.target', (ctx) => ctx.followUp({ feat: 'hit', target: new Sword() })],
  ])('is laid to the feat that made it: %s', (path, run) => {
    const error = breachOf(() => playOne({ run }, { effects: { burn: {} } }));
    expect(error.message).toMatch(/^run of feat "deed" for actor "ann"/);
    expect(error.path).toBe(path);
  });

  it('is named when it is declared', () => {
    expect(() => start().declare('ann', { feat: 'hit', target: new Sword() })).toThrow(
      /^battle.declare .* actions.hit.target is a Sword/,
    );
  });

  it('may come and go within a feat', () => {
    function* run(ctx) {
      ctx.state.seen = new Set();
      yield 'look';
      delete ctx.state.seen;
    }
    expect(playOne({ run }).round).toBe(1);
  });

  it('is left to a codec, and so is what that does not save', () => {
    const codec = {
      save: ({ hp }) => [...hp],
      load: (data) => ({ hp: new Map(data), cache: new Sword() }),
    };
    const options = () => ({ state: codec.load([['ann', 1]]) });
    const caching = { ...wait, canRun: (ctx) => ++ctx.state.cache.edge > 0 };
    expect(playOne(caching, { codec }, options()).state.cache.edge).toBe(4);
    const writing = { ...wait, canRun: (ctx) => !!ctx.state.hp.set('ann', 2) };
    expect(breachOf(() => playOne(writing, { codec }, options())).path).toBe('state.hp.ann');
  });
});

describe('a new state', () => {
  const next = ({ state }) => ({ ...state, calls: 1 });
  function* afterCue(ctx) {
    yield 'cue';
    return next(ctx);
  }

  it.each([
    ['run of feat "deed" for actor "ann"', { run: next }, {}],
    ['run of feat "deed" for actor "ann"', { run: afterCue }, {}],
    ['roundEnd', wait, { hooks: { roundEnd: next } }],
  ])('is named when %s returns it', (who, feat, rules) => {
    expect(() => playOne(feat, rules)).toThrow(`${who} returned a new state, with another "calls"`);
  });

  it('is not what an assignment gives', () => {
    const run = (ctx) => (ctx.state.last = { last: 1 });
    expect(playOne({ run }, {}, { state: { last: 0 } }).state).toEqual({ last: { last: 1 } });
  });
});

describe('an effect on an id that never joined', () => {
  const effects = { burn: {} };
  const burning = (spec) => ({ run: (ctx) => ctx.addEffect({ kind: 'burn', ...spec }) });

  it('is named, with the id that was meant', () => {
    expect(() => playOne(burning({ on: 'bbo' }), { effects })).toThrow(
      'run of feat "deed" for actor "ann" added effect "burn" on "bbo", who never joined, in round 1. It is ignored. Did you mean "bob"?',
    );
    expect(() => playOne(burning({ on: '7' }), { effects }, { actors: ['ann', 7] })).toThrow(
      'Did you mean 7?',
    );
    const upheld = burning({ on: 'bob', source: 'cid', endsWithSource: true });
    expect(() => playOne(upheld, { effects })).toThrow('that ends with "cid", who never joined');
  });

  it('is not one on an actor that has left, even before a load', () => {
    const rules = { effects, feats: { deed: burning({ on: 'bob' }) } };
    const battle = start(rules);
    battle.leave('bob');
    for (const each of [strict(Battle.load(rules, battle.save())), battle]) {
      each.declare('ann', { feat: 'deed' });
      expect(each.runRound()).toBe('roundEnd');
    }
  });
});

describe('chance and time from elsewhere', () => {
  it.each([
    ['Math.random', (ctx) => (ctx.state.calls = Math.random())],
    ['Math.random', () => drawCards({ ...makeDeck([]), discard: [1, 2, 3] })],
    ['Date.now', (ctx) => (ctx.state.calls = Date.now())],
  ])('is named: %s', (name, run) => {
    const [random, now] = [Math.random, Date.now];
    expect(() => playOne({ run })).toThrow(`run of feat "deed" for actor "ann" called ${name}`);
    expect(Math.random).toBe(random);
    expect(Date.now).toBe(now);
  });

  it('is free to listeners, and put back after a rule that throws', () => {
    const { random } = Math;
    const battle = start({ feats: { fail: { run: (ctx) => ctx.random.roll('many') } } });
    const listener = vi.fn(() => Math.random() + Date.now());
    battle.on('turnStart', listener).declare('ann', { feat: 'fail' });
    expect(() => battle.runRound()).toThrow('threw');
    expect(listener).toHaveBeenCalled();
    expect(Math.random).toBe(random);
  });

  it('is not seen in a log that stamps its lines', () => {
    const lines = [];
    const write = (text) => lines.push([Date.now(), text]);
    const log = new Console({ stdout: { write }, ignoreErrors: false });
    playOne({ run: () => log.log('here') });
    expect(lines).toHaveLength(1);
  });
});

describe('strict', () => {
  it.each([
    ['undo', (battle) => battle.undo()],
    ['redo', (battle) => (battle.undo(), battle.redo())],
    ['seek', (battle, end) => (battle.seek(0), battle.seek(end))],
    ['rewind', (battle) => battle.rewind(0)],
  ])('goes on after %s', (_, turnBack) => {
    const gamble = { run: () => Math.random() };
    const battle = start({ feats: { gamble } }, { record: true, undo: true });
    battle.declare('ann', { feat: 'hit', target: battle.state.units[0] });
    battle.runRound();
    battle.declare('ann', { feat: 'wait' });
    turnBack(battle, battle.position);
    battle.declare('bob', { feat: 'gamble' });
    expect(() => battle.runRound()).toThrow('called Math.random');
    battle.state.calls++;
    expect(() => battle.runRound()).toThrow('Code outside the rules changed state.calls');
  });

  it('leaves forks alone, and can be asked for twice', () => {
    const battle = start({ feats: { gamble: { run: () => Math.random() } } });
    expect(strict(battle)).toBe(battle);
    battle.declare('ann', { feat: 'gamble' });
    expect(battle.fork().runRound()).toBe('roundEnd');
    expect(() => battle.runRound()).toThrow(StrictError);
    expect(battle.runRound()).toBe('roundEnd');
  });

  it('works in a rig, and lets previews be', () => {
    const feats = { hit, gamble: { run: () => Math.random() } };
    const rules = { feats, fog: { actor: () => true } };
    const { play, battle } = rig(rules, { state: newState(), actors: ['ann', 'bob'] });
    const action = { feat: 'hit', target: strict(battle).state.units[0] };
    play('ann', action);
    expect(preview(battle, 'ann', action).state.units[0].hp).toBe(3);
    expect(odds(battle, 'ann', action, ({ outcome }) => outcome).exact).toBe(true);
    expect(() => play('ann', { feat: 'gamble' })).toThrow('called Math.random');
    expect(battle.runRound()).toBe('roundEnd');
  });

  it('refuses what is no battle', () => {
    expect(() => strict({})).toThrow('must be a Battle');
  });
});
