// Which trial each seed of the soak plays.
import { chooser } from '../random-rules.js';
import { checkTwins, GAMES } from '../twin.js';
import { travel } from './travel.js';
import { twins } from './twins.js';
import { worlds } from './worlds.js';

/** A short battle whose twin is loaded at every event. Every other one is of an example. */
async function dense({ seed, dice, tally }) {
  const name = dice.chance(0.5) ? 'random rules' : dice.pick(Object.keys(GAMES));
  const needs = ['control', 'menus', 'resources', 'carry'].filter(() => dice.chance(0.5));
  tally.twins += (await checkTwins(name, seed, 20, needs)).loads;
}

/** Seeds take these in turn. A trial gets `{ seed, dice, length, tally }`, and throws at a fault. */
const TRIALS = [twins, travel, twins, worlds, twins, twins, travel, twins, twins, twins, dense];

/** What trials count. An input counts once, and only if the battle took it. */
export const newTally = () => ({ inputs: 0, refused: 0, twins: 0, undos: 0, jumps: 0, worlds: 0 });

/** Plays one seed. Gives what it counted, and the `error` if it failed. */
export async function playSeed(seed) {
  const trial = TRIALS[seed % TRIALS.length];
  const dice = chooser(`soak ${seed}`);
  const length = dice.chance(0.03) ? 1500 : dice.int(300, 500);
  const tally = newTally();
  try {
    await trial({ seed, dice, length, tally });
    return { seed, trial: trial.name, tally };
  } catch (error) {
    return { seed, trial: trial.name, tally, error };
  }
}
