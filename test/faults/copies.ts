import { Battle } from 'roundkeeper';
import { expect } from 'vitest';
import { listen } from '../support/battles.js';
import { unpaired } from '../support/random-rules.js';

export const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** The ways to copy a battle. */
export const COPIES = {
  'a fork': (rules, battle) => battle.fork(),
  'a loaded save': (rules, battle) => Battle.load(rules, battle.save()),
  'a save loaded from text': (rules, battle) => Battle.load(rules, JSON.stringify(battle.save())),
};

/** A battle's save as the first release wrote it. */
export function inFormat1(battle) {
  const saved = { ...viaJson(battle.save()), format: 1 };
  for (const field of ['corrections', 'shared', 'anchors']) delete saved[field];
  return saved;
}

/** Plays a battle's recording to its end, and returns the replay and its events. */
export function replayOf(rules, battle) {
  const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
  const events = listen(replay);
  while (replay.replaying) replay.runRound();
  expect(replay.checksum()).toBe(battle.checksum());
  return { replay, events };
}

/** Who started or resumed a turn, with a space between rounds. */
export const storyOf = (events) =>
  events
    .map(({ type, actor }) => ({ turnStart: actor, turnResumed: actor, roundEnd: ' ' })[type] ?? '')
    .join('')
    .trim();

function answer(battle) {
  const [request] = battle.requests;
  if (request.kind === 'activate') battle.activate(request.options[0]);
  else if (request.kind === 'react') battle.react(request.actor, 0);
  else battle.commit(request.actor);
}

function answerTwice(battle) {
  answer(battle);
  if (!battle.canUndo()) return;
  battle.undo();
  answer(battle);
}

/** Steps to the end of round `last`, and returns the events that the driver gave. */
function playTo(battle, last, { reply = answer, each } = {}) {
  const events = [];
  for (;;) {
    const event = battle.step();
    if (!event) {
      reply(battle);
      continue;
    }
    events.push(event);
    if (event.type === 'battleEnd' || (event.type === 'roundEnd' && event.round === last))
      return events;
    each?.(events.length);
  }
}

/**
 * Plays `rounds` rounds of the battle that `open(options)` gives, and holds to the same course its
 * copies from every event, its replay, and a battle that undoes and repeats each answer.
 */
export function playEveryWay(rules, open, rounds = 1) {
  const battle = open({ record: true });
  const last = battle.round + rounds;
  const copies = [];
  const each = (from) => {
    for (const [name, copy] of Object.entries(COPIES))
      copies.push({ name, from, copy: copy(rules, battle) });
  };
  const events = playTo(battle, last, { each });
  const story = storyOf(events);
  expect(unpaired(events)).toEqual([]);

  for (const { name, from, copy } of copies) {
    const course = storyOf([...events.slice(0, from), ...playTo(copy, last)]);
    expect([course, copy.checksum()], `${name} at event ${from}`).toEqual([
      story,
      battle.checksum(),
    ]);
  }
  expect(storyOf(replayOf(rules, battle).events), 'the replay').toBe(story);

  const undone = open({ undo: true });
  expect(storyOf(playTo(undone, last, { reply: answerTwice })), 'with undo').toBe(story);
  expect(undone.state, 'with undo').toEqual(battle.state);
  return { battle, events, story };
}
