import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import type { Battle, BattleEvent } from 'roundkeeper';
import { battleStore } from 'roundkeeper/store';
import type { Game } from './rules.js';

export function Fight({ battle }: { battle: Battle<Game> }) {
  const store = useMemo(() => battleStore(battle), [battle]);
  const { state, phase } = useSyncExternalStore(store.subscribe, store.getSnapshot);
  const [shown, setShown] = useState<{ cue: string; key: number; done: () => void }>();
  const play = useRef(() => {});

  useEffect(() => {
    const life = new AbortController();
    let cues = 0;
    const present = (event: BattleEvent<Game>) =>
      event.type === 'cue'
        ? new Promise<void>((done) => setShown({ cue: event.cue, key: ++cues, done }))
        : setShown(undefined);
    play.current = () => {
      // The timeout covers an animation that never runs, as under reduced motion.
      battle.playRound({ present, signal: life.signal, presentTimeout: 2000 }).catch((error) => {
        if (error !== life.signal.reason) throw error;
      });
    };
    // Resumes a round after a load or an unmount, once StrictMode's trial mount is over.
    queueMicrotask(() => {
      if (!life.signal.aborted && battle.phase === 'playing') play.current();
    });
    return () => life.abort();
  }, [battle]);

  function strike() {
    battle.declare('knight', { feat: 'strike' });
    play.current();
  }

  // A new key restarts the animation, even if the same cue comes twice.
  return (
    <>
      <p key={shown?.key} className={shown?.cue} onAnimationEnd={shown?.done}>
        HP {state.hp}
      </p>
      <button disabled={phase !== 'idle'} onClick={strike}>
        Strike
      </button>
    </>
  );
}
