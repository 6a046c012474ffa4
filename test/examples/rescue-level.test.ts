import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LevelError, parseLevel } from '../../examples/rescue/level.js';
import { levelText, shipped } from './rescue-support.js';

const text = levelText('house');
const level = (fields) => JSON.stringify({ crew: [{ symbol: 'A' }], diagram: ['A.@'], ...fields });

it.each([
  ['a BOM and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['UTF-16 without a BOM', Buffer.from(text, 'utf16le')],
])('reads a level saved with %s', (_, bytes) => {
  expect(parseLevel(bytes)).toEqual(shipped('house'));
});

it('stands a rescuer on valuables', () => {
  const { tiles, crew } = parseLevel(level({ diagram: [['@', ['$', 'A']]] }));
  expect(tiles).toEqual([['victim', 'valuables']]);
  expect(crew[0].at).toEqual({ row: 0, column: 1 });
});

it.each([
  ['', 'Line 1, column 1: expected a JSON value, but the file ends'],
  ['{\r\n  "goal": 1,\r\n}', 'Line 3, column 1: JSON allows no trailing comma'],
  ['{"goal": 1, "goal": 2}', 'Line 1, column 13: "goal" is given twice'],
  ['['.repeat(100_000), 'nested too deeply'],
  [Buffer.from('{\n"name": "Café"}', 'latin1'), 'Line 2, column 13: this is not UTF-8'],
  [level({ goals: 1 }), 'unknown key "goals"'],
  [level({ goal: 2 }), 'goal must be a whole number from 1 to 1, but is 2'],
  [level({ crew: [{ symbol: 'A' }, { symbol: 'A' }] }), 'crew[1].symbol'],
  [level({ diagram: ['A.@', '.?.'] }), 'row 2, column 2'],
  [level({ diagram: ['A.@', '..'] }), 'row 2, column 3'],
  [level({ diagram: ['AA@'] }), 'row 1, column 2 holds a second "A"'],
  [level({ diagram: [[['#', 'A'], '@']] }), 'row 1, column 1 holds too much'],
  [level({ diagram: ['..@'] }), 'crew[0]: "A" is not in the diagram'],
  [level({ diagram: ['A..'] }), 'nobody needs saving'],
])('names the place of fault %#', (file, message) => {
  expect(() => parseLevel(file)).toThrow(message);
});

it.each([
  ['// The shed\n{}', 'Line 1, column 1'],
  ['{\r\n  "goal": 1, // one\r\n}', 'Line 2, column 14'],
  ['{"goal": /* one */ 1}', 'Line 1, column 10'],
  ['{"name": "🔥" /* unclosed', 'Line 1, column 14'],
  ['{}\n// end', 'Line 2, column 1'],
])('names the comment in %j', (file, place) => {
  expect(() => parseLevel(file)).toThrow(`${place}: JSON allows no comments.`);
});

it.each([
  ['{"goal": 1,}', 'Line 1, column 12', 'line 1, column 11'],
  ['{"diagram": [\r\n  "A.@",\r\n\r\n]}', 'Line 4, column 1', 'line 2, column 8'],
  ['{"crew": [{"symbol": "A" , }]}', 'Line 1, column 28', 'line 1, column 26'],
])('names the trailing comma in %j', (file, place, comma) => {
  expect(() => parseLevel(file)).toThrow(
    `${place}: JSON allows no trailing comma. Remove the one at ${comma}.`,
  );
});

it.each([
  ['{"goal": }', 'column 10: expected a JSON value, but found "}"'],
  ['[1,,]', 'column 4: expected a JSON value, but found ","'],
  ['[1,', 'column 4: expected a JSON value, but the file ends'],
  ['[1 2]', 'column 4: expected ",", but found "2"'],
  ['{“goal”: 1}', 'column 2: expected JSON, but found "“". Keys and text need straight'],
  ['["a\\b\\c"]', 'column 2: this string has an unknown escape'],
  ['["a\tb"]', 'column 2: this string holds a tab'],
  ['["a\n"]', 'column 2: this string has no closing quote'],
  ['[1.]', 'column 2: this number is unfinished'],
])('names the syntax error in %j', (file, message) => {
  expect(() => parseLevel(file)).toThrow(message);
});

it('takes no text for a comment or a trailing comma', () => {
  const name = '// a /* b */ ,] ,}';
  expect(parseLevel(level({ name })).name).toBe(name);
});

it('reads a damaged level or throws a LevelError', () => {
  const damage = fc.tuple(fc.nat(text.length), fc.nat(4), fc.string({ maxLength: 2 }));
  const property = fc.property(damage, ([at, cut, added]) => {
    try {
      return parseLevel(text.slice(0, at) + added + text.slice(at + cut)).goal > 0;
    } catch (error) {
      return error instanceof LevelError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it.each([
  ['```json\n{}\n```', 'Line 1, column 1: this is a Markdown fence'],
  ['{ "goal": NaN }', 'Line 1, column 11: JSON has no NaN'],
])('%j is refused with its cause', (text, message) => {
  expect(() => parseLevel(text)).toThrow(message);
});
