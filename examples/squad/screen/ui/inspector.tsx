// A module of its own, so that the inspector is fetched only when it is opened.
import { useEffect, useRef } from 'react';
import { Battle } from 'roundkeeper';
import { mountInspector } from 'roundkeeper/inspector';
import type { FilmSeat } from 'roundkeeper/seat';
import { rules } from '../../rules.js';
import type { Game } from '../../types.js';

interface Props {
  battle: Battle<Game>;
  /** The replay on screen, if any. */
  film?: FilmSeat<Game>;
}

export default function Inspector({ battle, film }: Props) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(
    () => mountInspector(film ? copyLeading(battle, film) : battle, host.current!),
    [battle, film],
  );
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
