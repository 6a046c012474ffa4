/**
 * Runs a battle for seats in the page, in a worker or across a network. It opens no socket and no
 * database: the host brings a channel and a store. Start with {@link openTable}.
 *
 * @module roundkeeper/table
 */
export { openTable } from './open.js';
export { reopenTable } from './reopen.js';
export type { StoredPart, Table, TableOptions, TableStore } from './types.js';
