import { isList, isSameData, need } from '../data/checks.js';
import type { Random } from '../random/random.js';
import { show } from '../random/show.js';
import { fairDice, type Core } from '../round/port.js';
import { loadedDice, type Roll } from './loaded-dice.js';
import { rangeOf } from './totals.js';

/** Results for the rules' dice, one a call. */
export class Script {
  private readonly rolls: readonly unknown[];
  private used = 0;

  constructor(rolls: unknown) {
    need(isList(rolls), 'rolls', 'an array with a result for each roll, such as [20, 6]', rolls);
    this.rolls = [...rolls];
  }

  /**
   * Runs `play` on the rolls that are left. A roll that does not fit is the caller's fault and not
   * the rule's, so play finishes on the battle's own dice and the error comes afterwards.
   */
  run<T>(core: Core, play: (random: Random) => T): T {
    let fault: RangeError | undefined;
    const decide = (roll: Roll, fair: () => unknown) => {
      if (fault) return fair();
      const at = this.used++;
      const given = this.rolls[at];
      const fit = at < this.rolls.length ? fitOf(roll, given) : undefined;
      if (fit) return fit.result;
      const call = `${callerIn(core)} called ${describe(roll)}`;
      fault = new RangeError(
        at < this.rolls.length
          ? `rolls[${at}] is ${show(given)}, but ${call}, which gives ${resultsOf(roll)}.`
          : `rolls has run out after ${this.rolls.length}: ${call}. Add ${resultsOf(roll)}.`,
      );
      return fair();
    };
    try {
      const result = play(loadedDice(fairDice(core), decide));
      if (!fault) return result;
    } catch (error) {
      if (!fault) throw error;
    }
    throw fault;
  }
}

/** What the rule gets for a scripted result, if the roll could give it. */
function fitOf(roll: Roll, given: unknown): { result: unknown } | undefined {
  if (roll.call !== 'pick') return canGive(roll, given) ? { result: given } : undefined;
  // A preview picks among copies, so an item is also known by its data.
  const { items } = roll;
  const at = items.includes(given)
    ? items.indexOf(given)
    : items.findIndex((item) => isSameData(item, given));
  return at < 0 ? undefined : { result: items[at] };
}

function canGive(roll: Exclude<Roll, { call: 'pick' }>, given: unknown): boolean {
  if (roll.call === 'chance') return given === true ? roll.p > 0 : given === false && roll.p < 1;
  if (typeof given !== 'number') return false;
  if (roll.call === 'float') return given >= 0 && given < 1;
  const [min, max] = boundsOf(roll);
  return Number.isInteger(given) && given >= min && given <= max;
}

/** The lowest and the highest result of a roll that gives a whole number. */
export const boundsOf = (roll: Extract<Roll, { call: 'int' | 'roll' }>): [number, number] =>
  roll.call === 'int' ? [roll.min, roll.max] : rangeOf(roll.dice);

function resultsOf(roll: Roll): string {
  switch (roll.call) {
    case 'float':
      return 'a number from 0 up to, but not including, 1';
    case 'chance':
      return roll.p > 0 && roll.p < 1 ? 'true or false' : String(roll.p === 1);
    case 'pick': {
      const some = roll.items.slice(0, 6).map(show).join(', ');
      return `one of its items (${some}${roll.items.length > 6 ? ', …' : ''})`;
    }
    default:
      return `a whole number from ${boundsOf(roll).join(' to ')}`;
  }
}

function describe(roll: Roll): string {
  switch (roll.call) {
    case 'float':
      return 'random.float()';
    case 'int':
      return `random.int(${roll.min}, ${roll.max})`;
    case 'roll':
      return `random.roll(${show(roll.notation)})`;
    case 'chance':
      return `random.chance(${roll.p})`;
    case 'pick':
      return 'random.pick';
  }
}

const callerIn = ({ calls, frames }: Core): string =>
  calls.rule || (frames.present ? `feat ${show(frames.present.task.feat.name)}` : 'a rule');
