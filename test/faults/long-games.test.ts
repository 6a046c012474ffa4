import { Battle, byInitiative, byLineup, defineRules, discardHand, LimitError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';

const reload = (rules, battle) => Battle.load(rules, JSON.stringify(battle.save()));

/** The battle as a release without this correction would have saved it. */
function without(correction, rules, battle) {
  const saved = battle.save();
  const corrections = saved.corrections.filter((name) => name !== correction);
  return Battle.load(rules, { ...saved, corrections });
}

function collect(battle, type, read) {
  const all = [];
  battle.on(type, (event) => all.push(read(event)));
  return all;
}

describe('a pick that times out', () => {
  const squad = ['ann', 'bob', 'cy'];
  function askedToPick(settings) {
    const rules = defineRules({
      planning: 'onTurn',
      order: byLineup({ lineup: () => squad.map(() => ({ pick: squad })) }),
      deadline: { ticks: 2 },
      feats: {},
      ...settings,
    });
    const battle = new Battle(rules, { state: {}, actors: squad.map((id) => ({ id, side: 1 })) });
    battle.runRound();
    return { rules, battle };
  }

  test.each([{}, { ai: () => undefined }])('goes to an actor who is still there', (settings) => {
    const { rules, battle } = askedToPick(settings);
    battle.leave('ann');
    for (const each of [reload(rules, battle), battle]) {
      const timeouts = collect(each, 'timeout', ({ actor }) => actor);
      each.tick(2);
      expect(each.runRound()).toBe('waiting');
      expect([timeouts, each.active]).toEqual([['bob'], 'bob']);
    }
  });

  test('cannot make the driver spin in a battle from an older save', () => {
    const { rules, battle: fresh } = askedToPick({ ai: () => undefined });
    const battle = without('lentPicks', rules, fresh);
    battle.leave('ann');
    battle.tick(2);
    expect(() => battle.runRound()).toThrow(LimitError);
    expect(battle.runRound()).toBe('waiting');
    expect(battle.legalInputs().length).toBeGreaterThan(0);
  });
});

test('thousands of steps that tell nothing are no loop', () => {
  const rules = defineRules({
    feats: {
      call: { run: (ctx) => ctx.actors().forEach((id) => ctx.offer(id, [])) },
    },
  });
  const battle = new Battle(rules, { state: {}, actors: [...Array(5000).keys()] });
  battle.declare(0, { feat: 'call' });
  expect(battle.runRound()).toBe('roundEnd');
});

describe('a loaded battle plays as the live one', () => {
  test('when cards move in several decks at once', () => {
    const rules = defineRules({
      planning: 'onTurn',
      order: byInitiative({ score: (ctx) => ctx.actor }),
      deck: { handSize: 1, events: true },
      feats: { storm: { run: (ctx) => ctx.actors().forEach((id) => discardHand(ctx.deck(id))) } },
    });
    const actors = [2, 1, 3].map((id) => ({ id, deck: [{ id: 'card' }] }));
    const battle = new Battle(rules, { state: {}, actors });
    battle.runRound();
    for (const each of [reload(rules, battle), battle.fork(), battle]) {
      const moved = collect(each, 'cardsMoved', ({ actor }) => actor);
      each.declare(3, { feat: 'storm' });
      each.runRound();
      expect(moved).toEqual([2, 1, 3]);
    }
  });

  test('when an actor with several places in a lineup leaves and rejoins', () => {
    const entries = ['x', 'y', ['y', 'x'], ['x', 'z'], { pick: ['x'] }, { pick: ['z', 'x'] }];
    const lineups = entries.flatMap((a) => entries.flatMap((b) => entries.map((c) => [a, b, c])));
    for (const lineup of lineups) {
      const order = byLineup({ lineup: () => lineup });
      const rules = defineRules({ planning: 'onTurn', feats: {}, order });
      const actors = ['x', 'y', 'z'].map((id) => ({ id, side: 'all' }));
      const battle = new Battle(rules, { state: {}, actors });
      battle.runRound();
      battle.leave('x');
      battle.runRound();
      const [loaded, live] = [reload(rules, battle), battle].map((each) => {
        const turns = collect(each, 'turnStart', ({ actor }) => actor);
        each.join({ id: 'x', side: 'all' });
        while (each.runRound() === 'waiting') each.apply(each.legalInputs().at(-1));
        return [turns, each.checksum()];
      });
      expect(loaded, JSON.stringify(lineup)).toEqual(live);
    }
  });
});

describe('an effect that has nothing to do with it', () => {
  function play(hasEffect, action) {
    const rules = defineRules({
      deck: { handSize: 1 },
      effects: { idle: {} },
      feats: {
        spell: { run() {} },
        flinch: { run: (ctx) => ctx.endTurn() },
        echo: { run() {} },
      },
      hooks: {
        battleStart: (ctx) => hasEffect && ctx.addEffect({ kind: 'idle', on: 'other' }),
        cardsMoved: (ctx, { to }) => to === 'discard' && ctx.followUp({ feat: 'echo' }),
        actionDropped: (ctx) => ctx.followUp({ feat: 'echo' }),
      },
    });
    const actors = [{ id: 'witch', deck: [{ id: 'card' }] }, 'other'];
    const battle = new Battle(rules, { state: {}, actors });
    const events = collect(battle, 'event', ({ type, action, cause }) =>
      [type, action?.feat, cause?.action.feat].join(' ').trim(),
    );
    battle.declare('witch', action);
    battle.declare('witch', { feat: 'spell' });
    battle.runRound();
    return events.filter((line) => line !== 'effectAdded');
  }

  test('does not change the cause that a cardsMoved hook gives', () => {
    const action = { feat: 'spell', card: 'card' };
    expect(play(false, action)).toContain('actionStart echo spell');
    expect(play(false, action)).toEqual(play(true, action));
  });

  test('does not change in which turn an actionDropped hook runs', () => {
    const events = play(false, { feat: 'flinch' });
    expect(events.indexOf('actionStart echo')).toBeLessThan(events.indexOf('turnEnd'));
    expect(events).toEqual(play(true, { feat: 'flinch' }));
  });
});

describe('addBudget in an ask', () => {
  function asked(settings) {
    const rules = defineRules({
      planning: 'onTurn',
      budget: 2,
      feats: {
        order: { run: (ctx) => ctx.ask('page') },
        trip: { cost: 2, run: (ctx) => ctx.addBudget(ctx.actor, ctx.paid) },
        strain: { cost: 0, run: (ctx) => ctx.addBudget(ctx.actor, -2) },
      },
      ...settings,
    });
    const battle = new Battle(rules, { state: {}, actors: ['lord', 'page'] });
    battle.runRound();
    battle.declare('lord', { feat: 'order' });
    battle.runRound();
    return { rules, battle };
  }

  test.each([{}, { autoCommit: true }])('refunds the ask, and not the coming turn', (settings) => {
    const { rules, battle: live } = asked(settings);
    live.declare('page', { feat: 'trip' });
    live.runRound();
    const battle = reload(rules, live);
    expect(battle.requests).toMatchObject([{ actor: 'page' }]);
    expect(battle.actorInfo('page').budget).toBe(2);
    for (const id of ['page', 'lord']) {
      battle.commit(id);
      battle.runRound();
    }
    expect([battle.active, battle.actorInfo('page').budget]).toEqual(['page', 2]);
  });

  test('ends the ask under autoCommit when it spends the rest', () => {
    const { battle } = asked({ autoCommit: true });
    battle.declare('page', { feat: 'strain' });
    battle.runRound();
    expect(battle.requests).toMatchObject([{ actor: 'lord' }]);
  });
});

test('a replay finds an object again that an action names twice', () => {
  const rules = defineRules({
    feats: {
      heal: {
        targeted: true,
        run(_ctx, { target, by }) {
          target.hp += 2;
          by.unit.mana--;
        },
      },
    },
  });
  const cleric = { hp: 1, mana: 1 };
  const battle = new Battle(rules, { state: { cleric }, actors: ['cleric'], record: true });
  battle.declare('cleric', { feat: 'heal', target: cleric, by: { unit: cleric } });
  battle.runRound();
  const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
  replay.runRound();
  expect(replay.state).toEqual({ cleric: { hp: 3, mana: 0 } });
});
