// Battles from format 1 saves and recordings must play as they did in commit f943d72, for ever.
// A failure here is a fault in src: the data and its rules never change.
import { deepStrictEqual } from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { COPIES, DATA, EVENTS, outcome, replay, viaJson, watch } from './play.js';
import { FALLIBLE, LOOPS, rulesFor, SETUPS } from './rules.js';

const text = brotliDecompressSync(readFileSync(DATA)).toString();
const games = JSON.parse(text);
const parts = games.flatMap(({ game, parts }) =>
  parts.map((part, index) => ({
    ...part,
    game,
    name: `${Object.values(game).join(' ')}, part ${index}`,
    earlier: part.carriesOn && parts[index - 1].recording,
  })),
);

/** The text is compared first because that is quick. */
function same(actual, expected, where) {
  if (JSON.stringify(actual) === JSON.stringify(expected)) return;
  try {
    deepStrictEqual(actual, expected);
  } catch (error) {
    error.message = `${where}: ${error.message}`;
    throw error;
  }
}

const load = (rules, { save, undo }, record) => Battle.load(rules, viaJson(save), { undo, record });

/** Makes a script's calls with no listener, which lets a battle leave its events unbuilt. */
function follow(battle, { name, script }, from = 0, to = script.length) {
  for (let line = from; line < to; line++) {
    const { call, heard, ...expected } = script[line];
    same(outcome(battle, call), expected, `${name}, line ${line}, ${call[0]}`);
  }
}

test('the data and its rules are as they were made', () => {
  const hash = (data) => createHash('sha256').update(data).digest('hex');
  expect(hash(text)).toBe('452eedb432cfec53fb66b7c450b0672209c23262e042b9a76cc71dfb07782606');
  expect(hash(readFileSync(new URL('rules.ts', import.meta.url)))).toBe(
    '80016fce10a7c339885bb43fc5c0b001c8bf240ecac5e04674d95071281cfa26',
  );
});

describe.each(SETUPS)('$order order with $planning planning', ({ order, planning }) => {
  const isOurs = ({ game }) => game.order === order && game.planning === planning;
  const ours = parts.filter(isOurs).map((part) => [rulesFor(part.game), part]);

  test('saves play on as they did, and can be recorded as they do', () => {
    for (const [rules, part] of ours) {
      const battle = load(rules, part, part.earlier ? viaJson(part.earlier) : true);
      const run = watch(battle);
      for (const [line, { call, ...expected }] of part.script.entries())
        same(run(call), expected, `${part.name}, line ${line}, ${call[0]}`);
      const again = replay(rules, battle.recording(), 'runRound');
      same(again, part.replays.runRound, `${part.name}, recorded anew`);
    }
    for (const { game, last } of games.filter(isOurs))
      expect(load(rulesFor(game), last).checksum()).toBe(last.checksum);
  });

  test('recordings replay as they did', () => {
    for (const [rules, { name, recording, replays }] of ours)
      same(replay(rules, recording, 'step'), replays.step, name);
  });

  test('a loaded battle plays the same when saved again or forked', () => {
    for (const [rules, part] of ours) {
      if (part.undo) continue;
      const battle = load(rules, part);
      const from = part.copyAt + 1;
      follow(battle, part, 0, from);
      for (const [how, copy] of Object.entries(COPIES))
        follow(copy(rules, battle), { ...part, name: `${part.name}, ${how}` }, from);
    }
  });
});

test('played with no listener, it reaches every order, planning mode, input, edit, event and error', () => {
  const seen = new Set();
  const see = (...words) => seen.add(words.join(' '));
  for (const part of parts) {
    const { game, save, recording, script } = part;
    const rules = rulesFor(game, (move, where) => {
      see('move', move);
      see(game.order, move);
      see(where, move);
    });
    const battle = load(rules, part);
    for (const { kind } of battle.requests) see('save asks', kind);
    follow(battle, part);
    see(game.order, game.planning);
    see('save', save.stage);
    if (save.current) see('save action', save.current.stage);
    for (const list of ['urgent', 'spawned', 'agenda', 'later', 'effects', 'events', 'acted'])
      if (save[list]?.length) see('save with', list);
    if (recording.rounds.at(-1)?.round < recording.end.round)
      see('mid-round', game.order, game.planning);
    for (const { input } of recording.inputs) see('input', input.type);
    for (const { call, gives, throws, heard } of script) {
      if (!throws) see('call', call[0]);
      if (throws?.name === 'RuleError') see('throws', throws.rule ?? 'misuse');
      if (throws?.name === 'LimitError') see('loop', game.kind);
      see('refused', throws?.code ?? gives?.code);
      for (const { type, reason } of heard) {
        see(type);
        if (reason) see(type, reason);
      }
    }
  }

  const each = (prefix, words) => words.split(' ').map((word) => `${prefix} ${word}`);
  const anyOrder = 'actNext skipTurn extraTurn endTurn join leave rejoin wipeSide';
  const wanted = [
    ...SETUPS.flatMap(({ order, planning }) => [
      `${order} ${planning}`,
      `mid-round ${order} ${planning}`,
    ]),
    ...each('save', 'idle planning playing closing'),
    ...each('save action', 'started ended'),
    ...each('save with', 'urgent spawned agenda later effects events acted'),
    ...each('save asks', 'declare react activate'),
    ...each('input', 'declare retract commit react activate tick join leave perform'),
    ...each('call', 'undo reseed forecast view viewEvent actorInfo queued legalActions'),
    ...each('move', 'followUp enqueue schedule cancelAction amend offer ask cue'),
    ...each('move', 'addEffect removeEffect irreversible endBattle'),
    ...each('initiative', `${anyOrder} delayTurn swap rescore setInitiative`),
    ...each('sides', `${anyOrder} delayTurn swap reverseSides passLead`),
    ...each('alternate', `${anyOrder} delayTurn swap reverseSides passLead`),
    ...each('charge', `${anyOrder} rescore`),
    ...each('roundStart', 'actNext skipTurn extraTurn delayTurn swap rescore setInitiative'),
    ...each('roundStart', 'reverseSides passLead'),
    ...each('onTimeout', 'followUp offer'),
    ...EVENTS,
    ...each('actionDropped', 'fizzled cancelled retracted left failed over'),
    ...each('effectEnded', 'expired removed left'),
    ...each('refused', 'unknownActor duplicateActor unknownFeat malformed notYourTurn busy'),
    ...each('refused', 'overBudget notAllowed notInHand stale forbidden over'),
    ...[...FALLIBLE, 'misuse'].map((rule) => `throws ${rule}`),
    ...Object.keys(LOOPS).map((kind) => `loop ${kind}`),
  ];
  expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
});
