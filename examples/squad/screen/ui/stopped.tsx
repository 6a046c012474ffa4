import { Dialog } from './dialog.js';

interface Props {
  error: Error;
  onRewind: () => void;
  onNewGame: () => void;
}

/** A reload mends a worker that did not load. A rule that threw would only throw again. */
export const Stopped = ({ error, onRewind, onNewGame }: Props) => (
  <Dialog title="The game has stopped">
    <p>{error.message}</p>
    <footer>
      <button onClick={() => location.reload()}>Reload</button>
      <button onClick={onNewGame}>New game</button>
      <button className="primary" data-first onClick={onRewind}>
        Rewind
      </button>
    </footer>
  </Dialog>
);
