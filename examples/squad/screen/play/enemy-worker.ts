// The squad game's targets are cells and ids, so an input can be sent back as it is.
import { Battle } from 'roundkeeper';
import { squadBot } from '../../bot.js';
import { rules } from '../../rules.js';
import type { Question } from './enemy.js';

addEventListener('message', ({ data, ports: [port] }: MessageEvent<Question>) => {
  try {
    const battle = Battle.load(rules, data.saved);
    port!.postMessage(squadBot(data.strength, data.seed).decide(battle, 'enemy'));
  } catch (error) {
    // It spoils this question only, so a rewind or a new game can go on.
    port!.postMessage(error);
  }
});
