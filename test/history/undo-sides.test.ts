import { Battle, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';

const messageOf = (run) => {
  try {
    run();
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
};

test.each(['onTurn', 'ahead'])('all that three sides did is undone and redone (%s)', (planning) => {
  const rules = defineRules({ planning, feats: { step: { run: (ctx) => ctx.state.steps++ } } });
  const actors = ['A', 'B', 'C'];
  const battle = new Battle(rules, { state: { steps: 0 }, actors, undo: true, record: true });
  const sums = [];
  for (let count = 0; count < 10; count++) {
    while (battle.runRound() !== 'waiting');
    const { actor } = battle.requests[0];
    if (count % 2) battle.commit(actor);
    else battle.declare(actor, { feat: 'step' });
    while (battle.runRound() !== 'waiting');
    sums.push(battle.checksum());
  }
  let undone = 0;
  for (; battle.canUndo(); undone++) battle.undo();
  expect(undone).toBeGreaterThan(3);
  for (const sum of sums.slice(-undone)) {
    battle.redo();
    expect(battle.checksum()).toBe(sum);
  }
});

test.each([
  ['refuses', () => 'B wanted the flag'],
  [
    'throws at',
    () => {
      throw new Error('B wanted the flag');
    },
  ],
])("if a rule %s another side's later input, undo is neither promised nor explained", (_, deny) => {
  const canDeclare = (ctx) => ctx.actors().every((id) => !ctx.queued(id).length) || deny();
  const rules = defineRules({
    planning: 'simultaneous',
    feats: { grab: { canDeclare, run() {} } },
  });
  const battle = new Battle(rules, { state: {}, actors: ['A', 'B'], undo: true });
  battle.runRound();
  const withNothingToUndo = messageOf(() => battle.undo('A'));
  battle.declare('A', { feat: 'grab' });
  battle.retract('A');
  battle.declare('B', { feat: 'grab' });
  const sum = battle.checksum();
  expect(battle.canUndo('A')).toBe(false);
  expect([messageOf(() => battle.undo('A')), battle.checksum()]).toEqual([withNothingToUndo, sum]);
  battle.undo('B');
  expect(battle.canUndo('A')).toBe(true);
});

test('under fog, a refusal does not say what an unseen side did', () => {
  const messages = ['rest', 'roll'].map((feat) => {
    const rules = defineRules({
      planning: 'onTurn',
      fog: { actor: () => false },
      feats: { rest: { run() {} }, roll: { run: (ctx) => ctx.random.roll('d6') } },
      ai: (ctx) => (ctx.actor === 'B' ? [{ feat }] : undefined),
    });
    const battle = new Battle(rules, { state: {}, actors: ['A', 'B'], undo: true });
    battle.runRound();
    battle.commit('A');
    battle.runRound();
    return messageOf(() => battle.undo('A'));
  });
  expect(messages).toEqual(Array(2).fill('notAllowed: This side has nothing that it can undo.'));
});

test('redo plays the answer to an ask that came up in secret planning', () => {
  const rules = defineRules({
    planning: 'simultaneous',
    feats: {
      call: { run: (ctx) => ctx.ask(ctx.actor) },
      step: { run: (ctx) => ctx.state.steps++ },
    },
  });
  const battle = new Battle(rules, { state: { steps: 0 }, actors: ['A'], undo: true });
  battle.runRound();
  battle.perform('A', { feat: 'call' });
  battle.runRound();
  battle.declare('A', { feat: 'step' });
  battle.runRound();
  const top = battle.checksum();
  battle.undo();
  expect(battle.state.steps).toBe(0);
  battle.redo();
  expect([battle.state.steps, battle.checksum()]).toEqual([1, top]);
});
