import { Battle } from 'roundkeeper';
import { searchBot } from 'roundkeeper/ai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { smallBattle } from '../support/battles.js';

const OK = { ok: true };

function start({ rules = {}, feat = {}, units = [{ hp: 3 }, { hp: 5 }] } = {}) {
  const hit = {
    targeted: true,
    options: (ctx) => ctx.state.units,
    run: (ctx, { target }) => target.hp--,
    ...feat,
  };
  const made = smallBattle(
    { planning: 'onTurn', feats: { hit }, ...rules },
    { state: { units }, actors: ['A', 'B'], record: true, undo: true },
  );
  made.battle.runRound();
  return made;
}

const firstHit = (battle) => battle.legalInputs().find(({ action }) => action?.feat === 'hit');

function healthAfter(battle, input, sender) {
  expect(battle.apply(input, sender)).toEqual(OK);
  battle.runRound();
  return battle.state.units.map(({ hp }) => hp);
}

describe("apply keeps a target that is the state's own object", () => {
  it('in a legal input, and so does the replay', () => {
    const { battle, rules } = start();
    const input = { ...firstHit(battle), request: battle.requests[0].id };
    expect(healthAfter(battle, input, { side: 'A' })).toEqual([2, 5]);
    const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
    replay.seek(Infinity);
    expect(replay.state).toEqual(battle.state);
  });

  it("in a bot's decision", () => {
    const { battle } = start({ rules: { budget: 1 }, units: [{ hp: 3 }, { hp: 1 }] });
    const score = ({ state }) => Number(state.units[1].hp === 0);
    const bot = searchBot({ score, depth: 1, iterations: 20, seed: 1 });
    expect(healthAfter(battle, bot.decide(battle, 'A'))).toEqual([3, 0]);
  });

  it('past a schema that gives copies back', () => {
    const { battle } = start({ feat: { schema: z.object({ target: z.object({ hp: z.int() }) }) } });
    expect(healthAfter(battle, firstHit(battle))).toEqual([2, 5]);
  });

  it('when it is larger than an input may be', () => {
    const { battle } = start({ units: [{ hp: 3, story: 'x'.repeat(20_000) }] });
    expect(healthAfter(battle, firstHit(battle))).toEqual([2]);
  });
});

describe('apply still copies', () => {
  it('an action that the caller has made, though its target was listed', () => {
    const { battle } = start();
    const input = firstHit(battle);
    expect(healthAfter(battle, { ...input, action: { ...input.action } })).toEqual([3, 5]);
  });

  it("another battle's input, so that a fork cannot touch the real state", () => {
    const { battle } = start();
    healthAfter(battle.fork(), firstHit(battle));
    expect(battle.state.units).toEqual([{ hp: 3 }, { hp: 5 }]);
  });

  it('an input from before an undo', () => {
    const { battle } = start();
    const input = firstHit(battle);
    battle.declare('A', { feat: 'wait' });
    battle.undo();
    healthAfter(battle, input);
    expect(input.action.target).toEqual({ hp: 3 });
  });
});

it('a listed input is still refused from another side', () => {
  const { battle } = start();
  expect(battle.apply(firstHit(battle), { side: 'B' })).toMatchObject({ code: 'forbidden' });
});

describe('a listed action that has been edited', () => {
  const unit = z.object({ hp: z.int() });
  const schema = z.object({ target: unit, blows: z.array(z.int().max(3)), also: z.array(unit) });
  const feat = {
    options: ({ state: { units } }) => [{ target: units[0], blows: [1], also: [...units] }],
    run(_, { target, blows, also }) {
      target.hp -= blows[0];
      for (const each of also) each.hp *= 10;
    },
  };
  function edited(edit, more = { schema }) {
    const units = [{ hp: 3, story: 'x'.repeat(20_000) }, { hp: 5 }];
    const { battle } = start({ feat: { ...feat, ...more }, units });
    const input = firstHit(battle);
    edit(input.action, battle.state.units);
    return { battle, input };
  }

  it.each([
    ['a field', (action) => (action.blows = [9])],
    ['a field within a field', (action) => (action.blows[0] = 9)],
    ['a field that is taken out', (action) => delete action.blows],
    ['a made-up target', (action) => (action.target = { hp: 'all' })],
  ])('meets its schema, for %s', (_, edit) => {
    const { battle, input } = edited(edit);
    expect(battle.apply(input, { side: 'A' })).toMatchObject({ code: 'malformed' });
  });

  it.each([
    (action) => (action.note = 'x'.repeat(20_000)),
    (action) => action.blows.push(...Array(20_000).fill(1)),
    (action) => (action.note = () => {}),
  ])('meets the limits of an input', (edit) => {
    const { battle, input } = edited(edit, {});
    expect(battle.apply(input)).toMatchObject({ code: 'malformed' });
  });

  it.each([{ schema }, {}])("keeps the state's objects, wherever they now are", (more) => {
    const { battle, input } = edited((action, units) => {
      Object.assign(action, { target: units[1], blows: [2] });
      action.also.pop();
    }, more);
    expect(healthAfter(battle, input)).toEqual([30, 3]);
  });

  it('is not one whose target play has changed since', () => {
    const { battle } = start({
      feat: { schema: z.object({ target: z.object({ hp: z.literal(3) }) }) },
    });
    const input = firstHit(battle);
    healthAfter(battle, input);
    expect(healthAfter(battle, input)).toEqual([1, 5]);
  });
});
