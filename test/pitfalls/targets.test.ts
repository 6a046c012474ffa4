import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { ofType, smallBattle } from '../support/battles.js';

const FOES = ['B', 'C', 'D'];
const fight = (feats, rules = {}, options = {}) => {
  const made = smallBattle(
    { planning: 'onTurn', budget: 1, feats, ...rules },
    { actors: ['A', ...FOES], state: { B: 0, C: 0, D: 0 }, ...options },
  );
  made.battle.runRound();
  return made;
};

describe('5 damage is divided among three targets', () => {
  const splits = (points, targets) =>
    points
      ? targets.flatMap((id, i) =>
          splits(points - 1, targets.slice(i)).map((rest) => [id, ...rest]),
        )
      : [[]];
  const deal = (ctx, split) => split.forEach((id) => ctx.state[id]++);
  const volley = {
    targeted: true,
    options: () => splits(5, FOES),
    run: (ctx, { target }) => deal(ctx, target),
  };
  const declare = (battle, target) =>
    battle.apply({ type: 'declare', actor: 'A', action: { feat: 'volley', target } });

  test('in one declaration, which names a target twice and leaves one out', () => {
    const { battle } = fight({ volley }, { onlyOptions: true });
    expect(battle.legalActions('A').filter(({ feat }) => feat === 'volley')).toHaveLength(21);
    expect(declare(battle, [...'BBDDD']).ok).toBe(true);
    battle.runRound();
    expect(battle.state).toEqual({ B: 2, C: 0, D: 3 });
  });

  test.each(['BBBB', 'BBBBBB', 'ABBBB'])('%s is refused', (split) => {
    const { battle } = fight({ volley }, { onlyOptions: true });
    expect(declare(battle, [...split]).code).toBe('notAllowed');
  });

  test('in one choice in mid-feat, across a save', () => {
    const { battle, rules } = fight({
      burst: {
        waits: true,
        *run(ctx) {
          const [split] = yield* ctx.choose(ctx.actor, 'split', splits(5, FOES));
          deal(ctx, split);
        },
      },
    });
    battle.declare('A', { feat: 'burst' });
    battle.runRound();
    const loaded = Battle.load(rules, JSON.stringify(battle.save()));
    loaded.choose('A', [
      loaded.requests[0].options.findIndex((split) => split.join('') === 'BCCDD'),
    ]);
    loaded.runRound();
    expect(loaded.state).toEqual({ B: 1, C: 2, D: 2 });
    expect(loaded.requests[0].kind).toBe('declare');
  });
});

describe('Back and Cancel while picking targets', () => {
  const resources = { mana: { size: 3, refill: 'never' } };
  const cost = { budget: 1, mana: 2 };
  const purse = (battle) => [
    battle.actorInfo('A').budget,
    battle.actorInfo('A').resources.mana.left,
  ];

  test('picking from the menu sends nothing, so there is nothing to take back', () => {
    const bolt = {
      targeted: true,
      cost,
      options: () => FOES,
      run: (ctx, { target }) => ctx.state[target]++,
    };
    const { battle } = fight(
      { bolt: { ...bolt, canDeclare: (_, { target }) => target !== 'D' || 'Too far' } },
      { resources },
    );
    const before = battle.checksum();
    const targets = battle.menu('A').filter(({ action }) => action.feat === 'bolt');
    expect(targets.map(({ refusal }) => refusal?.code)).toEqual([
      undefined,
      undefined,
      'notAllowed',
    ]);
    expect(battle.checksum()).toBe(before);
    battle.declare('A', targets[1].action);
    battle.runRound();
    expect(battle.state).toEqual({ B: 0, C: 1, D: 0 });
  });

  const chain = {
    waits: true,
    cost,
    *run(ctx) {
      const picked = [];
      while (picked.length < 2) {
        const options = FOES.filter((id) => !picked.includes(id));
        const [id] = yield* ctx.choose(ctx.actor, 'target', options, { min: 0 });
        if (id) picked.push(id);
        else if (!picked.pop()) {
          ctx.addBudget(ctx.actor, ctx.paid);
          return ctx.addResource(ctx.actor, 'mana', cost.mana);
        }
      }
      for (const id of picked) ctx.state[id]++;
    },
  };
  function pick(...answers) {
    const { battle } = fight({ chain }, { resources }, { undo: true });
    battle.declare('A', { feat: 'chain' });
    battle.runRound();
    for (const answer of answers) {
      if (answer === 'undo') battle.undo();
      else
        battle.choose('A', answer === 'back' ? [] : [battle.requests[0].options.indexOf(answer)]);
      battle.runRound();
    }
    return battle;
  }

  test.each(['undo', 'back'])('in mid-feat, %s asks for the last target again', (back) => {
    const battle = pick('B', back, 'C', 'D');
    expect([battle.state, purse(battle)]).toEqual([{ B: 0, C: 1, D: 1 }, [0, 1]]);
  });

  test.each(['undo', 'back'])('%s from the first target cancels, and refunds the cost', (back) => {
    const battle = pick('B', back, back);
    expect([battle.state, purse(battle)]).toEqual([{ B: 0, C: 0, D: 0 }, [1, 3]]);
    expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'A' }]);
  });
});

describe('a dry run of one input', () => {
  const feats = {
    walk: { run: (ctx) => ctx.state.B++ },
    dig: { run: (ctx) => (ctx.state.B += ctx.random.roll('d6')) },
    trip: { run: (ctx) => ctx.followUp({ feat: 'dig' }) },
    peek: { run: (ctx) => ctx.irreversible() },
    scout: { run: (ctx) => ctx.state.D++ },
  };
  const fog = { actor: (ctx, id) => id !== 'D' || ctx.state.D > 0 };

  test('on a fork gives the answer, and leaves the battle alone', () => {
    const { battle, events } = fight(feats);
    const input = (actor) => ({ type: 'declare', actor, action: { feat: 'walk' } });
    expect(battle.fork().apply(input('A')).ok).toBe(true);
    expect(battle.fork().apply(input('B')).code).toBe('notYourTurn');
    expect([battle.actorInfo('A').budget, ofType(events, 'declared')]).toEqual([1, []]);
  });

  test.each([
    ['walk', true],
    ['dig', false],
    ['trip', false],
    ['peek', false],
    ['scout', false],
  ])('on a loaded copy tells beforehand whether %s can be undone', (feat, expected) => {
    const { battle, rules } = fight(feats, { fog }, { undo: true });
    const canUndoOn = (copy) => {
      copy.apply({ type: 'declare', actor: 'A', action: { feat } });
      copy.runRound();
      return copy.canUndo();
    };
    const before = battle.checksum();
    expect(canUndoOn(Battle.load(rules, battle.save(), { undo: true }))).toBe(expected);
    expect(battle.checksum()).toBe(before);
    expect(canUndoOn(battle)).toBe(expected);
  });
});
