import { need } from '../data/checks.js';
import type { GameTypes } from '../model/game.js';
import { refusing, resultOf } from './asks.js';
import { NOTHING } from './client.js';
import { readFilm } from './film.js';
import { Show } from './show.js';
import { checkOptions, Subscribers } from './subscribers.js';
import type { Film, Seat, SeatOptions } from './types.js';

/**
 * A seat that shows a film. It is `'showing'` while it plays, `'waiting'` while it is paused, and
 * `'over'` at the film's end. Its menu is empty, and it refuses every input.
 * @category Films
 */
export interface FilmSeat<G extends GameTypes = GameTypes> extends Seat<G, never> {
  /** The log's length before each round, stage and action. */
  readonly stops: readonly number[];
  /** Plays on from where it stands. */
  play: () => void;
  /** Stops once the present animation has finished. */
  pause: () => void;
  /** Jumps to where the log has this length, and presents nothing on the way. `Infinity` is the end. */
  seek: (stop: number) => void;
}

/**
 * Opens a film, given as data or as JSON text. It starts paused, and needs no rules. A damaged or newer
 * one throws a `SaveError`.
 * @category Films
 */
export function watchFilm<G extends GameTypes = GameTypes>(
  film: unknown,
  options: SeatOptions<G> = {},
): FilmSeat<G> {
  checkOptions(options);
  const { present, onError } = options as unknown as SeatOptions;
  const { film: data, scenes } = readFilm(film);
  const subscribers = new Subscribers(onError);
  const show = new Show(present, subscribers.report, () => {
    if (!show.isBehind) show.skipping = false;
    subscribers.announce([show.view, show.edits, seat.status]);
  });
  const types = scenes.flatMap(({ events, dropped }) =>
    dropped ? [] : events.map(({ type }) => type),
  );
  const stops = types.flatMap((type, at) => (/^(round|stage|action)Start$/.test(type) ? at : []));
  const reply = () => Promise.resolve(refusing('forbidden', 'A film takes no input.'));
  const refuse = () => reply().then(resultOf);
  let isClosed = false;
  const setPaused = (paused: boolean) => {
    show.paused = paused || isClosed;
    show.run();
  };
  const seat: FilmSeat = {
    get view() {
      return show.view;
    },
    get log() {
      return show.log as Seat['log'];
    },
    get status() {
      if (isClosed) return 'closed';
      if (!show.isBehind) return 'over';
      return show.paused && !show.isPresenting ? 'waiting' : 'showing';
    },
    menu: NOTHING,
    others: NOTHING,
    error: undefined,
    pending: undefined,
    canUndo: false,
    canRedo: false,
    stops: Object.freeze(stops),
    send: refuse,
    undo: refuse,
    redo: refuse,
    look: reply as FilmSeat['look'],
    skip: () => void (seat.status === 'showing' && show.skip()),
    subscribe: subscribers.subscribe,
    film: () => JSON.parse(JSON.stringify(data)) as Film,
    play: () => setPaused(false),
    pause() {
      show.skipping = false;
      setPaused(true);
    },
    seek(stop) {
      need(typeof stop === 'number' && stop >= 0, 'A stop', 'a number, 0 or more', stop);
      if (isClosed) return;
      show.quietUntil = Math.floor(stop);
      show.skipping = false;
      show.restart();
      show.run();
    },
    close() {
      isClosed = show.paused = true;
      show.abort();
      show.run();
    },
  };
  for (const scene of scenes) show.scenes.push(scene);
  seat.pause();
  return seat as unknown as FilmSeat<G>;
}
