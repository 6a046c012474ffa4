import { expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';

test('legalActions does not ask for the options of a feat that the stage lacks', () => {
  const options = (ctx) => [ctx.state.cells[ctx.actor].next];
  const { battle } = smallBattle({
    planning: 'onTurn',
    stages: [
      { name: 'deploy', feats: ['wait'] },
      { name: 'move', feats: ['walk'] },
    ],
    feats: { walk: { targeted: true, options, run() {} } },
  });
  battle.runRound();
  expect(battle.legalActions('A')).toEqual([{ feat: 'wait' }]);
});
