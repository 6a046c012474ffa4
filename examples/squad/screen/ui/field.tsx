// The board's canvas, with a button over each cell for the pointer, the keyboard and screen readers.
import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
  type CSSProperties,
  type ReactNode,
} from 'react';
import { inBlast, same, unitAt } from '../../grid.js';
import type { MapName } from '../../maps.js';
import type { Cell } from '../../types.js';
import type { Board } from '../board/board.js';
import { isLit } from '../board/fog.js';
import { Layout } from '../board/layout.js';
import type { Sight } from '../play/seat.js';
import { cellName, nameOf } from '../words.js';
import { useKeys } from './gestures.js';

const portrait = matchMedia('(orientation: portrait)');

function onTurned(listener: () => void) {
  portrait.addEventListener('change', listener);
  return () => portrait.removeEventListener('change', listener);
}

export function useLayout(board: Board, map: MapName): Layout {
  const isUpright = useSyncExternalStore(onTurned, () => portrait.matches);
  const layout = useMemo(() => new Layout(map, isUpright), [map, isUpright]);
  useLayoutEffect(() => board.lay(layout), [board, layout]);
  return layout;
}

export function Field({
  board,
  layout,
  children,
}: {
  board: Board;
  layout: Layout;
  children?: ReactNode;
}) {
  const mount = useCallback((frame: HTMLElement | null) => frame?.prepend(board.canvas), [board]);
  return (
    <div
      className="field"
      style={{ '--columns': layout.columns, '--rows': layout.rows } as CSSProperties}
    >
      <div className="frame" ref={mount}>
        {children}
      </div>
    </div>
  );
}

export interface Press {
  isTouch: boolean;
  /** Whether it is the second half of a double click. */
  isRepeat: boolean;
}

interface Props {
  layout: Layout;
  view: Sight;
  /** Where the arrow keys start from. */
  cursor: Cell;
  onPoint: (cell: Cell | undefined) => void;
  onArrow: () => void;
  onPress: (cell: Cell, press: Press) => void;
}

export function Cells({ layout, view, cursor, onPoint, onArrow, onPress }: Props) {
  const grid = useRef<HTMLDivElement>(null);
  const isTouch = useRef(false);
  const lastPressed = useRef<Cell>(undefined);
  const focus = (name: string) =>
    grid.current!.querySelector<HTMLElement>(`[data-cell=${name}]`)!.focus();
  const cursorName = cellName(cursor);
  useEffect(() => {
    // Enter presses the cell that has the focus, so that must be the one that the card describes.
    if (grid.current!.contains(document.activeElement)) focus(cursorName);
  }, [cursorName]);
  const arrow = (right: number, down: number) => () => {
    const next = layout.beside(cursor, right, down);
    const cell = layout.tile(next) ? next : cursor;
    focus(cellName(cell));
    onArrow();
    onPoint(cell);
  };
  useKeys({
    arrowleft: arrow(-1, 0),
    arrowright: arrow(1, 0),
    arrowup: arrow(0, -1),
    arrowdown: arrow(0, 1),
  });

  return (
    <div
      className="cells"
      role="group"
      aria-label="Board"
      data-repeats
      ref={grid}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && onPoint(undefined)}
    >
      {layout.cells.map((cell) => (
        <button
          key={cellName(cell)}
          data-cell={cellName(cell)}
          aria-label={describeCell(view, cell)}
          tabIndex={same(cell, cursor) ? 0 : -1}
          onPointerMove={({ pointerType }) => pointerType === 'mouse' && onPoint(cell)}
          onMouseDown={(event) => event.preventDefault()}
          onPointerDown={({ pointerType }) => (isTouch.current = pointerType !== 'mouse')}
          onClick={({ detail }) => {
            // A browser also counts quick clicks on cells that are side by side.
            const isRepeat = detail > 1 && lastPressed.current === cell;
            lastPressed.current = cell;
            onPress(cell, { isTouch: detail > 0 && isTouch.current, isRepeat });
          }}
        />
      ))}
    </div>
  );
}

const TILES: Record<string, string> = { '#': 'wall', o: 'crate', '~': 'vent' };

function describeCell(view: Sight, cell: Cell): string {
  const { state } = view;
  const id = unitAt(state, cell);
  return [
    cellName(cell),
    id && `${nameOf(id)}, ${state.units[id]!.hp} health`,
    TILES[state.terrain[cell.y]![cell.x]!],
    state.marks.some((mark) => inBlast(mark, cell)) && 'shell coming',
    state.mines.some(({ at }) => same(at, cell)) && 'your mine',
    !isLit(view, cell) && 'in fog',
  ]
    .filter(Boolean)
    .join(', ');
}
