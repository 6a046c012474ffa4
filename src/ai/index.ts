/**
 * Looking ahead: what an action would do, how likely each result is, and bots that play.
 *
 * @module roundkeeper/ai
 */
export { autoplay, type AutoplayOptions } from './autoplay.js';
export { odds, type Odds } from './odds.js';
export { preview, type Preview } from './preview.js';
export { searchBot, type SearchBot } from './search-bot.js';
