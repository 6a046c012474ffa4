/** Describes any value for an error message, with control and invisible characters escaped. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    // JSON leaves these raw. The zero-width joiner stays, as it holds emoji together.
    return JSON.stringify(value).replace(
      /(?!\u200d)[\p{Cc}\p{Cf}]/gu,
      (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`,
    );
  }
  if (Array.isArray(value)) return 'an array';
  if (value !== null && typeof value === 'object') return 'an object';
  if (['function', 'symbol', 'bigint'].includes(typeof value)) return `a ${typeof value}`;
  return String(value);
}
