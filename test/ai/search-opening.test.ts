import { Battle, bySides, defineRules } from 'roundkeeper';
import { searchBot } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';

/** Three thieves are asked at once. Each may open a chest of the state's, or dig at a new object. */
function heist(fog) {
  const listed = { count: 0 };
  const rules = defineRules({
    order: bySides(),
    planning: 'onTurn',
    budget: 1,
    fog,
    feats: {
      open: {
        targeted: true,
        options: (ctx) => (listed.count++, ctx.state.chests),
        run(ctx, { target }) {
          expect(ctx.state.chests).toContain(target);
          ctx.state.gold += target.gold;
          target.gold = 0;
        },
      },
      dig: {
        targeted: true,
        options: () => [{ at: [1, 2] }, { at: [[1], 2] }, { at: ['1', 2] }, { at: [NaN, 2] }],
        run(ctx, { target }) {
          if (target.at[0] === ctx.state.buried) ctx.state.gold += 10;
          target.at.length = 0;
        },
      },
    },
  });
  const state = { gold: 0, buried: 'nowhere', chests: [{ gold: 2 }, { gold: 9 }, { gold: 4 }] };
  const actors = ['ann', 'bob', 'cy'].map((id) => ({ id, side: 'gang' }));
  const begin = (more = {}) => {
    const battle = new Battle(rules, { state: { ...state, ...more }, actors });
    battle.runRound();
    return battle;
  };
  return { begin, listed };
}

const score = ({ state }) => state.gold / 10;
const bot = (iterations) => searchBot({ score, iterations, depth: 1, seed: 1 });

describe('the first input of a future', () => {
  test("targets that future's own object, and the answer the real one", () => {
    const battle = heist({ actor: () => true }).begin();
    const { action } = bot(200).decide(battle, 'gang');
    expect(action.target).toBe(battle.state.chests[1]);
    expect(battle.state.chests).toEqual([{ gold: 2 }, { gold: 9 }, { gold: 4 }]);
  });

  test.each([1, '1'])('tells apart targets that read alike: %j', (buried) => {
    const { action } = bot(200).decide(heist(undefined).begin({ buried }), 'gang');
    expect(action.target).toEqual({ at: [buried, 2] });
  });

  test('is listed for the whole side each time only if something is guessed', () => {
    const listings = (fog) => {
      const { begin, listed } = heist(fog);
      bot(200).decide(begin(), 'gang');
      return listed.count;
    };
    const saved = listings({ actor: () => true, guess() {} }) - listings({ actor: () => true });
    expect(saved).toBeGreaterThanOrEqual(2 * 199);
  });
});
