import { Battle, makeSeededRng } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { MAPS } from '../../examples/squad/maps.js';
import { careless, play } from '../../examples/squad/players.js';
import { newBattle, rules } from '../../examples/squad/rules.js';
import { EVENT_TYPES, ofType } from '../support/battles.js';
import { randomAnswer } from './squad-support.js';

const OPEN = Array(3).fill('..........');
const at = (feat, x, y) => ({ feat, target: { x, y } });
const inView = (battle, side) => battle.view(side).actors.map(({ id }) => id);
const cues = (events) => ofType(events, 'cue').map(({ cue }) => cue);

/** Collects what a side is sent, as it happens. */
function watch(battle, side) {
  const seen = [];
  for (const type of EVENT_TYPES)
    battle.on(type, (event) => seen.push(...[battle.viewEvent(event, side) ?? []].flat()));
  return seen;
}

function skipTo(battle, stage) {
  do {
    for (const { actor } of battle.requests) battle.commit(actor);
    while (battle.runRound() === 'roundEnd');
  } while (battle.stage !== stage);
}

/** A unit is `[kind, x, y]`, and in the squad if its id has a capital. */
function scene(cast, terrain = OPEN) {
  const units = {};
  for (const [id, [kind, x, y]] of Object.entries(cast))
    units[id] = { kind, hp: 50, at: { x, y }, side: /[A-Z]/.test(id) ? 'squad' : 'enemy' };
  const state = { terrain, units, arrivals: [], lastRound: 9, enemy: 'input' };
  const battle = newBattle(1, { state });
  battle.runRound();
  skipTo(battle, 'player');
  const act = (id, action) => {
    battle.declare(id, action);
    battle.runRound();
  };
  const [squad, enemy, audience] = ['squad', 'enemy', 'audience'].map((s) => watch(battle, s));
  return { battle, act, units: battle.state.units, squad, enemy, audience };
}

describe('sight', () => {
  test('a foe behind a wall appears when a unit steps round it, and vanishes again', () => {
    const cast = { Ann: ['trooper', 0, 0], lurker: ['picket', 4, 0] };
    const { battle, act, squad } = scene(cast, ['..#..', '.....', '.....']);
    expect(Object.keys(battle.view('squad').state.units)).toEqual(['Ann']);
    act('Ann', at('walk', 0, 2));
    expect(inView(battle, 'squad')).toContain('lurker');
    act('Ann', at('walk', 0, 0));
    expect(squad.filter(({ to }) => to)).toMatchObject([
      { type: 'appeared', actor: 'lurker' },
      { type: 'vanished', actor: 'lurker' },
    ]);
  });

  test.each([
    [3, true],
    [4, false],
  ])('a concealed foe %i cells away can be seen and shot: %s', (x, isSeen) => {
    const { battle } = scene({ Ann: ['trooper', 0, 0], lurker: ['sapper', x, 0] });
    expect(inView(battle, 'squad').includes('lurker')).toBe(isSeen);
    expect(battle.legalActions('Ann').some(({ feat }) => feat === 'shoot')).toBe(isSeen);
  });

  test('options and refusals are the same wherever a hidden foe is', () => {
    const answers = (x, y) => {
      const { battle } = scene({ Ann: ['trooper', 0, 0], lurker: ['sniper', x, y] });
      const shoot = (target) =>
        battle.apply(
          { type: 'declare', actor: 'Ann', action: { feat: 'shoot', target } },
          { side: 'squad' },
        );
      expect(shoot('lurker')).toEqual(shoot('nobody'));
      return [battle.legalActions('Ann'), shoot('lurker'), battle.view('squad')];
    };
    expect(answers(4, 0)).toEqual(answers(9, 2));
  });

  test('a walk stops short of a foe that was hidden', () => {
    const { act, units } = scene({ Ann: ['trooper', 0, 0], lurker: ['sniper', 4, 0] });
    act('Ann', at('walk', 4, 0));
    expect(units.Ann.at).toEqual({ x: 3, y: 0 });
  });
});

test('a sniper’s hit shows, and the sniper does not', () => {
  const { battle, act, squad, audience, units } = scene({
    Ann: ['trooper', 0, 0],
    lurker: ['sniper', 8, 0],
  });
  while (units.Ann.hp === 50) {
    skipTo(battle, 'enemy');
    act('lurker', { feat: 'shoot', target: 'Ann' });
  }
  for (const seen of [squad, audience]) {
    expect(cues(seen).slice(-2)).toEqual([
      { type: 'sniped', unit: 'Ann', at: { x: 0, y: 0 }, hit: true },
      { type: 'hurt', unit: 'Ann', at: { x: 0, y: 0 }, amount: 50 - units.Ann.hp },
    ]);
    expect(JSON.stringify(seen)).not.toContain('lurker');
  }
});

test('a mine is seen to be laid, but not where, and goes off once under a foe', () => {
  const made = scene({ Ann: ['trooper', 0, 0], rat: ['ripper', 3, 0] });
  const { battle, act, units } = made;
  act('Ann', at('mine', 1, 0));
  expect(() => act('Ann', at('mine', 0, 1))).toThrow('one mine');
  expect(battle.view('squad').state.mines).toEqual([{ side: 'squad', at: { x: 1, y: 0 } }]);
  for (const side of ['enemy', 'audience']) {
    expect(ofType(made[side], 'actionStart')[0].action).toEqual({ feat: 'mine' });
    expect(JSON.stringify([made[side], battle.view(side)])).not.toContain('"x":1');
  }
  skipTo(battle, 'enemy');
  act('rat', at('walk', 1, 0));
  expect([units.rat.hp, battle.state.mines]).toEqual([47, []]);
  expect(cues(made.squad)).toContainEqual({ type: 'detonated', at: { x: 1, y: 0 } });
});

test('a blind shell is announced, and does not tell its side what it hit', () => {
  const cast = { Ann: ['trooper', 0, 0], lurker: ['lobber', 4, 0] };
  const { battle, act, units, enemy } = scene(cast, ['..#..']);
  skipTo(battle, 'enemy');
  act('lurker', at('mark', 0, 0));
  expect(battle.view('squad').state.marks).toEqual([{ x: 0, y: 0 }]);
  skipTo(battle, 'enemy');
  expect(units.Ann.hp).toBe(46);
  expect(cues(enemy).map(({ type }) => type)).toEqual(['marked', 'blast']);
});

test.each(['deploy', 'walk', 'mark', 'mine', 'shoot', 'rally', 'crossfire'])(
  'a client’s `%s` with a target of the wrong shape is malformed',
  (feat) => {
    const { battle } = scene({ Ann: ['trooper', 0, 0], rat: ['ripper', 3, 0] });
    const input = { type: 'declare', actor: 'Ann', action: { feat, target: { x: 'a' } } };
    expect(battle.apply(input, { side: 'squad' }).code).toBe('malformed');
  },
);

test.each(['squad', 'audience'])(
  'a replay watched as the %s shows what was seen live',
  (side) => {
    const battle = newBattle(1, { record: true });
    const live = watch(battle, side);
    play(battle, careless);
    const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
    const watched = watch(replay, side);
    while (replay.step());
    expect(watched).toEqual(live);
    expect(ofType(watched, 'appeared').length).toBeGreaterThan(0);
    expect(ofType(watched, 'battleEnd')).toHaveLength(1);
  },
  60_000,
);

test.each(Object.keys(MAPS))(
  'in random play on %s, no view or event names a unit that its side was not shown',
  (map) => {
    const random = makeSeededRng(map);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const battle = newBattle(1, { map, enemy: 'input' });
    const named = (data) => JSON.stringify(data).match(/[a-z]+-\d|Brannock|Teal|Osk|Wick/g) ?? [];
    const clients = ['squad', 'enemy', 'audience'].map((side) => ({
      side,
      known: new Set(inView(battle, side)),
    }));
    let hidden = 0;
    while (battle.phase !== 'over' && battle.round <= 6) {
      for (let event = battle.step(); event; event = battle.step()) {
        for (const { side, known } of clients) {
          const seen = battle.viewEvent(event, side);
          if (seen?.type === 'appeared' || seen?.type === 'joined') known.add(seen.actor);
          if (seen) expect(named(seen).filter((id) => !known.has(id))).toEqual([]);
          else hidden++;
        }
      }
      for (const { side } of clients) {
        const view = battle.view(side);
        const listed = [...view.actors, ...view.state.arrivals].map(({ id }) => id);
        if (side !== 'enemy') expect(view.state.arrivals).toEqual([]);
        expect(named(view.state).filter((id) => !listed.includes(id))).toEqual([]);
        const absent = battle.actors().filter((id) => !listed.includes(id));
        expect(named(view).filter((id) => absent.includes(id))).toEqual([]);
      }
      const request = pick(battle.requests);
      if (!request) continue;
      const input = randomAnswer(battle, request, pick);
      expect(battle.apply(input, { side: request.side })).toMatchObject({ ok: true });
    }
    expect(hidden).toBeGreaterThan(50);
  },
  60_000,
);
