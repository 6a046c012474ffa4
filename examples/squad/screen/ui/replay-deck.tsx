// The board and the controls of a replay.
import type { Board } from '../board/board.js';
import type { Layout } from '../board/layout.js';
import type { Replay } from '../play/replay.js';
import type { Sight } from '../play/show.js';
import { STAGES } from '../words.js';
import { Field } from './field.js';
import { useKeys } from './gestures.js';
import { Icon } from './icons.js';
import { Roster } from './roster.js';

interface Props {
  replay: Replay;
  view: Sight;
  board: Board;
  layout: Layout;
  onClose: () => void;
}

export function ReplayDeck({ replay, view, board, layout, onClose }: Props) {
  const { stop, stops, isPlaying } = replay;
  const [back, next] = [() => replay.seek(stop - 1), () => replay.seek(stop + 1)];
  useKeys({ arrowleft: back, arrowright: next, p: () => replay.toggle(), escape: onClose });
  return (
    <>
      <Field board={board} layout={layout} />
      <section className="card seek" aria-label="Replay" data-mode="replay">
        <h2>
          Replay{' '}
          <small>
            {[`Round ${Math.max(1, view.round)}`, view.stage ? STAGES[view.stage] : []]
              .flat()
              .join(' · ')}
          </small>
        </h2>
        <input
          type="range"
          aria-label="Seek"
          max={stops.length - 1}
          value={stop}
          onChange={({ target }) => replay.seek(target.valueAsNumber)}
        />
      </section>
      <div className="actions">
        <button data-repeats onClick={back}>
          <Icon name="back" />
          Previous
        </button>
        <button className="primary" autoFocus onClick={() => replay.toggle()}>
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
