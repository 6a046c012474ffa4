import type {
  Position,
  SavedActor,
  SavedPrompt,
  SavedTask,
  SavedTurn,
} from '../../format/current.js';
import type { PendingList } from '../actions/queue.js';
import type { Machine } from '../machine.js';
import type { Actor, Planner, Prompt, Task, Turn } from '../records.js';

/**
 * All of a battle but its state and a running generator, under the format's names: lists become
 * arrays, and actors are named by id. It shares the game's own data with the battle.
 */
export function writePosition(m: Machine): Position {
  const { round, roster, turns, planning, queue, actions, requests, effects, journal } = m;
  const turnData = (turn: Turn) => writeTurn(m, turn);
  const plannerData = (planner: Planner) => writePlanner(m, planner);
  const listData = (list: PendingList) =>
    list
      .toArray()
      .map((pending) => (pending.kind === 'action' ? writeTask(pending) : writePrompt(m, pending)));
  const events = journal.events.slice(journal.takenByDriver, journal.countForDriver());
  return {
    round: round.number,
    time: round.time,
    stage: round.phase,
    dealt: round.laidOut,
    ending: round.ending,
    result: round.result,
    random: m.dice.generator.getState(),
    order: round.order.save(),
    actors: roster.list.toArray().map(writeActor),
    acted: [...(turns.playedAndLeft ?? [])],
    turns: turns.coming.toArray().map(turnData),
    open: [...planning.due.toArray().map(plannerData), ...turns.open.toArray().map(turnData)],
    parked: [
      ...planning.parked.toArray().map(plannerData),
      ...turns.parked.toArray().map(turnData),
    ],
    current: actions.frame && writeTask(actions.frame.task),
    agenda: listData(queue.agenda),
    spawned: listData(queue.followUps),
    urgent: listData(queue.performed),
    later: listData(queue.scheduled),
    effects: [...effects.byId.values()].map(({ effect, since }) => ({ ...effect, since })),
    lastAction: queue.lastId,
    lastEffect: effects.lastId,
    lastRequest: requests.lastId,
    lastActor: roster.lastSerial,
    lastTurn: turns.lastSerial,
    moment: journal.moment,
    stalled: m.guard.stalledSteps,
    events,
    heard: Math.min(events.length, Math.max(0, journal.sentToListeners - journal.takenByDriver)),
  };
}

const sideIfGone = (actor: Actor) => (actor.gone ? actor.side : undefined);

const writeTasks = (list: PendingList) => (list.toArray() as Task[]).map(writeTask);

const writeActor = (actor: Actor): SavedActor => ({
  id: actor.id,
  side: actor.side,
  serial: actor.serial,
  rank: actor.rank,
  played: actor.playedInRound,
  skip: actor.skipsNextTurn,
  timedOut: actor.timedOut,
  secretId: actor.secretId,
  clock: actor.offTurnClock,
  deck: actor.deck,
  spent: actor.spent,
  committed: actor.committed,
  auto: actor.aiGoesOn,
  actions: writeTasks(actor.actions),
});

const writeTurn = ({ turns, requests }: Machine, turn: Turn): SavedTurn => ({
  actor: turn.actor.id,
  left: sideIfGone(turn.actor),
  stage: turn.state,
  serial: turn.serial,
  pinned: turn.pinned,
  dealt: turn.original,
  extra: turn.extra,
  cut: turn.endsEarly,
  request: requests.find(turn)?.id ?? 0,
  elapsed: turn.elapsed,
  done: turn.played,
  active: turn === turns.active,
});

const writePlanner = ({ turns, requests }: Machine, planner: Planner): SavedTurn => ({
  actor: planner.actor.id,
  left: undefined,
  stage: 'plan',
  serial: turns.lastSerial,
  pinned: false,
  dealt: planner.original,
  extra: false,
  cut: false,
  request: requests.find(planner)?.id ?? 0,
  elapsed: planner.elapsed,
  done: undefined,
  active: false,
});

const writeTask = (task: Task): SavedTask => ({
  kind: task.kind,
  id: task.id,
  actor: task.actor.id,
  left: sideIfGone(task.actor),
  action: task.action,
  cause: task.cause,
  source: task.source,
  cost: task.cost,
  credit: task.trust,
  stage: task.state,
  due: task.due,
});

const writePrompt = ({ requests }: Machine, prompt: Prompt): SavedPrompt => ({
  kind: prompt.kind,
  id: prompt.id,
  actor: prompt.actor.id,
  left: undefined,
  cause: prompt.cause,
  options: prompt.options,
  begun: prompt.begun,
  request: requests.find(prompt)?.id ?? 0,
  spent: prompt.spent,
  committed: prompt.committed,
  auto: prompt.aiGoesOn,
  actions: writeTasks(prompt.actions),
});
