/* global expect, test */
import { Battle, defineRules } from 'roundkeeper';

const rules = defineRules({ feats: { strike: { run: (ctx) => (ctx.state.hp -= 3) } } });

test('a strike does 3 damage', () => {
  const battle = new Battle(rules, { state: { hp: 9 }, actors: ['knight'] });
  battle.declare('knight', { feat: 'strike' });
  battle.runRound();
  expect(battle.state).toEqual({ hp: 6 });
});
