// A live battle beside a twin that is loaded, loaded across a patch, or forked from it now and then.
import { Battle } from 'roundkeeper';
import { randomRules } from '../random-rules.js';
import { renameEverything } from '../random/patch.js';
import { checkRest, difference, same, viewsOf, watch } from './checks.js';
import { aHost, aStride, drive, isRefusal, sendCopy } from './host.js';
import { guard, settingsOf } from './rules.js';

/** Throws unless the twin gives the live battle's events, answers, checksums and views. */
export function twins({ seed, dice, length, tally }) {
  const game = randomRules(seed, settingsOf(seed));
  const { rules, lap } = guard(game.rules, { quiet: dice.chance(0.2) });
  const live = new Battle(rules, game.options());
  const checkEvents = watch(live, rules);
  const host = aHost(dice);
  const renewal = dice.pick([0.04, 0.08, 0.2]);
  // The twin has no listener, so it also takes the short cuts of a battle that nobody watches.
  let twin = live.fork();

  const { patched, age } = renameEverything(rules);
  const reload = () =>
    tally.twins % 3
      ? Battle.load(rules, JSON.stringify(live.save()))
      : Battle.load(patched, age(live.save()));

  function compare() {
    if (!twin) return;
    if (live.checksum() !== twin.checksum())
      throw new Error(
        `The twin has another checksum:${difference(live.save(), twin.save()) ?? ''}`,
      );
    if (dice.chance(0.15)) same('The twin has other views', viewsOf(live), viewsOf(twin));
  }
  function maybeRenew() {
    if (!dice.chance(renewal)) return;
    compare();
    // A twin mostly parts soon or never, so the battle also plays stretches alone, at half the cost.
    if (twin && dice.chance(0.6)) return void (twin = undefined);
    twin = dice.chance(0.4) ? reload() : live.fork();
    same('The twin was rewound', twin.rewound, undefined);
    tally.twins++;
  }

  while (tally.inputs < length && live.phase !== 'over') {
    const stride = aStride(dice, live);
    const gave = drive(live, stride);
    lap();
    checkEvents({ whole: false });
    checkRest(live, gave);
    if (twin) same('The twin has other events', gave, drive(twin, stride));
    maybeRenew();
    const input = host(live);
    const answer = sendCopy(live, input);
    if (twin) same(`The twin has another answer to ${input.type}`, answer, sendCopy(twin, input));
    tally[isRefusal(answer) ? 'refused' : 'inputs']++;
  }
  compare();
  checkEvents({ whole: true });
}
