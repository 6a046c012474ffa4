import { Battle, defineRules } from 'roundkeeper';
import { searchBot } from 'roundkeeper/ai';
import { afterEach, describe, expect, test, vi } from 'vitest';

const free = (run, more = {}) => ({ cost: 0, run: (ctx) => void run(ctx.state, ctx), ...more });
const score = ({ result }, side) => (result === undefined ? 0.5 : Number(result === side));

/** Each blow of A's deals its `power`. B strikes back for 1. */
function duel(feats, state, rules = {}) {
  const run = (ctx) => {
    const [foe, damage] = ctx.actor === 'A' ? ['B', ctx.state.power] : ['A', 1];
    if ((ctx.state[foe] -= damage) <= 0) ctx.endBattle(ctx.actor);
  };
  const defined = defineRules({
    planning: 'onTurn',
    budget: 1,
    ai: (ctx) => (ctx.actor === 'B' ? { feat: 'strike' } : undefined),
    feats: { ...feats, strike: { run } },
    ...rules,
  });
  const battle = new Battle(defined, {
    seed: 1,
    state: { power: 1, mode: 0, ...state },
    actors: ['A', 'B'],
  });
  battle.runRound();
  return battle;
}

/** The feats that the bot has played by the battle's end. */
function playOut(battle, options = {}) {
  const bot = searchBot({ score, iterations: 30, seed: 1, ...options });
  const played = [];
  for (let inputs = 0; battle.runRound() !== 'battleEnd'; inputs++) {
    expect(inputs).toBeLessThan(40);
    if (!battle.requests.length) continue;
    const input = bot.decide(battle, battle.requests[0].side);
    played.push(input.action?.feat ?? input.type);
    expect(battle.apply(input).ok).toBe(true);
  }
  return played;
}

const USELESS = {
  'changes nothing': [{ idle: free(() => {}) }],
  toggles: [{ idle: free((state) => (state.mode ^= 1)) }],
  cycles: [{ idle: free((state) => (state.mode = (state.mode + 1) % 9)) }],
  counts: [{ idle: free((state) => state.mode++) }],
  'asks a question': [
    {
      idle: {
        cost: 0,
        waits: true,
        *run(ctx) {
          yield* ctx.choose(ctx.actor, 'hat', ['red', 'blue']);
        },
      },
    },
  ],
  'is planned ahead': [{ idle: free(() => {}) }, { planning: 'ahead' }],
  'leads to a dead end': [
    { idle: { run() {} } },
    {
      planning: 'ahead',
      canCommit: (ctx) => ctx.queued(ctx.actor).every(({ action }) => action.feat !== 'idle'),
    },
  ],
};

describe.each(Object.entries(USELESS))('beside an action that %s', (_, [feats, rules]) => {
  test('a bot that is ahead wins without it', () => {
    const battle = duel(feats, { A: 6, B: 2 }, rules);
    expect(playOut(battle)).not.toContain('idle');
    expect(battle.result).toBe('A');
  });

  test.each([200, 3])('a bot that is lost plays on, at depth %i', (depth) => {
    expect(playOut(duel(feats, { A: 2, B: 9 }, rules), { depth })).not.toContain('idle');
  });
});

test.each([200, 3])('a lost bot leaves a pair that undo each other, at depth %i', (depth) => {
  const step = free((state) => state.mode++);
  const canDeclare = ({ state }, { feat }) => feat !== (state.mode % 2 ? 'on' : 'off');
  const battle = duel({ on: step, off: step }, { A: 2, B: 9 }, { canDeclare });
  expect(playOut(battle, { depth }).join()).not.toMatch(/on,off|off,on/);
});

test('two bots move on, though one of them is lost', () => {
  const battle = duel(USELESS.counts[0], { A: 2, B: 4 }, { ai: undefined });
  expect(playOut(battle)).not.toContain('idle');
});

describe('a free action that helps', () => {
  test.each([
    ['at once', (state) => (state.power = 5), 1],
    ['as a toggle', (state) => (state.power = 6 - state.power), 1],
    ['at its second use', (state) => (state.power = ++state.mode % 3 === 2 ? 5 : 1), 2],
    ['each time', (state) => state.power++, 4],
  ])('%s is taken, and no more often than it helps', (_, run, times) => {
    const battle = duel({ hone: free(run) }, { A: 1, B: 5 });
    expect(playOut(battle, { iterations: 300 })).toEqual([...Array(times).fill('hone'), 'strike']);
  });

  test('by one of its answers is taken', () => {
    const hone = {
      cost: 0,
      waits: true,
      *run(ctx) {
        [ctx.state.power] = yield* ctx.choose('A', 'edge', [0, 5, 1]);
      },
    };
    const battle = duel({ hone }, { A: 1, B: 5 });
    expect(playOut(battle, { iterations: 200 })).toEqual(['hone', 'choose', 'strike']);
  });

  test('is left alone if consider rules it out', () => {
    const feats = { ...USELESS.counts[0], hone: free((state) => (state.power = 9)) };
    const consider = (_, __, inputs) => inputs.filter(({ action }) => action?.feat !== 'hone');
    expect(playOut(duel(feats, { A: 2, B: 9 }), { consider })).not.toContain('hone');
  });
});

describe('decideAsync', () => {
  afterEach(() => {
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });
  const battle = duel({ hone: free((state) => (state.power = 6 - state.power)) }, { A: 1, B: 5 });
  const bot = searchBot({ score, iterations: 50, seed: 1 });

  test('needs no timer, and closes every port', async () => {
    const closed = vi.spyOn(MessagePort.prototype, 'close');
    const sent = vi.spyOn(MessagePort.prototype, 'postMessage');
    vi.stubGlobal('setTimeout', undefined);
    const input = await bot.decideAsync(battle, 'A');
    vi.unstubAllGlobals();
    expect(input).toEqual(bot.decide(battle, 'A'));
    expect(sent).toHaveBeenCalled();
    expect(closed).toHaveBeenCalledTimes(2 * sent.mock.calls.length);
  });

  test('needs no MessageChannel', async () => {
    vi.stubGlobal('MessageChannel', undefined);
    expect(await bot.decideAsync(battle, 'A')).toEqual(bot.decide(battle, 'A'));
  });

  test('lets other tasks in between slices, though the clock stands still', async () => {
    vi.spyOn(performance, 'now').mockReturnValue(5);
    const stop = new AbortController();
    let scored = 0;
    const count = () => (scored++ || setImmediate(() => stop.abort()), 0.5);
    const endless = searchBot({ score: count, iterations: 5000, seed: 1 });
    await expect(endless.decideAsync(battle, 'A', { signal: stop.signal })).rejects.toThrow();
    expect(scored).toBeLessThan(50);
  });
});
