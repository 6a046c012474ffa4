import { takeSeat } from 'roundkeeper/seat';
import type { Game } from './rules.js';
import { present, show } from './screen.js';

const worker = new Worker(new URL('./worker-table.ts', import.meta.url), { type: 'module' });
show(takeSeat<Game>(worker, { present }));
