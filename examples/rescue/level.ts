import { boardFromDiagram, type DiagramRow } from 'roundkeeper/board';
import { isOpen, SYMBOLS } from './grid.js';
import { LevelError, parseJson } from './level-text.js';
import { isSymbol, name, record, whole, wrong } from './shape.js';
import type { Cell, RescueState, Rescuer, Scene, Tile } from './types.js';

export { LevelError };

type Member = Omit<Rescuer, 'at'>;

export const MAX_SIDE = 60;

/**
 * Turns a level file, as text or bytes, into the state that a battle starts from.
 * @throws {@link LevelError} for any fault in it.
 */
export function parseLevel(file: string | Uint8Array): RescueState {
  const json = parseJson(file);
  const level = record(json, 'The level', ['name', 'goal', 'rounds', 'spread', 'crew', 'diagram']);
  const { tiles, crew } = readDiagram(level.diagram, readCrew(level.crew));
  const victims = tiles.flat().filter((tile) => tile === 'victim').length;
  if (victims === 0)
    throw new LevelError(`diagram: nobody needs saving. Add a "${SYMBOLS.victim}".`);
  return {
    name: name(level.name ?? 'Rescue', 'name'),
    goal: whole(level.goal ?? victims, 'goal', 1, victims),
    rounds: whole(level.rounds ?? 10, 'rounds', 1, 100),
    spread: whole(level.spread ?? 2, 'spread', 0, 6),
    victims,
    saved: 0,
    lost: 0,
    coins: 0,
    tiles,
    crew,
  };
}

function readCrew(list: unknown): Member[] {
  if (!Array.isArray(list) || list.length === 0) {
    wrong('crew', 'a list of rescuers, such as [{ "symbol": "A" }]', list);
  }
  const used = new Set<string>();
  return list.map((entry: unknown, index) => {
    const path = `crew[${index}]`;
    const member = record(entry, path, ['symbol', 'name', 'agility', 'health']);
    const id = member.symbol;
    if (!isSymbol(id) || used.has(id)) {
      wrong(
        `${path}.symbol`,
        'one letter (A to Z) or digit, in quotes, that no other rescuer has',
        id,
      );
    }
    used.add(id);
    return {
      id,
      name: name(member.name ?? id, `${path}.name`),
      health: whole(member.health ?? 2, `${path}.health`, 1, 9),
      agility: whole(member.agility ?? 0, `${path}.agility`, -20, 20),
      adrenaline: 0,
    };
  });
}

function readDiagram(rows: unknown, members: Member[]): Scene {
  const places = new Map<Member, Cell>();
  const tiles = readBoard(rows, members).map((cells, row) =>
    cells.map((pieces, column) => {
      const place = `diagram: row ${row + 1}, column ${column + 1}`;
      const [tile = 'floor', ...moreTiles] = pieces.filter((piece) => typeof piece === 'string');
      const [member, ...moreMembers] = pieces.filter((piece) => typeof piece !== 'string');
      if (moreTiles.length > 0 || moreMembers.length > 0 || (member && !isOpen(tile))) {
        throw new LevelError(
          `${place} holds too much. Only a rescuer and valuables can share a cell.`,
        );
      }
      if (member && places.has(member)) {
        throw new LevelError(`${place} holds a second "${member.id}". Place each rescuer once.`);
      }
      if (member) places.set(member, { row, column });
      return tile;
    }),
  );
  const crew = members.map((member, index) => {
    const at = places.get(member);
    if (!at)
      throw new LevelError(`crew[${index}]: "${member.id}" is not in the diagram. Place it.`);
    return { ...member, at };
  });
  return { tiles, crew };
}

function readBoard(rows: unknown, members: Member[]): (Tile | Member)[][][] {
  if (!Array.isArray(rows)) wrong('diagram', 'a list of rows, such as ["A.@"]', rows);
  if (
    rows.length > MAX_SIDE ||
    rows.some((row: DiagramRow | null) => (row?.length ?? 0) > MAX_SIDE)
  ) {
    throw new LevelError(`diagram: use at most ${MAX_SIDE} rows and ${MAX_SIDE} columns.`);
  }
  const legend: Record<string, () => Tile | Member | null> = {};
  for (const [tile, symbol] of Object.entries(SYMBOLS)) {
    legend[symbol] = () => (tile === 'floor' ? null : (tile as Tile));
  }
  for (const member of members) legend[member.id] = () => member;
  try {
    return boardFromDiagram<Tile | Member>(rows as DiagramRow[], legend);
  } catch (error) {
    // A level has no legend: its own symbols come from its crew.
    const message = (error as Error).message.replace('to the legend', 'to the crew');
    throw new LevelError(`diagram: ${message}`);
  }
}
