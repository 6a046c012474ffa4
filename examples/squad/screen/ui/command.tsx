// The board and the controls of a match in play.
import { useEffect, useState } from 'react';
import { same } from '../../grid.js';
import type { Cell } from '../../types.js';
import type { Board } from '../board/board.js';
import type { Layout } from '../board/layout.js';
import { haltedWalk, pointsOf } from '../play/offers.js';
import type { Sight, SquadSeat } from '../play/seat.js';
import { nameOf } from '../words.js';
import { Actions } from './actions.js';
import { Card } from './card.js';
import { Confirm } from './dialog.js';
import { Cells, Field } from './field.js';
import { useKeys } from './gestures.js';
import { Roster } from './roster.js';
import { useOrders } from './use-orders.js';

interface Props {
  seat: SquadSeat;
  view: Sight;
  board: Board;
  layout: Layout;
  onEnding: () => void;
}

export function Command({ seat, view, board, layout, onEnding }: Props) {
  const orders = useOrders(seat, view);
  const { busy, unit, ready, offers, aimed } = orders;
  const [isAsking, setAsking] = useState(false);

  useEffect(() => {
    const halted = busy ? undefined : haltedWalk(view);
    if (halted) board.aim({ view, unit: halted.actor, offers: [], aimed: halted });
    else if (unit) board.aim({ view, unit, offers, aimed });
    return () => board.aim(undefined);
  }, [board, layout, view, busy, unit, offers, aimed]);

  const commit = () =>
    void orders.send(...ready.map((actor) => ({ type: 'commit' as const, actor })));
  const unspent = ready.filter((id) => pointsOf(view, id) > 0);
  const canEnd = unit !== undefined && orders.unplaced.length === 0;
  const end = canEnd ? () => (unspent.length > 0 ? setAsking(true) : commit()) : undefined;

  useKeys({
    e: end,
    n: () => unit && orders.select(ready[(ready.indexOf(unit) + 1) % ready.length]!),
    escape: orders.cancel,
  });

  // With no unit on the board in hand, the cursor stays where it was.
  const [last, setLast] = useState<Cell>();
  const home = unit ? view.state.units[unit]?.at : undefined;
  const wanted = orders.pointed ?? aimed?.cell ?? home ?? last ?? offers[0]?.cell;
  if (wanted && !(last && same(wanted, last))) setLast(wanted);
  const cursor = wanted ?? layout.cells[0]!;
  return (
    <>
      <Field board={board} layout={layout}>
        <Cells
          layout={layout}
          view={view}
          cursor={cursor}
          onPoint={orders.point}
          onArrow={orders.unpin}
          onPress={(cell, how) => {
            setLast(cell);
            orders.press(cell, how);
          }}
        />
      </Field>
      <Card seat={seat} view={view} orders={orders} onEnding={onEnding} />
      <Actions view={view} orders={orders} onEnd={end} />
      <Roster view={view} selected={unit} ready={unit ? ready : []} onSelect={orders.select} />
      {isAsking && (
        <Confirm
          title="End the turn?"
          text={`${new Intl.ListFormat('en-GB').format(unspent.map(nameOf))} can still act. Points that are not spent are lost.`}
          yes="End turn"
          onYes={commit}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
