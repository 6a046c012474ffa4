import { isPlain } from '../model/checks.js';
import { show } from '../random/show.js';

/**
 * Copies the legend's template for `symbol`: plain objects, arrays, maps and sets at any depth.
 * `structuredClone` would reject methods and silently strip an instance of its class.
 */
export function copyTemplate(template: unknown, symbol: string): unknown {
  // Keeps cycles, and parts that the template shares with itself, in their shape.
  const copies = new Map<object, object>();

  function copy(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const known = copies.get(value);
    if (known) return known;
    const prototype = Object.getPrototypeOf(value) as object | null;

    if (prototype === Map.prototype) {
      const map = new Map<unknown, unknown>();
      copies.set(value, map);
      for (const [key, item] of value as typeof map) map.set(copy(key), copy(item));
      return map;
    }
    if (prototype === Set.prototype) {
      const set = new Set<unknown>();
      copies.set(value, set);
      for (const item of value as typeof set) set.add(copy(item));
      return set;
    }
    if (!Array.isArray(value) && !isPlain(value)) {
      throw new TypeError(
        `The template for ${show(symbol)} holds a class instance, which cannot be copied. ` +
          'Give the legend a function that makes the piece instead.',
      );
    }
    // Spreading makes each key an own property, so a `__proto__` key stays plain data below.
    const fresh = (Array.isArray(value) ? value.slice() : { ...value }) as Record<
      PropertyKey,
      unknown
    >;
    copies.set(value, fresh);
    for (const key of Reflect.ownKeys(fresh)) fresh[key] = copy(fresh[key]);
    return fresh;
  }

  return copy(template);
}
