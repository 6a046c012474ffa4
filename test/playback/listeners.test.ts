import { Battle, defineRules } from 'roundkeeper';
import { expect, it, vi } from 'vitest';
import { listen } from '../support/battles.js';
import { answer, asking, duel, undisturbed } from './support.js';

const bug = new Error('bug');
const raise = () => {
  throw bug;
};

it('keeps one order for listeners before and after one that sends inputs', async () => {
  const { battle, events } = asking();
  battle.on('request', () => answer(battle));
  const later = listen(battle);
  expect(battle.runRound()).toBe('roundEnd');
  expect(later).toEqual(events);
  expect(events).toEqual((await undisturbed(asking)).events);
});

it("gives every event to an 'event' listener, though it is the only one", async () => {
  const { battle, events } = duel();
  const alone = battle.fork();
  const heard = [];
  const hear = (event) => heard.push(event);
  alone.on('event', hear).runRound();
  battle.runRound();
  const played = events.slice(events.findIndex(({ type }) => type === 'roundStart'));
  expect(heard).toEqual(played);
  alone.off('event', hear).runRound();
  expect(heard).toEqual(played);
});

it("keeps a listener to one type when an 'event' listener goes", () => {
  const [ofOne, ofAll] = [vi.fn(), vi.fn()];
  duel().battle.fork().on('turnStart', ofOne).on('event', ofAll).off('event', ofAll).runRound();
  expect(ofOne).toHaveBeenCalled();
  expect(ofAll).not.toHaveBeenCalled();
});

it("gives a listener's error to error listeners, and plays on", () => {
  const { battle, events } = duel();
  const onError = vi.fn();
  const later = listen(battle.on('actionStart', raise).on('error', onError));
  expect(battle.runRound()).toBe('roundEnd');
  expect(onError.mock.calls).toEqual([[bug], [bug]]);
  expect(later).toEqual(events);
});

it('otherwise throws it once the others have heard', () => {
  const { battle } = duel();
  const later = listen(battle.once('actionStart', raise));
  expect(() => battle.runRound()).toThrow(bug);
  expect(later.at(-1).type).toBe('actionStart');
  expect(battle.runRound()).toBe('roundEnd');
});

it('reports each move of revision as a change', () => {
  const { battle } = duel();
  let last = battle.revision;
  battle.on('change', ({ revision }) => {
    expect(revision).toBeGreaterThan(last);
    last = revision;
  });
  battle.declare('A', { feat: 'wait' });
  do expect(last).toBe(battle.revision);
  while (battle.step().type !== 'roundEnd');
  expect(last).toBe(battle.revision);
});

it('calls a once listener once, and a removed one never', () => {
  const [once, removed, kept] = [vi.fn(), vi.fn(), vi.fn()];
  const { battle } = duel();
  battle.once('cue', once).on('cue', removed).once('cue', removed).on('cue', kept);
  battle.off('cue', removed).runRound();
  expect([once, removed, kept].map((fn) => fn.mock.calls.length)).toEqual([1, 0, 4]);
});

it('lets a once listener add itself again beside another', () => {
  const { battle } = duel();
  const again = vi.fn(() => battle.once('cue', again));
  battle
    .once('cue', again)
    .once('cue', () => {})
    .runRound();
  expect(again).toHaveBeenCalledTimes(4);
});

it('tells a listener added by another of the very next event', () => {
  const rules = defineRules({
    feats: { rout: { run: (ctx) => ['B', 'C'].forEach((id) => ctx.leave(id)) } },
  });
  const battle = new Battle(rules, { state: {}, actors: ['A', 'B', 'C'] });
  const onEnd = vi.fn();
  battle.declare('A', { feat: 'rout' });
  battle.once('left', () => battle.on('actionEnd', onEnd)).runRound();
  expect(onEnd).toHaveBeenCalledOnce();
});
