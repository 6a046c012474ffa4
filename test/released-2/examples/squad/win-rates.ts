// Prints how often players win. With no argument, the scripted players on each map. With `squad` or
// `enemy`, the bot and what it is compared with, in that seat:
//   npx tsx examples/squad/win-rates.ts enemy [games]
import { firstThought, squadBot } from './bot.js';
import { MAPS, type MapName } from './maps.js';
import { careful, careless, play, playMatch, scripted, type Decide } from './players.js';
import { newBattle } from './rules.js';
import type { Side } from './types.js';
import { sideOf } from './units.js';
import { wilson } from './wilson.js';

const seedsUpTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

function compareScripts(): void {
  const seeds = seedsUpTo(100);
  for (const [name, map] of Object.entries(MAPS)) {
    for (const [style, player] of Object.entries({ careful, careless })) {
      const wins = seeds.filter((seed) => play(newBattle(seed, { map }), player) === 'squad');
      console.log(`${name}, ${style}: ${wins.length} of ${seeds.length}`);
    }
  }
}

/** The squad meets the enemy's script, and the enemy the careful player. No `decide` is that script. */
function wins(seat: Side, map: MapName, seed: number, decide: Decide | undefined): boolean {
  const enemy = seat === 'enemy' ? decide : undefined;
  const squad = seat === 'squad' ? decide! : scripted(careful);
  const battle = newBattle(seed, { map, enemy: enemy ? 'input' : 'script' });
  return playMatch(battle, squad, enemy) === seat;
}

function compareBot(seat: Side, games: number): void {
  const maps = Object.keys(MAPS) as MapName[];
  const mapOf = (seed: number) => maps[(seed - 1) % maps.length]!;
  const players: Record<string, (seed: number) => Decide | undefined> = {
    ...(seat === 'enemy' && { 'enemy script': () => undefined }),
    careful: () => scripted(careful),
    'bot, no search': (seed) => (battle, side) => firstThought(battle, side, seed),
    'bot, quick': (seed) => squadBot('quick', seed).decide,
    'bot, thorough': (seed) => squadBot('thorough', seed).decide,
  };
  for (const [name, playerFor] of Object.entries(players)) {
    const won = seedsUpTo(games).filter((seed) => wins(seat, mapOf(seed), seed, playerFor(seed)));
    const [low, high] = wilson(won.length, games).map((share) => (100 * share).toFixed(1));
    const byMap = maps.map((map) => `${map} ${won.filter((seed) => mapOf(seed) === map).length}`);
    console.log(`${name}: ${won.length} of ${games}, ${low}% to ${high}% (${byMap.join(', ')})`);
  }
}

const [seat, games = '200'] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(games)) throw new RangeError(`"${games}" is not a number of games.`);
if (seat === undefined) compareScripts();
else compareBot(sideOf(seat), Number(games));
