import type { Actor, Turn } from '../records.js';
import { hasTurns, takesPart } from '../stages.js';
import type { TurnParts, TurnTaker } from './turns.js';
import { Vacancies, type TakenVacancy, type Vacancy } from './vacancies.js';

/** Finds a newcomer its turns in this round or stage, if it gets any. */
export function admit(m: TurnParts, actor: Actor, late: boolean): void {
  const { round, turns } = m;
  if (!takesPart(round.stage, actor) || !hasTurns(round.stage)) return;
  admitOnce(m, actor, late);
  if (!round.order.repeats || round.phase === 'closing') return;
  for (let vacancy; (vacancy = takeVacancy(m, actor));) refill(m, actor, vacancy);
  // It has a turn of its own now, so it must not be picked for another.
  if (actor.turns.length) turns.picked?.add(actor.id);
  m.pools?.settle();
}

function admitOnce(m: TurnParts, actor: TurnTaker, late: boolean): void {
  const { round, turns, guard, roster } = m;
  let vacancy = takeVacancy(m, actor);
  const started = vacancy && startedTurn(m, actor, vacancy);
  // A turn that was open had come already, so once it is closed there is no other.
  if (vacancy?.was === 'open' && !started) vacancy = undefined;
  if (vacancy) {
    turns.playedAndLeft?.delete(actor.id);
    if (actor.playedInRound === round.number) actor.playedInRound--;
  } else if (turns.playedAndLeft?.has(actor.id)) actor.playedInRound = round.number;
  guard.weighCrowd(roster.list.size);
  if (!round.laidOut) return;
  const wantsTurn = round.phase !== 'closing' && actor.playedInRound !== round.number;
  const byOrder = !started && (!vacancy || vacancy.was === 'ordered');
  // One that was benched in this round has this round's score.
  const keepsScore = !!vacancy || actor.playedInRound === round.number;
  const isPlaced = round.order.join(actor, wantsTurn && byOrder, keepsScore) && byOrder;
  if (isPlaced || !wantsTurn) return;
  if (vacancy && started) {
    // It carries the turn on, so that no hook runs twice.
    turns.carryOn(started, actor);
    actor.playedInRound = round.number;
    if (vacancy.was !== 'open') turns.pin(started, vacancy.before);
  } else if (late && !(vacancy && round.order.repeats))
    turns.pin(turns.make(actor, 'added'), behindLatecomers(m));
  else if (vacancy) return refill(m, actor, vacancy);
  const [turn] = actor.turns;
  if (vacancy && turn?.list === turns.coming && turn.next === vacancy.before)
    turns.vacancies!.fill(vacancy, turn);
}

/** Only a lineup can have left an actor several, and no save keeps the order in which they were filed. */
function takeVacancy(m: TurnParts, { id }: Actor): TakenVacancy | undefined {
  const inOrder = m.round.order.repeats && m.corrects('lineupOrder');
  return m.turns.vacancies?.take(id, inOrder ? m.turns.coming : undefined);
}

/** Gives an actor a new turn in its old place. */
function refill({ turns }: TurnParts, actor: Actor, vacancy: TakenVacancy): void {
  const turn = turns.make(actor, 'added');
  turn.group = vacancy.group;
  turns.pin(turn, vacancy.before);
  turns.vacancies!.fill(vacancy, turn);
}

/** Next, but behind others who came late in this same turn. */
function behindLatecomers({ turns }: TurnParts): Turn | undefined {
  const cameJustNow = ({ pinned, original, extra, serial, state }: Turn) =>
    pinned && !original && !extra && serial === turns.lastSerial && state === 'fresh';
  let turn = turns.coming.first;
  while (turn && cameJustNow(turn)) turn = turn.next;
  return turn;
}

/** The turn that an actor had started when it left, if that has yet to be closed. */
function startedTurn({ turns }: TurnParts, actor: Actor, { was }: Vacancy): Turn | undefined {
  if (was !== 'delayed' && was !== 'open') return;
  const turn = turns.open.toArray().find((each) => each.actor.id === actor.id && !each.extra);
  const isItsVacancy = was === 'delayed' || turn?.actor.side === actor.side;
  const fits = isItsVacancy && turn?.state !== 'ending';
  return fits ? turn : undefined;
}

/** Notes where an actor that is leaving would have had its turn. */
export function keepPlace(m: TurnParts, actor: Actor): void {
  const { turns, round } = m;
  const regular = actor.turns.filter(({ extra }) => !extra);
  if (round.order.timeline) {
    if (regular.every(({ state }) => state === 'fresh')) round.order.keepPlace?.(actor);
    return;
  }
  // An actor's turns are in no order that a save keeps, and the one that is open stood ahead.
  regular.sort((x, y) => +(x.list === turns.coming) - +(y.list === turns.coming));
  for (const turn of regular) {
    const note = (was: Vacancy['was'], before: Turn | undefined) =>
      (turns.vacancies ??= new Vacancies()).add(
        { actor: actor.id, was, group: turn.group },
        before,
      );
    if (turn.endsEarly) continue;
    if (turn.list === turns.coming)
      note(turn.state !== 'fresh' ? 'delayed' : turn.pinned ? 'pinned' : 'ordered', turn);
    else if (!round.order.beats && isUnused(m, turn)) note('open', turns.coming.first);
  }
}

/** A turn that is open only because its side acts together. */
function isUnused({ turns }: TurnParts, turn: Turn): boolean {
  const { spent, committed } = turn.actor;
  const isActing = turn === turns.active && turn.list === turns.open;
  const withOthers = turns.open.size + turns.parked.size > 1;
  return withOthers && !isActing && !spent && !committed && turn.state !== 'ending';
}
