/**
 * Looking ahead: what an action would do, and how likely each result is.
 *
 * @module roundkeeper/ai
 */
export { odds, type Odds, type OddsOptions } from './odds.js';
export { preview, type Preview, type PreviewOptions } from './preview.js';
