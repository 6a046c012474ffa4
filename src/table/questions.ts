import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';

/** An input, by the first step that can show it, and the seat that sent it. */
interface Move {
  step: number;
  seat: string | undefined;
}

/** A side's pick of who goes is no one actor's question. */
const PICK = null;

/**
 * How many of a side's steps a player must have been shown, to be answering what is asked now. It goes
 * by the side's own history alone, so it gives no secret away, and comes back with the stored frames.
 */
export class Questions {
  /** For all of the side's actors: since a round or a stage began or ended, or play went back. */
  private all = 0;
  private wentBack = 0;
  private readonly byActor = new Map<Id | typeof PICK, number>();
  private readonly moves = new Map<Id, Move>();
  private lastMove: Move | undefined = undefined;

  noteEvents(events: readonly AnyEvent[], step: number): void {
    for (const event of events) {
      const { type } = event;
      if (/^(round|stage)(Start|End)$/.test(type)) this.closeAll(step);
      else if (
        type === 'turnStart' ||
        type === 'turnResumed' ||
        type === 'timeout' ||
        type === 'left'
      )
        this.byActor.set(event.actor, step + 1);
      // A turn's request opens again after each teammate's action, and is still the same question.
      else if (type === 'request' && (event.kind !== 'declare' || event.cause))
        this.byActor.set(event.actor ?? PICK, step + 1);
    }
  }

  noteBack(step: number): void {
    this.closeAll(step);
    this.wentBack = step + 1;
  }

  noteMove(actor: Id, seat: string | undefined, step: number): void {
    this.moves.set(actor, (this.lastMove = { step, seat }));
  }

  neededFor(type: unknown, actor: Id, seat: string): number {
    const pick = type === 'activate' ? this.byActor.get(PICK) : 0;
    return Math.max(
      this.all,
      this.byActor.get(actor) ?? 0,
      pick ?? 0,
      after(this.moves.get(actor), seat),
    );
  }

  /** Nobody takes back, or brings back, what they have not heard of. */
  neededToTurn(seat: string): number {
    return Math.max(this.wentBack, after(this.lastMove, seat));
  }

  private closeAll(step: number): void {
    this.all = step + 1;
    this.byActor.clear();
    this.moves.clear();
  }
}

const after = (move: Move | undefined, seat: string) =>
  move && move.seat !== seat ? move.step + 1 : 0;
