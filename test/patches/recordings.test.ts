import { Battle, defineRules, ReplayError, SaveError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, listen, PLANNINGS } from '../support/battles.js';
import { deepFreeze, patch, says, start, viaJson } from './support.js';

const CURSE = { feats: { hex: 'curse' } };

describe('a load across a patch', () => {
  const hexes = { planning: 'onTurn', feats: { hex: says('hex') } };
  const curses = { planning: 'onTurn', feats: { curse: says('curse') } };
  const patched = defineRules({ ...curses, version: 1, renamed: { 1: CURSE } });
  function played() {
    const battle = start(hexes, { record: true, undo: true });
    battle.runRound();
    battle.declare('A', { feat: 'hex' });
    battle.runRound();
    return battle;
  }

  test('says whether it left a recording behind', () => {
    const battle = played();
    const record = battle.recording();
    const under = (options) => patch(battle, curses, CURSE, options).patched;
    expect(battle.patched).toBeUndefined();
    expect(Battle.load(defineRules(hexes), battle.save(), { record }).patched).toBeUndefined();
    expect(under({})).toEqual({ from: 0, recordingRestarted: false });
    expect(under({ record: true })).toEqual({ from: 0, recordingRestarted: false });
    for (const each of [record, JSON.stringify(record)])
      expect(under({ record: each })).toEqual({ from: 0, recordingRestarted: true });
  });

  test('undoes, seeks and saves again from the load on', () => {
    const battle = played();
    const loaded = patch(battle, curses, CURSE, { record: battle.recording(), undo: true });
    const atLoad = loaded.checksum();
    expect(loaded.recording().inputs).toEqual([]);
    expect(loaded.canUndo()).toBe(false);
    loaded.declare('A', { feat: 'curse' });
    loaded.runRound();
    loaded.undo();
    expect(loaded.checksum()).toBe(atLoad);
    loaded.redo();
    finishRound(loaded);
    const record = viaJson(loaded.recording());
    const again = Battle.load(patched, loaded.save(), { record });
    expect(again.patched).toBeUndefined();
    expect(again.recording().inputs).toHaveLength(record.inputs.length);
    const replay = Battle.replay(patched, record);
    replay.seek(record.end.at);
    expect(replay.state.log).toEqual(['hex', 'curse']);
    replay.seek(replay.marks()[0].at);
    expect(replay.state.log).toEqual(['hex']);
  });

  test('refuses a recording from newer rules', () => {
    const record = patch(played(), curses, CURSE, { record: true }).recording();
    expect(() => Battle.load(defineRules(hexes), played().save(), { record })).toThrow(SaveError);
  });
});

describe.each(PLANNINGS)('a replay without verifying, under %s planning', (planning) => {
  const game = (feat = 'hex', more = () => {}, rest = {}) => ({
    planning,
    deadline: { ticks: 3 },
    effects: { mark: {} },
    feats: {
      [feat]: {
        *run(ctx, { n }) {
          ctx.state.log.push(`${ctx.round} ${ctx.actor} ${n}`);
          yield* more(ctx) ?? [];
        },
      },
    },
    ...rest,
  });
  function* noisy(ctx) {
    yield 'flash';
    ctx.cue('bang');
    ctx.addEffect({ kind: 'mark', on: ctx.actor, until: { at: 'roundEnd' } });
  }
  /** Three rounds in which B runs out of time, C joins, and the host performs. */
  function record(rules) {
    const battle = start(rules, { record: true });
    let n = 0;
    for (const round of [1, 2, 3]) {
      if (round === 2) battle.join('C');
      if (round === 3) battle.perform('A', { feat: 'hex', n: n++ });
      if (planning === 'free')
        for (const id of battle.actors()) battle.declare(id, { feat: 'hex', n: n++ });
      while (battle.runRound() === 'waiting') {
        const { actor } = battle.requests.find((each) => each.actor !== 'B') ?? { actor: 'B' };
        if (actor === 'B') battle.tick();
        else {
          battle.declare(actor, { feat: 'hex', n: n++ });
          battle.runRound();
          battle.commit(actor);
        }
      }
    }
    return { battle, recording: deepFreeze(viaJson(battle.recording())) };
  }
  function watch(rules, recording, verify = false) {
    const replay = Battle.replay(defineRules(rules), recording, { verify });
    const events = listen(replay);
    while (replay.replaying) replay.runRound();
    return { replay, events };
  }

  test('is the verified one while the rules are the same', () => {
    const { battle, recording } = record(game());
    const { replay, events } = watch(game(), recording);
    expect(events).toEqual(watch(game(), recording, true).events);
    expect(replay.checksum()).toBe(battle.checksum());
  });

  const addField = (saved) => ({ ...saved, state: { ...saved.state, unused: 0 } });
  test.each([
    ['a new field', game(), game('hex', undefined, { version: 1, migrate: addField })],
    ['a rebalance', game(), game('hex', (ctx) => void (ctx.state.damage = 2))],
    ['a rename', game(), game('curse', undefined, { version: 1, renamed: { 1: CURSE } })],
    ['more events', game(), game('hex', noisy)],
    ['fewer events', game('hex', noisy), game()],
  ])('plays every input after %s, and seeks', (_, before, after) => {
    const { battle, recording } = record(before);
    const { replay } = watch(after, recording);
    expect(replay.state.log).toEqual(battle.state.log);
    expect(replay.round).toBe(battle.round);
    const end = replay.checksum();
    replay.seek(replay.marks().find(({ round }) => round === 2).at);
    expect(replay.state.log.filter((line) => line.startsWith('3'))).toEqual([]);
    while (replay.replaying) replay.runRound();
    expect(replay.checksum()).toBe(end);
  });

  test('is what a rebalance needs', () => {
    const rebalanced = game('hex', (ctx) => void (ctx.state.damage = 2));
    expect(() => watch(rebalanced, record(game()).recording, true)).toThrow(ReplayError);
  });

  test('stops at an input that is refused', () => {
    const { battle, recording } = record(game());
    const canDeclare = (ctx) => ctx.actor !== 'C' || 'Not C';
    const { replay } = watch(game('hex', undefined, { canDeclare }), recording);
    const { log } = replay.state;
    expect(log.join()).not.toContain('C');
    expect(log).toEqual(battle.state.log.slice(0, log.length));
    expect(log[0]).toBe('1 A 0');
    expect(replay.round).toBeLessThan(3);
  });
});
