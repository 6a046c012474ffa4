// The board and the controls of a replay.
import { useMemo } from 'react';
import { watchFilm, type FilmSeat } from 'roundkeeper/seat';
import type { Game } from '../../types.js';
import type { Board } from '../board/board.js';
import type { Layout } from '../board/layout.js';
import { narrate } from '../play/narrate.js';
import { useSeat, type Sight } from '../play/seat.js';
import { stageName } from '../words.js';
import { Field } from './field.js';
import { useKeys } from './gestures.js';
import { Icon } from './icons.js';
import { Roster } from './roster.js';

interface Props {
  replay: FilmSeat<Game>;
  view: Sight;
  board: Board;
  layout: Layout;
  onClose: () => void;
}

/** The log's length before each line that opens something, and at its end. */
function stopsOf(replay: FilmSeat<Game>): number[] {
  const whole = watchFilm<Game>(replay.film());
  whole.seek(Infinity);
  const { log, view } = whole;
  const starts = log.flatMap((event, at) => (narrate(event, view!.side)?.isStop ? at : []));
  return [0, ...starts.slice(1), log.length];
}

export function ReplayDeck({ replay, view, board, layout, onClose }: Props) {
  const [log, status] = [useSeat(replay, 'log'), useSeat(replay, 'status')];
  const stops = useMemo(() => stopsOf(replay), [replay]);
  const stop = stops.findLastIndex((at) => at <= log.length);
  const isPlaying = status === 'showing';

  function seek(to: number) {
    if (stops[to] === undefined) return;
    replay.pause();
    replay.seek(stops[to]);
  }

  function toggle() {
    if (isPlaying) return replay.pause();
    if (status === 'over') seek(0);
    replay.play();
  }

  const [back, next] = [() => seek(stop - 1), () => seek(stop + 1)];
  useKeys({ arrowleft: back, arrowright: next, p: toggle, escape: onClose });
  return (
    <>
      <Field board={board} layout={layout} />
      <section className="card seek" aria-label="Replay" data-mode="replay">
        <h2>
          Replay{' '}
          <small>
            {[
              `Round ${Math.max(1, view.round)}`,
              view.stage ? stageName(view.stage, view.side) : [],
            ]
              .flat()
              .join(' · ')}
          </small>
        </h2>
        <input
          type="range"
          aria-label="Seek"
          max={stops.length - 1}
          value={stop}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
      </section>
      <div className="actions">
        <button data-repeats onClick={back}>
          <Icon name="back" />
          Previous
        </button>
        <button className="primary" autoFocus onClick={toggle}>
          <Icon name={isPlaying ? 'pause' : 'play'} />
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <button data-repeats onClick={next}>
          <Icon name="next" />
          Next
        </button>
        <button className="end" onClick={onClose}>
          <Icon name="close" />
          Leave
        </button>
      </div>
      <Roster view={view} />
    </>
  );
}
