import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, ofType, PLANNINGS, smallBattle } from '../support/battles.js';

const walk = { targeted: true, run: (ctx, { target }) => void ctx.state.log.push(target) };

/** Runs until `actor` may declare, committing for those who are asked before it. */
function untilAsked(battle, planning, actor) {
  if (planning === 'free') return;
  while (battle.runRound() && !battle.requests.some((request) => request.actor === actor))
    battle.commit(battle.requests[0].actor);
}

describe.each(PLANNINGS)('under %s planning', (planning) => {
  test('changing an action that was handed out does not change play', () => {
    const { battle, events } = smallBattle({ planning, feats: { walk } });
    for (const type of ['declared', 'actionStart']) {
      battle.on(type, ({ action }) => {
        action.target = 8;
        if (battle.currentAction) battle.currentAction.action.target = 7;
      });
    }
    untilAsked(battle, planning, 'A');
    battle.declare('A', { feat: 'walk', target: 3 });
    battle.queued('A')[0].action.target = 9;
    finishRound(battle);
    expect(battle.state.log).toEqual([3]);
    expect(ofType(events, 'actionEnd')[0].action.target).toBe(3);
  });
});

test.each([
  ['the battle', (battle) => battle],
  ['a fork', (battle) => battle.fork()],
  ['a loaded save', (battle, rules) => Battle.load(rules, battle.save())],
  ['an undone battle', (battle) => (battle.declare('B', { feat: 'wait' }), battle.undo(), battle)],
])('the cards of an action from %s are a list of their own', async (_, copy) => {
  const actors = [{ id: 'A', deck: [{ id: 1 }, { id: 2 }] }, 'B'];
  const made = smallBattle({ deck: { handSize: 2 } }, { actors, undo: true });
  made.battle.declare('A', { feat: 'wait', card: [1, 2] });
  const battle = copy(made.battle, made.rules);
  battle.queued('A')[0].action.card.pop();
  await battle.playRound({ present: (event) => event.action?.card.pop() });
  expect(battle.actorInfo('A').deck.discard).toHaveLength(2);
});

test('a target stays the very object', () => {
  const { battle, events } = smallBattle({ feats: { walk } });
  const target = { x: 1 };
  battle.declare('A', { feat: 'walk', target });
  expect(battle.queued('A')[0].action.target).toBe(target);
  battle.runRound();
  expect(ofType(events, 'actionStart')[0].action.target).toBe(target);
});

test('causes and options are copies, in events and in requests', () => {
  const { battle } = smallBattle(
    {
      deck: { handSize: 1 },
      feats: {
        poke: {
          targeted: true,
          run(ctx) {
            ctx.cancelAction(ctx.followUp({ feat: 'wait' }));
            ctx.offer('B', [{ feat: 'parry', card: [1] }]);
          },
        },
        parry: { run: (ctx) => void ctx.state.log.push(ctx.cause.actor, ctx.cause.action.target) },
      },
    },
    { actors: ['A', { id: 'B', deck: [{ id: 1 }] }] },
  );
  const spoil = ({ cause, options }) => {
    if (cause) cause.actor = cause.action.target = 'spoilt';
    options?.[0].card.pop();
  };
  for (const type of ['request', 'declared', 'actionStart', 'actionDropped'])
    battle.on(type, spoil);
  battle.declare('A', { feat: 'poke', target: 'B' });
  battle.runRound();
  spoil(battle.requests[0]);
  battle.react('B', 0);
  battle.runRound();
  expect(battle.state.log).toEqual(['A', 'B']);
  expect(battle.actorInfo('B').deck.discard).toEqual([{ id: 1 }]);
});

function cycle() {
  const squad = { units: [] };
  squad.units.push({ squad });
  return squad;
}

describe.each([
  ['a cycle', cycle],
  ['a class', () => new (class Squad {})()],
  [
    'a getter that throws',
    () => ({
      get size() {
        throw new Error('no');
      },
    }),
  ],
])('with %s in the game’s data', (_, make) => {
  test('views, their events and actorInfo are detached', () => {
    const odd = make();
    const { battle, events } = smallBattle(
      {
        deck: { handSize: 2 },
        effects: { mark: {} },
        feats: {
          walk,
          mark: { run: (ctx) => ctx.addEffect({ kind: 'mark', on: 'A', data: { odd } }) },
        },
      },
      { state: { odd }, actors: [{ id: 'A', deck: [{ id: 1, odd }, { id: 2 }] }] },
    );
    battle.declare('A', { feat: 'mark' });
    battle.runRound();
    battle.declare('A', { feat: 'walk', target: odd });
    const [seen] = battle.view('A').actors;
    seen.cards.hand.pop();
    seen.effects[0].kind = seen.queued[0].action.feat = 'spoilt';
    battle.actorInfo('A').deck.hand.pop();
    battle.actorInfo('A').effects[0].kind = 'spoilt';
    battle.viewEvent(events.at(-1), 'A').action.feat = 'spoilt';
    expect(battle.actorInfo('A').deck.hand.length).toBe(2);
    expect(battle.actorInfo('A').effects[0].kind).toBe('mark');
    expect([battle.queued('A')[0].action.feat, events.at(-1).action.feat]).toEqual([
      'walk',
      'walk',
    ]);
  });
});

test('a view copies a cycle as a cycle', () => {
  const { battle } = smallBattle({}, { state: cycle() });
  const { state } = battle.view('A');
  expect(state).not.toBe(battle.state);
  expect(state.units[0].squad).toBe(state);
});
