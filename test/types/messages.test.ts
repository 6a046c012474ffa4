// An editor shows the first line of an error, so that line should name the mistake.
import { fileURLToPath } from 'node:url';
import { Battle, defineRules } from 'roundkeeper';
import ts from 'typescript';
import { expect, test } from 'vitest';

const MISTAKES = [
  [`ctx.offer('a', [{ feat: 'pary' }]);`, /^Type '"pary"' .* Did you mean '"parry"'\?$/],
  [
    `ctx.offer('a', [{ feat: 'parry' }, { feat: 'strik', target: 'a' }]);`,
    /^Type '"strik"' .* Did you mean '"strike"'\?$/,
  ],
  [
    `ctx.offer('a', ['b'].map((target) => ({ feat: 'strik', target })));`,
    /^Argument of type '{ feat: "strik"; target: string; }\[\]'/,
  ],
  [`rules.hooks = { *turnStart() {} };`, /=> Generator<.*=> NotAGeneratorOrPromise'\.$/],
  [`rules.hooks = { async roundEnd() {} };`, /=> Promise<.*=> NotAGeneratorOrPromise'\.$/],
  [`rules.effects = { hex: { *turnEnd() {} } };`, /=> Generator<.*=> NotAGeneratorOrPromise'\.$/],
];
const SOURCE = `import type { Context, Rules } from 'roundkeeper';
interface Game { state: 0; effect: 'hex'; action: { feat: 'parry' } | { feat: 'strike'; target: string } }
declare const ctx: Context<Game>, rules: Rules<Game>;
${MISTAKES.map(([code]) => code).join('\n')}`;

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const { config } = ts.readConfigFile(path('../../tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path('../..'));
const host = ts.createCompilerHost(options);
host.readFile = (name) => (name.endsWith('/in-memory.ts') ? SOURCE : ts.sys.readFile(name));
const program = ts.createProgram([path('in-memory.ts')], { ...options, types: [] }, host);
const errors = program.getSemanticDiagnostics(program.getSourceFile(path('in-memory.ts')));

test.each(MISTAKES)('%s', (code, expected) => {
  const from = SOURCE.indexOf(code);
  const own = errors.filter(({ start }) => start >= from && start < from + code.length);
  expect(own).toHaveLength(1);
  expect(ts.flattenDiagnosticMessageText(own[0].messageText, '\n').split('\n')[0]).toMatch(
    expected,
  );
});

// A type that refused this would also refuse sound feats, such as one that gets `waits` from a spread.
test('a wait without waits: true is named when it is played', () => {
  const rules = defineRules({
    feats: {
      combo: {
        *run(ctx) {
          yield* ctx.playQueued();
        },
      },
    },
  });
  const battle = new Battle(rules, { state: {}, actors: ['a'] });
  battle.declare('a', { feat: 'combo' });
  expect(() => battle.runRound()).toThrow(/^[^\n]*Give feat "combo" `waits: true`/);
});
