// Holds the match, and shows the menu while there is none.
import { useState, useSyncExternalStore } from 'react';
import type { Board } from '../board/board.js';
import { SaveFilm } from '../online/films.js';
import { LocalGame, startBattle, type Setup } from '../play/local-game.js';
import type { SaveSlot, Unreadable } from '../play/save-slot.js';
import { BattleScreen } from './battle-screen.js';
import { Dialog } from './dialog.js';
import { Menu, newSeed } from './menu.js';

interface Props {
  board: Board;
  slot: SaveSlot;
  saved?: LocalGame;
  unreadable?: Unreadable;
}

export function App({ board, slot, saved, unreadable }: Props) {
  const [match, setMatch] = useState(saved);
  const [count, setCount] = useState(0);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const status = useSyncExternalStore(slot.subscribe, slot.getStatus);

  function start(setup: Setup) {
    match?.close();
    setMatch(new LocalGame({ setup, battle: startBattle(setup) }, slot, board));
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
        <BattleScreen
          key={count}
          seat={match.seat}
          local={match}
          ending={<SaveFilm seat={match.seat} />}
          board={board}
          onMenu={() => setMenuOpen(true)}
          onMap={(map) => start({ ...match.setup, map, seed: newSeed() })}
        />
      )}
      {(!match || isMenuOpen) && (
        <Menu
          current={match?.setup}
          unreadable={match ? undefined : unreadable}
          onStart={start}
          onClose={match && (() => setMenuOpen(false))}
        />
      )}
    </>
  );
}
