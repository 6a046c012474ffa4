// Holds the match, and shows the menu while there is none.
import { useState, useSyncExternalStore } from 'react';
import type { Board } from '../board/board.js';
import { Match, startBattle, type Setup } from '../play/match.js';
import type { Opened, SavedGame, SaveSlot } from '../play/save-slot.js';
import { BattleScreen } from './battle-screen.js';
import { Dialog } from './dialog.js';
import { Menu } from './menu.js';

export function App({ board, slot, opened }: { board: Board; slot: SaveSlot; opened: Opened }) {
  const matchOf = (game: SavedGame) =>
    new Match(game.setup, game.battle, board, () => slot.write(game));
  const [match, setMatch] = useState(() => opened.game && matchOf(opened.game));
  const [count, setCount] = useState(0);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const status = useSyncExternalStore(slot.subscribe, slot.getStatus);

  function start(setup: Setup) {
    const game = { setup, battle: startBattle(setup) };
    slot.write(game);
    setMatch(matchOf(game));
    setCount(count + 1);
    setMenuOpen(false);
  }

  if (status === 'overtaken') {
    return (
      <Dialog title="The game has moved on">
        <p>
          Another tab has saved since this one did. This tab has stopped, so that it overwrites
          nothing.
        </p>
        <footer>
          <button className="primary" onClick={() => location.reload()}>
            Play on here
          </button>
        </footer>
      </Dialog>
    );
  }
  return (
    <>
      {status === 'failed' && (
        <p className="notice" role="alert">
          This browser is not storing the game. A reload will lose your moves.
        </p>
      )}
      {match && (
        <BattleScreen key={count} match={match} board={board} onMenu={() => setMenuOpen(true)} />
      )}
      {(!match || isMenuOpen) && (
        <Menu
          current={match?.setup}
          unreadable={match ? undefined : opened.unreadable}
          onStart={start}
          onClose={match && (() => setMenuOpen(false))}
        />
      )}
    </>
  );
}
