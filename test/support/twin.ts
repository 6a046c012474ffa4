import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import { Battle } from 'roundkeeper';
import * as chargeTime from '../../examples/charge-time/rules.js';
import * as deckbuilder from '../../examples/deckbuilder/rules.js';
import * as dungeon from '../../examples/dungeon/rules.js';
import * as monsters from '../../examples/monsters/rules.js';
import * as rescue from '../../examples/rescue/rules.js';
import * as skirmish from '../../examples/skirmish/rules.js';
import { shipped } from '../examples/rescue-support.js';
import { EVENT_TYPES, listen } from './battles.js';
import {
  chooser,
  hasBeats,
  isPlanned,
  persist,
  playerInput,
  randomBattle,
  randomInput,
  send,
  unpaired,
} from './random-rules.js';
import { VIEWERS } from './random/fog.js';
import { benchedTurns } from './random/unpaired.js';

const example =
  ({ rules, newBattle }) =>
  (seed) => ({ rules, battle: newBattle(seed, { record: true }), input: playerInput });

/** Each gives, for a seed, a battle that records, its rules, and a source of inputs. */
export const GAMES = {
  'random rules': (seed, needs) => ({
    ...randomBattle(seed, { needs, record: true }),
    input: randomInput,
  }),
  'charge-time': example(chargeTime),
  deckbuilder: example(deckbuilder),
  dungeon: example(dungeon),
  monsters: example(monsters),
  skirmish: example(skirmish),
  rescue: example({
    rules: rescue.rules,
    newBattle: (seed, options) =>
      Battle.load(rescue.rules, rescue.newBattle(shipped('hotel'), seed).save(), options),
  }),
};

const STOP = new Error('The test stops the driver');
const endsRound = (event) => event?.type === 'roundEnd' || event?.type === 'battleEnd';
const isInWait = (battle) => 'wait' in battle.save();
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/**
 * An event holds the state's own unit, whose `wear` depends on how far play has got when the event
 * is read. So that is left to the checksums.
 */
const textOf = (value) =>
  JSON.stringify({ value }, (key, each) => (key === 'wear' ? undefined : each));

/** Equal as JSON data. The text is compared first because that is quick. */
function same(actual, expected) {
  const [got, wanted] = [textOf(actual), textOf(expected)];
  if (got !== wanted) deepStrictEqual(JSON.parse(got), JSON.parse(wanted));
}

/** What each side sees now, and of these events. */
const viewsOf = (battle) => VIEWERS.map((side) => battle.view(side));
const viewed = (battle, events) =>
  VIEWERS.map((side) => events.map((event) => battle.viewEvent(event, side)));

/** What the first side's bot would get, and the inputs that anyone could send. */
const asKnown = (battle) => [
  battle.fork({ seed: 1, side: battle.requests[0]?.side ?? 'red' }).checksum(),
  viaJson(battle.legalInputs()),
];

function hear(battle, heard) {
  for (const type of EVENT_TYPES) battle.on(type, (event) => heard.push(event));
}

/**
 * Plays a battle straight through, for `length` steps and on to the next pause, and writes down
 * what happened: each line is a step, an input, a checksum or new dice. Forks are taken along the
 * way. A fork with new dice has no recording, so each starts a new take.
 */
function playStraight({ rules, battle, input }, dice, length) {
  const heard = [];
  const takes = [];
  let takeStart = 0;
  hear(battle, heard);
  function endTake(atPause) {
    check();
    const recording = viaJson(battle.recording());
    takes.push({ recording, heard: heard.slice(takeStart), checksum: battle.checksum(), atPause });
    takeStart = heard.length;
  }
  function reseed(seed) {
    endTake(false);
    script.push({ seed });
    battle = Battle.load(rules, battle.fork({ seed }).save(), { record: true });
    hear(battle, heard);
  }
  const script = [];
  const forks = [];
  const check = () =>
    script.push({
      checksum: battle.checksum(),
      views: rules.fog && viaJson(viewsOf(battle)),
      known: script.length % 8 ? undefined : asKnown(battle),
    });
  function sendSome(count) {
    // This also finishes a running feat, as the twin's save has done, so both get the input there.
    check();
    while (count-- > 0) {
      const sent = input(battle, dice);
      script.push({ input: sent, answer: send(battle, viaJson(sent)) });
    }
  }
  sendSome(dice.int(0, 5));
  for (let steps = 1; ; steps++) {
    const before = heard.length;
    const event = persist(() => battle.step());
    if (!event && battle.phase !== 'over') ok(battle.requests.length, 'It waits, but asks nobody.');
    // `news` marks an event that listeners had not heard ahead of the driver.
    script.push({ event: event && viaJson(event), news: heard.length > before ? before : -1 });
    if (event ? endsRound(event) && steps >= length : steps >= length || battle.phase === 'over')
      break;
    if (!event) sendSome(dice.int(1, 3));
    else if (endsRound(event)) sendSome(dice.int(0, 5));
    else if (dice.chance(event.type === 'request' ? 0.3 : 0.05)) sendSome(dice.int(0, 2));
    else if (dice.chance(0.1) && isInWait(battle)) sendSome(1);
    if (dice.chance(1.5 / length)) forks.push({ fork: battle.fork(), from: script.length });
    if (dice.chance(0.08) && isInWait(battle)) reseed(steps);
  }
  endTake(true);
  return { script, heard, forks, takes, seen: rules.fog && viewed(battle, heard) };
}

/** Calls `act` at the next event that listeners hear. */
function atNextEvent(battle, act) {
  let called = false;
  const listener = (event) => {
    if (called) return;
    called = true;
    act(event);
  };
  for (const type of EVENT_TYPES) battle.on(type, listener);
}

/** Ways to take exactly one event and free the battle again. */
const TAKERS = [
  (battle) => battle.step(),
  async function breakOut(battle) {
    for await (const event of battle.playback()) return event;
  },
  async function abortInMidAnimation(battle) {
    const controller = new AbortController();
    let shown;
    const present = (event) => {
      shown = event;
      queueMicrotask(() => controller.abort(STOP));
      return new Promise(() => {});
    };
    await battle.playRound({ present, signal: controller.signal }).catch(ignoreStop);
    return shown;
  },
  async function throwFromPresenter(battle) {
    let shown;
    const present = (event) => {
      shown = event;
      throw STOP;
    };
    await battle.playRound({ present }).catch(ignoreStop);
    return shown;
  },
];

function ignoreStop(error) {
  if (error !== STOP) throw error;
}

async function persistAsync(drive) {
  for (;;) {
    try {
      return await drive();
    } catch (error) {
      if (!isPlanned(error)) throw error;
    }
  }
}

/** Follows a line that is no event, and returns whether it was one of those. */
function followQuietLine(battle, line) {
  if ('checksum' in line) {
    equal(battle.checksum(), line.checksum);
    if (line.views) same(viewsOf(battle), line.views);
    if (line.known) same(asKnown(battle), line.known);
  } else if (line.input) same(send(battle, viaJson(line.input)), line.answer);
  else if (line.event) return false;
  else
    same(
      persist(() => battle.step()),
      undefined,
    );
  return true;
}

/** Follows the script with a battle that is saved, loaded and forked at every event, and some inputs. */
async function playTwin(rules, start, straight, dice, place) {
  const heard = [];
  let battle;
  const counts = { loads: 0, inWait: 0 };
  function load(text) {
    const loaded = Battle.load(rules, text);
    equal(loaded.rewound, undefined);
    const fork = loaded.fork();
    equal(fork.checksum(), loaded.checksum());
    battle = dice.pick([loaded, fork]);
    hear(battle, heard);
    counts.loads++;
    if ('wait' in JSON.parse(text)) counts.inWait++;
  }
  const save = () => JSON.stringify(battle.save());
  load(start);
  for (const [index, line] of straight.script.entries()) {
    place(`twin, line ${index}`);
    let saved;
    if ('seed' in line) hear((battle = battle.fork({ seed: line.seed })), heard);
    else if (!followQuietLine(battle, line)) {
      const way = line.news === heard.length ? dice.int(0, 7) : -1;
      if (way === 0) {
        // `runRound` does not pause, so a listener saves, and the rest of that battle is dropped.
        atNextEvent(battle, (event) => {
          saved = { event, text: save(), count: heard.length };
          throw STOP;
        });
        persist(
          () => saved || battle.runRound(),
          (error) => error === STOP || isPlanned(error),
        );
        heard.length = saved.count;
        same(saved.event, line.event);
      } else {
        if (way === 1) {
          // An abort from a listener leaves the event to the next driver, even across a save.
          const controller = new AbortController();
          atNextEvent(battle, () => controller.abort(STOP));
          const { signal } = controller;
          await persistAsync(() => battle.playRound({ present() {}, signal }).catch(ignoreStop));
          load(save());
        }
        // `playRound` does not wait between the cues of one instant, so it would take several.
        const takers = TAKERS.filter(
          (each) => !line.event.together || each.name !== 'abortInMidAnimation',
        );
        same(await persistAsync(() => dice.pick(takers)(battle)), line.event);
      }
    }
    if (line.event || dice.chance(0.2)) load(saved?.text ?? save());
  }
  place('twin, events heard');
  same(heard, straight.heard);
  if (straight.seen) same(viewed(battle, viaJson(heard)), straight.seen);
  return counts;
}

/** Follows the rest of the script with no listener, by `runRound` wherever no input is due. */
function playFork({ fork, from }, script, place) {
  for (let index = from; index < script.length; index++) {
    place(`fork from line ${from}, line ${index}`);
    const { seed } = script[index];
    if (seed !== undefined) fork = fork.fork({ seed });
    if (seed !== undefined || followQuietLine(fork, script[index])) continue;
    let end = index;
    while (script[end].event && !endsRound(script[end].event)) end++;
    if (from % 2 && 'event' in script[end]) {
      equal(
        persist(() => fork.runRound()),
        script[end].event?.type ?? 'waiting',
      );
      index = end;
    } else
      same(
        persist(() => fork.step()),
        script[index].event,
      );
  }
}

function playReplay(rules, { recording, heard, checksum, atPause }, dice) {
  const replay = Battle.replay(rules, recording);
  const events = listen(replay);
  // `runRound` would play on from a recording that stops short of a pause.
  const driver = atPause ? dice.pick(['step', 'runRound']) : 'step';
  for (let calls = 0; replay.replaying && calls < 10_000; calls++)
    persist(() => replay.replaying && replay[driver]());
  equal(replay.replaying, false);
  // The recording may run out while its last events wait for a driver.
  while (events.length < heard.length && persist(() => replay.step()));
  same(events.slice(0, heard.length), heard);
  equal(replay.checksum(), checksum);
}

/** Throws unless a battle's twin, forks and replay all agree with it. Returns what was compared. */
export async function checkTwins(name, seed, length, needs = []) {
  let where = 'straight battle';
  const place = (text) => (where = text);
  try {
    const game = GAMES[name](seed, needs);
    const dice = chooser(`twins ${seed}`);
    const start = JSON.stringify(game.battle.save());
    const straight = playStraight(game, dice, length);
    const inBeats = hasBeats(game.rules);
    same([...unpaired(straight.heard, { inBeats }), ...benchedTurns(straight.heard)], []);
    const { loads, inWait } = await playTwin(game.rules, start, straight, dice, place);
    for (const fork of straight.forks) playFork(fork, straight.script, place);
    for (const [index, take] of straight.takes.entries()) {
      place(`replay ${index}`);
      playReplay(game.rules, take, dice);
    }
    const reseeds = straight.takes.length - 1;
    return { events: straight.heard, loads, inWait, reseeds, forks: loads + straight.forks.length };
  } catch (cause) {
    throw new Error(`${name}, seed ${seed}, length ${length}, ${where}: ${cause.message}`, {
      cause,
    });
  }
}
