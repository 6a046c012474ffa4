import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { byTable, finishRound, ofType, smallBattle } from '../support/battles.js';

const unlessHidden = (ctx, id) => !ctx.state.hidden.includes(id);
const ids = (view) => view.actors.map(({ id }) => id);
const types = (events) => events.map(({ type }) => type);
const viaJson = (data) => JSON.parse(JSON.stringify(data));
const fault = () => {
  throw new Error('a fault');
};
const feats = {
  hide: { run: (ctx) => ctx.state.hidden.push(ctx.actor) },
  show: { run: (ctx) => (ctx.state.hidden = []) },
  trap: { targeted: true, run: (ctx, { target }) => ctx.state.log.push(target) },
  shout: { run: (ctx) => ctx.cue('boo') },
  curse: {
    targeted: true,
    run: (ctx, { target }) => ctx.addEffect({ kind: 'hex', on: target, source: ctx.actor }),
  },
};
const secretTraps = (_, { action }) => (action.feat === 'trap' ? { feat: 'trap' } : action);

/** A hero against an orc and a spy, who starts hidden. */
function foggy(fog = {}, rules = {}, options = {}) {
  const made = smallBattle(
    {
      view: () => null,
      effects: { hex: {} },
      ...rules,
      feats: { ...feats, ...rules.feats },
      fog: { actor: unlessHidden, ...fog },
    },
    {
      state: { hidden: ['spy'], log: [] },
      actors: [
        { id: 'hero', side: 'us' },
        { id: 'spy', side: 'them' },
        { id: 'orc', side: 'them' },
      ],
      ...options,
    },
  );
  const seen = (side) => made.events.flatMap((event) => made.battle.viewEvent(event, side) ?? []);
  const play = (actor, action) => {
    made.battle.declare(actor, action);
    return finishRound(made.battle);
  };
  return { ...made, seen, play };
}

describe('the parts', () => {
  test('with none of them, a side sees all', () => {
    const { battle, events, seen, play } = foggy({ actor: undefined });
    play('spy', { feat: 'shout' });
    expect(ids(battle.view('us'))).toEqual(['hero', 'spy', 'orc']);
    expect(types(seen('us'))).toEqual(types(events));
  });

  test('a side sees its own actors whole, whatever the rules say', () => {
    const none = () => undefined;
    const { battle, seen, play } = foggy({ actor: none, action: none, cue: none, effect: none });
    battle.declare('spy', { feat: 'shout' });
    play('spy', { feat: 'curse', target: 'orc' });
    expect(ids(battle.view('them'))).toEqual(['spy', 'orc']);
    expect(ofType(seen('them'), 'actionStart')[1].action).toEqual({ feat: 'curse', target: 'orc' });
    expect(ofType(seen('them'), 'cue')).toMatchObject([{ actor: 'spy', cue: 'boo' }]);
    expect(battle.view('them').actors[1].effects).toMatchObject([{ kind: 'hex', source: 'spy' }]);
  });

  test('a listed spectator is judged, and any other side sees no actors', () => {
    const { battle, seen, play } = foggy({ spectators: ['audience'] });
    play('orc', { feat: 'shout' });
    expect(ids(battle.view('audience'))).toEqual(['hero', 'orc']);
    expect(ofType(seen('audience'), 'cue')).toHaveLength(1);
    expect(ids(battle.view('stranger'))).toEqual([]);
    expect(types(seen('stranger'))).toEqual(['roundStart', 'roundEnd']);
  });

  test('a side that joins later is judged from then on', () => {
    const { battle } = foggy();
    battle.join({ id: 'wolf', side: 'wild' });
    finishRound(battle);
    expect(ids(battle.view('wild'))).toEqual(['hero', 'orc', 'wolf']);
  });

  test.each([
    ['actor', 'turnStart'],
    ['action', 'actionStart'],
    ['cue', 'cue'],
    ['effect', 'effectAdded'],
  ])('a throw in `%s` hides, and play goes on', (part, type) => {
    const count = (fog) => {
      const { battle, seen, play } = foggy(fog);
      battle.declare('orc', { feat: 'shout' });
      expect(play('orc', { feat: 'curse', target: 'orc' })).toBe('roundEnd');
      return ofType(seen('us'), type).filter(({ actor }) => actor !== 'hero').length;
    };
    expect(count({})).toBeGreaterThan(0);
    expect(count({ [part]: fault })).toBe(0);
  });

  test('a rule is a query, so it cannot change the battle', () => {
    const { battle } = foggy({ actor: (ctx, id) => ctx.leave(id) });
    finishRound(battle);
    expect(battle.actors()).toEqual(['hero', 'spy', 'orc']);
    expect(ids(battle.view('us'))).toEqual(['hero']);
  });

  test('`effect` can trim an effect, in events and in the view', () => {
    const { battle, seen, play } = foggy({ effect: (_, { source, ...rest }) => rest });
    play('orc', { feat: 'curse', target: 'orc' });
    const [{ effect }] = ofType(seen('us'), 'effectAdded');
    expect([effect.kind, effect.source]).toEqual(['hex', undefined]);
    expect(battle.view('us').actors[1].effects).toEqual([effect]);
  });

  test('`view` gets a context for queries', () => {
    const { battle } = foggy({}, { view: (_, side, ctx) => ctx.actors(side) });
    expect(battle.view('them').state).toEqual(['spy', 'orc']);
  });
});

describe('the verdict', () => {
  test('stays as it was, however late the event is viewed', () => {
    const { battle, events, play } = foggy();
    play('spy', { feat: 'shout' });
    play('spy', { feat: 'show' });
    play('spy', { feat: 'shout' });
    play('spy', { feat: 'hide' });
    const cues = ofType(events, 'cue').map((event) => battle.viewEvent(viaJson(event), 'us'));
    expect(cues).toEqual([undefined, expect.objectContaining({ actor: 'spy', cue: 'boo' })]);
    expect(cues[1]).not.toHaveProperty('seenBy');
  });

  test('is kept by a save at any event', () => {
    const rest = (battle) => {
      const seen = [];
      for (let event; event?.type !== 'roundEnd';) {
        event = battle.step();
        seen.push(battle.viewEvent(event, 'us') ?? null);
      }
      return viaJson(seen);
    };
    const start = () => {
      const made = foggy({ action: secretTraps });
      for (const feat of ['shout', 'show', 'trap', 'hide'])
        made.battle.declare('spy', feat === 'trap' ? { feat, target: 'well' } : { feat });
      return made;
    };
    const all = rest(start().battle);
    for (let taken = 0; taken < all.length; taken++) {
      const { battle, rules } = start();
      for (let i = 0; i < taken; i++) battle.step();
      expect(rest(Battle.load(rules, viaJson(battle.save())))).toEqual(all.slice(taken));
    }
  });

  test.each([
    ['spy', undefined],
    ['orc', { actor: 'orc', action: { feat: 'trap' } }],
  ])('applies to the `cause` of what the %s sets off', (actor, cause) => {
    const trap = { targeted: true, run: (ctx) => ctx.followUp({ feat: 'wait' }, 'hero') };
    const { seen, play } = foggy({ action: secretTraps }, { feats: { trap } });
    play(actor, { feat: 'trap', target: 'well' });
    const start = ofType(seen('us'), 'actionStart').at(-1);
    expect(start.actor).toBe('hero');
    expect(start.cause).toEqual(cause && { ...cause, id: expect.any(Number) });
  });

  test('applies to requests and `active`', () => {
    const { battle } = foggy({}, { planning: 'onTurn', order: byTable({ spy: 1 }) });
    battle.runRound();
    expect(battle.view('them')).toMatchObject({ active: 'spy', requests: [{ actor: 'spy' }] });
    expect(battle.view('us')).toMatchObject({ active: undefined, requests: [] });
  });

  test('gives a side the end of each start that it saw', () => {
    const { seen, play } = foggy();
    play('orc', { feat: 'hide' });
    expect(types(seen('us').filter(({ actor }) => actor === 'orc'))).toEqual([
      'declared',
      'turnStart',
      'actionStart',
      'actionEnd',
      'vanished',
      'turnEnd',
    ]);
  });
});

describe('a hidden actor', () => {
  test('is absent, with its turns, actions, cues and effects', () => {
    const { battle, seen, play } = foggy();
    battle.declare('spy', { feat: 'shout' });
    battle.declare('spy', { feat: 'curse', target: 'spy' });
    play('spy', { feat: 'curse', target: 'hero' });
    expect(ofType(seen('us'), 'effectAdded')).toMatchObject([{ effect: { on: 'hero' } }]);
    expect(JSON.stringify([seen('us'), battle.view('us')])).not.toMatch(/spy|boo|curse/);
  });

  test('has its cues passed by `cue`, without `actor`', () => {
    const { seen, play } = foggy({ cue: (_, cue) => `a distant ${cue}` });
    play('spy', { feat: 'shout' });
    expect(ofType(seen('us'), 'cue')).toEqual([{ type: 'cue', round: 1, cue: 'a distant boo' }]);
  });

  test('appears and vanishes, for the side concerned alone', () => {
    const { battle, seen, play } = foggy();
    battle.declare('spy', { feat: 'show' });
    play('spy', { feat: 'hide' });
    const comings = (side) => seen(side).filter(({ to }) => to);
    expect(comings('us')).toEqual([
      { type: 'appeared', round: 1, actor: 'spy', side: 'them', to: 'us' },
      { type: 'vanished', round: 1, actor: 'spy', to: 'us' },
    ]);
    expect(comings('them')).toEqual([]);
  });

  test('changes no recording by appearing: it replays under rules without fog', () => {
    const { battle, play } = foggy({}, {}, { record: true });
    play('spy', { feat: 'show' });
    play('orc', { feat: 'hide' });
    const { rules } = smallBattle({ feats, effects: { hex: {} } });
    const replay = Battle.replay(rules, viaJson(battle.recording()));
    while (replay.replaying) replay.step();
    expect(replay.checksum()).toBe(battle.checksum());
  });

  test.each([
    ['wait', true],
    ['hide', true],
    ['show', false],
  ])('bars undo by appearing: after `%s`, canUndo is %s', (feat, canUndo) => {
    const { battle } = foggy({}, { planning: 'onTurn' }, { undo: true });
    battle.runRound();
    battle.declare('hero', { feat });
    battle.runRound();
    expect(battle.canUndo()).toBe(canUndo);
  });

  test('does not bar undo by being seen, which would tell that somebody watches', () => {
    const state = { hidden: ['hero', 'spy', 'orc'], log: [] };
    const emerge = { run: (ctx) => ctx.state.hidden.shift() };
    const { battle, seen } = foggy(
      {},
      { planning: 'onTurn', feats: { emerge } },
      { state, undo: true },
    );
    battle.runRound();
    battle.declare('hero', { feat: 'emerge' });
    battle.runRound();
    expect(ofType(seen('them'), 'appeared')).toMatchObject([{ actor: 'hero' }]);
    battle.undo('us');
    expect(ids(battle.view('them'))).toEqual(['spy', 'orc']);
  });

  test('is unknown to `apply`, just as one that does not exist', () => {
    const commit = (battle, actor) => battle.apply({ type: 'commit', actor }, { side: 'us' });
    const without = foggy({}, {}, { actors: [{ id: 'hero', side: 'us' }] });
    expect(commit(foggy().battle, 'spy')).toEqual(commit(without.battle, 'spy'));
    expect(commit(foggy().battle, 'spy').code).toBe('unknownActor');
    expect(commit(foggy().battle, 'orc').code).toBe('forbidden');
  });

  test('leaves a side the same views and events, whatever it does', () => {
    const told = (...actions) => {
      const { battle, seen, play } = foggy();
      for (const action of actions) battle.declare('spy', action);
      play('orc', { feat: 'shout' });
      const noIds = (key, value) => (key === 'id' && typeof value === 'number' ? 0 : value);
      return JSON.stringify([seen('us'), battle.view('us')], noIds);
    };
    expect(told({ feat: 'shout' }, { feat: 'curse', target: 'spy' })).toBe(told());
  });
});

test('an ambusher in the order is named by no view or event until it is seen', () => {
  const { battle } = foggy({}, { order: byTable({ spy: 9, hero: 5, orc: 1 }) });
  const told = [];
  const watch = () => {
    for (let event; event?.type !== 'roundEnd';) {
      event = battle.step();
      told.push(battle.viewEvent(event, 'us'), battle.view('us'));
    }
  };
  battle.declare('spy', { feat: 'shout' });
  watch();
  expect(JSON.stringify(told)).not.toContain('spy');
  battle.declare('spy', { feat: 'show' });
  watch();
  expect(told.find((each) => each?.actor === 'spy').type).toBe('appeared');
  expect(ids(battle.view('us'))).toEqual(['spy', 'hero', 'orc']);
});

test('the opponent sees that a trap was laid, and never where', () => {
  const { battle, seen } = foggy({ action: secretTraps });
  battle.declare('orc', { feat: 'trap', target: 'well' });
  const views = [battle.view('us')];
  while (battle.step().type !== 'roundEnd') views.push(battle.view('us'));
  expect(views[0].actors[1].queued).toMatchObject([{ action: { feat: 'trap' } }]);
  expect(ofType(seen('us'), 'actionStart')).toMatchObject([{ action: { feat: 'trap' } }]);
  expect(JSON.stringify([views, seen('us')])).not.toContain('well');
  expect(JSON.stringify(seen('them'))).toContain('well');
});

test('the reason for a fizzle is withheld if `action` disguised a field', () => {
  const trap = { targeted: true, canRun: (ctx) => ctx.round < 1 || 'The well is dry.', run() {} };
  const disguise = (_, { action }) => ({ ...action, target: 'somewhere' });
  const { seen, play } = foggy({ action: disguise }, { feats: { trap } });
  play('orc', { feat: 'trap', target: 'well' });
  expect(ofType(seen('us'), 'actionDropped').map(({ message }) => message)).toEqual([undefined]);
});
