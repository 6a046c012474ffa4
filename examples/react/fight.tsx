import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Seat } from 'roundkeeper/seat';
import type { Table } from 'roundkeeper/table';
import type { Game } from './rules.js';

type Shown = { cue: string; hp: number; key: number; done: () => void };

export function Fight({ table }: { table: Table<Game> }) {
  const [seat, setSeat] = useState<Seat<Game>>();
  const [shown, setShown] = useState<Shown>();

  useEffect(() => {
    let cues = 0;
    const seat = table.seat('knight', {
      present(event, { after, signal }) {
        if (event.type !== 'cue' || signal.aborted) return setShown(undefined);
        return new Promise<void>((done) => {
          setShown({ cue: event.cue, hp: after.state.hp, key: ++cues, done });
          setTimeout(done, 2000); // for an animation that never runs, as under reduced motion
        });
      },
    });
    setSeat(seat);
    return seat.close;
  }, [table]);

  return seat && <Screen seat={seat} shown={shown} />;
}

function Screen({ seat, shown }: { seat: Seat<Game>; shown: Shown | undefined }) {
  const view = useSyncExternalStore(seat.subscribe, () => seat.view);
  const menu = useSyncExternalStore(seat.subscribe, () => seat.menu);
  const strike = menu.find(({ input, refusal }) => input.type === 'declare' && !refusal);

  // A new key restarts the animation, even if the same cue comes twice.
  return (
    <>
      <p key={shown?.key} className={shown?.cue} onAnimationEnd={shown?.done}>
        HP {shown?.hp ?? view?.state.hp}
      </p>
      <button disabled={!strike} onClick={() => strike && void seat.send(strike.input)}>
        Strike
      </button>
    </>
  );
}
