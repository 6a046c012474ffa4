import { Battle, ReplayError } from 'roundkeeper';
import { expect, test } from 'vitest';
import { listen, smallBattle } from '../support/battles.js';
import { chooser, persist, randomInput, randomRules } from '../support/random-rules.js';
import {
  afterRound3,
  atReaction,
  playSavedGame,
  SAVED_GAMES,
  startSavedGame,
} from '../support/saved-game.js';

const hit = {
  *run(ctx) {
    yield 'swing';
    ctx.state.log.push(ctx.random.roll('d100'));
  },
};

function recorded(rounds = 3) {
  const made = smallBattle({ feats: { hit } }, { record: true });
  for (let round = 0; round < rounds; round++) {
    made.battle.declare('A', { feat: 'hit' });
    made.battle.runRound();
  }
  return made;
}

function playOut(replay) {
  while (replay.replaying) replay.runRound();
  return replay;
}

test('a replay can be animated, refuses inputs, and is a live battle afterwards', async () => {
  const { battle, rules, events } = recorded();
  const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
  const heard = listen(replay);
  const shown = [];
  expect(() => replay.declare('B', { feat: 'wait' })).toThrow(/A replay is playing/);
  while (replay.replaying) await replay.playRound({ present: async (event) => shown.push(event) });
  expect([heard, shown]).toEqual([events, events.filter((event) => event.type !== 'declared')]);
  expect(replay.checksum()).toBe(battle.checksum());
  replay.declare('B', { feat: 'wait' });
});

test.each([0, 2])(
  'inputs after the last of %s rounds are replayed without starting another',
  (rounds) => {
    const { battle, rules } = recorded(rounds);
    battle.join('D');
    battle.declare('D', { feat: 'hit' });
    const replay = playOut(Battle.replay(rules, battle.recording()));
    expect(replay.checksum()).toBe(battle.checksum());
    expect(replay.step().type).toBe('roundStart');
  },
);

test.each([
  [
    'a changed feat',
    {
      hit: {
        *run(ctx) {
          yield* hit.run(ctx);
          if (ctx.round > 1) ctx.state.log.push('crit');
        },
      },
    },
  ],
  ['an input that is now refused', { hit: { ...hit, canDeclare: (ctx) => ctx.round < 1 } }],
  [
    'a request that nobody answered',
    {
      hit: {
        *run(ctx) {
          yield* hit.run(ctx);
          if (ctx.round > 1) ctx.ask('B');
        },
      },
    },
  ],
])('%s: the first round that differs is named', (_, feats) => {
  const { battle, rules } = recorded();
  const run = () => playOut(Battle.replay({ ...rules, feats }, battle.recording()));
  expect(run).toThrow(ReplayError);
  expect(run).toThrow(
    expect.objectContaining({ round: 2, message: expect.stringContaining('round 2') }),
  );
});

test('new cues in a feat leave recordings valid', () => {
  const { battle, rules } = recorded();
  const feats = {
    hit: {
      *run(ctx) {
        yield 'wind up';
        yield* hit.run(ctx);
      },
    },
  };
  expect(playOut(Battle.replay({ ...rules, feats }, battle.recording())).checksum()).toBe(
    battle.checksum(),
  );
});

test('a loaded battle carries on the recording taken with its save, and no other', () => {
  const rules = SAVED_GAMES.sides;
  const battle = startSavedGame(rules, { record: true });
  const early = battle.recording();
  playSavedGame(battle, atReaction);
  const loaded = playSavedGame(
    Battle.load(rules, battle.save(), { record: battle.recording() }),
    afterRound3,
  );
  expect(loaded.recording()).toEqual(playSavedGame(battle, afterRound3).recording());
  expect(() => Battle.load(rules, battle.save(), { record: early })).toThrow(/same instant/);
});

test.each([
  ['recording.format', (r) => (r.format = 9)],
  ['recording.start.actors[0].id', (r) => (r.start.actors[0].id = null)],
  ['recording.inputs[1].at', (r) => r.inputs.reverse()],
  ['recording.inputs[2].input.type', (r) => (r.inputs[2].input.type = 'cheat')],
  ['recording.inputs[2].input.actor', (r) => (r.inputs[2].input.actor = 'Z')],
  ['recording.inputs[2].input.action', (r) => (r.inputs[2].input.action.feat = 'hitt')],
  ['recording.end', (r) => delete r.end],
])('%s is checked before anything plays', (path, damage) => {
  const { battle, rules } = recorded();
  const recording = battle.recording();
  damage(recording);
  expect(() => Battle.replay(rules, recording)).toThrow(
    expect.objectContaining({ name: 'SaveError', path }),
  );
});

test('replaying holds until the last recorded event has been taken', () => {
  const win = { run: (ctx) => ctx.endBattle() };
  const { battle, rules } = smallBattle({ feats: { win } }, { record: true });
  battle.declare('A', { feat: 'win' });
  battle.runRound();
  const replay = Battle.replay(rules, battle.recording());
  let last;
  while (replay.replaying) last = replay.step();
  expect(last.type).toBe('battleEnd');
});

test('a state that was not plain at a round end spoils the recording, not the round', () => {
  const hooks = { roundEnd: (ctx) => (ctx.state.log = ctx.round === 1 ? NaN : 0) };
  const { battle } = smallBattle({ hooks }, { record: true });
  expect([battle.runRound(), battle.runRound()]).toEqual(['roundEnd', 'roundEnd']);
  expect(() => battle.recording()).toThrow(/state.log is NaN/);
});

test.each([
  ['perform', (battle) => battle.perform('A', { feat: 'hit' })],
  ['tick', (battle) => battle.tick()],
])('playback ends with a recording that ends on %s, which makes no event', async (_, send) => {
  const settings = { planning: 'onTurn', deadline: { ticks: 5 }, feats: { hit } };
  const { battle, rules } = smallBattle(settings, { record: true });
  battle.runRound();
  send(battle);
  const replay = Battle.replay(rules, battle.recording());
  const types = [];
  for await (const { type } of replay.playback({ signal: AbortSignal.timeout(10_000) }))
    types.push(type);
  expect(types.at(-1)).toBe('request');
  expect([replay.replaying, replay.checksum()]).toEqual([false, battle.checksum()]);
});

test('stepping a replay stops where the recording was taken, wherever that was', () => {
  for (let seed = 0; seed < 300; seed++) {
    const { rules, options } = randomRules(seed);
    const dice = chooser(seed);
    const battle = new Battle(rules, { ...options(), record: true });
    for (let turn = 0; turn <= seed % 30; turn++) {
      persist(() => battle.step());
      if (turn % 3 !== 1) battle.apply(randomInput(battle, dice));
    }
    const replay = Battle.replay(rules, battle.recording());
    while (replay.replaying) persist(() => replay.replaying && replay.step());
    expect(replay.checksum(), `seed ${seed}`).toBe(battle.checksum());
  }
});
