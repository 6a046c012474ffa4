// The hosted squad game with known dice, so that a test can play the same battle beside the server.
import { game as squad } from '../../examples/online/games/squad.js';

export const game = { ...squad, start: () => squad.start('mist') };
