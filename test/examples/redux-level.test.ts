import { expect, test, vi } from 'vitest';

test('the Redux level plays to its end', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../examples/redux-level/main.js');
  expect(log.mock.calls.flat()).toEqual([
    'right',
    'ignored left',
    'animate board/takeSpirit for 20 ms',
    '.@#\n#.S',
    'down',
    '.M#\n#@S',
    'right',
    'animate board/placate for 40 ms',
    '.M#\n#.@',
    'Level complete',
  ]);
});
