import { copyLoosely } from '../../data/deep-copy.js';
import { isReference } from '../../data/paths.js';
import type {
  SavedParts,
  SavedActor,
  SavedGuard,
  SavedPrompt,
  SavedTask,
  SavedTurn,
  SavedVacancy,
} from '../../format/current.js';
import type { Action, ActorAction } from '../../model/game.js';
import type { AllParts } from '../all-parts.js';
import type { PendingList } from '../core/actions/queue.js';
import type { Actor, Planner, Prompt, Task, Turn } from '../core/records.js';

const unlessEmpty = <T extends { length: number }>(list: T) => (list.length ? list : undefined);

const sideIfGone = (actor: Actor) => (actor.gone ? actor.side : undefined);

/**
 * Writes all of a battle but its state and a running generator, under the format's names: lists
 * become arrays, and actors are named by id. The game's own objects are not copied.
 */
export class Writer {
  /** An action has a field that could be an object of the state. */
  wroteObjectField = false;
  private readonly depths: SavedGuard['depths'] = [];

  constructor(private readonly m: AllParts) {}

  parts(): SavedParts {
    const { m } = this;
    const { round, roster, turns, planning, queue, frames, requests, effects, journal } = m;
    // So that each has its id.
    requests.open.list();
    const turn = (each: Turn) => this.turn(each);
    const planner = (each: Planner) => this.planner(each);
    const events = journal.events.slice(journal.takenByDriver, journal.countForDriver());
    return {
      round: round.number,
      time: round.time,
      stage: round.phase,
      dealt: round.laidOut,
      ending: round.ending,
      result: round.result,
      random: m.dice.generator.getState(),
      order: round.ownOrder.save(),
      actors: roster.list.toArray().map((actor) => this.actor(actor)),
      acted: [...(turns.playedAndLeft ?? [])],
      turns: turns.coming.toArray().map(turn),
      open: [...planning.due.toArray().map(planner), ...turns.open.toArray().map(turn)],
      parked: [...planning.parked.toArray().map(planner), ...turns.parked.toArray().map(turn)],
      current: frames.present && this.task(frames.present.task),
      agenda: this.list(queue.agenda),
      spawned: this.list(queue.followUps),
      urgent: this.list(queue.performed),
      later: this.list(queue.scheduled),
      // A spread with a key added is many times slower in V8, and so is all that then reads it.
      effects: [...effects.byId.values()].map(({ effect, since }) =>
        Object.assign({}, effect, { since }),
      ),
      lastAction: queue.lastId,
      lastEffect: effects.lastId,
      lastRequest: requests.lastId,
      lastActor: roster.lastSerial,
      lastTurn: turns.lastSerial,
      moment: journal.moment,
      stalled: m.guard.stalledSteps,
      events,
      heard: journal.countSentOf(events.length),
      departed: roster.departed && [...roster.departed],
      stages: this.stages(),
      beat: this.beat(),
      fog: m.fog?.save(),
      picked: turns.picked && [...turns.picked],
      ready:
        planning.ready &&
        unlessEmpty([...planning.ready].map(([{ id }, elapsed]) => [id, elapsed])),
      banks: requests.bankUsed && [...requests.bankUsed],
      corrections: unlessEmpty(m.corrections),
      vacancies: this.vacancies(),
      edits: turns.earlyEdits && [...turns.earlyEdits],
      cutShort: round.cutShort || undefined,
      // Last, as the tasks above add their depths.
      guard: this.guard(),
    };
  }

  /** The waiting feats, for a checksum. No save holds this, but recordings depend on it all the same. */
  waits(): unknown {
    const { waits, queue, frames, requests } = this.m;
    const suspended = waits
      .suspensions()
      .map(({ frame, played, outcome, askers, wait }, depth) => ({
        action: this.task(frame.task),
        results: waits.resultsOf(frame),
        agenda: this.list(queue.levels[depth]!.agenda),
        spawned: this.list(queue.levels[depth]!.followUps),
        play: played && [played.id, outcome],
        prompt: 'prompt' in wait.awaited ? wait.awaited.prompt : undefined,
        choices: askers.map((asker) => {
          const { actor, options, min, max, answer, elapsed } = asker;
          return {
            actor: actor?.id,
            options,
            min,
            max,
            answer,
            elapsed,
            request: requests.find(asker)?.id,
          };
        }),
      }));
    return { suspended, results: waits.resultsOf(frames.present) };
  }

  private actor(actor: Actor): SavedActor {
    return {
      id: actor.id,
      side: actor.side,
      serial: actor.serial,
      rank: actor.rank,
      ranks: actor.stageRanks && copyLoosely(actor.stageRanks),
      bonus: actor.bonus || undefined,
      laterBonus: actor.laterBonus || undefined,
      played: actor.playedInRound,
      skip: actor.skipsNextTurn,
      timedOut: actor.timedOut,
      secretId: actor.secretId,
      takesTurns: actor.takesTurns ? undefined : false,
      resources: actor.resources && Object.fromEntries(actor.resources),
      clock: actor.offTurnClock,
      deck: actor.deck,
      spent: actor.spent,
      committed: actor.committed,
      auto: actor.aiGoesOn,
      actions: this.list(actor.actions) as SavedTask[],
    };
  }

  private turn(turn: Turn): SavedTurn {
    return {
      actor: turn.actor.id,
      left: sideIfGone(turn.actor),
      stage: turn.state,
      serial: turn.serial,
      pinned: turn.pinned,
      dealt: turn.original,
      extra: turn.extra,
      cut: turn.endsEarly,
      request: this.m.requests.find(turn)?.id ?? 0,
      elapsed: turn.elapsed,
      done: turn.played?.map((action) => this.action(action)),
      active: turn === this.m.turns.active,
      group: turn.group || undefined,
      pool: turn.pool,
      used: turn.used || undefined,
    };
  }

  private planner(planner: Planner): SavedTurn {
    return {
      actor: planner.actor.id,
      left: undefined,
      stage: 'plan',
      serial: this.m.turns.lastSerial,
      pinned: false,
      dealt: planner.original,
      extra: false,
      cut: false,
      request: this.m.requests.find(planner)?.id ?? 0,
      elapsed: planner.elapsed,
      done: undefined,
      active: false,
      group: undefined,
      pool: undefined,
      used: undefined,
    };
  }

  private list(list: PendingList): (SavedTask | SavedPrompt)[] {
    return list
      .toArray()
      .map((each) => (each.kind === 'action' ? this.task(each) : this.prompt(each)));
  }

  private task(task: Task): SavedTask {
    if (task.depth) this.depths.push([task.id, task.depth]);
    return {
      kind: task.kind,
      id: task.id,
      actor: task.actor.id,
      left: sideIfGone(task.actor),
      action: this.action(task.action),
      cause: this.cause(task.cause),
      source: task.source,
      cost: task.cost,
      credit: task.trust,
      stage: task.state,
      due: task.due,
      queuedIn: task.stage?.name,
      refund: task.refund && Object.fromEntries(task.refund),
    };
  }

  private prompt(prompt: Prompt): SavedPrompt {
    return {
      kind: prompt.kind,
      id: prompt.id,
      actor: prompt.actor.id,
      left: undefined,
      cause: this.cause(prompt.cause),
      options: prompt.options.map((action) => this.action(action)),
      begun: prompt.begun,
      elapsed: prompt.elapsed || undefined,
      request: this.m.requests.find(prompt)?.id ?? 0,
      spent: prompt.spent,
      bonus: prompt.bonus || undefined,
      committed: prompt.committed,
      auto: prompt.aiGoesOn,
      actions: this.list(prompt.actions) as SavedTask[],
    };
  }

  private cause(cause: ActorAction | undefined): ActorAction | undefined {
    return cause && { id: cause.id, actor: cause.actor, action: this.action(cause.action) };
  }

  /** A copy of the outside, so that only the game's own objects count as shared in a save. */
  private action(action: Action): Action {
    const copy = { ...action };
    for (const key in copy) {
      if (!isReference(copy[key])) continue;
      if (key === 'card') copy.card = [...(copy.card as string[])];
      else this.wroteObjectField = true;
    }
    return copy;
  }

  private stages(): SavedParts['stages'] {
    const { stages } = this.m;
    if (!stages) return;
    const orders = [...stages.orders].map(([{ name }, order]) => ({
      stage: name!,
      orderedBy: order.name,
      order: order.save(),
    }));
    const repeats = stages.repeats || undefined;
    return { last: stages.last?.name, inProgress: !!stages.current, repeats, orders };
  }

  private beat(): SavedParts['beat'] {
    const { beats, queue, frames } = this.m;
    return (
      beats?.listed && {
        listed: beats.listed.map((each) => this.cause(each)!),
        pending: this.list(queue.nextBeat) as SavedTask[],
        started: frames.together.map(({ task }) => this.task(task)),
      }
    );
  }

  private vacancies(): SavedVacancy[] | undefined {
    const { vacancies, coming } = this.m.turns;
    if (!vacancies) return;
    const saved = [...coming.toArray(), undefined].flatMap((turn, before) =>
      (vacancies.before.get(turn)?.toArray() ?? []).map(({ actor, was, group }) => ({
        actor,
        before,
        was,
        group: group || undefined,
      })),
    );
    return unlessEmpty(saved);
  }

  private guard(): SavedGuard | undefined {
    const { weight, depth } = this.m.guard;
    const { depths } = this;
    return weight || depth || depths.length ? { weight, depth, depths } : undefined;
  }
}
