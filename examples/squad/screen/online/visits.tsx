// What takes the local game's place on the page: a match on the server, or a film.
import { createContext, use, useEffect, useRef, useState, type ReactNode } from 'react';
import type { FilmSeat } from 'roundkeeper/seat';
import { enterMatch, isOnline, makeMatch, matchIn } from '../../../online/client/matches.js';
import type { MapName } from '../../maps.js';
import type { Game } from '../../types.js';
import type { Board } from '../board/board.js';
import { BattleScreen } from '../ui/battle-screen.js';
import { openFilm } from './films.js';
import { DeadEnd, leave, MatchScreen, sitDown, type OnlineMatch } from './match-screen.js';
import './online.css';

export type Visit = { match: OnlineMatch } | { film: FilmSeat<Game> } | { failure: string };

const Host = createContext<{ board: Board; go: (visit: Visit) => void } | undefined>(undefined);

/** The match that the page's address leads to, if any. */
export async function visitInAddress(board: Board): Promise<Visit | undefined> {
  const id = matchIn();
  if (!id) return undefined;
  if (!isOnline) return { failure: 'This copy of the game has no server, so it has no matches.' };
  try {
    return { match: sitDown(await enterMatch(id), board) };
  } catch (error) {
    return { failure: (error as Error).message };
  }
}

export function Visits(props: { board: Board; first?: Visit; children: ReactNode }) {
  const { board, first, children } = props;
  const [visit, go] = useState(first);
  if (!visit) return <Host value={{ board, go }}>{children}</Host>;
  if ('match' in visit) return <MatchScreen {...visit.match} board={board} />;
  if ('failure' in visit) return <DeadEnd text={visit.failure} retry="Try again" />;
  return <BattleScreen seat={visit.film} board={board} startsInReplay onMenu={leave} />;
}

/** The menu's ways out of the local game, which stays saved. */
export function VisitButtons({ map }: { map: MapName }) {
  const { board, go } = use(Host)!;
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const notice = useRef<HTMLParagraphElement>(null);
  useEffect(() => void notice.current?.scrollIntoView({ block: 'nearest' }), [failure]);

  function attempt(visit: Promise<Visit>) {
    setBusy(true);
    setFailure(undefined);
    void visit.then(go, ({ message }: Error) => setFailure(message)).finally(() => setBusy(false));
  }

  async function invite(): Promise<Visit> {
    const entry = await makeMatch(map);
    history.replaceState(null, '', entry.link);
    return { match: sitDown(entry, board) };
  }

  return (
    <div className="visits">
      {isOnline && (
        <button disabled={isBusy} onClick={() => attempt(invite())}>
          Play a friend
        </button>
      )}
      <button disabled={isBusy} onClick={() => picker.current!.click()}>
        Open a film
      </button>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const [file] = target.files!;
          if (file) attempt(openFilm(file).then((film) => ({ film })));
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
      {failure && (
        <p ref={notice} className="notice" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}
