/**
 * A deep copy. Unlike `structuredClone`, it keeps prototypes and lets functions through.
 * Shared references and cycles are kept.
 */
export function detach<T>(root: T): T {
  const copies = new Map<unknown, object>();

  function copyOf(value: unknown): unknown {
    if (typeof value !== 'object' || !value) return value;
    if (!copies.has(value)) copies.set(value, shellOf(value));
    return copies.get(value);
  }

  const result = copyOf(root) as T;
  // The loop reaches what it adds, so a long chain cannot overflow the stack.
  for (const [source, copy] of copies as Map<object, object>) {
    if (ArrayBuffer.isView(source)) continue;
    if (source instanceof Map) {
      for (const [key, item] of source)
        Map.prototype.set.call(copy as typeof source, copyOf(key), copyOf(item));
    } else if (source instanceof Set) {
      for (const item of source) Set.prototype.add.call(copy as typeof source, copyOf(item));
    }
    for (const [key, field] of Object.entries(source)) {
      // Assignment would call a class's setters, and take `__proto__` for the prototype.
      Object.defineProperty(copy, key, {
        value: copyOf(field),
        writable: true,
        enumerable: true,
        configurable: true,
      });
    }
  }
  return result;
}

function shellOf(value: object): object {
  const prototype = Object.getPrototypeOf(value) as object | null;
  let shell: object;
  if (Array.isArray(value)) shell = new Array(value.length);
  else if (value instanceof Map) shell = new Map();
  else if (value instanceof Set) shell = new Set();
  else if (
    ArrayBuffer.isView(value) ||
    [Date, RegExp, ArrayBuffer].some((kind) => value instanceof kind)
  )
    shell = structuredClone(value);
  else return Object.create(prototype) as object;
  return Object.setPrototypeOf(shell, prototype) as object;
}
