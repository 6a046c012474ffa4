import { expect, test } from 'vitest';
import { outputOf } from '../support/examples.js';

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/shot-clock/main.js'))).toMatchInlineSnapshot(`
    "tick 3: stripes pots, kept
    tick 8: stripes stalls, skipped
    tick 10: solids misses, rotated
    tick 12: stripes pots, kept
    tick 13: stripes misses, rotated
    tick 16: solids pots, kept
    stripes 2, solids 1"
  `);
});
