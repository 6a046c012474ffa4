import { Battle, byBeats, byCharge, bySides, defineRules, SaveError } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import {
  byTable,
  EVENT_TYPES,
  finishRound,
  ofType,
  smallBattle,
  turnsOf,
} from '../support/battles.js';
import { expectDriversAgree, expectHistoryAgrees, logged, PAIR, plan, trace } from './support.js';

const feats = { walk: logged, shoot: logged };
const MOVE = { name: 'move', feats: ['walk'] };
const FIRE = { name: 'fire', feats: ['shoot'] };
const SECRET = { name: 'plot', planning: 'simultaneous', feats: ['walk', 'shoot'], plays: [] };
const PLOTTED = [
  SECRET,
  { name: 'move', feats: [], plays: ['walk'] },
  { name: 'fire', feats: [], plays: ['shoot'] },
];

function staged(rules = {}, options = PAIR) {
  const made = smallBattle(
    { stages: [MOVE, FIRE], ...rules, feats: { ...feats, ...rules.feats } },
    options,
  );
  const events = [];
  for (const type of new Set([...EVENT_TYPES, 'stageStart', 'stageEnd']))
    made.battle.on(type, (event) => events.push(event));
  return { ...made, events };
}
const refusal = (battle, actor, feat) =>
  battle.apply({ type: 'declare', actor, action: { feat } }).code;

describe('a round in stages', () => {
  it('moves everyone and then fights in one round, where a poison ticks once', () => {
    const { battle } = staged({
      hooks: { battleStart: (ctx) => ctx.addEffect({ kind: 'poison', on: 'A' }) },
      effects: { poison: { roundEnd: (ctx) => ctx.state.log.push('poison') } },
    });
    plan(battle, { A: 'shoot walk', B: 'walk shoot' });
    expect([battle.runRound(), battle.round]).toEqual(['roundEnd', 1]);
    expect(battle.state.log).toEqual(['A walk', 'B walk', 'A shoot', 'B shoot', 'poison']);
  });

  it('runs the hooks of real turns within those of the stage, and tells each its stage', () => {
    const names = ['roundStart', 'stageStart', 'turnStart', 'turnEnd', 'stageEnd', 'roundEnd'];
    const hooks = Object.fromEntries(
      names.map((at) => [at, (ctx) => ctx.state.log.push(`${at} ${ctx.stage}`)]),
    );
    const { battle } = staged({ hooks }, { actors: ['A'] });
    battle.runRound();
    const within = (stage) => names.slice(1, -1).map((at) => `${at} ${stage}`);
    expect(battle.state.log).toEqual([
      'roundStart undefined',
      ...within('move'),
      ...within('fire'),
      'roundEnd undefined',
    ]);
  });

  it('holds a stage only when its rule says so, and only for its sides', () => {
    const deploy = { name: 'deploy', when: (ctx) => ctx.round === 1, sides: ['B'] };
    const { battle, events } = staged({ stages: [deploy, MOVE] });
    battle.runRound();
    expect(turnsOf(events).join('')).toBe('BAB');
    battle.runRound();
    expect(ofType(events, 'stageStart').map(({ stage }) => stage)).toEqual([
      'deploy',
      'move',
      'move',
    ]);
  });

  it('takes order, planning and budget from the stage, or else from the rules', () => {
    const { battle } = staged({
      planning: 'onTurn',
      budget: 3,
      order: byTable({ B: 1 }),
      stages: [MOVE, { ...FIRE, order: bySides(), planning: 'simultaneous', budget: 1 }],
    });
    const seen = () => [
      battle.runRound(),
      battle.stage,
      battle.view('A').stage,
      battle.requests.map(({ actor }) => actor).join(''),
      battle.actorInfo('B').budget,
    ];
    expect(seen()).toEqual(['waiting', 'move', 'move', 'B', 3]);
    expect(refusal(battle, 'B', 'shoot')).toBe('notAllowed');
    battle.commit('B');
    battle.runRound();
    battle.commit('A');
    expect(seen()).toEqual(['waiting', 'fire', 'fire', 'AB', 1]);
  });

  it('gives no turns to a stage that only plans, and asks nobody where nothing is declared', () => {
    const { battle, events } = staged({ planning: 'onTurn', stages: PLOTTED });
    battle.runRound();
    plan(battle, { A: 'shoot walk', B: 'walk' });
    expect(battle.runRound()).toBe('roundEnd');
    expect(turnsOf(events).join('')).toBe('ABAB');
    expect(battle.state.log).toEqual(['A walk', 'B walk', 'A shoot']);
  });

  it('locks an action that waits, and keeps it secret until it starts', () => {
    const talk = { name: 'talk', planning: 'onTurn', feats: ['wait'] };
    const { battle, events } = staged({ stages: [SECRET, talk, ...PLOTTED.slice(1)] });
    battle.runRound();
    const id = battle.declare('A', { feat: 'shoot' });
    plan(battle, { A: '', B: '' });
    battle.runRound();
    expect([battle.stage, battle.requests[0].actor]).toEqual(['talk', 'A']);
    expect(battle.apply({ type: 'retract', actor: 'A', id }).code).toBe('notAllowed');
    expect(JSON.stringify(battle.view('A'))).toContain('shoot');
    expect(JSON.stringify(battle.view('B'))).not.toContain('shoot');
    finishRound(battle);
    const told = events
      .map((event) => battle.viewEvent(event, 'B'))
      .filter((event) => event?.action);
    expect(told.map(({ type }) => type)).toEqual(['actionStart', 'actionEnd']);
  });

  it("cancels what is left before the round's last hook, and discards its card", () => {
    const { battle, events } = staged(
      {
        deck: { handSize: 1 },
        stages: [SECRET, PLOTTED[1], { ...PLOTTED[2], when: () => false }],
        hooks: { roundEnd: (ctx) => ctx.state.log.push(ctx.queued('A').length) },
      },
      { actors: [{ id: 'A', deck: [{ id: 'arrow' }] }, 'B'] },
    );
    battle.runRound();
    battle.declare('A', { feat: 'shoot', card: 'arrow' });
    finishRound(battle);
    const [dropped] = ofType(events, 'actionDropped');
    expect([dropped.reason, battle.viewEvent(dropped, 'B')]).toEqual(['cancelled', undefined]);
    expect(battle.state.log).toEqual([0]);
    expect(battle.actorInfo('A').deck.discard).toEqual([{ id: 'arrow' }]);
  });

  it('plays follow-ups, reactions and the inner actions of a wait in any stage', () => {
    const walk = {
      waits: true,
      *run(ctx) {
        yield* ctx.play({ feat: 'shoot' });
        ctx.followUp({ feat: 'shoot' });
        ctx.offer('B', [{ feat: 'shoot' }]);
      },
    };
    const shoot = { run: (ctx) => ctx.state.log.push(ctx.actor + ctx.stage) };
    const { battle } = staged({ feats: { walk, shoot } });
    plan(battle, { A: 'walk' });
    battle.runRound();
    battle.react('B', 0);
    battle.runRound();
    expect(battle.state.log).toEqual(['Amove', 'Amove', 'Bmove']);
  });

  it('gives each turn its own countdown', () => {
    const { battle, events } = staged(
      { planning: 'onTurn', deadline: { ticks: 3 } },
      { actors: ['A'] },
    );
    battle.runRound();
    battle.tick(3);
    battle.runRound();
    expect([battle.stage, battle.requests[0].ticksLeft]).toEqual(['fire', 3]);
    expect(trace(events, 'timeout')).toEqual(['timeout A']);
  });

  it('has no stageEnd if the battle ends in the stage', () => {
    const { battle, events } = staged({ feats: { shoot: { run: (ctx) => ctx.endBattle() } } });
    plan(battle, { A: 'shoot' });
    expect(battle.runRound()).toBe('battleEnd');
    expect(trace(events, 'stageEnd')).toEqual(['stageEnd move']);
  });
});

describe('edits, joins and leaves', () => {
  it.each([
    ['actNext', (ctx) => ctx.actNext('C'), 'ACB ABC'],
    ['extraTurn', (ctx) => ctx.extraTurn('A'), 'AABC ABC'],
    ['skipTurn', (ctx) => ctx.skipTurn('B'), 'AC ABC'],
    ['skipTurn, once its turn is past', (ctx) => ctx.skipTurn('A'), 'ABC BC'],
    ['setInitiative', (ctx) => ctx.setInitiative('C', 9), 'ACB ABC'],
    ['leave', (ctx) => ctx.leave('B'), 'AC AC'],
    ['join', (ctx) => ctx.join('D'), 'ABC DABC'],
  ])('%s in the first stage', (_, run, expected) => {
    const order = byTable({ D: 5 }, { rescore: 'once' });
    const { battle, events } = staged({ order, feats: { walk: { run } } }, {});
    plan(battle, { A: 'walk' });
    battle.runRound();
    const fire = events.findIndex(({ stage }) => stage === 'fire');
    const turns = [events.slice(0, fire), events.slice(fire)].map((part) => turnsOf(part).join(''));
    expect(turns.join(' ')).toBe(expected);
  });

  it.each([
    ['scores', byTable({}, { rescore: 'once' }), (ctx) => ctx.setInitiative('B', 9)],
    ['lead', bySides(), (ctx) => ctx.passLead('B')],
  ])("keeps each stage's own %s for the next round", (_, order, run) => {
    const { battle, events } = staged({ order, feats: { walk: { run } } });
    plan(battle, { A: 'walk' });
    battle.runRound();
    battle.runRound();
    expect(turnsOf(events).join('')).toBe('ABABBAAB');
  });

  it('drops the waiting actions of an actor that leaves', () => {
    const { battle, events } = staged({ feats: { walk: { run: (ctx) => ctx.leave('B') } } });
    plan(battle, { A: 'walk', B: 'shoot' });
    battle.runRound();
    expect(ofType(events, 'actionDropped')).toMatchObject([{ actor: 'B', reason: 'left' }]);
  });
});

describe('between stages', () => {
  const last = (ctx) => ctx.stage === 'fire';

  it.each([
    ['roundStart', true, 'BAABBAAB'],
    ['roundEnd', false, 'ABABABAB'],
  ])('an edit in %s answers %s', (hook, answer, turns) => {
    const { battle, events } = staged({
      hooks: { [hook]: (ctx) => ctx.state.log.push(ctx.actNext('B')) },
    });
    battle.runRound();
    battle.runRound();
    expect([battle.state.log[0], turnsOf(events).join('')]).toEqual([answer, turns]);
  });

  it('reads turns by the stage in progress', () => {
    const turnStart = (ctx) =>
      last(ctx) &&
      ctx.state.log.push(
        ctx
          .actors()
          .map((id) => ctx.turnOf(id))
          .join(),
      );
    const { battle } = staged(
      { stages: [MOVE, { ...FIRE, sides: ['B', 'C'] }], hooks: { turnStart } },
      {},
    );
    battle.runRound();
    expect(battle.state.log).toEqual(['none,open,coming', 'none,done,open']);
  });

  it("plays what a rule enqueues in its feat's stage, or at once if no stage lists it", () => {
    const walk = { run: (ctx) => ['shoot', 'trip'].forEach((feat) => ctx.enqueue({ feat })) };
    const { battle } = staged({ feats: { walk, trip: logged } });
    plan(battle, { A: 'walk', B: 'walk' });
    battle.runRound();
    expect(battle.state.log).toEqual(['A trip', 'B trip', 'A shoot', 'B shoot']);
  });

  it("holds declarations between rounds to each stage's own budget", () => {
    const { battle } = staged({ budget: 1 });
    const codes = ['walk', 'shoot', 'walk', 'wait'].map((feat) => refusal(battle, 'A', feat));
    expect(codes).toEqual([undefined, undefined, 'overBudget', 'notAllowed']);
  });
});

describe('effects', () => {
  it.each([
    [{ at: 'stageEnd' }, '1 move'],
    [{ at: 'stageEnd', count: 3 }, '2 move'],
    [{ at: 'stageEnd', stage: 'fire' }, '1 fire'],
    [{ at: 'turnEnd' }, '1 fire'],
    [{ at: 'turnEnd', stage: 'move' }, '2 move'],
    [{ at: 'turnStart', stage: 'fire', count: 2 }, '2 fire'],
  ])('until %j ends in %s', (until, expected) => {
    const { battle } = staged({
      feats: { walk: { run: (ctx) => ctx.addEffect({ kind: 'ward', on: 'A', until }) } },
      effects: { ward: { expire: (ctx) => ctx.state.log.push(`${ctx.round} ${ctx.stage}`) } },
    });
    plan(battle, { A: 'walk' });
    for (let round = 0; round < 3; round++) battle.runRound();
    expect(battle.state.log).toEqual([expected]);
  });
});

describe('forecasts', () => {
  it.each([
    ['runs through plain stages', {}, 'Amove Bmove Afire Bfire Amove'],
    ['stops before a stage with a condition', { when: () => true }, 'Amove Bmove'],
    ['stops before secret planning', { planning: 'simultaneous' }, 'Amove Bmove'],
  ])('%s', (_, fire, expected) => {
    const { battle } = staged({ stages: [MOVE, { ...FIRE, ...fire }] });
    expect(
      battle
        .forecast(5)
        .map(({ actor, stage }) => actor + stage)
        .join(' '),
    ).toBe(expected);
  });
});

describe('drivers and history', () => {
  const shoot = {
    waits: true,
    *run(ctx) {
      yield 'aim';
      ctx.state.log.push(yield* ctx.choose(ctx.actor, 'where', ['head', 'leg']));
    },
  };
  const rules = {
    order: byTable({ B: 1 }),
    stages: [...PLOTTED, { name: 'rally', planning: 'onTurn', feats: ['wait'] }],
    feats: { walk: logged, shoot },
  };
  const orders = ({ stage }) => (stage === 'plot' ? 'shoot walk' : 'wait');

  it('plays alike on every driver', () => expectDriversAgree(rules, orders));
  it('saves, forks and replays at every step', () => expectHistoryAgrees(rules, orders));

  it('undoes a commit that ended a stage', () => {
    const { battle } = staged({ planning: 'onTurn' }, { actors: ['A'], undo: true });
    battle.runRound();
    const before = battle.checksum();
    battle.commit('A');
    battle.runRound();
    expect(battle.stage).toBe('fire');
    battle.undo();
    expect([battle.stage, battle.checksum()]).toEqual(['move', before]);
  });

  it('names the stage of a save that the rules have lost, unless migrate renames it', () => {
    const { battle } = staged({ planning: 'onTurn' });
    battle.runRound();
    const saved = battle.save();
    const renamed = { planning: 'onTurn', stages: [{ ...MOVE, name: 'march' }, FIRE] };
    const load = (more) => Battle.load(staged({ ...renamed, ...more }).rules, saved);
    expect(load).toThrow(SaveError);
    expect(load).toThrow(/"move"/);
    const migrate = (old) => JSON.parse(JSON.stringify(old).replaceAll('"move"', '"march"'));
    const loaded = load({ version: saved.version + 1, migrate });
    expect([loaded.stage, finishRound(loaded)]).toEqual(['march', 'roundEnd']);
  });
});

describe('defineRules refuses', () => {
  const clock = byCharge({ speed: () => 1 });
  it.each([
    ['no stages', { stages: [] }, /at least one stage/],
    ['a name used twice', { stages: [MOVE, MOVE] }, /stages\[1\]\.name/],
    ['a misspelt key', { stages: [{ name: 'x', feat: [] }] }, /feats/],
    ['an unknown feat', { stages: [{ name: 'x', plays: ['wlak'] }] }, /wlak/],
    ['a feat that no later stage plays', { stages: [FIRE, SECRET, MOVE] }, /"shoot".*"plot"/],
    [
      'asking on turns that never come',
      { stages: [{ ...SECRET, planning: 'onTurn' }] },
      /Use planning/,
    ],
    ['byCharge in the rules', { order: clock, stages: [MOVE] }, /Use byInitiative/],
    ['byCharge in a stage', { stages: [{ ...MOVE, order: clock }] }, /Use byInitiative/],
    [
      'beats that inherit onTurn',
      { planning: 'onTurn', stages: [{ ...MOVE, order: byBeats() }] },
      /Use "simultaneous"/,
    ],
  ])('%s', (_, rules, message) => {
    expect(() => defineRules({ feats, ...rules })).toThrow(message);
  });
});
