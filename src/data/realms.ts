/**
 * `instanceof` for a built-in class that also knows another realm's. Those come from an iframe, and
 * under Jest from `structuredClone`.
 */
function isBuiltIn(value: object, kind: new (...args: never[]) => object, tag: string): boolean {
  if (value instanceof Object) return value instanceof kind;
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
}

export const isMap = (value: object): value is Map<unknown, unknown> =>
  isBuiltIn(value, Map, 'Map');
export const isSet = (value: object): value is Set<unknown> => isBuiltIn(value, Set, 'Set');
// eslint-disable-next-line no-restricted-globals -- it reads no clock
export const isDate = (value: object): value is Date => isBuiltIn(value, Date, 'Date');
export const isRegExp = (value: object): value is RegExp => isBuiltIn(value, RegExp, 'RegExp');
export const isBuffer = (value: object): value is ArrayBuffer =>
  isBuiltIn(value, ArrayBuffer, 'ArrayBuffer');
