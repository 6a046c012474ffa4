import { boardFromDiagram } from 'roundkeeper/board';
import { describe, expect, it, vi } from 'vitest';

const legend = { '.': null, '#': 'wall', '@': 'hero', M: 'monster' };
const pieceFrom = (entry) => boardFromDiagram(['x'], { x: entry })[0][0][0];

describe('rows', () => {
  it('may be strings or arrays, mixed', () => {
    expect(boardFromDiagram(['#.', ['.', '@']], legend)).toEqual([
      [['wall'], []],
      [[], ['hero']],
    ]);
  });

  it('stack pieces in written order', () => {
    const board = boardFromDiagram([[['M', '.', '@', 'M'], []]], legend);
    expect(board).toEqual([[['monster', 'hero', 'monster'], []]]);
  });

  it('take long symbols and numbers in arrays', () => {
    expect(boardFromDiagram([['orc', 0]], { orc: 'a', 0: 'b' })).toEqual([[['a'], ['b']]]);
  });

  it('treat a space as a symbol', () => {
    expect(boardFromDiagram([' # '], { ...legend, ' ': null })).toEqual([[[], ['wall'], []]]);
  });

  it('may be absent or empty', () => {
    expect(boardFromDiagram([], legend)).toEqual([]);
    expect(boardFromDiagram(['', []], legend)).toEqual([[], []]);
  });
});

describe('symbols', () => {
  it('are whole graphemes', () => {
    const symbols = ['◄', '壁', '🔥', '❤️', '🧑‍🚒', '🧑', '👍🏽', '🇳🇴', '🇸🇪', '1️⃣', 'e\u0301'];
    const entries = Object.fromEntries(symbols.map((symbol, i) => [symbol, i]));
    const row = symbols.map((_, i) => [i]);
    expect(boardFromDiagram([symbols.join(''), symbols], entries)).toEqual([row, row]);
  });

  it.each([
    ['\u00e9', 'e\u0301'],
    ['\u2764', '\u2764\ufe0f'],
  ])('match across spellings of %s, unless the legend has both', (a, b) => {
    expect(boardFromDiagram([a + b], { [a]: 1 })).toEqual([[[1], [1]]]);
    expect(boardFromDiagram([a + b], { [b]: 2 })).toEqual([[[2], [2]]]);
    expect(boardFromDiagram([a + b], { [a]: 1, [b]: 2 })).toEqual([[[1], [2]]]);
  });

  it.each(['constructor', '__proto__', 'toString'])('include %s, like any other', (symbol) => {
    expect(boardFromDiagram([[symbol]], { [symbol]: { hp: 1 } })).toEqual([[[{ hp: 1 }]]]);
    expect(() => boardFromDiagram([[symbol]], legend)).toThrow(`Unknown symbol "${symbol}"`);
  });
});

describe('templates', () => {
  it('are copied deeply for each piece', () => {
    const make = () => ({ bag: [{ uses: 1 }], tags: new Set([[1]]), seen: new Map([['a', [1]]]) });
    const template = make();
    const [first, second] = boardFromDiagram(['xx'], { x: template }).flat(2);
    first.bag[0].uses--;
    first.seen.get('a').pop();
    for (const tag of first.tags) tag.pop();
    expect([second, template]).toEqual([make(), make()]);
  });

  it('keep methods and cycles', () => {
    const template = {
      hp: 2,
      isAlive() {
        return this.hp > 0;
      },
    };
    template.self = template;
    const piece = pieceFrom(template);
    expect(piece.self).toBe(piece);
    piece.hp = 0;
    expect([piece.isAlive(), template.isAlive()]).toEqual([false, true]);
  });

  it('keep a __proto__ key from JSON as data', () => {
    const piece = pieceFrom(JSON.parse('{"__proto__":{"hp":1}}'));
    expect(JSON.stringify(piece)).toBe('{"__proto__":{"hp":1}}');
    expect(piece.hp).toBeUndefined();
  });

  it.each([[0], [''], [false], [[1, 2]]])('may be %j', (value) => {
    expect(pieceFrom(value)).toEqual(value);
  });

  it('refuse a class instance, which a factory can make', () => {
    class Orc {
      hp = 3;
    }
    expect(() => pieceFrom({ rider: new Orc() })).toThrow(/"x" holds a class instance.*a function/);
    expect(pieceFrom(() => new Orc())).toBeInstanceOf(Orc);
  });

  it('give each empty cell its own array', () => {
    const [[a, b]] = boardFromDiagram(['..'], legend);
    expect(a).not.toBe(b);
  });
});

describe('factories', () => {
  it('get a fresh place each, in reading order', () => {
    const x = vi.fn((place) => place);
    const pieces = boardFromDiagram(['.x', [['x', 'x'], '.']], { '.': null, x }).flat(2);
    expect(pieces).toEqual([
      { row: 0, column: 1 },
      { row: 1, column: 0 },
      { row: 1, column: 0 },
    ]);
    expect(x.mock.calls.flat()).toEqual(pieces);
    expect(pieces[1]).not.toBe(pieces[2]);
  });

  it('may give null, but not undefined', () => {
    expect(boardFromDiagram(['x'], { x: () => null })).toEqual([[[]]]);
    expect(() => pieceFrom(() => undefined)).toThrow('undefined for "x" at row 1, column 1');
  });

  it('are not called for a faulty diagram', () => {
    const x = vi.fn(() => 1);
    expect(() => boardFromDiagram(['xx', 'x?'], { x })).toThrow('Unknown symbol');
    expect(x).not.toHaveBeenCalled();
  });
});

describe('errors', () => {
  it.each([
    [
      ['...', '..?'],
      '"?" at row 2, column 3. Add it to the legend, or use one of ".", "#", "@", "M".',
    ],
    [[['.', ['@', '?']]], 'Unknown symbol "?" at row 1, column 2'],
    [['.\r'], 'Unknown symbol "\\r" at row 1, column 2'],
    [['\ufeff.'], 'Unknown symbol "\\u{feff}" at row 1, column 1'],
    [
      ['...', '...', '.'],
      'Missing cell at row 3, column 2: this row is 1 wide and row 1 is 3 wide',
    ],
    [['..', '....'], 'Extra cell at row 2, column 3'],
    [['', '.'], 'Extra cell at row 2, column 1'],
    [
      [['.', null]],
      'cell at row 1, column 2 must be a symbol or an array of symbols, but holds null',
    ],
    [[[[['@']]]], 'cell at row 1, column 1 must be a symbol'],
    [['.', 7], 'Row 2 must be a string or an array, but got 7'],
    ['..', 'must be an array of rows'],
    [undefined, 'must be an array of rows'],
  ])('name the fault in %j', (rows, message) => {
    expect(() => boardFromDiagram(rows, legend)).toThrow(message);
  });

  it('count columns in graphemes', () => {
    expect(() => boardFromDiagram(['🧑‍🚒🧑‍🚒?'], { '🧑‍🚒': 1 })).toThrow('row 1, column 3');
  });

  it.each([[undefined], [null], [new Map()], [[]]])('refuse the legend %j', (entries) => {
    expect(() => boardFromDiagram(['.'], entries)).toThrow('A legend must be a plain object');
  });
});
