import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import { EVENT_TYPES } from '../support/battles.js';
import { chooser, persist, randomInput, send } from '../support/random-rules.js';
import { VIEWERS } from '../support/random/fog.js';
import { DECOY, isShade, LURKERS, worldOf } from './shades.js';

// For a longer run: FOG_SEEDS=500 npx vitest run test/fog
const SEEDS = Number(process.env.FOG_SEEDS ?? 80);
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** Without the ids of actions, effects and requests, or the `wear` of the state's own units. */
function textOf(value) {
  return JSON.stringify(value, function (key, each) {
    const isCounter = key === 'id' && ('action' in this || 'kind' in this || 'cue' in this);
    if (isCounter || key === 'wear') return undefined;
    const isRecord = each?.constructor === Object;
    return isRecord
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each;
  });
}

/** The battle as those who send the random inputs know it. */
const withoutShades = (battle) => ({
  state: battle.state,
  phase: battle.phase,
  requests: battle.requests.filter(({ side }) => side !== 'shade'),
  actors: () => battle.actors().filter((id) => !isShade(id)),
  actorInfo: (id) => battle.actorInfo(id),
  legalActions: (id) => battle.legalActions(id),
});

/** The decoy feints in every world, each time with another secret. Lurkers do as they like. */
function answerForShade(battle, { kind, actor, options }, dice) {
  if (kind === 'activate') return battle.activate(options.includes(DECOY) ? DECOY : options[0]);
  if (kind === 'react') return battle.react(actor, dice.pick([0, null]));
  if (kind === 'choose') return battle.choose(actor, [dice.int(0, 1)]);
  const action = { feat: actor === DECOY ? 'feint' : 'sneak', secret: dice.int(0, 999) };
  if (actor === DECOY || dice.chance(0.7)) send(battle, { type: 'declare', actor, action });
  send(battle, { type: 'commit', actor });
}

/** Inputs that a side could try in order to learn from the refusal. */
function probe(battle, side) {
  const actors = [...LURKERS, DECOY, 'lurker'];
  const inputs = actors.map((actor) => ({ type: 'commit', actor }));
  for (const actor of battle.actors(side)) inputs.push({ type: 'react', actor, index: 99 });
  return inputs.map((input) => battle.apply(input, { side }));
}

/** Whether an event of the host's is part of the play that both worlds must share. */
function isOpen({ actor, effect, side, type, action }) {
  if (action?.feat === 'feint' || (actor === DECOY && type.startsWith('turn'))) return true;
  if (['orderChanged', 'appeared', 'vanished', 'cue'].includes(type)) return false;
  return !isShade(actor) && !isShade(effect?.on) && side !== 'shade';
}

/**
 * Plays one world, and gives for each stop what truly happened outside the shades and what each side
 * got. World 0 views events at once. World 1 is reloaded as it goes, and views them at the very end.
 */
function playWorld(seed, world) {
  const { rules, options } = worldOf(seed, world);
  const [dice, ownDice] = [chooser(`worlds ${seed}`), chooser(`world ${seed} ${world}`)];
  const stops = [];
  let heard = [];
  let battle;
  const viewAll = (event) => VIEWERS.map((side) => textOf(battle.viewEvent(event, side)));
  function hear(event) {
    const kept = world && ownDice.chance(0.5) ? viaJson(event) : event;
    heard.push({ event: kept, seen: world ? undefined : viewAll(event) });
  }
  function use(next) {
    battle = next;
    for (const type of EVENT_TYPES) battle.on(type, hear);
  }
  use(new Battle(rules, options));
  for (let stop = 0; stop < 20 && battle.phase !== 'over'; stop++) {
    const input = randomInput(withoutShades(battle), dice);
    const answer = send(battle, input);
    for (;;) {
      if (world && ownDice.chance(0.15)) use(Battle.load(rules, JSON.stringify(battle.save())));
      const outcome = persist(() => battle.runRound());
      const request = battle.requests.find(({ side }) => side === 'shade');
      if (outcome !== 'waiting' || !request) break;
      answerForShade(battle, request, ownDice);
    }
    const looks = VIEWERS.map((side) => [battle.view(side), probe(battle, side)].map(textOf));
    stops.push({ input: [input, typeof answer === 'string' && answer], heard, looks });
    heard = [];
  }
  return stops.map(({ input, heard, looks }) => {
    const seen = heard.map((each) => each.seen ?? viewAll(each.event));
    const truth = heard
      .map(({ event }) => event)
      .filter(isOpen)
      .map(({ type, actor, round }) => [type, actor, round]);
    const got = VIEWERS.map((side, at) => [
      `To ${side}`,
      ...seen.flatMap((each) => each[at] ?? []),
      ...looks[at],
    ]);
    return { truth: textOf([input, truth]), got };
  });
}

/** Two long texts, around where they part. */
function difference(one, other = '') {
  const at = Math.max(0, [...one].findIndex((letter, index) => letter !== other[index]) - 80);
  return `${one.slice(at, at + 200)} against ${other.slice(at, at + 200)}`;
}

test('battles that differ only in what a side cannot see give it the same views, events and refusals', () => {
  const faults = [];
  const stops = { played: 0, compared: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const [one, other] = [0, 1].map((world) => playWorld(seed, world));
    stops.played += one.length;
    // A lurker's turn can change what others do, as when it is the one that an effect ends with.
    if (one.some(({ truth }, at) => truth !== other[at]?.truth)) continue;
    stops.compared += one.length;
    const [got, wanted] = [one, other].map((world) => world.flatMap(({ got }) => got).flat());
    const at = got.findIndex((line, index) => line !== wanted[index]);
    if (at >= 0) faults.push(`seed ${seed}: ${difference(got[at], wanted[at])}`);
  }
  expect(faults).toEqual([]);
  expect(stops.compared).toBeGreaterThan(stops.played * 0.7);
});
