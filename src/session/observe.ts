import { Observers, type Observer } from '../round/port.js';
import type { Session } from './session.js';

/** Lets an observer watch the rules, also after undo and seek, until the result is called. */
export function observe(session: Session, observer: Observer): () => void {
  const present = () => session.observers?.all ?? [];
  const set = (all: Observer[]) => {
    session.observers = all.length ? new Observers(all) : undefined;
    session.core.observe(session.observers);
  };
  set([...present(), observer]);
  return () => set(present().filter((each) => each !== observer));
}
