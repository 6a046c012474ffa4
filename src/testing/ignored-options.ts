import { isObject } from '../data/checks.js';
import { suggest } from '../model/errors.js';
import { show } from '../random/show.js';

// Other calls refuse an unknown option. These let it pass, since programs that give one must keep working.

const KNOWN = {
  'ctx.delayTurn': ['after', 'before'],
  'ctx.schedule': ['after', 'actor'],
  'ctx.join': ['late'],
  'battle.join': ['late'],
  'battle.playback': ['signal'],
};

/** What a call is about to ignore, if anything. */
export function ignoredIn(
  call: keyof typeof KNOWN,
  given: unknown,
): { deed: string; advice: string } | undefined {
  const [known, options] = [KNOWN[call], given ?? {}];
  if (!isObject(options)) {
    const advice = `Write an object: { ${known.join(', ')} }.`;
    return { deed: `gave ${call} ${show(options)} as its options`, advice };
  }
  const key = Object.keys(options).find((each) => !known.includes(each));
  if (key === undefined) return;
  const advice = `It is ignored. ${suggest(key, known)}`;
  return { deed: `gave ${call} the option ${show(key)}`, advice };
}
