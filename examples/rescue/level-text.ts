import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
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

type Fault = ReturnType<typeof printParseErrorCode>;

const EXPECTED: Partial<Record<Fault, string>> = {
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a JSON value',
  ColonExpected: '":"',
  CommaExpected: '","',
  CloseBraceExpected: '"," or "}"',
  CloseBracketExpected: '"," or "]"',
  EndOfFileExpected: 'the end of the file',
};

const PROBLEMS: Partial<Record<Fault, string>> = {
  InvalidCommentToken: 'JSON allows no comments. Remove this one',
  UnexpectedEndOfString: 'this string has no closing quote on its line',
  UnexpectedEndOfNumber: 'this number is unfinished',
  InvalidUnicode: 'this string has a \\u without four hex digits. Write a backslash as \\\\',
  InvalidEscapeCharacter: 'this string has an unknown escape. Write a backslash as \\\\',
  InvalidCharacter: 'this string holds a tab or another control character. Remove it',
};

function describe(fault: Fault, token: string): string {
  if (/^(NaN|Infinity)$/.test(token)) return `JSON has no ${token}. Write a number in digits`;
  if (token.startsWith('```')) return 'this is a Markdown fence. Remove the lines with ```';
  const [char] = token;
  const found = char ? `found ${JSON.stringify(char)}` : 'the file ends';
  if (EXPECTED[fault]) return `expected ${EXPECTED[fault]}, but ${found}`;
  const hint = /^[\p{L}\p{Quotation_Mark}]/u.test(token)
    ? '. Keys and text need straight double quotes'
    : '';
  return PROBLEMS[fault] ?? `expected JSON, but ${found}${hint}`;
}

/** Throws at the first fault, which also stops the parser before deep nesting fills the stack. */
function checkSyntax(text: string): void {
  /** The keys so far of each open object or list. */
  const open: Set<string>[] = [];

  function fail(problem: string, offset: number): never {
    throw new LevelError(`${placeIn(text, offset)}: ${problem}.`);
  }

  function checkDepth(offset: number): void {
    if (open.length > MAX_DEPTH) fail('this is nested too deeply', offset);
  }

  function begin(offset: number): void {
    checkDepth(offset);
    open.push(new Set());
  }

  const visitor: JSONVisitor = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue: (_, offset) => checkDepth(offset),
    onObjectProperty(_, offset, length) {
      const key = text.slice(offset, offset + length);
      const keys = open.at(-1)!;
      if (keys.has(key)) fail(`${key} is given twice. Remove one`, offset);
      keys.add(key);
    },
    onError(code, offset, length) {
      const token = text.slice(offset, offset + length);
      const before = text.slice(0, offset).trimEnd();
      // The parser has no code for a trailing comma: it reports a missing key or value.
      if (/^[\]}]/.test(token) && before.endsWith(',')) {
        const comma = placeIn(text, before.length - 1).toLowerCase();
        fail(`JSON allows no trailing comma. Remove the one at ${comma}`, offset);
      }
      fail(describe(printParseErrorCode(code), token), offset);
    },
  };
  visit(text, visitor, { disallowComments: true });
}
