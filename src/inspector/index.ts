/**
 * A panel that shows a battle from the inside. It is the one entry point that needs a DOM.
 *
 * @module roundkeeper/inspector
 */
export { mountInspector, type Inspector, type InspectorOptions } from './mount.js';
