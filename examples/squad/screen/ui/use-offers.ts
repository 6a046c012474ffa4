// What a unit may do, from the seat's menu, with the table's notes once they have come.
import { useLayoutEffect, useMemo, useState } from 'react';
import { isAttack } from '../../shot-odds.js';
import type { Note } from '../../table.js';
import { offersOf, type Offer } from '../play/offers.js';
import { useSeat, type Sight, type SquadSeat } from '../play/seat.js';

interface Noted {
  plain: Offer[];
  all: Offer[];
  stats: Note['stats'];
}

const worth = ({ odds }: Offer) => (odds ? odds.kill + odds.hit : 0);

/** The likeliest kills come first. */
export function useOffers(seat: SquadSeat, { state }: Sight, actor: string | undefined) {
  const [menu, log] = [useSeat(seat, 'menu'), useSeat(seat, 'log')];
  // Effects change the odds, and show only in the log.
  const plain = useMemo(() => offersOf(menu, state, actor), [menu, state, actor, log]);
  const [noted, setNoted] = useState<Noted>();

  useLayoutEffect(() => {
    if (!actor) return;
    let isWanted = true;
    const withOdds = async (offer: Offer): Promise<Offer> => {
      if (!isAttack(offer.action)) return offer;
      const { note } = await seat.look({ type: 'declare', actor, action: offer.action });
      return { ...offer, odds: note?.odds };
    };
    void Promise.all([Promise.all(plain.map(withOdds)), seat.look({ type: 'commit', actor })]).then(
      ([all, { note }]) =>
        isWanted &&
        setNoted({ plain, all: all.sort((a, b) => worth(b) - worth(a)), stats: note?.stats }),
    );
    return () => void (isWanted = false);
  }, [seat, actor, plain]);

  return { all: noted?.plain === plain ? noted.all : plain, stats: noted?.stats };
}
