/**
 * Looking ahead: what an action would do, how likely each result is, and bots that play.
 *
 * @module roundkeeper/ai
 */
export { autoplay, type AutoplayOptions } from './autoplay.js';
export { odds, type Odds, type OddsOptions } from './odds.js';
export type { ScriptedPick } from './picks.js';
export { preview, type Preview, type PreviewOptions } from './preview.js';
export { searchBot, type SearchBot, type SearchBotOptions } from './search-bot.js';
