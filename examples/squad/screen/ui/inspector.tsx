// A module of its own, so that the inspector is fetched only when it is opened.
import { useEffect, useEffectEvent, useRef } from 'react';
import { Battle } from 'roundkeeper';
import { mountInspector, type Inspector as Mounted } from 'roundkeeper/inspector';
import type { FilmSeat } from 'roundkeeper/seat';
import { rules } from '../../rules.js';
import type { Game } from '../../types.js';

interface Props {
  battle: Battle<Game>;
  /** The replay on screen, if any. */
  film?: FilmSeat<Game>;
  isOpen: boolean;
  onClose: () => void;
}

export default function Inspector({ battle, film: onScreen, isOpen, onClose }: Props) {
  // A film's copy is made on opening, so that it starts where the film then is.
  const film = isOpen ? onScreen : undefined;
  const host = useRef<HTMLDivElement>(null);
  const inspector = useRef<Mounted>(undefined);
  const closed = useEffectEvent(onClose);
  useEffect(() => {
    const options = { closable: true, open: false, onClose: () => closed() };
    const shown = film ? copyLeading(battle, film) : battle;
    return (inspector.current = mountInspector(shown, host.current!, options));
  }, [battle, film]);
  // Closed, it stays mounted, and so keeps its log, its tab and its filters.
  useEffect(() => inspector.current![isOpen ? 'open' : 'close'](), [battle, film, isOpen]);
  return <div ref={host} data-repeats />;
}

/** A film has no battle to inspect, so this is a copy of the match, whose moves the film follows. */
function copyLeading(battle: Battle<Game>, film: FilmSeat<Game>): Battle<Game> {
  const copy = Battle.replay(rules, battle.recording());
  const seenAt: number[] = [];
  const note = (event: Parameters<typeof copy.viewEvent>[0]) =>
    void (copy.viewEvent(event, 'squad') && seenAt.push(copy.position));
  copy.on('event', note);
  while (copy.replaying) copy.step();
  copy.off('event', note);
  copy.seek(seenAt[film.log.length - 1] ?? 0);
  copy.on('change', () => {
    film.pause();
    film.seek(seenAt.filter((at) => at <= copy.position).length);
  });
  return copy;
}
