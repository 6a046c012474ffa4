import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, it } from 'vitest';

const index = fileURLToPath(new URL('../../src/index.ts', import.meta.url));
const names = [
  'makeTurnOrder, currentSeat, nextSeat, advanceTurn, passTurnTo, reverseTurns',
  'addSeat, removeSeat, moveTop, moveAll, moveItem',
];

it('bundles the turn order and pile moves alone, in under 1 KB gzipped', async () => {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? '\0entry' : null),
    load: (id) => (id === '\0entry' ? `export { ${names} } from ${JSON.stringify(index)}` : null),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [entry],
    build: { write: false, rolldownOptions: { input: 'entry', preserveEntrySignatures: 'strict' } },
  });
  const [{ code, modules }] = output;
  const files = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
  expect(files.map((id) => id.split(/[\\/]/).pop()).sort()).toEqual(['moves.ts', 'turn-order.ts']);
  expect(gzipSync(code).length).toBeLessThan(1000);
});
