// Made corpus.json.br, by `npx tsx test/corpus/make.ts`. It is kept to show where the data came from.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { brotliCompressSync, constants } from 'node:zlib';
import { Battle } from 'roundkeeper';
import { COPIES, DATA, outcome, replay, viaJson, watch } from './play.js';
import {
  anAction,
  anEntrant,
  chooser,
  IDS,
  LOOPS,
  rulesFor,
  SCENES,
  SETUPS,
  SIDES,
} from './rules.js';

const RELEASE = 'f943d72';

const root = new URL('../..', import.meta.url);
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });
if (git('diff', RELEASE, '--name-only', '--', 'src') || git('ls-files', '--others', 'src'))
  throw new Error(`Only the src of commit ${RELEASE} may make the corpus.`);
if (Battle !== (await import(new URL('src/index.ts', root).href)).Battle)
  throw new Error("'roundkeeper' does not lead to src. Run this with tsx from the project's root.");

/** How many games of each kind are played under each order and planning mode. */
const DRAWN = { random: 3, edits: 2, roster: 1, prompts: 1, effects: 1, faults: 2, tight: 1 };

/** Where a scripted game makes sense. The others are played under every third setup. */
const SUITS = {
  delays: ({ order, planning }) => order !== 'charge' && planning === 'onTurn',
  aiDelays: ({ order, planning }) => order !== 'charge' && planning === 'onTurn',
  bids: ({ order }) => order === 'initiative',
  spend: ({ order }) => order === 'charge',
  ai: ({ planning }) => planning === 'onTurn',
};

const games = SETUPS.flatMap((setup, place) => [
  ...Object.entries(DRAWN).flatMap(([kind, length]) =>
    Array.from({ length }, (_, seed) => ({ kind, ...setup, seed })),
  ),
  ...Object.keys({ ...LOOPS, ...SCENES })
    .filter((kind, index) => SUITS[kind]?.(setup) ?? (index + place) % 3 === 0)
    .map((kind) => ({ kind, ...setup, seed: 0 })),
  { kind: 'codec', ...setup, seed: 0 },
]);

const BAD_INPUTS = [
  () => 'commit',
  (actor) => ({ type: 'shrug', actor }),
  () => ({ type: 'commit', actor: 'nobody' }),
  (actor) => ({ type: 'commit', actor, request: 9999 }),
  (actor) => ({ type: 'declare', actor, action: { feat: 'fly' } }),
  (actor) => ({ type: 'declare', actor, action: { feat: 'echo' } }),
  (actor) => ({ type: 'declare', actor, action: { feat: 'hit' } }),
  (actor) => ({ type: 'declare', actor, action: { feat: 'walk', target: 'north' } }),
  (actor) => ({ type: 'react', actor, index: 9 }),
  () => ({ type: 'tick', count: -1 }),
];

function anInput(battle, dice) {
  const { pick, int, chance } = dice;
  const actors = battle.actors();
  if (actors.length < 2 || chance(0.04))
    return { type: 'join', actor: anEntrant(dice, pick(IDS)), late: pick(['next', 'nextRound']) };
  if (chance(0.03)) return { type: 'leave', actor: pick(actors) };
  if (chance(0.07)) return { type: 'perform', actor: pick(actors), action: anAction(dice, actors) };
  if (chance(0.15)) return { type: 'tick', count: int(1, 3) };
  const request = pick(battle.requests);
  if (request?.kind === 'activate') return { type: 'activate', actor: pick(request.options) };
  const actor = request ? request.actor : pick(actors);
  if (request?.kind === 'react')
    return { type: 'react', actor, index: chance(0.3) ? null : int(1, request.options.length) - 1 };
  if (chance(0.05)) return { type: 'activate', actor };
  const queued = battle.queued(actor);
  if (chance(queued.length ? 0.15 : 0.02))
    return { type: 'retract', actor, id: pick([undefined, queued[0]?.id]) };
  if (request && chance(0.4)) return { type: 'commit', actor };
  const legal = chance(0.5) && pick(outcome(battle, ['legalActions', actor]).gives ?? []);
  if (legal) return { type: 'declare', actor, action: legal };
  if (chance(0.1)) return { type: 'declare', actor, action: { target: pick(actors) } };
  const card = chance(0.25) ? { card: pick([int(0, 3), [int(0, 3), int(0, 3)]]) } : {};
  return { type: 'declare', actor, action: { ...anAction(dice, actors), ...card } };
}

/** Plays on at random, and writes down each call with its outcome. */
function playScript(battle, dice, undo) {
  const { pick, int, chance } = dice;
  const run = watch(battle);
  const script = [];
  function call(...values) {
    script.push({ call: viaJson(values), ...run(values) });
    return script.at(-1);
  }
  function read() {
    const [actor, side] = [pick(battle.actors()) ?? 'a', pick(SIDES)];
    const ofActor = ['actorInfo', 'queued', 'legalActions'].map((name) => [name, actor]);
    call(...pick([['status'], ['view', side], ['forecast', 6], ['forecast', 3], ...ofActor]));
  }
  function send() {
    const input = anInput(battle, dice);
    if (input.type === 'declare' && chance(0.1)) call('legalActions', input.actor);
    if (chance(0.05)) call('apply', pick(BAD_INPUTS)(pick(IDS)), {});
    if (chance(0.75)) call('send', input);
    else {
      const request = battle.requests.find(({ actor }) => actor === input.actor);
      const sender = pick([{}, {}, { side: request?.side ?? pick(SIDES) }]);
      call('apply', { ...input, request: request?.id }, sender);
    }
  }
  function tryUndo() {
    const [possible] = call('canUndo').gives;
    if (!chance(possible ? 0.3 : 0.05)) return;
    call('undo', ...(chance(0.3) ? [pick(SIDES)] : []));
    call('status');
  }

  call('checksum');
  for (let steps = int(8, 36); steps > 0; steps--) {
    const { gives, throws } = call(chance(0.15) ? 'runRound' : 'step');
    const type = gives?.type ?? gives ?? 'waiting';
    if (chance(0.15)) read();
    if (type === 'roundEnd' && chance(0.3)) call('forecast', 12);
    if (['request', 'declared', 'actionDropped'].includes(gives?.type) && chance(0.2))
      call('viewEvent', gives, pick(SIDES));
    if (undo && chance(0.2)) tryUndo();
    const often = type === 'request' || throws ? 0.3 : 0.05;
    const inputs = type === 'roundEnd' ? 4 : type === 'waiting' ? 2 : Number(chance(often));
    for (let sent = 0; sent < inputs; sent++) {
      send();
      if (undo && chance(0.5)) tryUndo();
    }
    if (chance(0.12)) call('checksum');
    if (battle.phase === 'over' && !gives) break;
    // Few parts would end on these by chance.
    if (battle.requests.some(({ kind }) => kind !== 'declare') && chance(0.1)) break;
  }
  if (chance(0.2)) call('reseed', int(0, 99));
  call('checksum');
  return script;
}

/** A line to copy the battle at. A copy lacks an error that is still to be thrown, so not all serve. */
function lineToCopyAt(rules, save, script, dice) {
  const lines = [...script.keys()].filter((line) => script[line].call[0] === 'checksum');
  const from = dice.pick(lines.slice(0, -1));
  const agrees = (copy) => {
    const battle = Battle.load(rules, viaJson(save));
    script.slice(0, from + 1).forEach(({ call }) => outcome(battle, call));
    const twin = copy(rules, battle);
    return script
      .slice(from + 1)
      .every(({ call, heard, ...expected }) => isDeepStrictEqual(outcome(twin, call), expected));
  };
  return Object.values(COPIES).every(agrees) ? from : 0;
}

/** A game is a chain of parts, each played from the save at which the last one stopped. */
function playGame(game) {
  const rules = rulesFor(game);
  const dice = chooser(`play ${Object.values(game)}`);
  const actors = IDS.filter((_, index) => index < 3 || dice.chance(0.3)).map((id) =>
    anEntrant(dice, id),
  );
  const state = { fuel: 8, sum: 0, ids: [0] };
  const older = { ...rules, version: 0 };
  let save = viaJson(new Battle(older, { seed: dice.int(0, 1e6), actors, state }).save());
  const parts = [];
  while (parts.length < (game.kind in LOOPS ? 2 : 3) && save.stage !== 'over') {
    const undo = dice.chance(game.kind === 'codec' ? 0.8 : 0.25);
    // Never both: a recording that is carried on may come to give undo points of its own.
    const carriesOn = !undo && parts.length > 0 && dice.chance(0.2);
    const record = carriesOn ? viaJson(parts.at(-1).recording) : true;
    const battle = Battle.load(rules, viaJson(save), { undo, record });
    const script = playScript(battle, dice, undo);
    const recording = viaJson(battle.recording());
    parts.push({
      save,
      undo,
      carriesOn,
      script,
      // A copy has no undo points.
      copyAt: undo ? undefined : lineToCopyAt(rules, save, script, dice),
      recording,
      replays: {
        step: replay(rules, recording, 'step'),
        runRound: replay(rules, recording, 'runRound'),
      },
    });
    save = viaJson(battle.save());
  }
  return { game, parts, last: { save, checksum: Battle.load(rules, viaJson(save)).checksum() } };
}

const params = { [constants.BROTLI_PARAM_QUALITY]: 10 };
writeFileSync(DATA, brotliCompressSync(JSON.stringify(games.map(playGame)), { params }));
