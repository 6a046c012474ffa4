// A person at a seat, whose animations end only when the test says so.
import { takeSeat } from 'roundkeeper/seat';
import { expect } from 'vitest';

export class Player {
  /** For each event that was presented, the view that it led to. */
  shown = new Map();
  animations = [];
  faults = [];
  /** How many asks the seat has taken, which is how it numbers them. */
  asked = 0;

  constructor(channel, isSlow) {
    const present = (event, { before, after, signal }) => {
      if (this.shown.has(event)) this.faults.push(`${event.type} is presented twice`);
      this.shown.set(event, after);
      if (isSlow && !signal.aborted)
        return new Promise((end) => this.animations.push({ event, before, signal, end }));
    };
    const onError = (error) => this.faults.push(error);
    this.seat = takeSeat(channel, { present, onError, heartbeat: 1000 });
  }

  endAnimations() {
    for (const { end } of this.animations.splice(0)) end();
  }

  /** While an event is being presented, nothing shows what comes of it. */
  check() {
    const { seat } = this;
    if (this.faults.length) expect(this.faults).toEqual([]);
    for (const { event, before, signal } of this.animations) {
      if (signal.aborted) continue;
      if (seat.view && seat.view !== before) expect(seat.view, 'The view is ahead').toEqual(before);
      if (seat.log.includes(event)) throw new Error('The log is ahead.');
      if (seat.menu.length) throw new Error('The menu is ahead.');
    }
  }
}
