import { vi } from 'vitest';

/** What an example prints as it is loaded. */
export async function outputOf(load) {
  const lines = [];
  const log = vi
    .spyOn(console, 'log')
    .mockImplementation((...parts) => lines.push(parts.join(' ')));
  try {
    await load();
  } finally {
    log.mockRestore();
  }
  return lines.join('\n');
}
