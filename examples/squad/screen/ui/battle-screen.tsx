// Lays out a match or its replay, with the tools and dialogs round it.
import { lazy, Suspense, useEffect, useState, useSyncExternalStore } from 'react';
import { MAPS } from '../../maps.js';
import type { Board } from '../board/board.js';
import type { Match } from '../play/match.js';
import { Replay } from '../play/replay.js';
import { STAGES } from '../words.js';
import { Command } from './command.js';
import { Dialog } from './dialog.js';
import { Ending } from './ending.js';
import { useLayout } from './field.js';
import { Help } from './help.js';
import { Hint } from './hint.js';
import { Icon } from './icons.js';
import { LogLines, Ticker } from './log-lines.js';
import { SPEEDS, usePreferences } from './preferences.js';
import { ReplayDeck } from './replay-deck.js';
import { Rewind } from './rewind.js';
import { Tools } from './tools.js';

const Inspector = lazy(() => import('./inspector.js'));

const NEXT_SPEED = { Normal: 'Fast', Fast: 'Instant', Instant: 'Normal' } as const;

export function BattleScreen({
  match,
  board,
  onMenu,
}: {
  match: Match;
  board: Board;
  onMenu: () => void;
}) {
  const [replay, setReplay] = useState<Replay>();
  const [dialog, setDialog] = useState<'help' | 'log' | 'rewind'>();
  const [isInspecting, setInspecting] = useState(false);
  const [isEndingSeen, setEndingSeen] = useState(false);
  const [{ speed, learnt }, prefer] = usePreferences();
  const layout = useLayout(board, match.setup.map);
  const show = replay ?? match;
  const { view, lines, busy, error } = useSyncExternalStore(show.subscribe, show.getSnapshot);
  const closeDialog = () => setDialog(undefined);
  const toggleReplay = () => setReplay(replay ? undefined : new Replay(match.battle, board));

  useEffect(() => {
    // A replay with no animation would be over before it was seen.
    board.clock.speed = Math.min(SPEEDS[speed], replay ? 6 : Infinity);
  }, [board, speed, replay]);

  useEffect(() => {
    show.open();
    return () => show.close();
  }, [show]);

  function rewind(at: number) {
    closeDialog();
    setEndingSeen(false);
    match.rewind(at);
  }

  const isOver = !replay && !busy && view.result !== undefined;
  return (
    <main className="battle" data-stage={view.stage}>
      <header className="top">
        <h1>
          Fourth Watch <small>{MAPS[match.setup.map].title}</small>
        </h1>
        <p className="round">
          <span>
            Round {Math.max(1, view.round)} of {view.state.lastRound}
          </span>
          <b>
            {replay ? 'Replay' : view.result ? 'Battle over' : STAGES[view.stage ?? 'environment']}
          </b>
        </p>
        <Tools
          tools={[
            {
              name: 'Undo',
              icon: 'undo',
              key: 'z',
              run: !replay && !busy && match.canUndo() ? () => match.undo() : undefined,
            },
            {
              name: 'Rewind',
              icon: 'rewind',
              key: 'w',
              run: replay ? undefined : () => setDialog('rewind'),
            },
            { name: 'Replay', icon: 'play', key: 'r', isOn: Boolean(replay), run: toggleReplay },
            {
              name: `Speed: ${speed}`,
              icon: 'speed',
              key: 'f',
              badge: speed === 'Instant' ? '∞' : `${SPEEDS[speed]}×`,
              run: () => prefer({ speed: NEXT_SPEED[speed] }),
            },
            {
              name: 'Inspector',
              icon: 'inspect',
              key: 'i',
              isOn: isInspecting,
              run: () => setInspecting(!isInspecting),
            },
            { name: 'Help', icon: 'help', key: 'h', run: () => setDialog('help') },
            { name: 'Menu', icon: 'menu', key: 'm', run: onMenu },
          ]}
        />
      </header>

      {replay ? (
        <ReplayDeck
          replay={replay}
          view={view}
          board={board}
          layout={layout}
          onClose={toggleReplay}
        />
      ) : (
        <Command
          match={match}
          view={view}
          busy={busy}
          board={board}
          layout={layout}
          onEnding={() => setEndingSeen(false)}
        />
      )}
      {!replay && (
        <Hint
          view={view}
          lines={lines}
          learnt={learnt}
          onLearn={(id) => prefer({ learnt: [...learnt, id] })}
        />
      )}
      <section className="log" aria-label="Log">
        <LogLines lines={lines} />
      </section>
      <Ticker lines={lines} onOpen={() => setDialog('log')} />

      {isInspecting && (
        <aside className="inspector" aria-label="Inspector">
          <header>
            <p>
              <b>Inspector</b> It sees through the fog.
            </p>
            <button
              className="quiet"
              aria-label="Close the inspector"
              onClick={() => setInspecting(false)}
            >
              <Icon name="close" />
            </button>
          </header>
          <Suspense>
            <Inspector battle={show.battle} />
          </Suspense>
        </aside>
      )}
      {isOver && !isEndingSeen && (
        <Ending
          view={view}
          onClose={() => setEndingSeen(true)}
          onReplay={toggleReplay}
          onRewind={() => setDialog('rewind')}
          onMenu={onMenu}
        />
      )}
      {dialog === 'help' && <Help onClose={closeDialog} onHints={() => prefer({ learnt: [] })} />}
      {dialog === 'log' && (
        <Dialog title="Log" onClose={closeDialog}>
          <LogLines lines={lines} />
        </Dialog>
      )}
      {dialog === 'rewind' && (
        <Rewind decisions={match.decisions()} onRewind={rewind} onClose={closeDialog} />
      )}
      {error && (
        <Dialog title="The game has stopped">
          <p>{error.message}</p>
          <footer>
            <button className="primary" onClick={() => location.reload()}>
              Reload the saved game
            </button>
          </footer>
        </Dialog>
      )}
    </main>
  );
}
