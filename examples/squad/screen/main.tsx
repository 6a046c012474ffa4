// The squad game on screen. `play` has the seat, `board` draws it, and `ui` holds the panels.
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBoard } from './board/board.js';
import { visitInAddress, Visits } from './online/visits.js';
import { LocalGame } from './play/local-game.js';
import { SaveSlot } from './play/save-slot.js';
import { App } from './ui/app.js';
import { dropRepeats } from './ui/gestures.js';

dropRepeats();
const board = await createBoard();
const slot = new SaveSlot();
const { game, unreadable } = slot.open();
const visit = await visitInAddress(board);
const saved = visit ? undefined : game && new LocalGame(game, slot, board);

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <Visits board={board} first={visit}>
      <App board={board} slot={slot} saved={saved} unreadable={unreadable} />
    </Visits>
  </StrictMode>,
);
