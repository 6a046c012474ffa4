import { Battle, byLineup, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, listen, PLANNINGS, turnsOf } from '../support/battles.js';
import { ACT, asked, coming, play, reload, teamBattle, WAIT } from './support.js';

const lined = (entries, rules = {}, run) =>
  teamBattle({ order: byLineup({ lineup: () => entries }), ...rules }, run);
const US = { pick: ['A', 'B'] };

/** The turns of two rounds, when the first turn's hook makes an edit. */
function edited(entries, edit, planning = 'free') {
  let done = false;
  const turnStart = (ctx) => done || ((done = true), edit(ctx));
  const { battle, events } = lined(entries, { planning, hooks: { turnStart } });
  return [1, 2].map(() => (finishRound(battle), turnsOf(events.splice(0)).join('')));
}

describe.each(PLANNINGS)('under %s', (planning) => {
  test('ids, groups and picks play as listed, and absent ids are ignored', () => {
    const { battle, events } = lined(['X', US, 'ghost', ['Y', 'X'], US, US], { planning });
    finishRound(battle);
    expect(turnsOf(events).join('')).toBe('XAYXB');
  });

  test.each([
    ['actNext', (ctx) => ctx.actNext('B'), 'XBAYB'],
    ['extraTurn', (ctx) => ctx.extraTurn('Y'), 'XYABYB'],
    ['skipTurn', (ctx) => ctx.skipTurn('B'), 'XAYB'],
    ['delayTurn after', (ctx) => ctx.delayTurn('A', { after: 'B' }), 'XBAYB'],
    ['delayTurn before', (ctx) => ctx.delayTurn('A', { before: 'Y' }), 'XBAYB'],
    ['swap', (ctx) => ctx.swap('A', 'Y'), 'XYBAB'],
  ])('%s means the nearest turn, and lasts a round', (_, edit, turns) => {
    expect(edited([...'XABYB'], edit, planning)).toEqual([turns, 'XABYB']);
  });

  test('a leaver loses all its turns', () => {
    expect(edited([...'XBAB'], (ctx) => ctx.leave('B'), planning)).toEqual(['XA', 'XA']);
  });

  test("a newcomer waits a round unless late is 'next'", () => {
    expect(edited([...'XAN'], (ctx) => ctx.join('N'), planning)).toEqual(['XA', 'XAN']);
    const summon = (ctx) => ctx.join('N', { late: 'next' });
    expect(edited([...'XAN'], summon, planning)).toEqual(['XNA', 'XAN']);
  });

  test('a save after any event plays on alike, and a recording replays', () => {
    const lineup = (ctx) => [ctx.random.int(0, 1) ? 'X' : 'Y', US, ['X', 'Y'], US];
    for (let steps = 0; steps < 24; steps++) {
      const { battle, rules } = teamBattle({ planning, order: byLineup({ lineup }) });
      for (let i = 0; i < steps; i++) {
        if (battle.step()) continue;
        const [request] = battle.requests;
        if (request?.kind === 'activate') battle.activate(request.options.at(-1));
        else if (request) battle.commit(request.actor);
      }
      const twin = reload(rules, battle);
      const turns = [battle, twin].map((each) => {
        const events = listen(each);
        finishRound(each);
        finishRound(each);
        return turnsOf(events);
      });
      expect(turns[1]).toEqual(turns[0]);
      expect(twin.checksum()).toBe(battle.checksum());
    }
    const { battle, rules } = teamBattle({ planning, order: byLineup({ lineup }) }, undefined, {
      record: true,
    });
    finishRound(battle);
    const replay = Battle.replay(rules, battle.recording());
    replay.runRound();
    expect(replay.checksum()).toBe(battle.checksum());
  });
});

test.each(['free', 'ahead', 'simultaneous'])(
  'under %s an actor declares once, and each turn but its last plays one action',
  (planning) => {
    const { battle, events } = lined([...'XAX'], { planning });
    if (planning !== 'free') while (!asked(battle).includes('X')) battle.commit('A');
    for (let i = 0; i < 3; i++) battle.declare('X', WAIT);
    finishRound(battle);
    const played = events.filter(({ type }) => type === 'turnStart' || type === 'actionStart');
    expect(played.map(({ actor, action }) => (action ? '.' : actor)).join('')).toBe('X.AX..');
  },
);

test('under onTurn each turn has a fresh budget', () => {
  const { battle } = lined([...'XX'], { planning: 'onTurn', budget: 2 });
  play(battle, 'X');
  expect(battle.actorInfo('X').budget).toBe(1);
  battle.commit('X');
  expect(asked(battle)).toEqual(['X']);
  expect(battle.actorInfo('X').budget).toBe(2);
});

test('one who rejoins keeps the turns that were still to come', () => {
  const rejoin = (ctx) => (ctx.leave('B'), ctx.join({ id: 'B', side: 'us' }));
  expect(edited([...'XBAB'], rejoin)).toEqual(['XBAB', 'XBAB']);
});

test('an id twice in one group has two turns, each with its budget', () => {
  const { battle, events } = lined([[...'AA']], {
    planning: 'onTurn',
    budget: 1,
    autoCommit: true,
  });
  play(battle, 'A');
  play(battle, 'A');
  expect(turnsOf(events)).toEqual(['A', 'A']);
});

test('the lineup is read after the roundStart hook', () => {
  const { battle, events } = teamBattle({
    order: byLineup({ lineup: (ctx) => ctx.state.log }),
    hooks: { roundStart: (ctx) => ctx.state.log.push('B') },
  });
  battle.runRound();
  expect(turnsOf(events)).toEqual(['B']);
});

test.each([
  ['setInitiative', (ctx) => ctx.setInitiative('A', 1)],
  ['rescore', (ctx) => ctx.rescore()],
  ['reverseSides', (ctx) => ctx.reverseSides()],
  ['passLead', (ctx) => ctx.passLead('us')],
])('%s throws, and names the order', (_, edit) => {
  expect(() => edited([...'XA'], edit)).toThrow(/byLineup/);
});

test.each([
  ['no array', 'A', /lineup must be an array/],
  ['a bad entry', [{ pik: ['A'] }], /entry of a lineup/],
  ['a pick across sides', [{ pick: ['A', 'X'] }], /one side/],
])('a lineup with %s is a RuleError, and everyone still gets a turn', (_, entries, message) => {
  const { battle, events } = lined(entries);
  let error;
  try {
    battle.runRound();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(RuleError);
  expect(error.message).toMatch(message);
  battle.runRound();
  expect(turnsOf(events).join('')).toBe('ABXY');
});

describe('picks', () => {
  const onTurn = { planning: 'onTurn' };

  test('the last one left goes unasked, and the forecast follows the pick', () => {
    const { battle } = lined([US, 'X', US], onTurn);
    expect(asked(battle)).toEqual([['A', 'B']]);
    battle.activate('B');
    expect(coming(battle, 3)).toEqual(['B', 'X', 'A']);
    expect(() => battle.activate('A')).toThrow();
    for (const actor of 'BXA') {
      expect(asked(battle)).toEqual([actor]);
      battle.commit(actor);
    }
    expect(battle.runRound()).toBe('roundEnd');
  });

  test('a pick passes to another when a candidate leaves', () => {
    const { battle, events } = lined([US, 'X', US], onTurn);
    battle.runRound();
    battle.leave('A');
    expect(asked(battle).flat()).toEqual(['B']);
    finishRound(battle);
    expect(turnsOf(events).join('')).toBe('BX');
  });

  test('one who was picked and rejoins is not picked again', () => {
    const { battle, events } = lined([US, 'X', US], onTurn);
    battle.runRound();
    battle.activate('A');
    battle.runRound();
    battle.commit('A');
    battle.runRound();
    battle.leave('A');
    battle.join({ id: 'A', side: 'us' });
    finishRound(battle);
    expect(turnsOf(events).join('')).toBe('AXB');
  });

  test('a pick that times out goes to the first candidate', () => {
    const { battle } = lined([US], { ...onTurn, deadline: { ticks: 2 } });
    battle.runRound();
    battle.tick(2);
    expect(asked(battle)).toEqual(['A']);
  });

  test('actNext settles a pick on its first candidate', () => {
    expect(edited(['X', 'Y', US], (ctx) => ctx.actNext('A'))[0]).toBe('XAY');
  });

  test('actNext settles a pick on any other candidate', () => {
    expect(edited(['X', 'Y', US], (ctx) => ctx.actNext('B'))[0]).toBe('XBY');
  });

  test("a skip on one candidate does not take the side's pick away", () => {
    const hooks = { roundStart: (ctx) => ctx.skipTurn('A') };
    const { battle } = lined([US, 'X'], { ...onTurn, hooks });
    expect(asked(battle).flat()).toContain('B');
  });

  test('budget added to a candidate goes with it, whichever pick it takes', () => {
    const hooks = { roundStart: (ctx) => ctx.addBudget('A', 2) };
    const { battle } = lined([US, US], { ...onTurn, budget: 1, hooks });
    battle.runRound();
    battle.activate('B');
    battle.runRound();
    expect(battle.actorInfo('B').budget).toBe(1);
    battle.commit('B');
    expect([asked(battle), battle.actorInfo('A').budget]).toEqual([['A'], 3]);
  });
});

test('two groups in a row open one after the other', () => {
  const { battle } = lined([[...'AX'], [...'BY']], { planning: 'onTurn' });
  expect(play(battle, 'X', ACT).sort()).toEqual(['A', 'X']);
  battle.commit('A');
  battle.commit('X');
  expect(asked(battle)).toEqual(['B', 'Y']);
});

test('a forecast runs into later rounds, and stops where the lineup needs dice', () => {
  expect(coming(lined([...'XAX']).battle, 5).join('')).toBe('XAXXA');
  const lineup = (ctx) => (ctx.random.int(0, 1) ? ['A'] : ['B']);
  expect(coming(teamBattle({ order: byLineup({ lineup }) }).battle, 5)).toEqual([]);
});
