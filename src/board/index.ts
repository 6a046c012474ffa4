/**
 * Builds boards from diagrams, for levels and for tests.
 *
 * @module roundkeeper/board
 */
export { boardFromDiagram } from './board-from-diagram.js';
export type { Board, DiagramRow, Legend, Place } from './types.js';
