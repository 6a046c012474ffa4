import { Battle, bySides, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';

const rules = defineRules({
  order: bySides({ activation: 'alternate' }),
  planning: 'onTurn',
  deadline: { ticks: 1 },
  feats: { wait: { run() {} } },
  fog: { actor: (_ctx, id) => id !== 'lurker' },
});

/** Whether each side sees the scout as timed out, once its next turn has begun. */
function marksWith(teammates) {
  const actors = [...['scout', ...teammates].map((id) => ({ id, side: 'shade' })), 'guard'];
  const battle = new Battle(rules, { state: {}, actors, seed: 1 });
  for (;;) {
    if (battle.runRound() !== 'waiting') continue;
    const [{ kind, actor, options }] = battle.requests;
    if (kind === 'activate') battle.activate(options[0]);
    else if (actor !== 'scout') battle.commit(actor);
    else if (battle.round === 1) battle.tick();
    else break;
  }
  return ['guard', 'shade'].map(
    (side) => battle.view(side).actors.find(({ id }) => id === 'scout').timedOut,
  );
}

test('a pick does not show other sides that an actor has hidden teammates', () => {
  expect(marksWith([])).toEqual([true, true]);
  expect(marksWith(['lurker'])).toEqual([true, false]);
});
