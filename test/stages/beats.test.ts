import { byBeats, RuleError } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { ofType, smallBattle, turnsOf } from '../support/battles.js';
import { expectDriversAgree, expectHistoryAgrees, logged, plan, trace } from './support.js';

const dash = {
  *run(ctx) {
    for (const cue of [1, 2]) {
      ctx.state.log.push(ctx.actor + cue);
      yield ctx.actor + cue;
    }
  },
};
const ponder = {
  waits: true,
  *run(ctx) {
    ctx.state.log.push(...(yield* ctx.choose(ctx.actor, 'way', [`${ctx.actor} left`, 'right'])));
  },
};
const FEATS = { walk: logged, duck: logged, dash, ponder };

/** A battle in beats of those who have plans, which are declared. */
function beats(plans, rules = {}) {
  const made = smallBattle(
    { order: byBeats(), ...rules, feats: { ...FEATS, ...rules.feats } },
    { actors: Object.keys(plans) },
  );
  plan(made.battle, plans);
  return made;
}

function logOf(plans, rules) {
  const { battle } = beats(plans, rules);
  expect(battle.runRound()).toBe('roundEnd');
  return battle.state.log.join(', ');
}

describe('a beat', () => {
  it("plays everyone's first action and then everyone's second, inside all the turns", () => {
    const { battle, events } = beats({ A: 'walk duck', B: 'walk' });
    battle.runRound();
    expect(trace(events, 'turnStart', 'actionStart', 'actionEnd', 'turnEnd').join()).toBe(
      'turnStart A,turnStart B,actionStart A,actionStart B,actionEnd A,actionEnd B,' +
        'actionStart A,actionEnd A,turnEnd A,turnEnd B',
    );
  });

  it('shows both claimants of a cell the clash', () => {
    const claim = {
      ...logged,
      canRun: (ctx) => ctx.beat.filter(({ action }) => action.feat === 'claim').length < 2,
    };
    expect(logOf({ A: 'claim claim', B: 'claim', C: 'walk' }, { feats: { claim } })).toBe(
      'C walk, A claim',
    );
  });

  it('is empty outside a beat', () => {
    const count = (ctx) => ctx.state.log.push(ctx.beat.length);
    const rules = { hooks: { turnStart: count, turnEnd: count }, feats: { walk: { run: count } } };
    expect(logOf({ A: 'walk', B: 'walk' }, rules)).toBe('0, 0, 2, 2, 0, 0');
  });

  it('settles reactions and asks canRun again before anything starts', () => {
    const { battle, events } = beats(
      { A: 'hit', B: 'walk' },
      {
        feats: { hit: { ...logged, canRun: (ctx) => !ctx.state.log.includes('B duck') } },
        hooks: {
          beforeAction: (ctx, { feat }) => feat === 'walk' && ctx.offer('B', [{ feat: 'duck' }]),
        },
      },
    );
    expect([battle.runRound(), trace(events, 'actionStart')]).toEqual(['waiting', []]);
    battle.react('B', 0);
    battle.runRound();
    expect(battle.state.log).toEqual(['B duck', 'B walk']);
    expect(ofType(events, 'actionDropped')).toMatchObject([{ actor: 'A', reason: 'fizzled' }]);
  });

  it('finishes the started action of an actor that falls, and drops its next', () => {
    const kill = { run: (ctx) => ctx.leave(ctx.actor === 'A' ? 'B' : 'A') };
    const { battle, events } = beats({ A: 'kill', B: 'kill walk' }, { feats: { kill } });
    battle.runRound();
    expect(battle.actors()).toEqual([]);
    expect(ofType(events, 'actionDropped')).toMatchObject([
      { action: { feat: 'walk' }, reason: 'left' },
    ]);
    expect(ofType(events, 'turnEnd')).toHaveLength(2);
  });

  it('advances generators a cue each, and names the first action as the present one', () => {
    const { battle, events } = beats({ A: 'dash', B: 'dash' });
    while (battle.step().type !== 'cue');
    expect([battle.active, battle.currentAction.actor]).toEqual(['A', 'A']);
    battle.runRound();
    expect(battle.state.log).toEqual(['A1', 'B1', 'A2', 'B2']);
    expect(ofType(events, 'cue').map(({ together }) => together)).toEqual([
      true,
      undefined,
      true,
      undefined,
    ]);
  });

  it('plays waiting feats last, one at a time, and then afterAction hooks and follow-ups', () => {
    const afterAction = (ctx, { feat }) => {
      if (feat === 'walk') ctx.followUp({ feat: 'duck' });
      ctx.state.log.push(`after ${ctx.actor}`);
    };
    const { battle } = beats({ A: 'ponder', B: 'ponder', C: 'walk' }, { hooks: { afterAction } });
    for (const actor of ['A', 'B']) {
      battle.runRound();
      expect(battle.requests).toMatchObject([{ actor }]);
      battle.choose(actor, [0]);
    }
    battle.runRound();
    expect(battle.state.log.join(', ')).toBe(
      'C walk, A left, B left, after A, after B, after C, C duck, after C',
    );
  });

  it('loses only the action whose feat throws', () => {
    const { battle } = beats(
      { A: 'trip walk', B: 'dash' },
      { feats: { trip: { run: (ctx) => ctx.state.no.such } } },
    );
    expect(() => battle.runRound()).toThrow(RuleError);
    expect([battle.runRound(), ...battle.state.log]).toEqual(['roundEnd', 'B1', 'B2', 'A walk']);
  });

  it('finishes its started actions when one of them ends the battle', () => {
    const { battle } = beats(
      { A: 'win', B: 'dash walk' },
      { feats: { win: { run: (ctx) => ctx.endBattle() } } },
    );
    expect([battle.runRound(), ...battle.state.log]).toEqual(['battleEnd', 'B1', 'B2']);
  });
});

describe('beats and the other features', () => {
  it.each(['actNext', 'delayTurn', 'swap', 'extraTurn', 'rescore', 'passLead'])(
    '%s throws',
    (edit) => {
      const run = (ctx) => (edit === 'swap' ? ctx.swap('A', 'B') : ctx[edit]('B'));
      const { battle } = beats({ A: 'edit', B: '' }, { feats: { edit: { run } } });
      expect(() => battle.runRound()).toThrow(/no meaning under byBeats/);
    },
  );

  it('lets a rule skip a turn, or end one after its present action', () => {
    const rules = {
      hooks: { roundStart: (ctx) => ctx.skipTurn('C') },
      feats: { stun: { run: (ctx) => ctx.endTurn('B') } },
    };
    expect(logOf({ A: 'stun duck', B: 'walk duck', C: 'walk' }, rules)).toBe('B walk, A duck');
  });

  it('keeps a newcomer for the next round, unless it joins late', () => {
    const run = (ctx) => {
      ctx.join('B');
      ctx.join('C', { late: 'next' });
      ctx.enqueue({ feat: 'walk' }, 'C');
    };
    const { battle, events } = beats({ A: 'call duck' }, { feats: { call: { run } } });
    battle.runRound();
    expect(battle.state.log).toEqual(['A duck', 'C walk']);
    battle.runRound();
    expect(turnsOf(events).join('')).toBe('ACABC');
  });

  it('counts one turn for an effect, however many beats it has', () => {
    const until = { at: 'turnEnd', count: 2 };
    const { battle } = beats(
      { A: 'walk walk walk' },
      {
        hooks: { battleStart: (ctx) => ctx.addEffect({ kind: 'ward', on: 'A', until }) },
        effects: { ward: {} },
      },
    );
    const left = () => (battle.runRound(), battle.actorInfo('A').effects.length);
    expect([left(), left()]).toEqual([1, 0]);
  });

  it('plays the cards of those who time out, and hides a later beat from the other side', () => {
    const deck = [{ id: 'x' }];
    const { battle } = smallBattle(
      {
        order: byBeats(),
        planning: 'simultaneous',
        deadline: { ticks: 1 },
        deck: { handSize: 1 },
        feats: FEATS,
      },
      { actors: [{ id: 'A', deck }, 'B'] },
    );
    battle.runRound();
    battle.declare('A', { feat: 'ponder', card: 'x' });
    battle.declare('A', { feat: 'duck' });
    battle.tick();
    battle.runRound();
    expect(JSON.stringify(battle.view('B'))).not.toContain('duck');
    battle.choose('A', [0]);
    battle.runRound();
    expect(battle.state.log).toEqual(['A left', 'A duck']);
    expect(battle.actorInfo('A').deck.discard).toEqual(deck);
  });

  it('forecasts one turn for each actor in a round', () => {
    const { battle } = beats({ A: 'walk walk', B: '' });
    expect(battle.forecast(3).map(({ actor, round }) => actor + round)).toEqual(['A1', 'B1', 'A2']);
  });

  it('refuses onTurn planning', () => {
    expect(() => beats({}, { planning: 'onTurn' })).toThrow(/Use "simultaneous"/);
  });
});

describe('drivers and history', () => {
  const rules = {
    order: byBeats(),
    planning: 'simultaneous',
    feats: FEATS,
    hooks: {
      beforeAction: (ctx, { feat }) => feat === 'walk' && ctx.offer(ctx.actor, [{ feat: 'duck' }]),
    },
  };
  const orders = ({ requests }) =>
    requests[0].actor === 'A' ? 'dash ponder walk' : 'dash dash ponder';

  it('plays alike on every driver', () => expectDriversAgree(rules, orders));
  it('saves, forks and replays at every step', () => expectHistoryAgrees(rules, orders));

  it('presents the cues of an instant at once, and waits for them all', async () => {
    const { battle } = beats({ A: 'dash', B: 'dash' });
    const shown = [];
    await battle.playRound({
      async present({ type, cue, actor }) {
        if (type !== 'cue') return;
        shown.push(`+${cue}`);
        if (actor === 'A') await new Promise((resolve) => setTimeout(resolve));
        else await Promise.resolve();
        shown.push(`-${cue}`);
      },
    });
    expect(shown.join(' ')).toBe('+A1 +B1 -B1 -A1 +A2 +B2 -B2 -A2');
  });

  it('loses and repeats no cue when a presenter rejects', async () => {
    const { battle } = beats({ A: 'dash', B: 'dash' });
    const shown = [];
    const present = async ({ cue }) => {
      if (cue) shown.push(cue);
      if (cue === 'A1') throw new Error('No sprite');
    };
    await expect(battle.playRound({ present })).rejects.toThrow('No sprite');
    await battle.playRound({ present });
    expect(shown).toEqual(['A1', 'B1', 'A2', 'B2']);
  });

  it('undoes the commit that set a beat off', () => {
    const { battle } = smallBattle({ ...rules, planning: 'ahead' }, { actors: ['A'], undo: true });
    battle.runRound();
    plan(battle, { A: 'dash' });
    expect(battle.runRound()).toBe('roundEnd');
    battle.undo();
    expect([battle.state.log, battle.queued('A').length]).toEqual([[], 1]);
  });
});
