// Made corpus.json.br, by `npx tsx test/corpus-2/make/make.js`. It is kept to show where the data came from.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import { Battle } from 'roundkeeper';
import { playsOn, playsUnheard } from '../check.js';
import { DATA, load, replay, setUp, viaJson } from '../play.js';
import { chooser } from '../rules/pieces.js';
import { playScript } from './script.js';
import { met } from './unpinned.js';

const RELEASE = '10b7ffa';

const root = new URL('../../..', import.meta.url);
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });
if (git('diff', RELEASE, '--name-only', '--', 'src') || git('ls-files', '--others', 'src'))
  throw new Error(`Only the src of commit ${RELEASE} may make the corpus.`);
if (Battle !== (await import(new URL('src/index.ts', root).href)).Battle)
  throw new Error("'roundkeeper' does not lead to src. Run this with tsx from the project's root.");

const ORDERS = ['lineup', 'beats', 'initiative', 'lineup', 'sides', 'beats', 'charge'];
const NEEDS = [['waits'], ['triggers'], ['teams', 'roster'], ['notices', 'waits'], ['stages']];
const SCENES = [
  ...['sides', 'alternate', 'initiative', 'lineup'].map((order) => ({ order, planning: 'onTurn' })),
  ...['sides', 'beats'].map((order) => ({ order, planning: 'simultaneous' })),
];

const games = [
  ...Array.from({ length: 91 }, (_, seed) => ({
    kind: 'random',
    seed,
    order: ORDERS[seed % ORDERS.length],
    needs: NEEDS[seed % NEEDS.length],
  })).filter(({ order, needs }) => order !== 'charge' || !needs.includes('stages')),
  ...['fog', 'undo'].flatMap((kind) =>
    SCENES.flatMap((scene) => [0, 1].map((seed) => ({ kind, ...scene, seed }))),
  ),
  ...['onTurn', 'onTurn', 'ahead'].map((planning, seed) => ({ kind: 'chain', planning, seed })),
];

/** Gives nothing if the part meets a fault of the release, or its copies play differently. */
function playPart(game, rules, dice, save, last) {
  met.clear();
  // Coming into sight bars undo, and when that happens is not pinned under random fog.
  const undo = game.kind === 'undo' || (!rules.fog?.actor && dice.chance(0.35));
  const seeks = dice.chance(0.3);
  const carriesOn = !!last && dice.chance(0.15);
  const earlier = carriesOn && last.recording;
  const battle = load(rules, { save, undo, earlier });
  const script = playScript(battle, dice, { game, rules, undo, seeks });
  const recording = viaJson(battle.recording());
  const rests = [...script.keys()].filter((line) => script[line].call[0] === 'checksum');
  // A copy has no past to go back to.
  const copyAt = undo || seeks ? undefined : dice.pick(rests.slice(0, -1));
  const part = { save, undo, carriesOn, script, copyAt, recording };
  part.replay = replay(rules, recording);
  if (
    [...script, ...part.replay].some(({ throws }) =>
      ['ReplayError', 'SaveError'].includes(throws?.name),
    )
  )
    met.add('a recording does not replay');
  try {
    for (const check of [playsOn, playsUnheard]) check(rules, { ...part, game, earlier });
  } catch (error) {
    met.add(`it plays differently a second time: ${error.message.split('\n')[0]}`);
  }
  for (const fault of met) console.log(`Left out of ${game.kind} ${game.seed}: ${fault}`);
  return met.size ? undefined : { part, next: viaJson(battle.save()) };
}

function playGame(game) {
  const { rules, options } = setUp(game);
  const dice = chooser(`play ${Object.values(game)}`);
  let save = viaJson(new Battle(rules, options()).save());
  const parts = [];
  const most = game.kind === 'random' ? 3 : 2;
  for (let tries = 0; tries < 8 && parts.length < most && save.stage !== 'over'; tries++) {
    const played = playPart(game, rules, dice, save, parts.at(-1));
    if (!played) continue;
    parts.push(played.part);
    save = played.next;
  }
  return { game, parts, last: { save, checksum: Battle.load(rules, viaJson(save)).checksum() } };
}

const played = games.map(playGame).filter(({ parts }) => parts.length);
const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
writeFileSync(DATA, brotliCompressSync(JSON.stringify(played), { params }));
