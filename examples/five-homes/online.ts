import { WebSocket } from 'partysocket';
import { takeSeat } from 'roundkeeper/seat';
import type { Game } from './rules.js';
import { present, show } from './screen.js';

const { port = 8080, match, side } = Object.fromEntries(new URLSearchParams(location.search));
show(takeSeat<Game>(new WebSocket(`ws://127.0.0.1:${port}/${match}/${side}`), { present }));
