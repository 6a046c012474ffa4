import type { Machine } from '../machine.js';
import type { Actor, Turn } from '../records.js';
import { Vacancies, type Vacancy } from './vacancies.js';

/** Finds a newcomer its turn in this round, if it gets one. */
export function admit(m: Machine, actor: Actor, late: boolean): void {
  const { round, turns, guard, roster } = m;
  const vacancy = turns.vacancies?.take(actor.id);
  if (vacancy) turns.playedAndLeft?.delete(actor.id);
  else if (turns.playedAndLeft?.has(actor.id)) actor.playedInRound = round.number;
  guard.weighCrowd(roster.list.size);
  if (!round.laidOut) return;
  const wantsTurn = round.phase !== 'closing' && actor.playedInRound !== round.number;
  const byOrder = !vacancy || vacancy.was === 'ordered';
  const isPlaced = round.order.join(actor, wantsTurn && byOrder) && byOrder;
  if (isPlaced || !wantsTurn || (vacancy && carryOn(m, actor, vacancy))) return;
  if (late) turns.pin(turns.make(actor, 'added'), behindLatecomers(m));
  else if (vacancy) turns.pin(turns.make(actor, 'added'), vacancy.before);
}

/** Next, but behind others who came late in this same turn. */
function behindLatecomers({ turns }: Machine): Turn | undefined {
  const cameJustNow = ({ pinned, original, extra, serial, state }: Turn) =>
    pinned && !original && !extra && serial === turns.lastSerial && state === 'fresh';
  let turn = turns.coming.first;
  while (turn && cameJustNow(turn)) turn = turn.next;
  return turn;
}

/** An actor that rejoins before its started turn was closed takes that one up, hooks and all. */
function carryOn(
  { turns, round }: Machine,
  actor: Actor,
  vacancy: Vacancy & { before: Turn | undefined },
): boolean {
  const turn = turns.open.toArray().find((each) => each.actor.id === actor.id && !each.extra);
  if (!turn || turn.state === 'ending') return false;
  if (vacancy.was === 'open' && turn.actor.side !== actor.side) return false;
  turn.actor = actor;
  turn.endsEarly = false;
  actor.turns.push(turn);
  actor.playedInRound = round.number;
  if (vacancy.was !== 'open') turns.pin(turn, vacancy.before);
  return true;
}

/** Notes where an actor that is leaving would have had its turn. */
export function keepPlace(m: Machine, actor: Actor): void {
  const { turns, round } = m;
  const turn = actor.turns.find(({ extra }) => !extra);
  const note = (was: Vacancy['was'], before: Turn | undefined) =>
    (turns.vacancies ??= new Vacancies()).add([{ actor: actor.id, was }], before);
  if (round.order.timeline) {
    if (!turn || turn.state === 'fresh') round.order.keepPlace?.(actor);
  } else if (!turn || turn.endsEarly) return;
  else if (turn.list === turns.coming) note(turn.pinned ? 'pinned' : 'ordered', turn);
  else if (isUnused(m, turn)) note('open', turns.coming.first);
}

/** A turn that is open only because its side acts together. */
function isUnused({ turns }: Machine, turn: Turn): boolean {
  const { spent, committed } = turn.actor;
  const isActing = turn === turns.active && turn.list === turns.open;
  const withOthers = turns.open.size + turns.parked.size > 1;
  return withOthers && !isActing && !spent && !committed && turn.state !== 'ending';
}
