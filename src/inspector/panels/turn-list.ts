import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { roundTurns, togetherText, type RoundTurn } from '../turns.js';
import { chip, keyOf, lengthOf, more, nameOf, note, section, shows, table } from '../widgets.js';
import { plain } from '../words.js';

/** So many finished turns stay in view, so that those of a large battle do not bury the open ones. */
const FINISHED = 12;
const COLUMNS = { heads: ['Actor', 'Why here'], empty: 'No turn is to come.' };

/** The round's turns, finished ones included, and why each stands where it does. */
export function turnList(screen: Screen): Child {
  const { core } = screen;
  const { open, parked, coming } = core.turns;
  return section('Turn list', `${open.size + parked.size + coming.size} left`, () => {
    const turns = roundTurns(core, screen.notes).filter(({ id }) =>
      shows(screen, core.roster.find(id) ?? { id, side: '' }),
    );
    const firstLive = turns.findIndex(({ live }) => live);
    const finished = firstLive < 0 ? turns.length : firstLive;
    const earlier = Math.max(0, finished - lengthOf(screen, 'finished', FINISHED));
    const together = togetherText(core);
    return [
      together && note(together),
      earlier > 0 && more(screen, 'finished', `Show earlier turns (${earlier})`, FINISHED),
      h('div', {}, table(screen, 'turns', COLUMNS, turns.slice(earlier), row)),
    ];
  });
}

function row(turn: RoundTurn) {
  const { id, standing, stage, live } = turn;
  const isFresh = live?.state === 'fresh';
  return {
    key: keyOf(id),
    isCurrent: standing === 'open',
    isPast: !live,
    cells: [
      [
        nameOf({ id }),
        standing !== 'coming' && chip(standing, live && 'cool'),
        !live && stage !== undefined && chip(plain(stage)),
        standing === 'coming' && !isFresh && chip('delayed', 'warm'),
        live?.extra && chip('extra', 'warm'),
        isFresh && live.actor.skipsNextTurn && chip('will skip', 'warm'),
      ],
      turn.why(),
    ],
  };
}
