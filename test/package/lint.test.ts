import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

// These files are not on disk, so there are no types to lint with.
const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['src/round/a.ts', "import '../model/a.js';", []],
  ['src/round/deep/a.ts', "import '../b.js';", []],
  ['src/model/a.ts', "import '../round/port.js';", ['local/import-direction']],
  ['src/ai/a.ts', "import '../round/port.js';", []],
  ['src/ai/a.ts', "import '../round/machine.js';", ['local/round-door']],
  ['src/round/a.ts', "import './port.js';", ['local/round-door']],
  ['src/round/core/a.ts', "import '../features/beats.js';", ['local/round-door']],
  ['src/round/features/fog/a.ts', "import '../../core/a.js'; import './b.js';", []],
  ['src/round/features/fog/a.ts', "import '../waits/a.js';", ['local/round-door']],
  ['src/round/features/a.ts', "import '../machine.js';", ['local/round-door']],
  ['src/round/a.ts', "export * from '../battle.js';", ['local/import-direction']],
  ['src/round/a.ts', "export type A = import('../index.js').A;", ['local/import-direction']],
  ['src/ecs/a.ts', "import '../store/a.js';", ['local/import-direction']],
  ['src/round/a.ts', "import 'node:fs';", ['local/runtime-dependencies']],
  ['src/round/a.ts', 'console.log(Date);', ['no-restricted-globals', 'no-restricted-globals']],
  ['src/round/a.ts', 'Math.random();', ['no-restricted-properties']],
  ['src/lists/a.ts', 'export let count = 0; count++;', ['no-restricted-syntax']],
  ['examples/game/a.ts', "import 'roundkeeper/board';", []],
  ['examples/game/a.ts', "import '../../src/index.js';", ['local/public-imports']],
])('%s holding `%s` breaks %j', async (filePath, code, broken) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map((message) => message.ruleId)).toEqual(broken);
});
