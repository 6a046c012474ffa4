import { readFileSync } from 'node:fs';
import { Battle, defineRules, makeSeededRng } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { playMatch } from '../../examples/squad/players.js';
import { rules as released } from '../../examples/squad/rules.js';
import { randomAnswer } from './squad-support.js';

const without = (table, name) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => key !== name));

/** A rally does more, and a shot unsettles the aim less. */
const rebalanced = defineRules({
  ...released,
  version: 1,
  migrate: (saved) => saved,
  effects: {
    ...released.effects,
    rallied: { modify: { aim: (_, __, aim) => aim + 30, damage: (_, __, damage) => damage + 3 } },
    recoil: { modify: { aim: (_, __, aim) => aim - 5 } },
  },
});

const NEW_NAMES = { walk: 'advance', watching: 'onGuard', player: 'orders', underFire: 'pinned' };
const newName = (name) => NEW_NAMES[name] ?? name;

/** The feats' code has the old names in it. This `ctx` stands in for editing them. */
function reworded(ctx) {
  const calls = {
    choose: (actor, prompt, options) => ctx.choose(actor, newName(prompt), options),
    addEffect: (effect) => ctx.addEffect({ ...effect, kind: newName(effect.kind) }),
    effects: (id) =>
      ctx
        .effects(id)
        .map((each) => (each.kind === 'onGuard' ? { ...each, kind: 'watching' } : each)),
  };
  return new Proxy(ctx, {
    get: (_, key) => calls[key] ?? (typeof ctx[key] === 'function' ? ctx[key].bind(ctx) : ctx[key]),
  });
}

const rewordedFeat = (feat) => ({ ...feat, run: (ctx, action) => feat.run(reworded(ctx), action) });

/** A feat, an effect, a stage and a prompt get new names. */
const renamed = defineRules({
  ...without(rebalanced, 'migrate'),
  version: 2,
  renamed: {
    2: {
      feats: { walk: 'advance' },
      effects: { watching: 'onGuard' },
      stages: { player: 'orders' },
      prompts: { underFire: 'pinned' },
    },
  },
  stages: rebalanced.stages.map((stage) => ({
    ...stage,
    name: newName(stage.name),
    feats: stage.feats.map(newName),
  })),
  feats: {
    // In the same sequence, which is that of `legalActions`.
    ...Object.fromEntries(
      Object.entries(rebalanced.feats).map(([name, feat]) => [newName(name), feat]),
    ),
    advance: rewordedFeat(rebalanced.feats.walk),
    overwatch: rewordedFeat(rebalanced.feats.overwatch),
    snapShot: rewordedFeat(rebalanced.feats.snapShot),
  },
  effects: { ...without(rebalanced.effects, 'watching'), onGuard: rebalanced.effects.watching },
  ai(ctx) {
    const plan = rebalanced.ai(reworded(ctx));
    return plan && [plan].flat().map((action) => ({ ...action, feat: newName(action.feat) }));
  },
});

/** The state counts actions, and rallies are gone. */
const reworked = defineRules({
  ...renamed,
  version: 3,
  renamed: { ...renamed.renamed, 3: { effects: { rallied: null }, feats: { rally: null } } },
  migrate(saved, from) {
    if (from < 3) saved.state.tally = { actions: 0 };
    return saved;
  },
  stages: renamed.stages.map((stage) => ({
    ...stage,
    feats: stage.feats.filter((name) => name !== 'rally'),
  })),
  feats: without(renamed.feats, 'rally'),
  effects: without(renamed.effects, 'rallied'),
  hooks: {
    ...renamed.hooks,
    afterAction(ctx, action) {
      ctx.state.tally.actions++;
      renamed.hooks.afterAction(ctx, action);
    },
  },
});

const fixture = new URL('../fixtures/format-2/squad.json', import.meta.url);
const { recording } = JSON.parse(readFileSync(fixture, 'utf8'));

const store = (battle) => ({
  saved: JSON.stringify(battle.save()),
  record: JSON.stringify(battle.recording()),
});
const open = (rules, { saved, record }) => Battle.load(rules, saved, { record });
const kinds = (battle) => battle.save().effects.map(({ kind }) => kind);

/** The stored game is a recording, so it has a save at each of its places. */
function storedWhere(isThere) {
  const battle = Battle.replay(released, recording);
  while (!isThere(battle)) {
    if (!battle.replaying) throw new Error('The stored game has no such place.');
    battle.step();
  }
  battle.rewind(battle.position);
  return store(battle);
}

function playerOf(seed) {
  const random = makeSeededRng(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return (battle) => randomAnswer(battle, battle.requests[0], pick);
}

/** Nobody was asked to choose in the stored game, so this plays on from it until somebody is. */
function storedInMidChoice() {
  const start = storedWhere((battle) => battle.round === 2);
  for (let seed = 0; seed < 50; seed++) {
    const [battle, player] = [open(released, start), playerOf(seed)];
    while (battle.runRound() !== 'battleEnd') {
      if (battle.requests[0]?.kind === 'choose') return store(battle);
      if (battle.requests[0]) battle.apply(player(battle));
    }
  }
  throw new Error('Nobody came under fire.');
}

/** For each save, how it is made, and the names in it that the patches must deal with. */
const SAVES = {
  'in deployment': [() => storedWhere((battle) => battle.stage === 'deploy'), ['player']],
  'with a rally in force': [
    () => storedWhere((battle) => battle.requests.length > 0 && battle.query('field', isRallied)),
    ['rallied', 'player'],
  ],
  "in an enemy's walk, with the squad on watch": [
    () =>
      storedWhere(
        (battle) => battle.stage === 'enemy' && battle.currentAction?.action.feat === 'walk',
      ),
    ['walk', 'watching'],
  ],
  'in mid-choice': [storedInMidChoice, ['walk', 'watching']],
  'where it was left': [() => storedWhere((battle) => !battle.replaying), ['player']],
};

const isRallied = (ctx) =>
  ctx.actors().some((id) => ctx.effects(id).some(({ kind }) => kind === 'rallied'));

function playedOut(rules, stored) {
  const battle = open(rules, stored);
  expect(['squad', 'enemy']).toContain(playMatch(battle, playerOf(1)));
  return battle;
}

describe.each(Object.entries(SAVES))('a stored squad game %s', (name, [make, names]) => {
  test('goes through three patches in a row, and plays to its end after each', () => {
    const stored = [make()];
    for (const each of names) expect(stored[0].saved).toContain(`"${each}"`);
    const before = open(released, stored[0]);

    const [first, second, third] = [rebalanced, renamed, reworked].map((rules, from) => {
      const battle = open(rules, stored[from]);
      expect(battle.patched).toEqual({ from, recordingRestarted: true });
      expect([battle.round, battle.rewound]).toEqual([before.round, undefined]);
      stored.push(store(battle));
      return battle;
    });
    expect(kinds(first)).toEqual(kinds(before));
    expect(kinds(second)).toEqual(kinds(before).map(newName));
    expect(kinds(third)).toEqual(kinds(second).filter((kind) => kind !== 'rallied'));
    expect(third.stage).toBe(newName(before.stage));
    if (name === 'in mid-choice')
      expect(third.requests).toMatchObject([{ prompt: 'pinned', actor: before.requests[0].actor }]);
    // A player who missed two patches gets the same battle.
    expect(open(reworked, stored[0]).checksum()).toBe(third.checksum());

    // A rename changes nothing but names.
    const ended = playedOut(rebalanced, stored[1]);
    expect(playedOut(renamed, stored[2]).state).toEqual(ended.state);
    const watched = Battle.replay(renamed, ended.recording(), { verify: false });
    watched.seek(Infinity);
    expect([watched.result, watched.state]).toEqual([ended.result, ended.state]);

    const last = playedOut(reworked, stored[3]);
    expect(last.state.tally.actions).toBeGreaterThan(0);
    const replay = Battle.replay(reworked, last.recording());
    replay.seek(Infinity);
    expect(replay.checksum()).toBe(last.checksum());
  });
});
