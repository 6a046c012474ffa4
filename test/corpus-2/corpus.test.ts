// Battles from format 2 saves and recordings must play as they did in commit 10b7ffa, for ever.
// A failure here is a fault in src: the data and its rules never change.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { partsOf, playsOn, playsUnheard, replays } from './check.js';
import { DATA, load, outcome, setUp } from './play.js';

const text = brotliDecompressSync(readFileSync(DATA)).toString();
const games = JSON.parse(text);

test('the data and its rules are as they were made', () => {
  const hash = (data) => createHash('sha256').update(data).digest('hex');
  const read = (name) => readFileSync(new URL(name, import.meta.url));
  const rules = readdirSync(new URL('rules', import.meta.url)).map((name) => `rules/${name}`);
  expect(hash(text)).toBe('fa3767e1a22d17bdf019963ac48c208c8758428b269e48cc0bfd9df7036e4796');
  expect(hash(['check.ts', 'play.ts', ...rules.sort()].map(read).join())).toBe(
    '0f745bb49c3f06de871a26d3541b323228a4e3401619ab8a379cc8c91592fe7d',
  );
});

const groupOf = ({ game }) => (game.kind === 'random' ? `random ${game.order}` : game.kind);

describe.each([...new Set(games.map(groupOf))])('%s games', (group) => {
  const ours = games.filter((each) => groupOf(each) === group);
  const checkAll = (check) => () => {
    for (const part of ours.flatMap(partsOf)) check(setUp(part.game).rules, part);
  };

  test('saves play on as they did, and can be recorded as they do', checkAll(playsOn));
  test('recordings replay as they did', checkAll(replays));
  test('they play the same with no listener, saved again or forked', checkAll(playsUnheard));
  test('their last saves open as they did', () => {
    for (const { game, last } of ours)
      expect(load(setUp(game).rules, last).checksum()).toBe(last.checksum);
  });
});

/** The same rules, which tell `see` of each hook, trigger and modifier that runs. */
function observed(rules, see) {
  const map = (table = {}, change) =>
    Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value, name)]));
  const tell = (table) =>
    map(
      table,
      (rule, name) =>
        (...values) => (see('rule', name), rule(...values)),
    );
  const effects = map(rules.effects, (effect) => ({
    ...effect,
    triggers: tell(effect.triggers),
    modify: tell(effect.modify),
  }));
  return { ...rules, effects, hooks: tell(rules.hooks) };
}

const MIXED = ['undo', 'redo', 'seek', 'rewind', 'view'];

test('it reaches every feature, and goes back and saves in the midst of each', () => {
  const seen = new Set();
  const see = (...words) => seen.add(words.join(' '));
  for (const part of games.flatMap(partsOf)) {
    const { game, save, script } = part;
    const { rules, passes } = setUp(game);
    const battle = load(observed(rules, see), part);
    /** What the battle is in the midst of. */
    function midst() {
      const { requests, stage, round } = battle;
      const pass = passes.find(({ name }) => name === stage);
      return [
        ...requests.map(({ kind }) => kind),
        requests.some(({ bankLeft }) => bankLeft !== undefined) && 'bank',
        stage && 'stage',
        round && pass?.orderName,
        pass?.planning,
        rules.fog && 'fog',
        rules.codec && 'codec',
      ].filter(Boolean);
    }
    see('format', save.format);
    for (const word of midst()) see('save', word);
    const saved = JSON.stringify(save);
    for (const field of ['pool', 'group', 'banks', 'wait'])
      if (saved.includes(`"${field}":`)) see('save with', field);
    for (const { input } of part.recording.inputs) see('input', input.type);
    for (const { call, gives, throws, heard } of script) {
      if (!throws && MIXED.includes(call[0])) for (const word of midst()) see(call[0], word);
      const open = heard.some(({ type }) => type === 'timeout') && battle.requests;
      outcome(battle, call);
      see('throws', throws?.name);
      for (const { type, reason, together, action, actor, sights = [] } of heard) {
        see('event', type);
        if (type === 'actionDropped') see('dropped', reason);
        if (together) see('cues together');
        if (type === 'actionEnd' && action.feat === 'smite') see('object target', !!rules.codec);
        if (type === 'timeout') {
          const { kind, bankLeft } = open.find((each) => each.actor === actor) ?? {};
          see('timeout', kind ?? 'activate');
          if (bankLeft) see('timeout bank');
          if (rules.deadline.answer && kind === 'choose') see('timeout answer');
        }
        if (sights[0] === 0) see('hidden', type);
        if (sights.some((sight) => sight.type)) see('trimmed', type);
      }
      if (call[0] === 'canUndo') see('canUndo', gives);
    }
  }

  const each = (prefix, words) => words.split(' ').map((word) => `${prefix} ${word}`);
  const anywhere = 'choose activate bank stage lineup beats simultaneous onTurn fog codec';
  const wanted = [
    'format 2',
    'cues together',
    'view fog',
    ...['save', 'undo', 'redo', 'seek', 'rewind'].flatMap((call) => each(call, anywhere)),
    ...each('save', 'declare react initiative sides charge free ahead'),
    ...each('save with', 'pool group banks wait'),
    ...each('input', 'declare retract commit uncommit react choose activate'),
    ...each('input', 'tick join leave perform'),
    ...each('rule', 'struck might cardsMoved actionDropped stageStart stageEnd'),
    ...each('rule', 'battleStart battleEnd'),
    ...each('event', 'chosen stageStart stageEnd uncommitted appeared vanished cardsMoved'),
    ...each('event', 'effectChanged actorChanged turnDelayed turnResumed turnSkipped battleEnd'),
    ...each('dropped', 'fizzled cancelled retracted left failed over'),
    ...each('timeout', 'declare react choose activate bank answer'),
    ...each('hidden', 'turnStart actionStart cue effectAdded effectChanged orderChanged'),
    ...each('trimmed', 'actionStart cue effectAdded chosen cardsMoved'),
    ...each('object target', 'true false'),
    ...each('canUndo', 'true false'),
    ...each('throws', 'RefusedError RuleError LimitError'),
  ];
  expect(wanted.filter((word) => !seen.has(word))).toEqual([]);
});
