import { printable } from './text.js';

/** A fault in a level. Its message names the place and is safe to print. */
export class LevelError extends Error {
  override name = 'LevelError';

  constructor(message: string) {
    super(printable(message));
  }
}

/** Reads UTF-8, or the UTF-16 that Windows tools write, with or without a byte order mark. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  let encoding = 'utf-8';
  if (first === 0xfe || first === 0) encoding = 'utf-16be';
  else if (first === 0xff || second === 0) encoding = 'utf-16le';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const place = placeIn(text, text.indexOf('\ufffd'));
    throw new LevelError(`${place}: this is not UTF-8 text. Save the file as UTF-8.`);
  }
}

function placeIn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `Line ${lines.length}, column ${[...lines.at(-1)!].length + 1}`;
}

/** `JSON.parse`, with errors that give a line and column on every engine. */
export function parseJson(file: string | Uint8Array): unknown {
  const text = (typeof file === 'string' ? file : decode(file)).replace(/^\ufeff/, '');
  checkSyntax(text);
  return JSON.parse(text);
}

const MAX_DEPTH = 20;

function checkSyntax(text: string): void {
  let at = 0;

  function fail(problem: string, offset = at): never {
    throw new LevelError(`${placeIn(text, offset)}: ${problem}.`);
  }

  function expected(what: string): never {
    const [char] = text.slice(at, at + 2);
    fail(`expected ${what}, but ${char ? `found ${JSON.stringify(char)}` : 'the file ends'}`);
  }

  function take(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  }

  function token(pattern: RegExp): boolean {
    take(/[ \t\r\n]*/y);
    return take(pattern);
  }

  function restOfString(): void {
    while (take(/[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y));
    if (text[at] === '\\') fail('unknown escape. Write a backslash as \\\\');
    if (!take(/"/y)) expected('a closing quote');
  }

  function restOfObject(depth: number): void {
    if (token(/\}/y)) return;
    const keys = new Set<string>();
    do {
      if (!token(/"/y)) expected('a key in double quotes');
      const start = at - 1;
      restOfString();
      const key = text.slice(start, at);
      if (keys.has(key)) fail(`${key} is given twice. Remove one`, start);
      keys.add(key);
      if (!token(/:/y)) expected('":"');
      value(depth);
    } while (token(/,/y));
    if (!token(/\}/y)) expected('"," or "}"');
  }

  function restOfArray(depth: number): void {
    if (token(/\]/y)) return;
    do value(depth);
    while (token(/,/y));
    if (!token(/\]/y)) expected('"," or "]"');
  }

  function value(depth: number): void {
    if (depth > MAX_DEPTH) fail('this is nested too deeply');
    if (token(/\{/y)) restOfObject(depth + 1);
    else if (take(/\[/y)) restOfArray(depth + 1);
    else if (take(/"/y)) restOfString();
    else if (!take(/true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y)) {
      expected('a JSON value');
    }
  }

  value(0);
  if (!token(/$/y)) expected('the end of the file');
}
