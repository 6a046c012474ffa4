import { place } from '../../../lists/place.js';
import type { ScoreContext } from '../../../model/context.js';
import type { Id } from '../../../model/game.js';
import type { OrderHost } from '../../../order/strategy.js';
import type { Correction } from '../../../rules/corrections.js';
import { FAILED } from '../calls.js';
import { Unforeseeable } from '../dice.js';
import type { Actor, Turn } from '../records.js';
import type { Own } from '../sealed.js';
import { takesPart } from '../stages.js';
import type { TurnParts } from './turns.js';

/** An order's one way to the battle. */
export class TurnsHost implements OrderHost {
  constructor(private readonly m: TurnParts) {}

  actors(): Actor[] {
    return this.m.roster.turnTakers();
  }

  sortActors(compare: (a: Actor, b: Actor) => number): Actor[] {
    this.m.guard.weigh(this.m.roster.list.size);
    return this.m.roster.sort(compare).filter((actor) => takesPart(this.m.round.stage, actor));
  }

  moveActorUp(actor: Actor, goesLater: (other: Actor) => boolean): void {
    this.m.roster.moveUp(actor, goesLater);
  }

  hasComingTurns(): boolean {
    return this.m.turns.coming.size > 0;
  }

  hasRegularTurn(actor: Actor): boolean {
    return actor.turns.some((turn) => !turn.extra);
  }

  addTurn(actor: Actor, group = 0): Own<Turn> {
    const { turns } = this.m;
    const turn = turns.make(actor, 'outset');
    turn.group = group;
    turns.coming.push(turn);
    return turn;
  }

  addPick(pool: readonly Id[]): void {
    const [actor] = this.m.pools!.unpicked(pool);
    this.m.turns.picked ??= new Set();
    if (actor) this.addTurn(actor).pool = [...pool];
  }

  find(id: Id): Actor | undefined {
    const actor = this.m.roster.find(id);
    return actor && takesPart(this.m.round.stage, actor) ? actor : undefined;
  }

  hasBegun(): boolean {
    const { turns } = this.m;
    return (
      turns.open.size + turns.parked.size > 0 ||
      (!turns.coming.size && this.m.round.phase === 'playing')
    );
  }

  addRepeatTurn(actor: Actor, rule: string): void {
    const { turns, guard, calls, frames } = this.m;
    // If a hook or a feat asked for the turn, that is the one to name.
    guard.noteWork(undefined, calls.rule || (frames.present ? '' : rule));
    turns.coming.push(turns.make(actor, 'added'));
  }

  insertTurn(actor: Actor, goesLater: (turn: Turn) => boolean): void {
    const { turns } = this.m;
    let anchor;
    for (let turn = turns.coming.last; turn; turn = turn.prev) {
      if (turn.pinned) continue;
      if (!goesLater(turn)) break;
      anchor = turn;
    }
    place(turns.coming, turns.make(actor, 'added'), anchor);
  }

  /** Each turn takes along the pinned turns behind it, and pinned turns at the front stay there. */
  sortTurns(arrange: (turns: Turn[]) => Turn[]): boolean {
    const { coming } = this.m.turns;
    const unpinned = coming.toArray().filter((turn) => !turn.pinned);
    const sorted = arrange([...unpinned]);
    if (sorted.every((turn, at) => turn === unpinned[at])) return false;
    const moved = [];
    for (const turn of sorted) {
      moved.push(turn);
      for (let tied = turn.next; tied?.pinned; tied = tied.next) moved.push(tied);
    }
    for (const turn of moved) place(coming, turn);
    return true;
  }

  announceChange(): void {
    const done = this.m.observers?.edit({ edit: 'afterTurn' });
    this.m.journal.emit('orderChanged');
    done?.(true);
  }

  corrects(correction: Correction): boolean {
    return this.m.corrects(correction);
  }

  time(): number {
    return this.m.round.time;
  }

  moveTime(to: number): void {
    this.m.round.moveTime(to);
  }

  ask<T>(rule: string, actor: Actor | undefined, read: (ctx: ScoreContext) => T): T | undefined {
    const { calls, scoreCtx } = this.m;
    const result = calls.attempt('query', rule, actor, undefined, () => read(scoreCtx));
    return result === FAILED ? undefined : result;
  }

  drawLot(): number | undefined {
    return this.m.dice.drawLot();
  }

  needsDice(): never {
    throw new Unforeseeable('a draw between equal scores');
  }
}
