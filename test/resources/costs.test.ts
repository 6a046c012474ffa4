import { Battle, byLineup } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { finishRound } from '../support/battles.js';
import { faultOf, left, log, logged, PASSES, playRound, reloaded, skirmish } from './support.js';

const CAST = { feat: 'cast' };
const withMana = (rules = {}, options = {}) =>
  skirmish(
    {
      resources: { mana: { size: 5, refill: 'never' } },
      ...rules,
      feats: {
        cast: logged({ cost: { mana: 2 } }),
        blast: logged({ cost: { budget: 1, mana: 4 } }),
        ...rules.feats,
      },
    },
    options,
  );

describe('a cost', () => {
  it.each(PASSES)('is paid once, in saves, forks and replays too: $name', ({ pass }) => {
    const { battle, rules } = withMana(pass, { record: true });
    playRound(battle, { A: ['cast', 'cast'], B: ['blast'] }, () => {
      for (const copy of [battle.fork(), reloaded(rules, battle)]) {
        expect(copy.checksum()).toBe(battle.checksum());
        expect(copy.actorInfo('A')).toEqual(battle.actorInfo('A'));
      }
    });
    expect([...battle.state.log].sort()).toEqual(['A cast', 'A cast', 'B blast']);
    const replay = Battle.replay(rules, battle.recording());
    while (replay.replaying) replay.step();
    for (const each of [battle, replay])
      expect(['A', 'B', 'C'].map((id) => left(each, id))).toEqual([1, 1, 5]);
  });

  it.each(PASSES)(
    'comes back with retract and undo, and goes with redo: $name',
    ({ pass, planning }) => {
      const { battle } = withMana(pass, { undo: true });
      while (planning !== 'free' && battle.runRound() && !battle.legalActions('A').length) {
        const [{ kind, actor }] = battle.requests;
        if (kind === 'activate') battle.activate('A');
        else battle.commit(actor);
      }
      const steps = [
        () => battle.declare('A', CAST),
        () => battle.retract('A'),
        () => battle.undo(),
        () => battle.undo(),
        () => battle.redo(),
      ];
      expect(steps.map((step) => (step(), left(battle, 'A')))).toEqual([3, 5, 3, 5, 3]);
    },
  );

  it('takes no budget that it leaves out, and ctx.paid shows the budget', () => {
    const run = (ctx) => log(ctx, ctx.paid);
    const feats = {
      cast: { run, cost: { mana: 1 } },
      blast: { run, cost: () => ({ budget: 2, mana: 1 }) },
    };
    const { battle } = withMana({ budget: 2, feats });
    playRound(battle, { A: ['blast', 'cast'] });
    expect(battle.state.log).toEqual([2, 0]);
  });

  it('is refused whole, by the name of what is lacking', () => {
    const pool = (size) => ({ size, refill: 'never' });
    const { battle } = withMana({
      budget: 1,
      resources: { mana: pool(5), slots: pool(0) },
      feats: { cast: logged({ cost: { budget: 1, mana: 2, slots: 1 } }) },
    });
    const before = battle.checksum();
    expect(faultOf(() => battle.declare('A', CAST))).toMatch(/overBudget.*"slots"/);
    expect(battle.checksum()).toBe(before);
    expect(battle.legalActions('A')).toEqual([{ feat: 'wait' }, { feat: 'blast' }]);
  });

  it('may be a fraction that adds up', () => {
    const resources = { mana: { size: 0.3, refill: 'never' } };
    const { battle } = withMana({ resources, feats: { cast: logged({ cost: { mana: 0.1 } }) } });
    playRound(battle, { A: ['cast', 'cast', 'cast'] });
    expect(left(battle, 'A')).toBe(0);
  });

  it.each([
    ['countered', { hooks: { beforeAction: (ctx) => void ctx.cancelAction(ctx.actionId) } }],
    ['fizzled', { feats: { cast: logged({ cost: { mana: 2 }, canRun: () => false }) } }],
    ['skipped', { hooks: { roundStart: (ctx) => void ctx.skipTurn('A') } }],
  ])('stays paid for an action that is %s', (_, rules) => {
    const { battle } = withMana(rules);
    playRound(battle, { A: ['cast'] });
    expect([battle.state.log, left(battle, 'A')]).toEqual([[], 3]);
  });

  it('is not taken for what rules queue, or the host performs', () => {
    function* run(ctx) {
      ctx.followUp(CAST);
      ctx.enqueue(CAST);
      ctx.schedule(CAST, { after: 0 });
      yield* ctx.play(CAST);
    }
    const { battle } = withMana({ feats: { chain: { waits: true, run } } });
    battle.perform('A', CAST);
    playRound(battle, { A: ['chain'] });
    expect([battle.state.log.length, left(battle, 'A')]).toEqual([5, 5]);
  });

  it.each([
    [{ refill: 'roundStart' }, 5],
    [{ refill: 'roundStart', gain: 1 }, 5],
    [{ refill: 'roundStart', gain: 1, start: 2 }, 3],
  ])('gives back, after a refill of %o, what its actor would have had', (mana, after) => {
    // A lineup without A leaves its action queued for the next round.
    const order = byLineup({ lineup: () => ['B'] });
    const { battle } = withMana({ order, resources: { mana: { size: 5, ...mana } } });
    battle.declare('A', CAST);
    battle.runRound();
    battle.retract('A');
    expect(left(battle, 'A')).toBe(after);
  });
});

describe('offers and asks', () => {
  const prompting = (prompt, rules = {}) => {
    const made = withMana({
      budget: 1,
      ...rules,
      feats: { poke: { run: (ctx) => void prompt(ctx) } },
    });
    made.battle.declare('A', { feat: 'poke' });
    return { ...made, outcome: made.battle.runRound() };
  };
  const offer = (ctx) => ctx.offer('B', [{ feat: 'blast' }, CAST]);

  it('an offer takes resources but no budget, and leaves out what cannot be paid', () => {
    const { battle } = prompting((ctx) => [offer(ctx), offer(ctx), offer(ctx), offer(ctx)]);
    battle.react('B', null);
    battle.runRound();
    battle.react('B', 1);
    expect(left(battle, 'B')).toBe(3);
    battle.runRound();
    expect(battle.requests[0].options).toEqual([CAST]);
    battle.react('B', 0);
    expect(battle.runRound()).toBe('roundEnd');
    expect(left(battle, 'B')).toBe(1);
  });

  it('the ai pays for an offer', () => {
    const { battle } = prompting(offer, {
      budget: () => 1,
      ai: (_, offered) => offered?.[0] ?? [],
    });
    expect([battle.state.log, left(battle, 'B')]).toEqual([['B blast'], 1]);
  });

  it('an offer needs no budget', () => {
    const { battle } = prompting((ctx) => [ctx.addBudget('B', -1), offer(ctx)]);
    battle.react('B', 0);
    battle.runRound();
    expect(battle.state.log).toEqual(['B blast']);
  });

  it('an ask gives a fresh budget, and no fresh resources', () => {
    const { battle } = prompting((ctx) => [ctx.addResource('A', 'mana', -2), ctx.ask('A')]);
    expect(battle.legalActions('A').map(({ feat }) => feat)).toEqual(['wait', 'cast', 'poke']);
    battle.declare('A', CAST);
    expect(left(battle, 'A')).toBe(1);
    battle.retract('A');
    expect(left(battle, 'A')).toBe(3);
  });
});

describe('the ai', () => {
  function answering(feats, rules = {}) {
    const answers = [...feats];
    const ai = (ctx) => (ctx.actor === 'A' && answers.length ? { feat: answers.shift() } : []);
    return { ...withMana({ planning: 'onTurn', ai, ...rules }), answers };
  }

  it('is asked again once its budget is spent, until it gives nothing', () => {
    const { battle } = answering(['wait', 'cast', 'cast'], { budget: 1 });
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual(['A cast', 'A cast']);
  });

  it.each([[['blast', 'cast', 'wait']], [['blast', 'wait', 'wait']]])(
    'ends its turn at a later answer that it cannot pay: %j',
    (feats) => {
      const { battle, answers } = answering(feats, { budget: 1 });
      expect(battle.runRound()).toBe('roundEnd');
      expect([battle.state.log, answers]).toEqual([['A blast'], ['wait']]);
    },
  );

  it('is at fault if it cannot pay for its first answer', () => {
    const { battle } = answering(['cast'], { resources: { mana: { size: 1, refill: 'never' } } });
    expect(faultOf(() => battle.runRound())).toMatch(/"mana"/);
  });

  it('with no budget, is asked again only after it has paid a resource', () => {
    const { battle, answers } = answering(['cast', 'wait', 'cast']);
    battle.runRound();
    expect([battle.state.log, answers]).toEqual([['A cast'], ['cast']]);
  });

  it('is asked again in an ask, and only once ahead of play', () => {
    const asked = answering(['cast', 'cast'], {
      planning: 'free',
      hooks: { roundStart: (ctx) => void ctx.ask('A') },
    });
    asked.battle.step();
    while (asked.battle.step().type !== 'turnStart');
    expect(asked.battle.state.log).toEqual(['A cast', 'A cast']);
    const { battle } = answering(['cast', 'cast'], { planning: 'ahead' });
    finishRound(battle);
    expect(battle.state.log).toEqual(['A cast']);
  });
});
