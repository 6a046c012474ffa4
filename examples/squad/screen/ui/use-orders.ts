// Turns pointing and pressing into a side's inputs. It keeps only what the player has in hand.
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { same, unitAt } from '../../grid.js';
import type { Cell, SquadInput } from '../../types.js';
import type { Offer } from '../play/offers.js';
import { whyNoFeat, whyNotAt } from '../play/reasons.js';
import { useSeat, type Sight, type SquadSeat } from '../play/seat.js';
import { isTurnOf, nameOf, type Feat } from '../words.js';
import type { Press } from './field.js';
import { useOffers } from './use-offers.js';

/** It lapses at the next event. The view would not do, as a clock changes it at each tick. */
interface Hand {
  log: SquadSeat['log'];
  feat: Feat;
  /** The offer that waits to be confirmed. */
  pinned?: Offer;
  /** Why the last press did nothing. */
  refusal?: string;
}

/** Moving is the default, in which a click on a foe also shoots. */
const belongsTo =
  (feat: Feat) =>
  ({ action }: Offer) =>
    action.feat === feat || (feat === 'walk' && ['shoot', 'deploy'].includes(action.feat));

const needsNoTarget = (feat: Feat) => feat === 'overwatch' || feat === 'brace';

/** A press that came while the side's last order was still being shown. */
interface EarlyPress extends Press {
  cell: Cell;
}

export type Orders = ReturnType<typeof useOrders>;

export function useOrders(seat: SquadSeat, view: Sight) {
  const [status, log] = [useSeat(seat, 'status'), useSeat(seat, 'log')];
  const [isSending, setSending] = useState(false);
  const busy = isSending || (status !== 'asked' && status !== 'over');
  const [picked, setPicked] = useState<string>();
  const [pointed, showPointed] = useState<Cell>();
  // A press may come before React has drawn the pointing that led to it.
  const lastPointed = useRef<Cell>(undefined);
  const setPointed = (cell: Cell | undefined) => showPointed((lastPointed.current = cell));
  const [early, setEarly] = useState<EarlyPress[]>([]);
  const [held, setHeld] = useState<Hand>();
  const { state } = view;
  const hand: Hand = held?.log === log ? held : { log, feat: 'walk' };
  const { feat, refusal } = hand;
  const hold = (changes: Partial<Hand>) => setHeld({ log, feat, ...changes });

  const ready = view.requests.flatMap(({ kind, side, actor }) =>
    kind === 'declare' && side === view.side && actor ? [actor] : [],
  );
  const unplaced = ready.filter((id) => !state.units[id]!.at);
  const unit = busy ? undefined : (ready.find((id) => id === picked) ?? unplaced[0] ?? ready[0]);
  const { all, stats } = useOffers(seat, view, unit);
  // Its odds may have come since it was pinned.
  const pinned = all.find(({ action }) => action === hand.pinned?.action);
  const offers = useMemo(() => all.filter(belongsTo(feat)), [all, feat]);
  const offerAt = (cell: Cell) =>
    [pinned ?? [], offers].flat().find((offer) => same(offer.cell, cell));
  const alternatives =
    pinned?.action.feat === 'walk'
      ? []
      : all.filter(({ action }) => action.feat === pinned?.action.feat && action.feat !== 'deploy');

  /** A seat takes one input at a time. If one is refused, the rest are not sent. */
  async function send(...inputs: SquadInput[]) {
    setSending(true);
    for (const input of inputs) {
      const answer = await seat.send(input);
      if (answer.ok) continue;
      setHeld({ log: seat.log, feat: 'walk', refusal: answer.message });
      break;
    }
    setSending(false);
  }

  function select(id: string) {
    setPicked(id);
    setPointed(undefined);
    setHeld(undefined);
  }

  function confirm({ actor, action }: Offer) {
    // After a landing, the next unit to land comes to hand.
    setPicked(action.feat === 'deploy' ? undefined : actor);
    setPointed(undefined);
    void send({ type: 'declare', actor, action });
  }

  /** Takes up a feat with its best offer. Taking it up again goes on to the next. */
  function take(next: Feat) {
    if (!unit) return;
    const options = all.filter(({ action }) => action.feat === next);
    setPointed(undefined);
    if (options.length === 0) hold({ feat: 'walk', refusal: whyNoFeat(state, unit, next) });
    else if (next === 'walk') hold({ feat: next });
    else hold({ feat: next, pinned: options[(options.indexOf(pinned!) + 1) % options.length] });
  }

  function press(cell: Cell, how: Press) {
    const isDeploying = view.stage === 'deploy';
    if (unit && early.length === 0) {
      // A landing can be moved at no cost, and has no path to show.
      const isPointed = lastPointed.current !== undefined && same(lastPointed.current, cell);
      act(unit, cell, how, isDeploying || (isPointed && !pinned));
    } else if (isTurnOf(view.stage, view.side) && (isDeploying || !how.isRepeat)) {
      setEarly((others) => [...(isDeploying ? others : []), { ...how, cell }]);
    }
  }

  /** One press makes a move whose path was shown. Any other, and every finger's, shows the order first. */
  function act(unit: string, cell: Cell, { isTouch, isRepeat }: Press, isShown: boolean) {
    const offer = offerAt(cell);
    const isMove = offer?.action.feat === 'walk' || offer?.action.feat === 'deploy';
    // Half of a double click confirms nothing but a finger's move.
    if (isRepeat && !(isMove && isTouch && offer === pinned)) return;
    // A finger that has lifted points at no offer.
    setPointed(isTouch && offer ? undefined : cell);
    const other = unitAt(state, cell);
    // A slip does not cost the player the feat in hand.
    const refuse = (refusal: string) =>
      hold({ refusal, pinned: feat === 'walk' ? undefined : pinned });
    if (offer && (offer === pinned || (isMove && isShown && !isTouch))) confirm(offer);
    else if (offer) hold({ pinned: offer });
    else if (other && ready.includes(other)) select(other);
    else if (other && state.units[other]!.side === view.side)
      refuse(`${nameOf(other)} has finished for this turn.`);
    else refuse(whyNotAt(view, unit, feat, cell));
  }

  const catchUp = useEffectEvent(() => {
    const [next, ...rest] = early;
    const isOvertaken = !isTurnOf(view.stage, view.side) || (!busy && !unit);
    if (!next || !(unit || isOvertaken)) return;
    setEarly(isOvertaken ? [] : rest);
    if (unit && !isOvertaken) act(unit, next.cell, next, view.stage === 'deploy');
  });
  useEffect(() => catchUp(), [early, unit, busy, view.stage]);

  function point(cell: Cell | undefined) {
    if (cell && pointed && same(cell, pointed)) return;
    setPointed(cell);
    if (refusal) hold({ pinned });
  }

  return {
    busy,
    stats,
    send,
    unit,
    ready,
    unplaced,
    all,
    offers,
    feat,
    pointed,
    refusal,
    pinned: unit ? pinned : undefined,
    aimed: unit ? (pinned ?? (pointed && offerAt(pointed))) : undefined,
    alternatives,
    select,
    confirm,
    take,
    press,
    point,
    unpin: () => hold(needsNoTarget(feat) ? { feat: 'walk' } : {}),
    cancel: () => setHeld(undefined),
  };
}
