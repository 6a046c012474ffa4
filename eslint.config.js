import path from 'node:path';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';
import manifest from './package.json' with { type: 'json' };

const src = path.join(import.meta.dirname, 'src');
const round = path.join(src, 'round');

/** The parts that a battle's outcome depends on. */
const machine = [
  'model',
  'data',
  'planning',
  'order',
  'rules',
  'format',
  'round',
  'view',
  'input',
  'session',
  'history',
];
/** A part of src imports only from earlier layers. Parts that share a layer stay apart. */
const layers = [
  'random',
  'lists',
  'turns',
  'piles',
  ...machine,
  'battle',
  ['ecs', 'store', 'board', 'ai', 'seat'],
  ['testing', 'inspector', 'table'],
  'index',
].map((layer) => [layer].flat());

const partOf = (file) => path.parse(path.relative(src, file).split(path.sep)[0]).name;
const rankOf = (part) => layers.findIndex((layer) => layer.includes(part));

/** Makes a rule that sees every form of import; `judge` returns a complaint or nothing. */
const importRule = (judge) => ({
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType'({
      source,
    }) {
      if (typeof source?.value !== 'string') return;
      const { filename } = context;
      const specifier = source.value;
      const target = specifier.startsWith('.') ? path.resolve(filename, '..', specifier) : null;
      const message = judge({ filename, specifier, target });
      if (message) context.report({ node: source, message });
    },
  }),
});

const rules = {
  'import-direction': importRule(({ filename, target }) => {
    if (!target) return;
    const [from, to] = [filename, target].map(partOf);
    const stray = [from, to].find((part) => rankOf(part) < 0);
    if (stray) return `"${stray}" is not a part of src. The layers are in eslint.config.js.`;
    if (from !== to && rankOf(to) >= rankOf(from)) {
      return `"${from}" may import only from earlier layers, not from "${to}". Move the shared code up.`;
    }
  }),
  'round-door': importRule(({ filename, target }) => {
    if (!target || partOf(target) !== 'round') return;
    const [from, to] = [filename, target].map((file) => path.relative(round, file).split(path.sep));
    if (from[0] === '..')
      return to[0] !== 'port.js' && 'What lies above round imports only round/port.js.';
    if (to[0] === 'port.js') return 'The port is for what lies above round.';
    if (from[0] === 'core' && to[0] !== 'core')
      return 'The core knows a feature only by its slot, and nothing else of round.';
    if (from[0] !== 'features' || to[0] === 'core') return;
    const isOwn = to[0] === 'features' && to[1] === from[1];
    return !isOwn && 'A feature imports the core and its own files. The rest goes in its host.';
  }),
  'runtime-dependencies': importRule(({ specifier, target }) => {
    const names = Object.keys(manifest.dependencies);
    if (target || names.some((name) => `${specifier}/`.startsWith(`${name}/`))) return;
    return `src runs on every platform, so it imports only ${names.join(', ')} and its own files.`;
  }),
  'public-imports': importRule(({ target }) => {
    if (!target || !['src', 'dist'].includes(path.relative(`${src}/..`, target).split(path.sep)[0]))
      return;
    return "Import the library as its users do: from 'roundkeeper' or 'roundkeeper/*'.";
  }),
};

const ban = (message, names) => names.split(' ').map((name) => ({ name, message }));
const platformGlobals = [
  ...ban('src does not log.', 'console'),
  ...ban('Only Node has it.', 'process Buffer global require __dirname __filename setImmediate'),
  ...ban(
    'src does not depend on a browser.',
    'window self document navigator location localStorage sessionStorage requestAnimationFrame',
  ),
];
const replayable = 'A battle must replay: use ticks and its seeded generator.';

export default defineConfig(
  globalIgnores(['**/dist/', 'site/', 'coverage/', '.cache/']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{src,examples}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
  },
  {
    plugins: { local: { rules } },
    rules: {
      // A generator feat need not yield a cue.
      'require-yield': 'off',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['**/*.{js,cjs,mjs}'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['**/*.cjs'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['examples/**'], rules: { 'local/public-imports': 'error' } },
  {
    files: ['src/**'],
    rules: {
      'local/import-direction': 'error',
      'local/round-door': 'error',
      'local/runtime-dependencies': 'error',
      'no-restricted-globals': ['error', ...platformGlobals],
      'no-restricted-syntax': [
        'error',
        {
          selector: ':matches(Program, ExportNamedDeclaration) > VariableDeclaration[kind!=const]',
          message: 'src keeps no module-level state.',
        },
      ],
    },
  },
  {
    files: machine.map((part) => `src/${part}/**`),
    rules: {
      'no-restricted-globals': [
        'error',
        ...platformGlobals,
        ...ban(replayable, 'Date performance'),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: replayable },
      ],
    },
  },
);
