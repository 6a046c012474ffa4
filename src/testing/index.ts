/**
 * Tools for testing a game's rules.
 *
 * @module roundkeeper/testing
 */
export { rig, type Rig, type RigOptions, type RigScript } from './rig.js';
export { checkRules, type CheckOptions, type CheckReport } from './check-rules.js';
export { CheckError, StrictError } from './errors.js';
export { strict } from './strict.js';
