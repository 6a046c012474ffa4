// Each rule is taught once, when it first matters.
import { useEffect, useEffectEvent, useRef } from 'react';
import { targetsOf } from '../../combat.js';
import { RECOIL } from '../../effects.js';
import { SPOTTING_RANGE } from '../../sight.js';
import { unitsOf } from '../../units.js';
import type { Line } from '../play/narrate.js';
import type { Sight } from '../play/seat.js';
import { isTurnOf } from '../words.js';

interface Lesson {
  id: string;
  text: string;
  isDue: (view: Sight, lines: readonly Line[]) => boolean;
}

/** The most pressing come first. */
const LESSONS: Lesson[] = [
  {
    id: 'deploy',
    text: 'Place your four on the striped cells, then press Begin. To win, defeat every foe before the rounds run out.',
    isDue: ({ stage }) => stage === 'deploy',
  },
  {
    id: 'shell',
    text: 'A shell lands on the red cells in the enemy’s turn. Leave them, or kill the lobber first.',
    isDue: ({ state }) => state.marks.length > 0,
  },
  {
    id: 'watched',
    text: 'A foe with an eye is on overwatch. It fires at the first of you to step on a cell with an amber corner.',
    isDue: ({ actors }) =>
      actors.some(
        ({ side, effects }) => side === 'enemy' && effects.some(({ kind }) => kind === 'watching'),
      ),
  },
  {
    id: 'hidden',
    text: `Snipers and sappers show only within ${SPOTTING_RANGE} cells. Keep to cover, and close in to find them.`,
    isDue: (_, lines) => lines.some(({ isFromHiding }) => isFromHiding),
  },
  {
    id: 'shoot',
    text: `A foe in range gets red brackets. Pick it to see the exact odds, then fire. Each shot costs ${RECOIL} aim this turn.`,
    isDue: ({ state }) => unitsOf(state, 'squad').some((id) => targetsOf(state, id).length > 0),
  },
  {
    id: 'move',
    text: 'Each unit has two points ◆◆. Pick a teal cell to move. End beside a crate or wall, with it between you and the foe.',
    isDue: ({ stage }) => stage === 'player',
  },
  {
    id: 'rewind',
    text: 'A bad turn? Rewind goes back to any of your orders, and Replay shows the battle so far.',
    isDue: ({ round }) => round > 2,
  },
];

interface Props {
  view: Sight;
  lines: readonly Line[];
  /** How many actions the squad has taken. */
  orders: number;
  learnt: string[];
  onLearn: (id: string) => void;
}

export function Hint({ view, lines, orders, learnt, onLearn }: Props) {
  const isSquadsTurn = view.side === 'squad' && isTurnOf(view.stage, 'squad') && !view.result;
  const [lesson, ...waiting] = LESSONS.filter(
    ({ id, isDue }) => isSquadsTurn && !learnt.includes(id) && isDue(view, lines),
  );

  // A hint that others wait behind gives way once the player has given an order under it.
  const before = useRef({ orders, blocking: undefined as string | undefined });
  const giveWay = useEffectEvent(() => {
    const { blocking, orders: given } = before.current;
    if (blocking && orders > given) onLearn(blocking);
    before.current = { orders, blocking: waiting.length > 0 ? lesson?.id : undefined };
  });
  useEffect(() => giveWay(), [orders, lesson, waiting.length]);

  if (!lesson) return null;
  return (
    <aside className="hint" aria-label="Hint">
      <p>
        {lesson.text} {waiting.length > 0 && <small>({waiting.length} more)</small>}
      </p>
      <button onClick={() => onLearn(lesson.id)}>Got it</button>
    </aside>
  );
}
