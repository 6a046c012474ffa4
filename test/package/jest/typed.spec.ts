import { expect, test } from '@jest/globals';
import { Battle, defineRules } from 'roundkeeper';

type Game = { state: { hp: number }; action: { feat: 'strike' } };

test('a test in TypeScript gets the types', () => {
  const rules = defineRules<Game>({ feats: { strike: { run: (ctx) => (ctx.state.hp -= 3) } } });
  const battle = new Battle(rules, { state: { hp: 9 }, actors: ['knight'] });
  // @ts-expect-error -- there is no such feat
  expect(() => battle.declare('knight', { feat: 'dance' })).toThrow('dance');
});
