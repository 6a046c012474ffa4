// Turns pointing and pressing into a side's inputs. It keeps only what the player has in hand.
import { useMemo, useState } from 'react';
import { same, unitAt } from '../../grid.js';
import type { Cell, SquadInput } from '../../types.js';
import type { Offer } from '../play/offers.js';
import { whyNoFeat, whyNotAt } from '../play/reasons.js';
import { useSeat, type Sight, type SquadSeat } from '../play/seat.js';
import { nameOf, type Feat } from '../words.js';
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

export type Orders = ReturnType<typeof useOrders>;

export function useOrders(seat: SquadSeat, view: Sight) {
  const [status, log] = [useSeat(seat, 'status'), useSeat(seat, 'log')];
  const [isSending, setSending] = useState(false);
  const busy = isSending || (status !== 'asked' && status !== 'over');
  const [picked, setPicked] = useState<string>();
  const [pointed, setPointed] = useState<Cell>();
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

  /** A mouse or the keyboard has shown a move by pointing at it. A finger, and every shot, needs two presses. */
  function press(cell: Cell, { isTouch, isRepeat }: Press) {
    const offer = offerAt(cell);
    const isMove = offer?.action.feat === 'walk' || offer?.action.feat === 'deploy';
    if (isRepeat && !(isMove && offer === pinned)) return;
    if (!unit) return;
    setPointed(cell);
    const other = unitAt(state, cell);
    if (offer && (offer === pinned || (isMove && !isTouch))) confirm(offer);
    else if (offer) hold({ pinned: offer });
    else if (other && ready.includes(other)) select(other);
    else if (other && state.units[other]!.side === view.side)
      hold({ refusal: `${nameOf(other)} has finished for this turn.` });
    else hold({ refusal: whyNotAt(view, unit, feat, cell) });
  }

  function point(cell: Cell | undefined) {
    if (cell && pointed && same(cell, pointed)) return;
    setPointed(cell);
    if (refusal) hold({});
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
    unpin: () => hold({}),
    cancel: () => setHeld(undefined),
  };
}
