import { Battle, drawCards, makeDeck } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';

const feats = {
  move: { run: (ctx) => ctx.state.at++ },
  roll: { run: (ctx) => ctx.random.roll('d6') },
  draw: { run: (ctx) => drawCards(ctx.deck('A'), 1, ctx.random.float) },
  loot: { run: (ctx) => drawCards(ctx.state.chest, 1, ctx.random.float) },
  scout: { run: (ctx) => ctx.irreversible() },
  provoke: { run: (ctx) => ctx.followUp({ feat: 'wait' }, 'B') },
};

function game(rules = {}, options = {}) {
  const made = smallBattle(
    { feats, planning: 'onTurn', deck: { handSize: 0 }, deadline: { ticks: 9 }, ...rules },
    {
      undo: true,
      record: true,
      state: { at: 0, chest: makeDeck([1, 2]) },
      actors: [{ id: 'A', deck: [{ id: 1 }, { id: 2 }] }, 'B'],
      ...options,
    },
  );
  made.battle.runRound();
  const play = (feat) => (made.battle.declare('A', { feat }), made.battle.runRound());
  return { ...made, play };
}

test('played moves are taken back one by one, with a new state and a rising revision', () => {
  const { battle, play } = game();
  const start = battle.checksum();
  play('move');
  play('move');
  const { state, revision } = battle;
  const changes = [];
  battle.on('change', () => changes.push(battle.state.at));
  battle.undo();
  battle.undo('A');
  expect([changes, state.at, battle.checksum(), battle.canUndo()]).toEqual([
    [1, 0],
    2,
    start,
    false,
  ]);
  expect(battle.revision).toBeGreaterThan(revision);
});

test.each([
  ['roll', /dice/],
  ['draw', /card was drawn/],
  ['loot', /card was drawn/],
  ['scout', /irreversible/],
  ['provoke', /another side/],
])('move, %s, undo is refused; a later move can still be undone', (feat, message) => {
  const { battle, play } = game();
  play('move');
  play(feat);
  const sum = battle.checksum();
  expect(battle.canUndo()).toBe(false);
  expect(() => battle.undo()).toThrow(message);
  play('move');
  battle.undo();
  expect([battle.checksum(), battle.canUndo()]).toEqual([sum, false]);
});

test("a side cannot take back another's input, nor reach past it", () => {
  const { battle } = game({ planning: 'ahead' });
  battle.commit('B');
  battle.runRound();
  battle.declare('A', { feat: 'move' });
  expect([battle.canUndo('A'), battle.canUndo('B')]).toEqual([true, false]);
  expect(() => battle.undo('B')).toThrow(/another side's/);
});

test.each([
  ['a host input', (battle) => battle.join('C')],
  ['a timeout', (battle) => battle.tick(9)],
])('%s is a barrier', (_, interrupt) => {
  const { battle, play } = game();
  play('move');
  interrupt(battle);
  expect(battle.canUndo()).toBe(false);
});

test('undo buys no time, and the recording forgets the input', () => {
  const { battle, rules, play } = game();
  for (const feat of ['move', 'move']) {
    play(feat);
    battle.tick(3);
  }
  battle.undo();
  battle.undo();
  expect(battle.requests[0].ticksLeft).toBe(3);
  const replay = Battle.replay(rules, battle.recording());
  replay.runRound();
  expect([replay.state.at, replay.checksum()]).toEqual([0, battle.checksum()]);
});

test('a waiting async driver carries on after an undo', async () => {
  const { battle } = game();
  const round = battle.playRound();
  battle.declare('A', { feat: 'move' });
  await new Promise((resolve) => battle.once('request', resolve));
  battle.undo();
  battle.on('request', ({ actor }) => battle.commit(actor));
  battle.commit('A');
  expect([await round, battle.state.at]).toEqual(['roundEnd', 0]);
});

test('it is refused while an action plays, and without undo: true', () => {
  const { battle } = game();
  battle.declare('A', { feat: 'move' });
  while (battle.step().type !== 'actionStart');
  expect(() => battle.undo()).toThrow(expect.objectContaining({ code: 'busy' }));
  expect(() => smallBattle().battle.undo()).toThrow(/undo: true/);
});

test("undo cannot reset another side's countdown", () => {
  const { battle } = game();
  battle.commit('A');
  battle.runRound();
  expect(battle.canUndo('A')).toBe(true);
  battle.tick();
  expect(battle.canUndo('A')).toBe(false);
});

test("the last change of a round's playback already knows that undo is possible", async () => {
  const { battle } = game({ planning: 'free' });
  let enabled;
  battle.on('change', () => (enabled = battle.canUndo()));
  battle.declare('A', { feat: 'move' });
  await battle.playRound();
  expect(enabled).toBe(true);
});

test('hundreds of moves are taken back, with or without a recording', () => {
  for (const record of [false, true]) {
    const { battle, play } = game({}, { record });
    for (let count = 0; count < 300; count++) play('move');
    for (let at = 299; at >= 0; at--) {
      battle.undo();
      expect(battle.state.at).toBe(at);
    }
    expect(battle.canUndo()).toBe(false);
  }
});

test('a small battle is undone far back without running a rule, and keeps what the host wrote', () => {
  let runs = 0;
  const { battle, play } = game({ feats: { move: { run: () => void runs++ } } }, { record: false });
  for (let at = 0; at < 200; at++) {
    battle.state.at = at;
    play('move');
  }
  for (let at = 199; at >= 0; at--) {
    battle.undo();
    expect(battle.state.at).toBe(at);
  }
  expect(runs).toBe(200);
});

describe.each([false, true])('a large battle (record: %s)', (record) => {
  const large = (rules) =>
    game(rules, { record, state: { at: 0, chest: makeDeck([1, 2]), map: '.'.repeat(400_000) } });

  test('is taken back exactly, and no rule runs again', () => {
    let runs = 0;
    const { battle, play } = large({ feats: { move: { run: (ctx) => (runs++, ctx.state.at++) } } });
    const sums = [];
    for (let count = 0; count < 3; count++) play('move');
    battle.undo();
    expect([battle.state.at, runs]).toEqual([2, 3]);
    for (let count = 0; count < 20; count++) {
      sums.push(battle.checksum());
      play('move');
      if (count % 7) continue;
      play('move');
      battle.undo();
    }
    while (sums.length) {
      battle.undo();
      expect(battle.checksum()).toBe(sums.pop());
    }
  });

  test('is taken back as far as a draw, a roll or a host input, and no further', () => {
    const { battle, play } = large();
    for (const bar of [() => play('loot'), () => play('roll'), () => battle.join('C')]) {
      bar();
      const sum = battle.checksum();
      for (const feat of ['move', 'move']) play(feat);
      battle.undo();
      battle.undo();
      expect([battle.checksum(), battle.canUndo()]).toEqual([sum, false]);
    }
  });
});

describe('redo', () => {
  test('brings moves back in order, as far as they had played, and sends only change', () => {
    const { battle, play, events } = game();
    play('move');
    play('move');
    const recording = battle.recording();
    expect(battle.canRedo()).toBe(false);
    battle.undo();
    battle.undo();
    const changes = [];
    battle.on('change', () => changes.push(battle.state.at));
    events.length = 0;
    battle.redo();
    battle.redo('A');
    expect([changes, events, battle.recording()]).toEqual([[1, 2], [], recording]);
    expect([battle.step(), battle.canRedo(), battle.canUndo()]).toEqual([undefined, false, true]);
  });

  test.each([
    ['another input', (battle) => battle.declare('A', { feat: 'wait' })],
    ["a host's input", (battle) => battle.join('C')],
    ['a timeout', (battle) => battle.tick(9)],
    ['a rewind', (battle) => battle.rewind(0)],
  ])('ends with %s', (_, interrupt) => {
    const { battle, play } = game();
    play('move');
    battle.undo();
    interrupt(battle);
    expect(battle.canRedo()).toBe(false);
    expect(() => battle.redo()).toThrow(/nothing to redo/);
  });

  test('outlasts ticks and refused inputs, and gives no time back', () => {
    const { battle, play } = game();
    play('move');
    battle.tick(2);
    battle.undo();
    battle.tick(3);
    battle.apply({ type: 'commit', actor: 'B' });
    battle.redo();
    expect([battle.state.at, battle.requests[0].ticksLeft]).toEqual([1, 4]);
  });

  test('is refused for another side, in a replay, and without undo: true', () => {
    const { battle, play } = game();
    play('move');
    play('move');
    battle.undo();
    expect([battle.canRedo('A'), battle.canRedo('B')]).toEqual([true, false]);
    battle.seek(0);
    expect([battle.canUndo(), battle.canRedo()]).toEqual([false, false]);
    expect(() => battle.redo()).toThrow(expect.objectContaining({ code: 'busy' }));
    expect(() => smallBattle().battle.redo()).toThrow(/undo: true/);
  });

  test('a waiting async driver carries on after it', async () => {
    const { battle } = game();
    const round = battle.playRound();
    battle.declare('A', { feat: 'move' });
    await new Promise((resolve) => battle.once('request', resolve));
    battle.undo();
    await Promise.resolve();
    battle.redo();
    battle.on('request', ({ actor }) => battle.commit(actor));
    battle.commit('A');
    expect([await round, battle.state.at]).toEqual(['roundEnd', 1]);
  });
});

describe('after a load that carries on its recording', () => {
  const reload = ({ battle, rules }) =>
    Battle.load(rules, JSON.stringify(battle.save()), { record: battle.recording(), undo: true });

  test('a move, a save, a load, an undo and a redo each work', () => {
    const made = game();
    made.play('move');
    const loaded = reload(made);
    loaded.undo();
    expect(loaded.state.at).toBe(0);
    loaded.redo();
    expect([loaded.state.at, loaded.recording()]).toEqual([1, made.battle.recording()]);
  });

  test('dice from before the save still bar undo', () => {
    const made = game();
    made.play('roll');
    const loaded = reload(made);
    loaded.declare('A', { feat: 'move' });
    loaded.undo();
    expect(() => loaded.undo()).toThrow(/dice/);
  });

  test('if the rules no longer fit the recording, only new inputs can be undone', () => {
    const made = game();
    made.play('move');
    const rules = game({
      feats: { move: { run() {}, canDeclare: (ctx) => ctx.state.at > 0 } },
    }).rules;
    const loaded = reload({ ...made, rules });
    loaded.declare('A', { feat: 'move' });
    loaded.undo();
    expect(loaded.canUndo()).toBe(false);
  });
});

describe('in secret planning', () => {
  const secret = (options) => game({ planning: 'simultaneous' }, options).battle;
  const feats = (battle) =>
    ['A', 'B'].map((id) => battle.queued(id).map(({ action }) => action.feat));
  const refusal = (run) => {
    try {
      run();
    } catch ({ code, message }) {
      return { code, message };
    }
  };

  test.each([true, false])(
    "a side undoes and redoes its own inputs past another's (record: %s)",
    (record) => {
      const battle = secret({ record });
      battle.declare('A', { feat: 'move' });
      battle.declare('B', { feat: 'roll' });
      battle.commit('A');
      battle.tick(2);
      const id = battle.declare('B', { feat: 'move' });
      battle.undo('A');
      expect(battle.requests.map(({ ticksLeft }) => ticksLeft)).toEqual([7, 7]);
      battle.undo('A');
      expect([feats(battle), battle.queued('B')[1].id]).toEqual([[[], ['roll', 'move']], id]);
      battle.undo('B');
      battle.declare('B', { feat: 'wait' });
      battle.redo('A');
      expect([feats(battle), battle.canRedo('B')]).toEqual([[['move'], ['roll', 'wait']], false]);
    },
  );

  test('the recording is of a game in which the input was never sent, and so are the events', () => {
    const [battle, straight] = [secret(), secret()];
    battle.declare('A', { feat: 'move' });
    for (const each of [battle, straight]) each.declare('B', { feat: 'roll' });
    battle.declare('B', { feat: 'move' });
    battle.undo('A');
    battle.undo('B');
    expect(battle.recording()).toEqual(straight.recording());
    expect([battle.step(), battle.step()]).toEqual([straight.step(), undefined]);
  });

  test.each([
    ['nothing', () => {}],
    ['a declaration', (battle) => battle.declare('A', { feat: 'move' })],
    ['an undo', (battle) => (battle.declare('A', { feat: 'move' }), battle.undo('A'))],
    ['an uncommit', (battle) => (battle.commit('A'), battle.uncommit('A'))],
  ])('after %s, no answer tells whether another side has declared', (_, act) => {
    for (const ticks of [0, 1, 9]) {
      const answers = ['never', 'before', 'after'].map((when) => {
        const battle = secret();
        if (when === 'before') battle.declare('B', { feat: 'move' });
        act(battle);
        if (when === 'after') battle.declare('B', { feat: 'move' });
        battle.tick(ticks);
        return [
          battle.canUndo('A'),
          battle.canRedo('A'),
          refusal(() => battle.redo('A')),
          refusal(() => battle.undo('A')),
          refusal(() => battle.undo('A')),
        ];
      });
      expect(answers.slice(1)).toEqual([answers[0], answers[0]]);
    }
  });

  test('nothing can be undone once the plans are revealed', () => {
    const battle = secret();
    for (const id of ['A', 'B']) battle.commit(id);
    battle.runRound();
    expect([battle.canUndo(), battle.canUndo('A'), battle.canUndo('B')]).toEqual([
      false,
      false,
      false,
    ]);
  });
});
