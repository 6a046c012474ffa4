import { Battle, byBeats, defineRules, ReplayError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { listen, smallBattle } from '../support/battles.js';

const feats = {
  dig: { run: (ctx) => void ctx.state.log.push(ctx.random.roll('d100')) },
  shout: {
    *run(ctx) {
      yield 'breath';
      ctx.state.log.push('shout');
      yield 'echo';
    },
  },
  ward: { run: (ctx) => void ctx.addEffect({ kind: 'ward', on: 'A', until: { at: 'roundEnd' } }) },
  pick: {
    waits: true,
    *run(ctx) {
      for (const options of [
        [1, 2],
        [3, 4],
      ])
        ctx.state.log.push(...(yield* ctx.choose(ctx.actor, 'number', options)));
    },
  },
};

function game(rules = {}, options = {}) {
  const made = smallBattle(
    { feats, effects: { ward: {} }, ...rules },
    { actors: ['A', 'B'], record: true, ...options },
  );
  const round = (feat = 'dig', battle = made.battle) => {
    battle.declare('A', { feat });
    battle.runRound();
  };
  return { ...made, round };
}

function dug(rounds) {
  const made = game();
  while (rounds--) made.round();
  return made;
}

const ofKind = (battle, kind) => battle.marks().filter((mark) => mark.kind === kind);
const busy = expect.objectContaining({ code: 'busy' });

describe('marks', () => {
  test('name each input, round, turn and action, in order', () => {
    const { battle } = dug(1);
    const action = { feat: 'dig' };
    expect(battle.marks().map(({ at, ...mark }) => mark)).toEqual([
      { round: 0, kind: 'input', input: 'declare', actor: 'A', action },
      { round: 1, kind: 'round' },
      { round: 1, kind: 'turn', actor: 'A' },
      { round: 1, kind: 'action', actor: 'A', action },
      { round: 1, kind: 'turn', actor: 'B' },
    ]);
  });

  test('lie just before their thing', () => {
    const { battle } = dug(3);
    for (const { at, kind, actor } of battle.marks().filter(({ kind }) => kind !== 'input')) {
      battle.seek(at);
      const event = battle.step();
      expect([event.type, event.actor]).toEqual([`${kind}Start`, actor]);
    }
  });

  test('are all there in a replay that has not been played, which stays at its start', () => {
    const { battle, rules } = dug(3);
    const replay = Battle.replay(rules, battle.recording());
    expect([replay.marks(), replay.state.log]).toEqual([battle.marks(), []]);
  });

  test('are copies, and leave a running feat alone', () => {
    const { battle } = game();
    battle.declare('A', { feat: 'shout' });
    while (battle.step().type !== 'cue');
    for (const { action } of battle.marks()) if (action) action.feat = 'edited';
    expect(ofKind(battle, 'action')[0].action).toEqual({ feat: 'shout' });
    expect([ofKind(battle, 'input')[0].action, battle.state.log]).toEqual([{ feat: 'shout' }, []]);
  });

  test('a run of ticks has one, and the actions of a beat share a place', () => {
    const { battle } = game({ planning: 'simultaneous', order: byBeats(), deadline: { ticks: 9 } });
    battle.runRound();
    for (let count = 0; count < 5; count++) battle.tick();
    expect(ofKind(battle, 'input')).toHaveLength(1);
    for (const id of ['A', 'B']) {
      battle.declare(id, { feat: 'dig' });
      battle.commit(id);
    }
    battle.runRound();
    const [first, second] = ofKind(battle, 'action');
    expect([first.actor, second.actor, second.at]).toEqual(['A', 'B', first.at]);
  });
});

describe('seek', () => {
  test('goes either way, replaces the state, and sends only change', () => {
    const { battle, events } = dug(3);
    const { state, revision } = battle;
    const changes = [];
    battle.on('change', () => changes.push(battle.state.log.length));
    events.length = 0;
    const actions = ofKind(battle, 'action');
    for (const index of [1, 0, 2]) battle.seek(actions[index].at);
    expect([changes, events, state.log.length]).toEqual([[1, 0, 2], [], 3]);
    expect(battle.revision).toBeGreaterThan(revision);
  });

  test('keeps the future, and takes no input until it has got there', () => {
    const { battle, round } = dug(3);
    const [recording, { log }] = [battle.recording(), battle.state];
    battle.seek(0);
    expect([battle.replaying, battle.recording()]).toEqual([true, recording]);
    expect(() => battle.declare('A', { feat: 'dig' })).toThrow(busy);
    battle.seek(Infinity);
    expect([battle.replaying, battle.state.log]).toEqual([false, log]);
    round();
    expect(battle.recording()).toEqual(dug(4).battle.recording());
  });

  test('rounds down between marks', () => {
    const { battle } = dug(2);
    const { at } = ofKind(battle, 'action')[1];
    battle.seek(at + 1.5);
    expect(battle.position).toBe(at);
  });

  test.each([
    ['runRound', (battle) => battle.runRound()],
    ['step', (battle) => battle.step()],
    ['playRound', (battle) => battle.playRound({ present: async () => {} })],
    [
      'playback',
      async (battle) => {
        for await (const _event of battle.playback());
      },
    ],
  ])('%s plays on from it, with the events of the first time', async (_, drive) => {
    const { battle, events } = dug(3);
    const [first, checksum] = [events.splice(0), battle.checksum()];
    battle.seek(ofKind(battle, 'action')[1].at);
    while (battle.replaying) await drive(battle);
    const from = first.findIndex(({ type, round }) => type === 'actionStart' && round === 2);
    expect([events, battle.checksum()]).toEqual([first.slice(from), checksum]);
  });

  test('from the middle of a feat, comes back to its end', () => {
    const { battle } = game();
    battle.declare('A', { feat: 'shout' });
    while (battle.step().type !== 'cue');
    battle.seek(0);
    battle.seek(Infinity);
    expect([battle.state.log, battle.runRound()]).toEqual([['shout'], 'roundEnd']);
  });

  test('in a long battle runs few feats again', () => {
    let runs = 0;
    const { battle, round } = game({ feats: { dig: { run: () => void runs++ } } });
    for (let count = 0; count < 2000; count++) round();
    const marks = battle.marks();
    for (let index = 0; index < marks.length; index += 97) {
      runs = 0;
      battle.seek(marks[index].at);
      expect(runs).toBeLessThan(2000 / 30);
    }
  });

  test('in a recording that the rules no longer fit, reaches what comes before the change', () => {
    const { battle } = dug(4);
    const dig = { run: (ctx) => (ctx.round < 3 ? feats.dig.run(ctx) : undefined) };
    const replay = Battle.replay(defineRules({ feats: { dig } }), battle.recording());
    replay.seek(ofKind(battle, 'action')[1].at);
    const { position } = replay;
    expect(() => replay.seek(Infinity)).toThrow(expect.objectContaining({ round: 3 }));
    expect(() => replay.marks()).toThrow(ReplayError);
    expect([replay.position, replay.replaying, replay.state.log.length]).toEqual([
      position,
      true,
      1,
    ]);
  });

  test('finds rules that do not play the same twice, and leaves the battle as it is', () => {
    let count = 0;
    const { battle, round } = game({
      feats: { dig: { run: (ctx) => ctx.state.log.push(count++) } },
    });
    for (let rounds = 0; rounds < 3; rounds++) round();
    expect(() => battle.rewind(ofKind(battle, 'action')[2].at)).toThrow(ReplayError);
    expect(battle.state.log).toEqual([0, 1, 2]);
  });
});

describe('rewind', () => {
  test('takes a game master back past dice, and an effect that ran out is back', () => {
    const { battle, round } = game({ planning: 'onTurn' });
    battle.runRound();
    round('ward');
    const [at, before] = [battle.position, battle.recording()];
    round('dig');
    for (const id of ['A', 'B']) {
      battle.commit(id);
      battle.runRound();
    }
    const { log } = battle.state;
    expect(battle.actorInfo('A').effects).toEqual([]);
    battle.rewind(at);
    expect(battle.actorInfo('A').effects).toMatchObject([{ kind: 'ward' }]);
    expect([battle.replaying, battle.recording()]).toEqual([false, before]);
    round('dig');
    expect(battle.state.log).toEqual(log);
  });

  test('goes into a waiting feat, where another answer can be given', () => {
    const { battle, round } = game();
    const answer = (index) => (battle.choose('A', [index]), battle.runRound());
    round('pick');
    answer(0);
    answer(0);
    battle.rewind(ofKind(battle, 'input').at(-1).at);
    expect(battle.requests[0].options).toEqual([3, 4]);
    answer(1);
    expect(battle.state.log).toEqual([1, 4]);
  });

  test('brings back a battle that was over', () => {
    const { battle, round } = game({
      feats: { ...feats, lose: { run: (ctx) => ctx.endBattle('lost') } },
    });
    round('lose');
    battle.rewind(0);
    round();
    expect([battle.phase, battle.result, battle.state.log.length]).toEqual(['idle', undefined, 1]);
  });

  test('a stored recording serves as the save: open it, play on, and go back before it', () => {
    const { battle, rules, round } = dug(2);
    const opened = Battle.replay(rules, JSON.stringify(battle.recording()));
    const events = listen(opened);
    opened.seek(Infinity);
    expect(events).toEqual([]);
    round('dig', opened);
    expect(opened.recording()).toEqual(dug(3).battle.recording());
    opened.rewind(ofKind(opened, 'input')[1].at);
    expect(opened.recording()).toEqual(dug(1).battle.recording());
  });

  test('reaches into a recording that a load carried on', () => {
    const { battle, rules, round } = dug(2);
    const loaded = Battle.load(rules, battle.save(), { record: battle.recording() });
    round('dig', loaded);
    expect(loaded.marks()).toEqual(dug(3).battle.marks());
    loaded.rewind(ofKind(loaded, 'input')[1].at);
    expect(loaded.recording()).toEqual(dug(1).battle.recording());
  });
});

describe.each(['seek', 'rewind'])('%s refuses', (call) => {
  test.each([[undefined], [null], [NaN], [-1], ['3'], [{ at: 3 }]])('%o', (at) => {
    const { battle } = dug(1);
    const checksum = battle.checksum();
    expect(() => battle[call](at)).toThrow(/^at must be a number, 0 or more, but got/);
    expect(battle.checksum()).toBe(checksum);
  });

  test('a battle that does not record', () => {
    const { battle } = game({}, { record: false, undo: true });
    expect(() => battle[call](0)).toThrow(/record: true/);
    expect(() => battle.marks()).toThrow(/record: true/);
  });

  test('a running driver, a listener and a rule', async () => {
    const codes = [];
    const attempt = () => {
      try {
        battle[call](0);
      } catch ({ code }) {
        codes.push(code);
      }
    };
    const { battle, round } = game({ feats: { dig: { run: attempt } } });
    battle.once('turnStart', attempt);
    round();
    await battle.playRound({ present: ({ type }) => type === 'turnEnd' && attempt() });
    expect(codes).toEqual(['busy', 'busy', 'busy', 'busy']);
  });
});

test('Battle.replay refuses an unknown option', () => {
  const { battle, rules } = dug(1);
  expect(() => Battle.replay(rules, battle.recording(), { undos: true })).toThrow(/undo/);
});
