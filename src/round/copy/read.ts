import { copyLoosely, copyState, type CopyMap } from '../../data/deep-copy.js';
import { isReference, valueAt } from '../../data/paths.js';
import type {
  ActorRef,
  SavedActor,
  SavedParts,
  SavedPrompt,
  SavedTask,
  SavedTurn,
  SavedVacancy,
  Snapshot,
} from '../../format/current.js';
import { IntrusiveList } from '../../lists/intrusive-list.js';
import type { AnyEvent } from '../../model/any-game.js';
import type { Action, ActionId, ActorAction, Effect } from '../../model/game.js';
import { restoreGenerator } from '../../random/rng.js';
import type { Correction } from '../../rules/corrections.js';
import type { Rulebook, StageRecord } from '../../rules/rulebook.js';
import { lendDice } from '../core/actions/cards.js';
import type { PendingList } from '../core/actions/queue.js';
import {
  byId,
  makeFrame,
  makeGhost,
  type Actor,
  type Pending,
  type Planner,
  type Prompt,
  type Question,
  type Task,
  type Turn,
} from '../core/records.js';
import type { Own } from '../core/sealed.js';
import { Vacancies } from '../core/turns/vacancies.js';
import { Machine } from '../machine.js';
import type { Restored } from './restored.js';
import { copyEffectData, loadState } from './snapshot.js';

/** Builds a battle that shares only frozen data with the snapshot. `load` stands in for `codec.load`. */
export function restore(
  rules: Rulebook,
  { state: data, parts, anchors }: Snapshot,
  load = loadState,
): Machine {
  const copies: CopyMap = new Map();
  let { frozen } = rules;
  const state = load(rules, copyState(data, 'state', copies, frozen));
  for (const [inParts, inState] of anchors ?? []) {
    const [was, is] = [valueAt(parts, inParts), valueAt(state, inState)];
    if (!isReference(was) || !isReference(is)) continue;
    copies.set(was, is);
    // The codec has built it anew, so what holds it cannot be shared either.
    if (was !== is && frozen?.has(was)) frozen = undefined;
  }
  copyEffectData(parts, copies, frozen);
  return readParts(rules, parts, state, (value) => copyLoosely(value, frozen, copies));
}

/** Builds a battle from a parts that is known to be sound. `copy` is for the game's own objects. */
export function readParts(rules: Rulebook, data: SavedParts, state: unknown, copy: Copy): Machine {
  const corrections = (data.corrections ?? []) as Correction[];
  const m = new Machine(rules, state, restoreGenerator(data.random), corrections, data.order);
  new Reader(m, copy, new Map(data.guard?.depths)).read(data);
  return m;
}

type Copy = <T>(value: T) => T;

/** Writes each record out whole, so that a field that is not read back is a compile error. */
class Reader {
  private readonly questions: { id: number; actor: Actor; question: Question }[] = [];
  private active: Turn | undefined = undefined;

  constructor(
    private readonly m: Machine,
    private readonly copy: Copy,
    private readonly depths: Map<number, number>,
  ) {}

  read(data: SavedParts): void {
    const { m } = this;
    for (const saved of data.actors) this.addActor(saved);
    m.stages?.openOrders(
      ({ name }) => data.stages?.orders.find(({ stage }) => stage === name)?.order,
    );
    for (const saved of data.beat?.pending ?? []) this.addPending(saved, m.queue.nextBeat);
    for (const saved of data.turns) this.addTurn(saved, m.turns.coming);
    for (const saved of data.open) this.addTurnOrPlanner(saved, m.turns.open, m.planning.due);
    for (const saved of data.parked)
      this.addTurnOrPlanner(saved, m.turns.parked, m.planning.parked);
    for (const saved of data.agenda) this.addPending(saved, m.queue.agenda);
    for (const saved of data.spawned) this.addPending(saved, m.queue.followUps);
    for (const saved of data.urgent) this.addPending(saved, m.queue.performed);
    for (const saved of data.later) this.addPending(saved, m.queue.scheduled);
    for (const { id, actor, question } of this.questions.sort(byId))
      m.requests.add(id, actor, question);
    for (const { since, ...effect } of data.effects)
      m.effects.link(this.copy(effect) as Effect, since);

    const parts = this.parts(data);
    for (const name of Object.keys(parts) as (keyof Restored)[])
      if (m[name]) Object.assign(m[name], parts[name]);
    m.round.use((data.stages?.inProgress && m.stages?.last) || m.rules.pass);
    m.fog?.begin(data.fog);
  }

  private parts(data: SavedParts): Restored {
    const { current, beat, stages } = data;
    const frames = beat?.started.map((task) => makeFrame(this.task(task))) ?? [];
    return {
      stages: { last: this.stage(stages?.last), repeats: stages?.repeats ?? 0 },
      beats: { listed: beat?.listed.map((each) => this.cause(each)!) },
      round: {
        number: data.round,
        time: data.time,
        phase: data.stage,
        laidOut: data.dealt,
        ending: data.ending,
        cutShort: !!data.cutShort,
        result: this.copy(data.result),
      },
      roster: { lastSerial: data.lastActor, departed: data.departed && new Map(data.departed) },
      turns: {
        active: this.active,
        lastSerial: data.lastTurn,
        playedAndLeft: data.acted.length ? new Set(data.acted) : undefined,
        vacancies: data.vacancies && this.vacancies(data.vacancies),
        picked: data.picked && new Set(data.picked),
        earlyEdits: data.edits && [...data.edits],
      },
      planning: {
        ready:
          data.ready &&
          new Map(data.ready.map(([id, elapsed]) => [this.m.roster.find(id)!, elapsed])),
      },
      queue: { lastId: data.lastAction },
      frames: {
        together: frames,
        present:
          current &&
          (frames.find(({ task }) => task.id === current.id) ?? makeFrame(this.task(current))),
      },
      requests: { lastId: data.lastRequest, bankUsed: data.banks && new Map(data.banks) },
      effects: { lastId: data.lastEffect },
      guard: {
        stalledSteps: data.stalled,
        weight: data.guard?.weight ?? 0,
        depth: data.guard?.depth ?? 0,
      },
      journal: {
        events: this.copy(data.events) as AnyEvent[],
        sentToListeners: data.heard,
        moment: data.moment,
      },
    };
  }

  private actor({ actor, left }: ActorRef): Own<Actor> {
    return left === undefined ? this.m.roster.find(actor)! : makeGhost(actor, left);
  }

  private addActor(saved: SavedActor): void {
    const actions = new IntrusiveList<Pending>();
    const actor: Actor = {
      prev: undefined,
      next: undefined,
      list: undefined,
      id: saved.id,
      side: saved.side,
      serial: saved.serial,
      gone: false,
      takesTurns: saved.takesTurns !== false,
      rank: saved.rank,
      deck: this.copy(saved.deck),
      actions,
      spent: saved.spent,
      committed: saved.committed,
      aiGoesOn: saved.auto,
      turns: [],
      playedInRound: saved.played,
      skipsNextTurn: saved.skip,
      stageRanks: saved.ranks?.filter(([name]) => this.stage(name)),
      planner: undefined,
      bonus: saved.bonus ?? 0,
      laterBonus: saved.laterBonus ?? 0,
      secretId: saved.secretId,
      request: undefined,
      timedOut: saved.timedOut,
      offTurnClock: saved.clock && { ...saved.clock },
      asks: undefined,
      pendingElsewhere: undefined,
      effects: undefined,
      hearers: undefined,
      dependentEffects: undefined,
      resources: saved.resources && new Map(Object.entries(saved.resources)),
    };
    this.m.roster.add(actor);
    if (actor.deck) lendDice(this.m, actor.deck);
    this.m.notices?.watch(actor);
    for (const task of saved.actions) actions.push(this.task(task));
  }

  private addTurnOrPlanner(
    saved: SavedTurn,
    turns: IntrusiveList<Turn>,
    planners: IntrusiveList<Planner>,
  ): void {
    if (saved.stage !== 'plan') return this.addTurn(saved, turns);
    const actor = this.actor(saved);
    const planner: Planner = {
      prev: undefined,
      next: undefined,
      list: undefined,
      actor,
      original: saved.dealt,
      elapsed: saved.elapsed,
    };
    planners.push((actor.planner = planner));
    this.ask(saved.request, actor, { kind: 'plan', planner });
  }

  private addTurn(saved: SavedTurn, list: IntrusiveList<Turn>): void {
    const actor = this.actor(saved);
    const turn: Turn = {
      prev: undefined,
      next: undefined,
      list: undefined,
      actor,
      state: saved.stage as Turn['state'],
      serial: saved.serial,
      pinned: saved.pinned,
      original: saved.dealt,
      extra: saved.extra,
      endsEarly: saved.cut,
      elapsed: saved.elapsed,
      played: saved.done?.map((action) => this.action(action)),
      group: saved.group ?? 0,
      pool: saved.pool,
      used: !!saved.used,
    };
    (actor.turns as Turn[]).push(turn);
    list.push(turn);
    if (saved.active) this.active = turn;
    this.ask(
      saved.request,
      actor,
      turn.state === 'fresh' ? { kind: 'pick', slot: turn } : { kind: 'turn', turn },
    );
  }

  private addPending(saved: SavedTask | SavedPrompt, list: PendingList): void {
    const { queue } = this.m;
    if (saved.kind === 'action') return queue.hold(this.task(saved), list);
    const actor = this.actor(saved);
    const prompt: Prompt = {
      prev: undefined,
      next: undefined,
      list: undefined,
      kind: saved.kind,
      id: saved.id,
      actor,
      cause: this.cause(saved.cause),
      options: saved.options.map((action) => this.action(action)),
      begun: saved.begun,
      elapsed: saved.elapsed ?? 0,
      actions: new IntrusiveList(),
      spent: saved.spent,
      bonus: saved.bonus ?? 0,
      committed: saved.committed,
      aiGoesOn: saved.auto,
    };
    queue.hold(prompt, list);
    for (const task of saved.actions) queue.hold(this.task(task), prompt.actions);
    // The agenda has the innermost ask first.
    if (prompt.begun) actor.asks = [prompt, ...(actor.asks ?? [])];
    this.ask(saved.request, actor, { kind: prompt.kind, prompt });
  }

  private task(saved: SavedTask): Task {
    return {
      prev: undefined,
      next: undefined,
      list: undefined,
      kind: 'action',
      id: saved.id as ActionId,
      actor: this.actor(saved),
      feat: this.m.rules.feats.get(saved.action.feat)!,
      action: this.action(saved.action),
      cause: this.cause(saved.cause),
      source: saved.source,
      cost: saved.cost,
      refund: saved.refund && new Map(Object.entries(saved.refund)),
      state: saved.stage,
      trust: saved.credit,
      depth: this.depths.get(saved.id) ?? 0,
      stage: this.stage(saved.queuedIn),
      due: saved.due,
    };
  }

  private stage(name: string | undefined): StageRecord | undefined {
    return this.m.rules.stages?.find((stage) => stage.name === name);
  }

  private cause(saved: SavedTask['cause']): ActorAction | undefined {
    return (
      saved && { id: saved.id as ActionId, actor: saved.actor, action: this.action(saved.action) }
    );
  }

  /** Field by field, which spares the common action, with no object in it, a deep copy. */
  private action(saved: Action): Action {
    const action = { ...saved };
    for (const key in action) {
      if (typeof action[key] === 'object') action[key] = this.copy(action[key]);
    }
    return action;
  }

  private vacancies(saved: SavedVacancy[]): Vacancies {
    const vacancies = new Vacancies();
    const turns = this.m.turns.coming.toArray();
    for (const { actor, was, group = 0, before } of saved)
      vacancies.add({ actor, was, group }, turns[before]);
    return vacancies;
  }

  /** Notes a request, if one was open. They are listed at the end, oldest first. */
  private ask(id: number, actor: Actor, question: Question): void {
    if (id) this.questions.push({ id, actor, question });
  }
}
