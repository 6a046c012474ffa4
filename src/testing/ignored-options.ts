import { isObject } from '../data/checks.js';
import { suggest } from '../model/errors.js';
import { show } from '../random/show.js';
import { intercept } from './intercept.js';

// Other calls refuse an unknown option. These let it pass, since programs that give one must keep working.

/** For each method, the place of its options among the arguments, and their keys. */
const LENIENT: Record<'ctx' | 'battle', Record<string, [at: number, known: string[]]>> = {
  ctx: {
    delayTurn: [1, ['after', 'before']],
    schedule: [1, ['after', 'actor']],
    join: [1, ['late']],
  },
  battle: { join: [1, ['late']], playback: [0, ['signal']] },
};

/** Calls `tell` ahead of any method of a context or a battle that is about to ignore an option. */
export function watchOptions(
  name: keyof typeof LENIENT,
  owner: object,
  tell: (deed: string, advice: string) => void,
): void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown>;
  for (const [method, [at, known]] of Object.entries(LENIENT[name])) {
    intercept(methods, method, (proceed, ...args) => {
      const options = args[at] ?? {};
      const gave = `gave ${name}.${method}`;
      if (isObject(options)) {
        const key = Object.keys(options).find((each) => !known.includes(each));
        if (key !== undefined)
          tell(`${gave} the option ${show(key)}`, `It is ignored. ${suggest(key, known)}`);
      } else
        tell(
          `${gave} ${show(options)} as its options`,
          `Write an object: { ${known.join(', ')} }.`,
        );
      return proceed(...args);
    });
  }
}
