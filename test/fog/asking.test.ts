import { Battle, defineRules } from 'roundkeeper';
import { describe, expect, test } from 'vitest';

/** A hero and a spy, who both wait. `comings` has what the hero's side is told of the spy, and when. */
function watched(actor, rules = {}) {
  const battle = new Battle(
    defineRules({
      feats: { wait: { run() {} } },
      ai: () => [{ feat: 'wait' }],
      view: () => null,
      fog: { actor },
      ...rules,
    }),
    {
      state: { isHidden: true },
      actors: [
        { id: 'hero', side: 'us' },
        { id: 'spy', side: 'them' },
      ],
    },
  );
  const comings = [];
  for (const type of ['appeared', 'vanished'])
    battle.on(type, ({ to, round }) => to === 'us' && comings.push(`${type} ${round}`));
  return { battle, comings };
}

describe('sight follows', () => {
  test('the round, which no rule writes', () => {
    const { battle, comings } = watched((ctx) => ctx.round % 2 === 0 && ctx.round > 0);
    for (let round = 0; round < 4; round++) battle.runRound();
    expect(comings).toEqual(['appeared 2', 'vanished 3', 'appeared 4']);
  });

  test('whose turn it is', () => {
    const { battle, comings } = watched((ctx, id) => ctx.turnOf(id) === 'open');
    battle.runRound();
    battle.runRound();
    expect(comings).toEqual(['appeared 1', 'vanished 1', 'appeared 2', 'vanished 2']);
  });

  test('a rule that reads the round only after a while', () => {
    const { battle, comings } = watched((ctx) => !ctx.state.isHidden && ctx.round === 3);
    battle.runRound();
    battle.state.isHidden = false;
    for (let round = 0; round < 3; round++) battle.runRound();
    expect(comings).toEqual(['appeared 3', 'vanished 4']);
  });

  test("a listener's edit in mid-round", () => {
    const { battle } = watched((ctx) => !ctx.state.isHidden);
    const started = [];
    battle.on('turnStart', () => (battle.state.isHidden = false));
    battle.on('actionStart', (event) => started.push(battle.viewEvent(event, 'us')?.actor));
    battle.runRound();
    expect(started).toEqual(['hero', 'spy']);
  });

  test("the host's edit between an input and its play", () => {
    const rules = { ai: undefined, planning: 'onTurn' };
    const { battle, comings } = watched((ctx) => !ctx.state.isHidden, rules);
    const { state } = battle;
    battle.runRound();
    battle.commit('hero');
    state.isHidden = false;
    battle.runRound();
    expect(comings).toEqual(['appeared 1']);
  });
});

test('a round in which no rule writes asks the fog once', () => {
  let asked = 0;
  const { battle } = watched((_, id) => id !== 'spy' || ++asked < 0, { ai: undefined });
  asked = 0;
  battle.runRound();
  expect(asked).toBe(1);
});
