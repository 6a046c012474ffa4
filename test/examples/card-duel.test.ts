import { expect, test } from 'vitest';
import { outputOf } from '../support/examples.js';

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/card-duel/main.js'))).toMatchInlineSnapshot(`
    "fox plays cut2 as cut: fox 12, crow 10
    crow plays cut3 as cut: fox 10, crow 10
    fox plays cut3 as cut: fox 10, crow 8
    crow plays cut2 as cut: fox 8, crow 8
    fox plays wild1,wild2 as combo: fox 8, crow 3
    crow plays cut1 as cut: fox 6, crow 3
    fox plays cut1 as cut: fox 6, crow 1
    crow plays wild2,wild1 as combo: fox 1, crow 1
    fox plays cut2 as cut: fox 1, crow -1
    fox wins in round 5"
  `);
});
