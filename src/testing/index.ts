/**
 * Tools for testing a game's rules.
 *
 * @module roundkeeper/testing
 */
export { rig, type Rig, type RigOptions, type RigScript } from './rig.js';
