import type { Battle } from 'roundkeeper';
import { SYMBOLS } from './grid.js';
import { MAX_SIDE } from './level.js';
import { isSymbol, name, record, whole, wrong } from './shape.js';
import type { Rescue } from './types.js';

const KEYS = [
  'name',
  'goal',
  'rounds',
  'spread',
  'victims',
  'saved',
  'lost',
  'coins',
  'tiles',
  'crew',
];
const TILES: unknown[] = Object.keys(SYMBOLS);

/** Checks the state of a loaded battle, which the library takes on trust. */
export function checkState(battle: Battle<Rescue>, path: string): void {
  const state = record(battle.state, path, KEYS);
  name(state.name, `${path}.name`);
  whole(state.rounds, `${path}.rounds`, Math.max(1, battle.round), 100);
  whole(state.spread, `${path}.spread`, 0, 6);
  whole(state.coins, `${path}.coins`, 0, Number.MAX_SAFE_INTEGER);
  const tiles = checkTiles(state.tiles, `${path}.tiles`);

  const victims = whole(state.victims, `${path}.victims`, 1, MAX_SIDE ** 2);
  whole(state.goal, `${path}.goal`, 1, victims);
  const total =
    whole(state.saved, `${path}.saved`, 0, victims) +
    whole(state.lost, `${path}.lost`, 0, victims) +
    tiles.flat().filter((tile) => tile === 'victim').length;
  if (total !== victims) {
    wrong(`${path}.victims`, `${total}, the sum of those saved, lost and on the board`, victims);
  }

  const ids = checkCrew(state.crew, `${path}.crew`, tiles);
  const stranger = battle.actors().find((id) => !ids.includes(id));
  if (stranger !== undefined) {
    wrong(`${path}.crew`, `a list that has the actor ${JSON.stringify(stranger)}`, ids);
  }
}

function list(value: unknown, path: string, max: number): unknown[] {
  if (!Array.isArray(value) || value.length === 0 || value.length > max) {
    wrong(path, `a list of 1 to ${max} items`, value);
  }
  return value;
}

function checkTiles(value: unknown, path: string): unknown[][] {
  const rows = list(value, path, MAX_SIDE).map((row, at) => list(row, `${path}[${at}]`, MAX_SIDE));
  const width = rows[0]!.length;
  rows.forEach((tiles, row) => {
    if (tiles.length !== width)
      wrong(`${path}[${row}]`, `as wide as the first row (${width})`, tiles.length);
    tiles.forEach((tile, column) => {
      if (!TILES.includes(tile))
        wrong(`${path}[${row}][${column}]`, `one of ${TILES.join(', ')}`, tile);
    });
  });
  return rows;
}

function checkCrew(value: unknown, path: string, tiles: unknown[][]): string[] {
  const ids: string[] = [];
  // There are 62 letters and digits.
  list(value, path, 62).forEach((entry, index) => {
    const place = `${path}[${index}]`;
    const member = record(entry, place, ['id', 'name', 'at', 'health', 'agility', 'adrenaline']);
    const { id } = member;
    if (!isSymbol(id) || ids.includes(id)) {
      wrong(`${place}.id`, 'one letter or digit that no other rescuer has', id);
    }
    ids.push(id);
    name(member.name, `${place}.name`);
    whole(member.health, `${place}.health`, 0, 9);
    whole(member.agility, `${place}.agility`, -20, 20);
    whole(member.adrenaline, `${place}.adrenaline`, 0, 20);
    const at = record(member.at, `${place}.at`, ['row', 'column']);
    whole(at.row, `${place}.at.row`, 0, tiles.length - 1);
    whole(at.column, `${place}.at.column`, 0, tiles[0]!.length - 1);
  });
  return ids;
}
