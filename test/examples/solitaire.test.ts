import { expect, test, vi } from 'vitest';

test('deals, draws and loads', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../examples/solitaire/main.js');
  const lines = log.mock.calls.map(([line]) => line);
  log.mockRestore();
  expect(lines).toEqual([
    'T♥',
    '## T♣',
    '## ## J♥',
    '## ## ## 7♣',
    '## ## ## ## K♣',
    '## ## ## ## ## 8♣',
    '## ## ## ## ## ## 8♠',
    'Dealt: stock 24, waste empty',
    'Drew three: stock 21, waste 5♣ 9♣ T♦',
    'Loaded: stock 24, waste empty',
  ]);
});
