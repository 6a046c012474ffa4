// The squad game on screen. `play` runs the battle, `board` draws it, and `ui` holds the panels.
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBoard } from './board/board.js';
import { SaveSlot } from './play/save-slot.js';
import { App } from './ui/app.js';
import { dropRepeats } from './ui/gestures.js';

dropRepeats();
const board = await createBoard();
const slot = new SaveSlot();

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <App board={board} slot={slot} opened={slot.open()} />
  </StrictMode>,
);
