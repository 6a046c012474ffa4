type Method = (...args: never[]) => unknown;

/**
 * Puts `around` in the way of one object's method, which it reaches as `proceed`. The class is left
 * alone, so other battles pay nothing. Returns a function that takes it out again.
 */
export function intercept<K extends string, T extends Record<K, Method>>(
  owner: T,
  name: K,
  around: (proceed: T[K], ...args: Parameters<T[K]>) => unknown,
): () => void {
  const original = owner[name];
  const proceed = original.bind(owner) as T[K];
  const value = (...args: Parameters<T[K]>) => around(proceed, ...args);
  const put = (method: unknown) =>
    void (Object.hasOwn(owner, name)
      ? Reflect.set(owner, name, method)
      : Reflect.defineProperty(owner, name, { value: method, writable: true, configurable: true }));
  put(value);
  return () => put(original);
}
