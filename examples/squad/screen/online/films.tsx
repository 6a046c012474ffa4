// A finished match as a file. It holds what one side saw, and needs no rules to be watched.
import { watchFilm, type FilmSeat } from 'roundkeeper/seat';
import { z } from 'zod';
import { MAPS } from '../../maps.js';
import { AUDIENCE, type Game, type Kind } from '../../types.js';
import { PROFILES } from '../../units.js';
import { narrate } from '../play/narrate.js';
import type { SquadSeat } from '../play/seat.js';

const cell = z.object({ x: z.int(), y: z.int() });
const isMap = (rows: string[]) =>
  Object.values(MAPS).some(({ terrain }) => terrain.join() === rows.join());

/** What the screen needs of a view. The library checks a film's form, but not whose game it is. */
const sight = z.object({
  side: z.enum(['squad', 'enemy', AUDIENCE]),
  state: z.object({
    terrain: z.array(z.string()).refine(isMap),
    units: z.record(
      z.string(),
      z.object({
        kind: z.enum(Object.keys(PROFILES) as Kind[]),
        side: z.enum(['squad', 'enemy']),
        hp: z.int(),
        at: cell.optional(),
      }),
    ),
    mines: z.array(z.object({ at: cell })),
    marks: z.array(cell),
  }),
});

/** Gives a seat at the film's end. It rejects with words for a player. */
export async function openFilm(file: File): Promise<FilmSeat<Game>> {
  try {
    const faults: unknown[] = [];
    const film = watchFilm<Game>(await file.text(), {
      present: (event, { after }) => void narrate(event, sight.parse(after).side),
      onError: (error) => faults.push(error),
    });
    film.play();
    if (faults.length > 0) throw new Error(causeOf(faults[0]));
    if (!film.view?.result) throw new Error('It stops before the end of its match.');
    return film;
  } catch (cause) {
    throw new Error(`${file.name} cannot be opened. ${(cause as Error).message}`, { cause });
  }
}

function causeOf(fault: unknown): string {
  if (!(fault instanceof z.ZodError)) return 'One of its events is damaged.';
  const path = fault.issues[0]!.path.join('.');
  return `It is damaged, or a film of another game: its ${path} does not fit this one.`;
}

export function SaveFilm({ seat }: { seat: SquadSeat }) {
  function save() {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([JSON.stringify(seat.film())]));
    link.download = `fourth-watch-${seat.view!.side}.json`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
  return <button onClick={save}>Save film</button>;
}
