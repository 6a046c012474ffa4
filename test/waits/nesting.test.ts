import { drawCards, LimitError, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { ofType, smallBattle } from '../support/battles.js';
import {
  answer,
  asked,
  bothPick,
  CARDS,
  note,
  picking,
  story,
  thrown,
  waiting,
} from './support.js';

const playing = (action, actor) =>
  function* (ctx) {
    note(ctx, yield* ctx.play(action, actor));
  };

describe('play', () => {
  test('returns after the hooks, reactions and follow-ups of its action', () => {
    const { battle } = asked(playing({ feat: 'hit' }), {
      feats: { hit: { run: (ctx) => ctx.followUp({ feat: 'mark', text: 'bleed' }) } },
      hooks: {
        beforeAction: (ctx, { feat }) =>
          feat === 'hit' && ctx.offer('B', [{ feat: 'mark', text: 'duck' }]),
        afterAction: (ctx, { feat }) => feat === 'hit' && note(ctx, 'after'),
      },
    });
    battle.react('B', 0);
    battle.runRound();
    expect(battle.state.log).toEqual(['duck', 'after', 'bleed', 'done']);
  });

  test('the inner action has its own actor, id and cause, and events nest', () => {
    const who = (ctx) => note(ctx, [ctx.actor, ctx.actionId, ctx.cause?.id]);
    const { battle, events } = waiting(
      function* (ctx) {
        yield* ctx.play({ feat: 'who' }, 'B');
        who(ctx);
      },
      { feats: { who: { run: who } } },
    );
    const current = [];
    for (let event; (event = battle.step()).type !== 'roundEnd';)
      if (event.type === 'actionStart') current.push(battle.currentAction.action.feat);
    const [outer, inner] = ofType(events, 'actionStart').map(({ id }) => id);
    expect(battle.state.log).toEqual([
      ['B', inner, outer],
      ['A', outer, undefined],
    ]);
    expect(current).toEqual(['main', 'who']);
    expect(story(events)).toEqual(['start main', 'start who', 'end who', 'end main']);
  });

  test('at a choice, currentAction is the innermost waiting feat', () => {
    const { battle } = asked(playing({ feat: 'pick' }, 'B'));
    expect(battle.currentAction).toMatchObject({ actor: 'B', action: { feat: 'pick' } });
  });

  test.each([
    ['fizzled', { feats: { mark: { canRun: () => false, run() {} } } }],
    [
      'cancelled',
      { hooks: { beforeAction: (ctx) => ctx.actor === 'B' && ctx.cancelAction(ctx.actionId) } },
    ],
    ['left', { hooks: { beforeAction: (ctx) => ctx.leave('B') } }],
  ])('gives %s', (reason, rules) => {
    const { battle } = waiting(playing({ feat: 'mark' }, 'B'), rules);
    battle.runRound();
    expect(battle.state.log).toEqual([reason]);
  });

  test('an inner action that throws is reported, and the feat carries on', () => {
    const { battle } = waiting(playing({ feat: 'bad' }), {
      feats: { bad: { run: () => JSON.parse('{') } },
    });
    const error = thrown(() => battle.runRound());
    expect(error).toBeInstanceOf(RuleError);
    expect(error.action.feat).toBe('bad');
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual(['failed']);
  });

  test("the feat's own follow-ups, offers and asks come after it", () => {
    const { battle } = asked(function* (ctx) {
      ctx.followUp({ feat: 'mark', text: 'follow-up' });
      ctx.offer('B', [{ feat: 'mark' }]);
      ctx.ask('C');
      yield* ctx.play({ feat: 'mark', text: 'inner' });
      note(ctx, 'last line');
    });
    expect(battle.state.log).toEqual(['inner', 'last line', 'follow-up']);
    battle.react('B', null);
    battle.runRound();
    expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'C' }]);
  });

  test.each([
    ['endTurn', (ctx) => ctx.endTurn(), 'turnEnd'],
    ['delayTurn', (ctx) => ctx.delayTurn('A'), 'turnDelayed'],
  ])('%s takes hold when the feat ends', (_, edit, type) => {
    const { battle, events } = asked(function* (ctx) {
      edit(ctx);
      yield* ctx.play({ feat: 'mark' });
      yield* picking()(ctx);
    });
    expect(battle.active).toBe('A');
    expect(ofType(events, 'turnEnd')).toEqual([]);
    answer(battle, 'A', [0]);
    expect(battle.state.log).toEqual(['mark', ['axe']]);
    expect(ofType(events, type)[0].actor).toBe('A');
  });

  test('"draw two" with an empty draw pile does not draw itself', () => {
    const { battle } = smallBattle(
      {
        deck: { handSize: 1, refill: 'never' },
        feats: {
          draw: { run: (ctx) => drawCards(ctx.deck('A'), 1) },
          drawTwo: {
            waits: true,
            *run(ctx) {
              yield* ctx.play({ feat: 'draw' });
              yield* ctx.play({ feat: 'draw' });
            },
          },
        },
      },
      { actors: [{ id: 'A', deck: [{ id: 'study' }] }] },
    );
    battle.declare('A', { feat: 'drawTwo', card: 'study' });
    battle.runRound();
    expect(battle.actorInfo('A').deck).toMatchObject({
      hand: [],
      reserved: [],
      discard: [{ id: 'study' }],
    });
  });
});

describe('endings', () => {
  test('the feat finishes when its actor leaves', () => {
    const { battle, events } = asked(function* (ctx) {
      ctx.leave('A');
      note(ctx, yield* ctx.play({ feat: 'mark' }), yield* ctx.choose('B', 'card', CARDS));
    });
    answer(battle, 'B', [0]);
    expect(battle.state.log).toEqual(['left', ['axe']]);
    expect(story(events).at(-1)).toBe('end main');
  });

  test('after endBattle a play returns, and the next wait closes the feat', () => {
    const { battle, events } = waiting(function* (ctx) {
      try {
        note(ctx, yield* ctx.play({ feat: 'win' }));
        note(ctx, yield* ctx.play({ feat: 'mark' }));
      } finally {
        note(ctx, 'finally');
      }
    });
    expect(battle.runRound()).toBe('battleEnd');
    expect(battle.state.log).toEqual(['done', 'finally']);
    expect(story(events)).toEqual(['start main', 'start win', 'end win', 'over main']);
  });

  test('an ending closes an open choice, and the play around it returns', () => {
    const { battle, events } = asked(playing({ feat: 'pick' }));
    battle.perform('B', { feat: 'win' });
    expect(battle.runRound()).toBe('battleEnd');
    expect(battle.requests).toEqual([]);
    expect(battle.state.log).toEqual(['over']);
    expect(story(events).slice(-2)).toEqual(['over pick', 'end main']);
  });

  test('onTimeout may end the battle at a choice', () => {
    const { battle, events } = asked(picking(), {
      deadline: { ticks: 1, onTimeout: (ctx) => ctx.endBattle() },
    });
    battle.tick();
    expect(battle.runRound()).toBe('battleEnd');
    expect(story(events)).toEqual(['start main', 'over main']);
  });
});

describe('limits', () => {
  test.each([
    [
      'plays',
      function* (ctx) {
        for (;;) yield* ctx.play({ feat: 'wait' });
      },
    ],
    ['plays itself', playing({ feat: 'main' })],
    [
      'chooses from nothing',
      function* (ctx) {
        for (;;) yield* ctx.choose('A', 'card', []);
      },
    ],
    [
      'asks the ai',
      function* (ctx) {
        for (;;) yield* ctx.choose('A', 'card', CARDS);
      },
    ],
  ])('a feat that endlessly %s is stopped, and the round goes on', (_, run) => {
    const { battle, events } = waiting(run, { limits: { steps: 200 }, aiChoose: () => [0] });
    battle.declare('B', { feat: 'mark' });
    expect(thrown(() => battle.runRound())).toBeInstanceOf(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual(['mark']);
    expect(story(events)).toContain('failed main');
  });

  test("a player's answers are progress", () => {
    const { battle } = asked(
      function* (ctx) {
        for (let i = 0; i < 100; i++) yield* picking()(ctx);
      },
      { limits: { steps: 20 } },
    );
    while (answer(battle, 'A', [0]) === 'waiting');
    expect(battle.state.log).toHaveLength(100);
  });

  test('feats nest thousands deep', () => {
    const { battle } = waiting(function* (ctx, { depth = 5000 }) {
      if (depth) yield* ctx.play({ feat: 'main', depth: depth - 1 });
      else note(ctx, 'bottom');
    });
    battle.runRound();
    expect(battle.state.log).toEqual(['bottom']);
  });
});

describe('a mistake says what to write', () => {
  const mark = { feat: 'mark' };
  test.each([
    ['no flag', { feats: { main: { run: playing(mark) } } }, 'waits: true'],
    ['a hook', { hooks: { turnStart: (ctx) => ctx.play(mark) } }, 'ctx.followUp'],
  ])('%s', (_, rules, advice) => {
    expect(() => waiting(picking(), rules).battle.runRound()).toThrow(advice);
  });

  test.each([
    ['no generator', (ctx) => void ctx.play(mark)],
    [
      'no yield',
      function* (ctx) {
        ctx.play(mark);
        yield 'cue';
      },
    ],
    [
      'no star',
      function* (ctx) {
        yield ctx.play(mark);
      },
    ],
    [
      'destructuring',
      (ctx) => {
        const [card] = ctx.choose('A', 'card', CARDS);
        note(ctx, card);
      },
    ],
  ])('%s', (_, run) => {
    const { battle } = waiting(run);
    expect(() => battle.runRound()).toThrow('yield* ctx.');
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual([]);
  });
});

describe('the host', () => {
  test('its input runs the feat to its next wait, and lands there', () => {
    const { battle } = waiting(function* (ctx) {
      yield 'cue';
      note(ctx, ctx.actors().length);
      yield* ctx.play({ feat: 'wait' });
      note(ctx, ctx.actors().length);
    });
    while (battle.step().type !== 'cue');
    battle.join('D');
    expect(battle.state.log).toEqual([3]);
    battle.runRound();
    expect(battle.state.log).toEqual([3, 4]);
  });

  test('a perform plays inside the wait, and only open choices are asked again', () => {
    const { battle } = asked(bothPick);
    answer(battle, 'B', [2]);
    const [{ id }] = battle.requests;
    battle.perform('C', { feat: 'mark' });
    battle.runRound();
    expect(battle.requests).toMatchObject([{ actor: 'A', options: CARDS }]);
    expect(battle.apply({ type: 'choose', actor: 'A', indices: [0], request: id }).code).toBe(
      'stale',
    );
    answer(battle, 'A', [0]);
    expect(battle.state.log).toEqual(['mark', ['axe'], ['cap']]);
  });

  test('a chooser that is removed has picked nothing', () => {
    const { battle } = asked(bothPick);
    battle.leave('B');
    expect(answer(battle, 'A', [0])).toBe('roundEnd');
    expect(battle.state.log).toEqual([['axe'], []]);
  });
});

test('all four drivers give the same events and checksum', async () => {
  const reply = (battle) => battle.requests.forEach(({ actor }) => battle.choose(actor, [1]));
  const drivers = [
    (battle) => {
      while (battle.runRound() === 'waiting') reply(battle);
    },
    (battle) => {
      for (let event; (event = battle.step())?.type !== 'roundEnd';) if (!event) reply(battle);
    },
    (battle) =>
      battle.playRound({ present: async (event) => event.type === 'request' && reply(battle) }),
    async (battle) => {
      for await (const { type } of battle.playback()) if (type === 'request') reply(battle);
    },
  ];
  const results = [];
  for (const drive of drivers) {
    const { battle, events } = waiting(function* (ctx) {
      yield ctx.random.roll('d20');
      yield* ctx.play({ feat: 'pick' }, 'C');
      yield* bothPick(ctx);
    });
    await drive(battle);
    expect(battle.state.log).toEqual([['bow'], ['bow'], ['bow']]);
    results.push([events, battle.checksum()]);
  }
  expect(results).toEqual(Array(4).fill(results[0]));
});
