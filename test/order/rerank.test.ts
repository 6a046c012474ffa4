import { Battle, byInitiative, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';

function edit(ctx) {
  const { random } = ctx;
  const [id, other] = [random.int(0, 9), random.int(0, 9)];
  const rerank = () =>
    random.chance(0.5) ? ctx.setInitiative(id, random.int(1, 4)) : ctx.rescore(id);
  const disturb = random.pick([
    () => ctx.actNext(id),
    () => ctx.delayTurn(id, { after: other }),
    () => ctx.swap(id, other),
    () => random.chance(0.3) && ctx.extraTurn(id),
    () => ctx.leave(id),
    () => ctx.has(id) || ctx.join(id),
    () => ctx.updateActor(id, { takesTurns: random.chance(0.7) }),
  ]);
  (random.chance(0.7) ? rerank : disturb)();
}

// A battle moves the one actor if it knows that the rest are sorted. A new copy does not, so it sorts all.
test('a new initiative for one actor has the same outcome as sorting everyone', () => {
  let changes = 0;
  for (let seed = 0; seed < 12; seed++) {
    const rules = defineRules({
      order: byInitiative({
        score: (ctx) => ctx.random.int(1, 4),
        ties: seed % 2 ? 'random' : 'joined',
        rescore: ['round', 'once', 'turn'][seed % 3],
      }),
      ai: () => [{ feat: 'edit' }, { feat: 'edit' }, { feat: 'edit' }],
      feats: { edit: { run: edit } },
    });
    const battle = new Battle(rules, { seed, state: {}, actors: [...Array(10).keys()] });
    while (battle.round < 3) {
      const copy = battle.fork();
      const event = battle.step();
      expect([copy.step(), copy.checksum()], `seed ${seed}`).toEqual([event, battle.checksum()]);
      if (event.type === 'orderChanged') changes++;
    }
  }
  expect(changes).toBeGreaterThan(80);
});
