// Looks inside commit 10b7ffa for the places where it is wrong, so that the corpus stays clear of them.
import { INTERNALS } from '../../../src/data/internals.js';
import { hasChanged } from '../../../src/round/notices/card-moves.js';
import { Notices } from '../../../src/round/notices/notices.js';
import { candidates } from '../../../src/round/turns/picks.js';
import { Vacancies } from '../../../src/round/turns/vacancies.js';

/** The faults that have been met since it was last cleared. */
export const met = new Set();

const { look } = Notices.prototype;
Notices.prototype.look = function () {
  const moved = [...this.seen].flatMap(([actor, was]) =>
    !actor.gone && hasChanged(was, actor.deck) ? actor : [],
  );
  const listed = this.m.roster.list.toArray();
  const isBefore = (x, y) => x.serial < y.serial && listed.indexOf(x) < listed.indexOf(y);
  if (moved.some((actor, at) => at && !isBefore(moved[at - 1], actor)))
    met.add('cards move in an order that a save does not hold');
  look.call(this);
};

const { take } = Vacancies.prototype;
Vacancies.prototype.take = function (id) {
  const all = [...this.before.values()].flatMap((entries) => entries.toArray());
  if (all.filter(({ actor }) => actor === id).length > 1) met.add('a rejoin has several places');
  return take.call(this, id);
};

export function inspect(battle) {
  const m = battle[INTERNALS].session.machine;
  for (const { kind, actor, slot } of m.requests.open) {
    if (kind === 'pick' && (actor !== slot.actor || !candidates(m, slot).includes(actor)))
      met.add('a pick has lost its first actor');
  }
}

/** Whose input an undo would take back, and whether ticks have come since. */
export function nextUndo(battle, side) {
  if (!battle.canUndo(side)) return undefined;
  const { stack } = battle[INTERNALS].history;
  const point = stack.checkUndo(side);
  return {
    side: point.side,
    ticked: stack.since(point).some(({ input }) => input.type === 'tick'),
  };
}
