import { Battle, byBeats, byLineup, defineRules } from 'roundkeeper';
import { describe, expect, test } from 'vitest';

const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** Collects what a side is told, in short. */
function toldTo(battle, side) {
  const told = [];
  battle.on('event', (whole) => {
    const event = battle.viewEvent(whole, side);
    if (event) told.push([event.type, event.actor, event.cue].filter(Boolean).join(' '));
  });
  return told;
}

describe('a hidden teammate', () => {
  const rulesWith = (settings) =>
    defineRules({
      planning: 'onTurn',
      feats: {
        step: { run() {} },
        stare: {
          *run() {
            yield 'stares';
          },
        },
      },
      fog: { actor: (_ctx, id) => id !== 'ghost' },
      ...settings,
    });
  const start = (rules, foes) =>
    new Battle(rules, { state: {}, actors: [...foes.map((id) => ({ id, side: 'foes' })), 'hero'] });
  const step = (actor) => ({ type: 'declare', actor, action: { feat: 'step' } });
  const commit = (actor) => ({ type: 'commit', actor });
  const INPUTS = [
    step('ghost'),
    step('bat'),
    step('ghost'),
    step('ghost'),
    step('rat'),
    step('bat'),
    commit('ghost'),
    commit('bat'),
    step('rat'),
    commit('rat'),
  ];

  /** What the hero gets, with who is active after each input that it could have seen. */
  function watch(rules, foes, reload) {
    let battle = start(rules, foes);
    let told = toldTo(battle, 'hero');
    const all = [];
    battle.runRound();
    for (const input of INPUTS) {
      if (foes.includes(input.actor)) expect(battle.apply(input)).toEqual({ ok: true });
      all.push(battle.view('hero').active);
      battle.runRound();
      all.push(...told.splice(0), battle.view('hero').active);
      if (reload) told = toldTo((battle = Battle.load(rules, viaJson(battle.save()))), 'hero');
    }
    return all;
  }

  test.each([
    ['its side', {}],
    ['its group', { order: byLineup({ lineup: (ctx) => [ctx.actors('foes'), 'hero'] }) }],
  ])('does not show in who of %s is active or asked', (_name, settings) => {
    const rules = rulesWith(settings);
    const alone = watch(rules, ['rat', 'bat']);
    expect(alone).toEqual(expect.arrayContaining(['rat', 'bat', 'request rat', 'request bat']));
    for (const foes of [
      ['ghost', 'rat', 'bat'],
      ['rat', 'ghost', 'bat'],
      ['rat', 'bat', 'ghost'],
    ]) {
      expect(watch(rules, foes)).toEqual(alone);
      expect(watch(rules, foes, true)).toEqual(alone);
    }
  });

  test('does not hide its own side from the requests that it reopens', () => {
    const battle = start(rulesWith(), ['rat', 'ghost']);
    battle.runRound();
    const told = toldTo(battle, 'foes');
    battle.apply(step('ghost'));
    battle.runRound();
    expect(told.slice(-2)).toEqual(['request rat', 'request ghost']);
  });

  test('does not take the place of a seen action in a beat', () => {
    const rules = rulesWith({ planning: 'free', order: byBeats() });
    const battle = start(rules, ['ghost', 'rat']);
    for (const id of ['ghost', 'rat']) battle.declare(id, { feat: 'stare' });
    while (battle.step().type !== 'cue');
    expect(battle.currentAction.actor).toBe('ghost');
    expect(battle.view('hero')).toMatchObject({ active: 'rat', currentAction: { actor: 'rat' } });
  });
});

describe('a cue', () => {
  function play(run, { state = {}, fog } = {}) {
    const rules = defineRules({
      feats: { act: { run } },
      fog: { actor: (ctx, id) => ctx.has('lookout') && !ctx.state[id], ...fog },
    });
    const ours = ['lookout', 'cook'].map((id) => ({ id, side: 'us' }));
    const battle = new Battle(rules, { state, actors: ['wolf', ...ours] });
    battle.declare('wolf', { feat: 'act' });
    const told = toldTo(battle, 'us');
    battle.runRound();
    return told.filter((line) => /cue|wolf|pup/.test(line) && !/turn|action/.test(line));
  }

  test('is told if it was seen as it was made, and the next is not', () => {
    const told = play((ctx) => {
      ctx.cue('bites');
      ctx.leave('lookout');
      ctx.cue('slinks off');
    });
    expect(told).toEqual(['cue wolf bites', 'vanished wolf']);
  });

  test('goes through fog.cue as it is made', () => {
    const fog = { cue: (ctx, cue) => (ctx.has('lookout') ? cue : 'a noise') };
    const told = play(
      (ctx) => {
        ctx.cue('bites');
        ctx.leave('lookout');
        ctx.cue('howls');
      },
      { fog },
    );
    expect(told).toEqual(['cue wolf bites', 'cue a noise', 'vanished wolf']);
  });

  test('shows an actor that is in sight only for that instant', () => {
    const told = play(
      (ctx) => {
        ctx.state.wolf = false;
        ctx.cue('darts past');
        ctx.state.wolf = true;
      },
      { state: { wolf: true } },
    );
    expect(told).toEqual(['appeared wolf', 'cue wolf darts past', 'vanished wolf']);
  });

  test('stays hidden if its actor was never in sight', () => {
    expect(play((ctx) => ctx.cue('prowls'), { state: { wolf: true } })).toEqual([]);
  });
});

test('of the sides that have no actors, only the first and the last keep their sight', () => {
  const rules = defineRules({
    feats: {},
    fog: { actor: () => true },
    hooks: {
      roundStart(ctx) {
        ctx.leave(ctx.round - 1);
        ctx.join(ctx.round);
      },
    },
  });
  const battle = new Battle(rules, { state: {}, actors: ['hero', 0] });
  while (battle.round < 130) battle.runRound();
  const seesHero = (side) => battle.view(side).actors.some(({ id }) => id === 'hero');
  expect([0, 49, 50, 79, 80, 130].map(seesHero)).toEqual([true, true, false, false, true, true]);
  expect(battle.save().fog).toHaveLength(102);
});
