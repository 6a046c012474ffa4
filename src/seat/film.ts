import { aCount, fault, fields, listOf } from '../data/shape.js';
import { messageOf } from '../model/errors.js';
import type { BattleView } from '../model/views.js';
import type { Step } from './protocol.js';
import { sceneOf, type Scene, type Show } from './show.js';
import { readStored } from './stored.js';
import type { Film } from './types.js';

const FILM_FORMAT = 1;

export function filmOf({ scenes, at }: Show, version: number): Film {
  const steps = scenes
    .slice(0, at)
    .map(({ step: { events, patch }, dropped }) => ({
      events,
      patch,
      undone: dropped || undefined,
    }))
    .filter(({ events, patch }) => events ?? patch);
  return JSON.parse(JSON.stringify({ format: FILM_FORMAT, version, steps })) as Film;
}

/** Checks a film to its end, so that none fails halfway through. */
export function readFilm(given: unknown): { film: Film; scenes: Scene[] } {
  const film = readStored(given, 'film', FILM_FORMAT) as unknown as Film;
  fields({ steps: listOf(fields({})), version: aCount })(film, 'film');
  if (!film.steps.length) fault('film.steps', 'is empty. Make a film once the seat has connected.');
  let view: BattleView | undefined;
  const scenes = film.steps.map((step, at) => {
    try {
      const { after, ...scene } = sceneOf(step as Step, view);
      view = after;
      return scene;
    } catch (error) {
      return fault(`film.steps[${at}]`, `is damaged. ${messageOf(error)}`);
    }
  });
  return { film, scenes };
}
