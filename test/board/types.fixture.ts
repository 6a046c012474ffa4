// Compiled, not run, by types.test.ts.
import { boardFromDiagram, type Board, type Legend } from 'roundkeeper/board';
import { expectTypeOf } from 'vitest';

type Piece = { kind: 'wall' } | { kind: 'hero'; hp: number };

const names = boardFromDiagram(['#'], { '.': null, '#': 'wall' });
expectTypeOf(names).toEqualTypeOf<Board<string>>();

const places = boardFromDiagram(['@'], { '.': null, '@': ({ row }) => (row ? { row } : null) });
expectTypeOf(places).toEqualTypeOf<Board<{ row: number }>>();

const mixed = boardFromDiagram(['#@'], {
  '.': null,
  '#': { kind: 'wall' as const },
  '@': ({ row }) => ({ kind: 'hero' as const, hp: row }),
});
expectTypeOf(mixed).toEqualTypeOf<Board<Piece>>();

const named = boardFromDiagram<Piece>(['#@'], {
  '.': null,
  '#': { kind: 'wall' },
  '@': ({ row }) => ({ kind: 'hero', hp: row }),
});
expectTypeOf(named).toEqualTypeOf<Board<Piece>>();

const legend: Legend<Piece> = { '#': { kind: 'wall' } };
expectTypeOf(boardFromDiagram([[['#'], '#']] as const, legend)).toEqualTypeOf<Board<Piece>>();

// @ts-expect-error A door is not a Piece.
boardFromDiagram<Piece>(['+'], { '+': { kind: 'door' } });

// @ts-expect-error A diagram is an array of rows.
boardFromDiagram('#', legend);
