// Lays out a match or its replay, with the tools and dialogs round it.
import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
  useSyncExternalStore,
  type ReactNode,
} from 'react';
import { watchFilm } from 'roundkeeper/seat';
import { MAPS, SQUAD, type MapName } from '../../maps.js';
import type { View } from '../../types.js';
import type { Board } from '../board/board.js';
import type { LocalGame } from '../play/local-game.js';
import { narrate } from '../play/narrate.js';
import { useSeat, type SquadSeat } from '../play/seat.js';
import { hasSecretWatch, stageName } from '../words.js';
import { Command } from './command.js';
import { Dialog } from './dialog.js';
import { Ending } from './ending.js';
import { useLayout } from './field.js';
import { Help } from './help.js';
import { Hint } from './hint.js';
import { InspectorPanel } from './inspector-panel.js';
import { LogLines, Ticker } from './log-lines.js';
import { Outlook } from './outlook.js';
import { SPEEDS, usePreferences } from './preferences.js';
import { ReplayDeck } from './replay-deck.js';
import { Rewind } from './rewind.js';
import { Stopped } from './stopped.js';
import { Tools } from './tools.js';
import { useUndo } from './use-undo.js';

const NEXT_SPEED = { Normal: 'Fast', Fast: 'Instant', Instant: 'Normal' } as const;

interface Props {
  seat: SquadSeat;
  board: Board;
  /** The table, if it is in this page. Rewind and the inspector need it. */
  local?: LocalGame;
  startsInReplay?: boolean;
  /** Goes in the end screen. */
  ending?: ReactNode;
  onMenu: () => void;
  /** Starts a new game there. The end screen offers the next map with it. */
  onMap?: (map: MapName) => void;
}

const mapOf = ({ terrain }: View) =>
  (Object.keys(MAPS) as MapName[]).find((name) => MAPS[name].terrain.join() === terrain.join())!;

function mapAfter(map: MapName): MapName {
  const names = Object.keys(MAPS) as MapName[];
  return names[(names.indexOf(map) + 1) % names.length]!;
}

const never = () => () => {};

export function BattleScreen(props: Props) {
  return useSeat(props.seat, 'view') ? <Seated {...props} /> : null;
}

function Seated({ seat, board, local, startsInReplay, ending, onMenu, onMap }: Props) {
  const newReplay = () => board.seat((options) => watchFilm(seat.film(), options));
  const [replay, setReplay] = useState(() => (startsInReplay ? newReplay() : undefined));
  const error = useSyncExternalStore(local?.subscribe ?? never, () => local?.error);
  const [dialog, setDialog] = useState<'help' | 'log' | 'rewind'>();
  const [isInspecting, setInspecting] = useState(false);
  const [isEndingSeen, setEndingSeen] = useState(false);
  const [{ speed, learnt, isMuted }, prefer] = usePreferences();
  const shown = replay ?? seat;
  const [view, log] = [useSeat(shown, 'view')!, useSeat(shown, 'log')];
  const standing = useSeat(shown, 'status');
  const undo = useUndo(seat);
  const { side } = view;
  const lines = useMemo(() => log.flatMap((event) => narrate(event, side) ?? []), [log, side]);
  const map = mapOf(view.state);
  const layout = useLayout(board, map);
  const closeDialog = () => setDialog(undefined);

  function toggleReplay() {
    if (replay) replay.close();
    else if (seat.status === 'showing') seat.skip();
    setReplay(replay ? undefined : newReplay());
  }

  useEffect(() => {
    // A replay with no animation would be over before it was seen.
    board.clock.speed = Math.min(SPEEDS[speed], replay ? 6 : Infinity);
  }, [board, speed, replay]);

  useLayoutEffect(() => board.follow(shown), [board, shown]);
  useEffect(() => {
    replay?.play();
    return replay?.pause;
  }, [replay]);
  useLayoutEffect(() => void (board.sounds.isMuted = isMuted), [board, isMuted]);

  function rewind(at: number) {
    closeDialog();
    setEndingSeen(false);
    local?.rewind(at);
  }

  const isOver = !replay && standing === 'over';
  return (
    <main className="battle" data-stage={view.stage}>
      <header className="top">
        <h1>
          Fourth Watch <small>{MAPS[map].title}</small>
        </h1>
        <p className="round">
          <span>
            Round {Math.max(1, view.round)} of {view.state.lastRound}
          </span>
          <b>{replay ? 'Replay' : view.result ? 'Battle over' : stageName(view.stage, side)}</b>
        </p>
        <Tools
          tools={[
            {
              name: 'Undo',
              icon: 'undo',
              key: 'z',
              run: replay ? undefined : undo,
            },
            local && {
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
              name: isMuted ? 'Muted' : 'Sound',
              icon: isMuted ? 'muted' : 'sound',
              key: 'q',
              run: () => prefer({ isMuted: !isMuted }),
            },
            local && {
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
          seat={seat}
          view={view}
          board={board}
          layout={layout}
          onEnding={() => setEndingSeen(false)}
        />
      )}
      <Outlook view={view} />
      <div className="side">
        {!replay && (
          <Hint
            view={view}
            lines={lines}
            orders={
              log.filter((event) => event.type === 'actionStart' && event.actor in SQUAD).length
            }
            learnt={local ? learnt : [...learnt, 'rewind']}
            onLearn={(id) => prefer({ learnt: [...learnt, id] })}
          />
        )}
        <section className="log" aria-label="Log">
          <LogLines lines={lines} />
        </section>
      </div>
      <Ticker lines={lines} onOpen={() => setDialog('log')} />

      {local && (
        <InspectorPanel
          battle={local.table.battle}
          film={replay}
          isOpen={isInspecting}
          onClose={() => setInspecting(false)}
        />
      )}
      {isOver && !isEndingSeen && (
        <Ending
          view={view}
          log={log}
          next={onMap && { title: MAPS[mapAfter(map)].title, start: () => onMap(mapAfter(map)) }}
          onClose={() => setEndingSeen(true)}
          onReplay={toggleReplay}
          onRewind={local && (() => setDialog('rewind'))}
          onMenu={onMenu}
        >
          {ending}
        </Ending>
      )}
      {dialog === 'help' && (
        <Help
          isWatchSecret={hasSecretWatch(view)}
          onClose={closeDialog}
          onHints={() => prefer({ learnt: [] })}
        />
      )}
      {dialog === 'log' && (
        <Dialog title="Log" onClose={closeDialog}>
          <LogLines lines={lines} />
        </Dialog>
      )}
      {dialog === 'rewind' && local && (
        <Rewind decisions={local.decisions()} onRewind={rewind} onClose={closeDialog} />
      )}
      {error && dialog !== 'rewind' && (
        <Stopped error={error} onRewind={() => setDialog('rewind')} onNewGame={onMenu} />
      )}
    </main>
  );
}
