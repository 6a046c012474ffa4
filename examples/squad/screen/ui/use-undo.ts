// A seat takes one input at a time, so quick presses of Undo wait their turn.
import { useEffect, useState } from 'react';
import { useSeat, type SquadSeat } from '../play/seat.js';
import { isTurnOf } from '../words.js';

/** Ending a turn is an input for each unit, so undo stops at the start of a stage. */
const hasActed = (log: SquadSeat['log']) =>
  log.findLast(({ type }) => type === 'stageStart' || type === 'actionStart')?.type ===
  'actionStart';

/** Gives what Undo does, or nothing while there is no order to take back. */
export function useUndo(seat: SquadSeat): (() => void) | undefined {
  const [view, log] = [useSeat(seat, 'view')!, useSeat(seat, 'log')];
  const [status, canUndo] = [useSeat(seat, 'status'), useSeat(seat, 'canUndo')];
  const [wanted, setWanted] = useState(0);
  const [isUndoing, setUndoing] = useState(false);
  const isOpen = isTurnOf(view.stage, view.side) && !view.result && hasActed(log);
  const isAsked = status === 'asked';

  useEffect(() => {
    if (wanted === 0 || isUndoing) return;
    if (!isOpen || (isAsked && !canUndo)) return setWanted(0);
    if (!isAsked) return;
    setUndoing(true);
    void seat.undo().then(({ ok }) => {
      setWanted((count) => (ok ? count - 1 : 0));
      setUndoing(false);
    });
  }, [seat, wanted, isUndoing, isOpen, isAsked, canUndo]);

  return isOpen && (canUndo || wanted > 0) ? () => setWanted((count) => count + 1) : undefined;
}
