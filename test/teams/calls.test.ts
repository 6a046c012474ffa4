import { byBeats, byCharge, byInitiative, byLineup, bySides } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, ofType, PLANNINGS } from '../support/battles.js';
import { ACT, asked, coming, play, reload, teamBattle, TEAMS, WAIT } from './support.js';

const IDS = [...'ABXY'];
const squad = (rules, run) => teamBattle({ planning: 'onTurn', ...rules }, run);
const budgets = (battle) => IDS.map((id) => battle.actorInfo(id).budget);

describe('turnOf', () => {
  const ORDERS = {
    bySides: bySides(),
    alternating: bySides({ activation: 'alternate' }),
    byInitiative: byInitiative({ score: () => 1 }),
    byCharge: byCharge({ speed: () => 10, threshold: 100, start: () => 50 }),
    byLineup: byLineup({ lineup: () => [{ pick: ['A', 'B'] }, ['X', 'Y'], { pick: ['A', 'B'] }] }),
    byBeats: byBeats(),
  };
  const refused = ['byCharge ahead', 'byCharge simultaneous', 'byBeats onTurn'];
  const pairs = Object.keys(ORDERS)
    .flatMap((name) => PLANNINGS.map((planning) => [name, planning]))
    .filter((pair) => !refused.includes(pair.join(' ')));

  test('is coming in the first roundStart hook under byCharge', () => {
    const hooks = { roundStart: (ctx) => ctx.state.log.push(ctx.turnOf('A')) };
    const { battle } = teamBattle({ order: ORDERS.byCharge, hooks });
    battle.runRound();
    expect(battle.state.log).toEqual(['coming']);
  });

  test.each(pairs)('agrees with the turn hooks under %s and %s', (name, planning) => {
    const seen = [];
    const expected = [];
    let status;
    const look = (ctx) => {
      seen.push([...IDS, 'idol', 'ghost'].map((id) => ctx.turnOf(id)));
      expected.push([...IDS.map((id) => status[id]), 'none', 'none']);
    };
    const hooks = {
      roundStart(ctx) {
        status = Object.fromEntries(IDS.map((id) => [id, 'coming']));
        if (ctx.round > 1) look(ctx);
      },
      turnStart(ctx) {
        status[ctx.actor] = 'open';
        ctx.enqueue(ACT);
      },
      turnEnd: (ctx) => (status[ctx.actor] = 'done'),
      roundEnd: look,
    };
    const actors = [...TEAMS, { id: 'idol', takesTurns: false }];
    const { battle } = teamBattle({ order: ORDERS[name], planning, hooks }, look, { actors });
    finishRound(battle);
    finishRound(battle);
    expect(seen).toHaveLength(11);
    expect(seen).toEqual(expected);
  });

  test('a teammate that has committed is done, in actorInfo and in views too', () => {
    const { battle } = squad({});
    battle.runRound();
    battle.commit('B');
    const turns = ['open', 'done', 'coming', 'coming'];
    expect(IDS.map((id) => battle.actorInfo(id).turn)).toEqual(turns);
    expect(battle.view('them').actors.map(({ turn }) => turn)).toEqual(turns);
  });

  test('a spent teammate is done, though its budget is that of its next turn', () => {
    const { battle } = squad({ budget: 1, autoCommit: true });
    play(battle, 'B');
    expect(battle.actorInfo('B')).toMatchObject({ turn: 'done', budget: 1 });
  });

  test('a delayed turn and a second slot are coming, and one left out of a lineup has none', () => {
    const order = byLineup({ lineup: () => [...'XABX'] });
    const { battle } = squad({ order }, (ctx) => ctx.delayTurn('A'));
    battle.runRound();
    battle.commit('X');
    play(battle, 'A');
    expect(IDS.map((id) => battle.actorInfo(id).turn)).toEqual([
      'coming',
      'open',
      'coming',
      'none',
    ]);
  });
});

describe('endTurn(id)', () => {
  test("ends a teammate's turn, drops its actions, and leaves the caller's open", () => {
    const { battle, events } = squad({}, (ctx) => ctx.endTurn('B'));
    battle.runRound();
    battle.declare('A', ACT);
    battle.declare('B', WAIT);
    expect(asked(battle)).toEqual(['A']);
    expect(ofType(events, 'turnEnd')).toMatchObject([{ actor: 'B' }]);
    expect(ofType(events, 'actionDropped')).toMatchObject([{ actor: 'B', reason: 'cancelled' }]);
  });

  test.each([false, true])('ends a delayed turn as it resumes (reloaded: %s)', (reloads) => {
    const made = squad({ order: byInitiative({ score: () => 1 }) }, (ctx) => {
      if (ctx.actor === 'A') ctx.delayTurn('A', { after: 'B' });
      else ctx.state.log.push(ctx.endTurn('A'), ctx.endTurn('A'));
    });
    play(made.battle, 'A');
    play(made.battle, 'B');
    const battle = reloads ? reload(made.rules, made.battle) : made.battle;
    const ended = [];
    battle.on('turnEnd', ({ actor }) => ended.push(actor));
    battle.commit('B');
    expect(asked(battle)).toEqual(['X']);
    expect(ended).toEqual(['B', 'A']);
    expect(battle.state.log).toEqual([true, false]);
  });

  test('is false for a turn that is coming, ended or absent', () => {
    const { battle } = squad({}, (ctx) =>
      ctx.state.log.push(...['X', 'ghost', 'B', 'B'].map((id) => ctx.endTurn(id))),
    );
    play(battle, 'A');
    expect(battle.state.log).toEqual([false, false, true, false]);
  });
});

describe('delayTurn before', () => {
  const order = byInitiative({ score: () => 1 });

  test('a running turn resumes just ahead of the other, with its budget', () => {
    const { battle } = squad({ order, budget: 3 }, (ctx) => ctx.delayTurn('A', { before: 'Y' }));
    play(battle, 'A');
    expect(coming(battle, 4).join('')).toBe('BXAY');
    for (const actor of 'BX') {
      battle.commit(actor);
      battle.runRound();
    }
    expect([asked(battle), budgets(battle)[0]]).toEqual([['A'], 2]);
  });

  test('is false ahead of a turn that has begun or is over', () => {
    const { battle } = teamBattle({ order }, (ctx) =>
      ctx.state.log.push(...[...'ABY'].map((before) => ctx.delayTurn('Y', { before }))),
    );
    battle.declare('B', ACT);
    battle.runRound();
    expect(battle.state.log).toEqual([false, false, false]);
  });

  test('refuses both before and after', () => {
    const { battle } = squad({}, (ctx) => ctx.delayTurn('A', { before: 'Y', after: 'X' }));
    expect(() => play(battle, 'A')).toThrow(/before.*after|after.*before/);
  });
});

describe('addBudget', () => {
  test('changes an open or a coming turn, survives a save, and lasts one turn', () => {
    const { battle, rules } = squad({ budget: 2 }, (ctx) => {
      ctx.addBudget('B', -1);
      ctx.addBudget('X', 3);
    });
    play(battle, 'A');
    const twin = reload(rules, battle);
    expect(budgets(twin)).toEqual([1, 1, 5, 2]);
    twin.commit('A');
    twin.commit('B');
    expect([asked(twin), budgets(twin)[2]]).toEqual([['X', 'Y'], 5]);
    finishRound(twin);
    twin.runRound();
    expect(budgets(twin)).toEqual([2, 2, 2, 2]);
  });

  test('a refund reopens an actor that autoCommit closed', () => {
    const { battle } = squad({ budget: 1, autoCommit: true }, (ctx) =>
      ctx.addBudget(ctx.actor, ctx.paid),
    );
    expect(play(battle, 'A').sort()).toEqual(['A', 'B']);
    expect(play(battle, 'A', WAIT)).toEqual(['B']);
  });

  test('a refund does not reopen an actor that chose to commit', () => {
    const { battle } = squad({ budget: 2, autoCommit: true }, (ctx) => ctx.addBudget('A', 1));
    battle.runRound();
    battle.declare('A', ACT);
    battle.commit('A');
    expect(asked(battle)).toEqual(['B']);
  });

  test("spending a teammate's last point commits it under autoCommit", () => {
    const { battle } = squad({ budget: 2, autoCommit: true }, (ctx) => ctx.addBudget('B', -2));
    expect(play(battle, 'A')).toEqual(['A']);
  });

  test.each(['ahead', 'simultaneous'])('raises a plan under %s', (planning) => {
    const hooks = { roundStart: (ctx) => ctx.addBudget('Y', 1) };
    const { battle } = teamBattle({ planning, budget: 1, hooks });
    battle.runRound();
    expect(budgets(battle)[3]).toBe(2);
  });

  test("for an actor that is done, it goes to the next round's turn", () => {
    const { battle } = squad({ budget: 2 }, (ctx) => ctx.addBudget('B', 1));
    battle.runRound();
    battle.commit('B');
    play(battle, 'A');
    finishRound(battle);
    battle.runRound();
    expect(budgets(battle)).toEqual([2, 3, 2, 2]);
  });

  test('is false for an absent actor, and refuses an amount that is no number', () => {
    const { battle } = squad({ budget: 2 }, (ctx) => {
      ctx.state.log.push(ctx.addBudget('ghost', 1));
      ctx.addBudget('B', NaN);
    });
    expect(() => play(battle, 'A')).toThrow(/finite number/);
    expect([battle.state.log, budgets(battle)[1]]).toEqual([[false], 2]);
  });
});

test('paid is the cost at the time of declaring, across a save, and 0 for a follow-up', () => {
  const note = (ctx) => ctx.state.log.push(ctx.paid);
  const dear = {
    cost: (ctx) => 3 + ctx.state.log.length,
    run: (ctx) => (note(ctx), ctx.followUp(ACT)),
  };
  const { battle, rules } = teamBattle({ budget: 9, feats: { dear } }, note);
  battle.declare('A', { feat: 'dear' });
  battle.declare('A', { feat: 'dear' });
  const twin = reload(rules, battle);
  twin.runRound();
  expect(twin.state.log).toEqual([3, 0, 3, 0]);
});

describe('rules.canDeclare', () => {
  const canDeclare = (ctx, { feat }) => ctx.actor !== 'A' || feat === 'wait' || 'Stunned';

  test("comes before the feat's own, and trims legalActions", () => {
    const feats = { act: { canDeclare: () => 'Never', run() {} }, hop: { run() {} } };
    const { battle } = teamBattle({ canDeclare, feats });
    expect(() => battle.declare('A', ACT)).toThrow(/Stunned/);
    expect(() => battle.declare('B', ACT)).toThrow(/Never/);
    expect(battle.legalActions('A')).toEqual([WAIT]);
  });

  test('binds the ai, but not what rules queue', () => {
    expect(() => teamBattle({ canDeclare, ai: () => ACT }).battle.runRound()).toThrow(/Stunned/);
    const hooks = { roundStart: (ctx) => ctx.enqueue(ACT, 'A') };
    const { battle, events } = teamBattle({ canDeclare, hooks });
    battle.runRound();
    expect(ofType(events, 'actionEnd')).toMatchObject([{ actor: 'A' }]);
  });
});

describe('rules.canCommit', () => {
  const canCommit = (ctx) => ctx.budget(ctx.actor) < 2 || 'Do something';

  test.each(['ahead', 'simultaneous', 'onTurn'])('refuses with its reason under %s', (planning) => {
    const { battle } = teamBattle({ planning, budget: 2, canCommit });
    const [actor] = asked(battle);
    const before = battle.checksum();
    expect(() => battle.commit(actor)).toThrow(/Do something/);
    expect(battle.checksum()).toBe(before);
    battle.declare(actor, WAIT);
    battle.commit(actor);
    expect(asked(battle)).not.toContain(actor);
  });

  test('a timeout and the ai ignore it', () => {
    const ai = (ctx) => (ctx.sideOf(ctx.actor) === 'them' ? [] : undefined);
    const { battle } = squad({ budget: 2, canCommit, ai, deadline: { ticks: 1 } });
    battle.runRound();
    battle.tick();
    expect(battle.runRound()).toBe('roundEnd');
  });

  test('autoCommit respects it', () => {
    const { battle } = squad({ budget: 1, autoCommit: true, canCommit: () => false });
    expect(play(battle, 'A').sort()).toEqual(['A', 'B']);
  });

  test('autoCommit commits once the last action has met it', () => {
    const rules = { budget: 1, autoCommit: true, canCommit: (ctx) => ctx.state.log.length > 0 };
    const { battle } = squad(rules, (ctx) => ctx.state.log.push('placed'));
    expect(play(battle, 'A')).toEqual(['B']);
  });
});

describe('uncommit', () => {
  function ready(rules = {}) {
    const made = teamBattle({ planning: 'simultaneous', ...rules });
    play(made.battle, 'A');
    return made;
  }

  test('reopens the request, keeps the plan, and is an event', () => {
    const { battle, rules } = ready();
    battle.commit('A');
    const twin = reload(rules, battle);
    const heard = [];
    twin.on('uncommitted', ({ actor }) => heard.push(actor));
    twin.uncommit('A');
    expect([asked(twin).sort(), heard, twin.queued('A').length]).toEqual([IDS, ['A'], 1]);
  });

  test('the countdown resumes', () => {
    const { battle } = ready({ deadline: { ticks: 10 } });
    battle.tick(4);
    battle.commit('A');
    battle.tick(3);
    battle.uncommit('A');
    expect(battle.requests.find(({ actor }) => actor === 'A').ticksLeft).toBe(6);
  });

  test('autoCommit waits for the next declaration, also after a save', () => {
    const { battle, rules } = ready({ budget: 1, autoCommit: true });
    battle.uncommit('A');
    const twin = reload(rules, battle);
    expect(asked(twin)).toContain('A');
    twin.retract('A');
    expect(play(twin, 'A', WAIT)).not.toContain('A');
  });

  test('is refused before a commit, for the ai, and for another side', () => {
    const { battle } = ready({ ai: (ctx) => (ctx.actor === 'Y' ? [] : undefined) });
    expect(() => battle.uncommit('A')).toThrow();
    expect(() => battle.uncommit('Y')).toThrow();
    battle.commit('A');
    const input = { type: 'uncommit', actor: 'A' };
    expect(battle.apply(input, { side: 'them' }).ok).toBe(false);
    expect(battle.apply(input, { side: 'us' }).ok).toBe(true);
  });

  test('is refused after a timeout', () => {
    const { battle } = ready({ deadline: { ticks: 5 } });
    battle.commit('B');
    battle.tick(3);
    battle.uncommit('B');
    battle.tick(2);
    expect(asked(battle)).toEqual(['B']);
    expect(() => battle.uncommit('A')).toThrow();
  });

  test.each(['free', 'ahead', 'onTurn'])('is refused under %s', (planning) => {
    const { battle } = teamBattle({ planning });
    const [actor = 'A'] = asked(battle);
    if (planning !== 'free') battle.commit(actor);
    expect(() => battle.uncommit(actor)).toThrow(/simultaneous/);
  });
});
