import type { RecordedInput } from '../format/current.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import { isPlayerInput, type Core } from '../round/port.js';

// Undo counts the ticks since an input on the countdowns from before it, as if the player had
// thought that much longer. So the battle is always one that could have been played with no undo.

/** For each side that is asked: its shortest countdown, its bank, and what it has drawn from that. */
export type Clocks = Map<Id, { left: number; bank: number; drawn: number }>;

const drawnBy = ({ requests }: Core, side: Id) => requests.bankUsed?.get(side) ?? 0;

/** The clocks as they stand, if the rules have a deadline. */
export function clocksOf(core: Core): Clocks | undefined {
  if (!core.rules.deadline) return;
  const clocks: Clocks = new Map();
  for (const request of core.requests.open) {
    const { side, ticksLeft, bankLeft = 0 } = core.requests.describe(request);
    const left = Math.min(ticksLeft!, clocks.get(side)?.left ?? Infinity);
    clocks.set(side, { left, bank: bankLeft, drawn: drawnBy(core, side) });
  }
  return clocks;
}

/** Whether a side's earlier clocks can take these ticks, with no timeout and no refund to its bank. */
export function canTake(core: Core, earlier: Clocks, side: Id, ticks: number): boolean {
  const was = earlier.get(side);
  if (!was) return false;
  const overrun = ticks - was.left;
  return overrun < was.bank && drawnBy(core, side) - was.drawn <= Math.max(0, overrun);
}

/** How many ticks these entries hold. */
export const ticksIn = (entries: readonly { input: AnyInput }[]): number =>
  entries.reduce((sum, { input }) => sum + (input.type === 'tick' ? (input.count ?? 1) : 0), 0);

/** The ticks of a log that came after all else that was sent or played up to `moment`. */
export function lastTicksIn(entries: RecordedInput[], moment: number): number {
  const last = entries.at(-1);
  return last && last.at + (last.calls ?? 1) === moment ? ticksIn([last]) : 0;
}

/** One input for so many ticks, but never so many as to cause a timeout. */
export function safeTick(core: Core, count: number): AnyInput {
  for (const { left, bank } of clocksOf(core)?.values() ?? [])
    count = Math.max(0, Math.min(count, left + bank - 1));
  return { type: 'tick', count };
}

/** Sends logged inputs anew. Ticks in a row become one. */
export function resend(core: Core, log: RecordedInput[], send: (input: AnyInput) => void): void {
  let ticks = 0;
  log.forEach((entry, index) => {
    const input = core.inputFor(entry);
    if (input.type !== 'tick') {
      // Requests may have been numbered anew.
      if (isPlayerInput(input) && ![...core.requests.open].some(({ id }) => id === input.request))
        delete input.request;
      return send(input);
    }
    ticks += input.count ?? 1;
    if (log[index + 1]?.input.type === 'tick') return;
    send(safeTick(core, ticks));
    ticks = 0;
  });
}
