import type { Id } from '../model/game.js';
import { bySerial, type Core, type Turn } from '../round/port.js';
import type { EventEntry, Notes } from './notes.js';
import { cutText, opensTogether, reasonFor } from './why.js';
import { listed, plain } from './words.js';

/** A turn of the present round, whether it is over, open or still to come. */
export interface RoundTurn {
  id: Id;
  standing: 'done' | 'skipped' | 'open' | 'coming';
  /** The stage that it was played in. */
  stage?: string | undefined;
  /** The machine's own record, while the turn has not ended. */
  live?: Turn;
  why(): string;
}

/** A turn that the log has seen begin. */
interface Begun extends RoundTurn {
  /** The turns that were open with it, itself included. */
  team: Begun[];
  /** Those of the team who have moved, in the order of their first moves. */
  movers: Begun[];
  /** What its first move was. */
  move?: keyof typeof MOVES;
}

const MOVES = {
  input: 'its input came',
  ai: 'the ai chose for it',
  commit: 'it committed',
  timeout: 'its time ran out',
};

const runningTurns = ({ turns }: Core): Turn[] =>
  [...turns.open.toArray(), ...turns.parked.toArray()].sort(bySerial);

/** The turns of the present round, or of the last one, in the order of play. */
export function roundTurns(core: Core, notes: Notes): RoundTurn[] {
  const { coming } = core.turns;
  const changes = notes.changes.past;
  const begun = begunIn(notes.events.past, core.round.number);
  const unended = new Map(begun.filter((each) => each.standing === 'open').map((t) => [t.id, t]));
  for (const each of unended.values()) each.standing = 'done';

  const running = runningTurns(core);
  const rest: RoundTurn[] = [];
  let ahead = notes.lastInOrder(core);
  for (const live of [...running, ...coming.toArray()]) {
    const { id } = live.actor;
    const standing = live.list === coming ? 'coming' : 'open';
    const seen = standing === 'open' && unended.get(id);
    const before = ahead;
    const isShared = standing === 'open' && running.length > 1 && opensTogether(core);
    const why = () =>
      isShared ? 'open together; no input seen yet' : reasonFor(core, live, before, changes);
    const turn: RoundTurn = seen || { id, standing, why };
    Object.assign(turn, { standing, live });
    if (core.round.cutShort) turn.why = () => cutText(core, live, changes);
    if (seen) continue;
    rest.push(turn);
    if (!live.pinned) ahead = id;
  }
  return [...unseen(core, begun), ...inOrderOfMoves(begun), ...rest];
}

/** Reads the turns that began in a round off the log. */
function begunIn(log: EventEntry[], round: number): Begun[] {
  let from = log.length;
  while (from && log[from - 1]!.round === round) from--;
  const all = new Set<Begun>();
  const open = new Map<Id, Begun>();
  let stage: string | undefined;
  for (const { event, opening, madeBy } of log.slice(from)) {
    if (event.type === 'stageStart') stage = event.stage;
    if (!('actor' in event) || event.actor === undefined) continue;
    const id = event.actor;
    const turn = open.get(id);
    if (opening) {
      const [mate] = opening.mayShare ? open.values() : [];
      const { team, movers } = mate ?? { team: [] as Begun[], movers: [] };
      const why = () => (team.length > 1 ? together(next) : opening.why);
      const next: Begun = { id, standing: 'open', stage: opening.stage, team, movers, why };
      team.push(next);
      all.add(next);
      open.set(id, next);
    } else if (event.type === 'turnSkipped') {
      const why = () => 'a rule had called skipTurn';
      all.add({ id, standing: 'skipped', stage, team: [], movers: [], why });
    } else if (!turn) continue;
    else if (event.type === 'turnEnd' || event.type === 'turnDelayed') {
      open.delete(id);
      turn.standing = 'done';
      // It is back in the turn list.
      if (event.type === 'turnDelayed') all.delete(turn);
    } else if (event.type === 'committed') noteMove(turn, 'commit');
    else if (event.type === 'timeout') noteMove(turn, 'timeout');
    else if (madeBy && madeBy !== 'rules') noteMove(turn, madeBy);
  }
  return [...all];
}

function noteMove(turn: Begun, move: keyof typeof MOVES): void {
  if (turn.move) return;
  turn.move = move;
  turn.movers.push(turn);
}

function together(turn: Begun): string {
  const { standing, move, movers } = turn;
  const start = standing === 'open' ? 'open together' : 'was open together';
  if (!move) return `${start}; ${standing === 'open' ? 'no input yet' : 'it ended with no input'}`;
  const before = movers[movers.indexOf(turn) - 1];
  if (!before) return `${start}; ${MOVES[move]} first`;
  const whose = move === 'input' && before.move === 'input' ? '’s' : '';
  return `${start}; ${MOVES[move]} after ${plain(before.id)}${whose}`;
}

function inOrderOfMoves(begun: Begun[]): Begun[] {
  const kept = new Set(begun);
  const sorted = new Set<Begun>();
  for (const turn of begun) {
    if (sorted.has(turn)) continue;
    for (const each of [...turn.movers, ...turn.team, turn]) if (kept.has(each)) sorted.add(each);
  }
  return [...sorted];
}

/** The turns that were over before there was a log. */
function unseen({ roster, turns }: Core, begun: Begun[]): RoundTurn[] {
  const seen = new Set(begun.map(({ id }) => id));
  const why = () => 'played before the inspector was watching';
  return roster.list
    .toArray()
    .filter((actor) => !seen.has(actor.id) && !actor.turns.length)
    .filter((actor) => turns.statusOf(actor) === 'done')
    .map(({ id }) => ({ id, standing: 'done', why }));
}

/** Says that several turns are open at once, if they are. */
export function togetherText(core: Core): string | undefined {
  const running = runningTurns(core);
  if (running.length < 2 || !opensTogether(core)) return;
  const names = listed(running.map(({ actor }) => plain(actor.id)));
  return `The turns of ${names} are open together. Whoever gets an input first acts first.`;
}
