import { emptyShapes } from './shapes.js';
import type { Strategy } from './strategy.js';

/** The turns of `byBeats`, which adds the part that plays them. */
export function beatsStrategy(): Strategy {
  return {
    name: 'byBeats',
    shapes: emptyShapes,
    open: (host) => ({
      name: 'byBeats',
      beats: true,
      layOut: () => host.actors().forEach((actor) => host.addTurn(actor)),
      join(actor, wantsTurn) {
        // Once the turns have opened, its place has passed.
        if (host.hasBegun()) return false;
        if (wantsTurn) host.insertTurn(actor, () => false);
        return true;
      },
      save: () => ({}),
    }),
    allow({ playsAtOnce, name }) {
      if (!playsAtOnce) return;
      throw new TypeError(
        `byBeats cannot serve planning "${name}", as a beat needs everyone's actions first. Use "simultaneous", "ahead" or "free".`,
      );
    },
  };
}
