/**
 * The key of a public object's internals. `#private` fields would do, but they throw when a method
 * is called through a `Proxy`.
 */
export const INTERNALS = /* @__PURE__ */ Symbol('internals');

/** Gives an object its internals, where `Object.keys`, JSON and spreading do not find them. */
export function setInternals<T extends object>(
  owner: { readonly [INTERNALS]: T },
  internals: T,
): void {
  // Sealed, as Vue wraps every extensible object that it is asked for.
  Object.defineProperty(owner, INTERNALS, { value: Object.seal(internals), configurable: true });
}
