import { IntrusiveList, type ListNode } from '../lists/intrusive-list.js';
import type { Deck } from '../piles/deck.js';
import type { Generator128 } from '../random/rng.js';
import type { Countdown } from '../turns/countdown.js';
import type { Context, QueryContext, ScoreContext } from './context.js';
import type { FeatRecord, Rulebook } from './define-rules.js';
import { HEAR_ALL, type BattleEvent } from './events.js';
import type { Action, ActionId, ActorAction, Card, Effect, Id } from './game.js';
import type { Ordering } from './order.js';
import type { EffectRules } from './rules.js';

/** Where declarations go: an actor's own action list, or that of an `ask`. */
export interface Plan {
  actions: IntrusiveList<Pending>;
  spent: number;
  committed: boolean;
  /** The `ai` has answered and may be asked again. */
  auto: boolean;
}

/** A node of the initiative list. */
export interface Actor extends ListNode<Actor>, Plan {
  id: Id;
  side: Id;
  /** Counts up in the order of joining. */
  serial: number;
  /** The order's own plain data. It is replaced, never changed, so copies can share it. */
  rank: unknown;
  /** Its turns that have not ended. */
  turns: Turn[];
  /** The record of its last dealt turn, to be used again. */
  spare: Turn | undefined;
  /** The last round in which its regular turn came. */
  played: number;
  skip: boolean;
  gone: boolean;
  /** `'secret'`: it has since sent an input that other sides must not learn of. */
  timedOut: boolean | 'secret';
  /** The next id for a secret declaration. */
  secretId: number;
  /** Its countdown while the battle's turn number `turn`, not its own, is running. */
  clock: (Countdown & { turn: number }) | undefined;
  request: Waiter | undefined;
  /** The asks that it is answering, innermost last. */
  asks: Prompt[] | undefined;
  /** What it has pending outside its action list. */
  loose: Set<Pending> | undefined;
  deck: Deck<Card> | undefined;
  effects: Set<EffectRecord> | undefined;
  /** Effects that count its turns or end when it leaves. */
  watchers: Set<EffectRecord> | undefined;
}

/** A node of the turn list. Planning ahead also takes a turn for each actor, at stage `'plan'`. */
export interface Turn extends ListNode<Turn>, Countdown {
  kind: 'turn';
  actor: Actor;
  /** `'starting'`: its start hooks are due. `'ending'`: its end hooks have run. */
  stage: 'plan' | 'fresh' | 'starting' | 'running' | 'ending';
  /** The battle's turn number when it started, or until then when it was made. */
  serial: number;
  /** Placed by an edit, so a re-sort keeps it behind the turn before it. */
  pinned: boolean;
  /** Part of the round from the outset, so starting it is progress. */
  dealt: boolean;
  extra: boolean;
  /** Ends as soon as the machine returns to it. */
  cut: boolean;
  /** The id of its open request, or 0. */
  request: number;
  /** What was played in it. Kept only for a timeline. */
  done: Action[] | undefined;
}

/** An action that is queued or playing. */
export interface Task extends ListNode<Pending> {
  kind: 'action';
  id: ActionId;
  actor: Actor;
  feat: FeatRecord;
  action: Action;
  cause: ActorAction | undefined;
  source: 'input' | 'ai' | 'rules';
  cost: number;
  /** `'prepared'`: its `beforeAction` hooks have run. `'ended'`: its `afterAction` hooks are due. */
  stage: 'queued' | 'prepared' | 'started' | 'ended';
  /** For how many generations, this one included, starting it counts as progress. */
  credit: number;
  /** When it lands, if it is scheduled. */
  due: number;
}

/** An `offer` or an `ask` that waits on the agenda. */
export interface Prompt extends ListNode<Pending>, Plan {
  kind: 'offer' | 'ask';
  id: number;
  actor: Actor;
  cause: ActorAction | undefined;
  options: Action[];
  begun: boolean;
  request: number;
}

export type Pending = Task | Prompt;

/** What a request is open for. A turn that has not started stands for its side's pick. */
export type Waiter = Turn | Prompt;

export interface EffectRecord {
  id: number;
  effect: Effect;
  rules: EffectRules;
  bearer: Actor;
  /** The battle's turn number when it was added: only later turns count. */
  since: number;
  /** The sets that it is in, so that ending it needs no search. */
  homes: Set<EffectRecord>[];
}

/** The whole of a battle. The machine is a set of functions over this record. */
export class BattleRecord {
  state: unknown;
  rng!: Generator128;
  order!: Ordering;
  stage: 'idle' | 'opening' | 'planning' | 'playing' | 'closing' | 'over' = 'idle';
  round = 0;
  time = 0;
  /** This round's turns have been put in the turn list. */
  dealt = false;
  /** `endBattle` was called. */
  ending = false;
  result: unknown;

  /** The initiative list. */
  readonly actors = new IntrusiveList<Actor>();
  readonly byId = new Map<Id, Actor>();
  /** Whom the last input named. Inputs come in runs, so this saves most look-ups. */
  recent: Actor | undefined;
  /** Those who had their turn this round and left, so that rejoining gives no second one. */
  acted: Set<Id> | undefined;

  /** The turn list: turns that have yet to come, or were delayed. */
  readonly turns = new IntrusiveList<Turn>();
  /** Running turns that have something to do. There are several when a side acts together. */
  readonly open = new IntrusiveList<Turn>();
  /** Running turns that wait for input. */
  readonly parked = new IntrusiveList<Turn>();
  active: Turn | undefined;
  readonly requests = new Set<Waiter>();

  /** The action being played, and its feat if that is a generator in mid-run. */
  current: Task | undefined;
  generator: Iterator<unknown> | undefined;
  /** What plays before the turn goes on. It takes the place of a call stack. */
  readonly agenda = new IntrusiveList<Pending>();
  /** Follow-ups of the present action or hook. They go to the front of the agenda after it. */
  readonly spawned = new IntrusiveList<Pending>();
  /** What the host performed. It goes ahead even of those. */
  readonly urgent = new IntrusiveList<Pending>();
  /** Scheduled actions, and the same by time. */
  readonly later = new IntrusiveList<Pending>();
  readonly timetable: Task[] = [];
  /** Records of played declarations, to be used again. */
  readonly spares: Task[] = [];
  /** Tasks by id. Built on first use in a round, since keeping it costs more than playing. */
  index: Map<number, Task> | undefined;

  readonly effects = new Map<number, EffectRecord>();
  /** Effects that hear every turn or round, by hook; under `timer`, those that count rounds. */
  hooked: Map<string, Set<EffectRecord>> | undefined;
  /** Ended effects whose `expire` is due. Set while they are being run. */
  expiring: EffectRecord[] | undefined;

  lastAction = 0;
  lastEffect = 0;
  lastRequest = 0;
  lastActor = 0;
  lastTurn = 0;

  /** Events in order, with how many the listeners have heard and the driver has taken. */
  events: BattleEvent[] = [];
  heard = 0;
  shown = 0;
  hears = HEAR_ALL;
  /** Counts events and inputs, built or not: the position at which a recording puts an input. */
  moment = 0;
  /** Cues from feats count apart, so that adding an animation keeps recordings valid. */
  cued = 0;
  /** For the next driver call to throw. */
  error: Error | undefined;

  /** The loop guard: steps that added work since the round last got nearer its end. */
  stalled = 0;
  grew = false;
  yields = 0;
  suspects: { feats: Set<string>; hooks: Set<string> } | undefined;

  /** For undo: the moments of the last barrier, and of the last acts of two different sides. */
  barredAt = -1;
  lastSide: Id | undefined;
  lastSideAt = -1;
  otherSideAt = -1;

  /** Set while rules may run, with which hook runs and for whom. */
  inRule = false;
  hook = '';
  subject: Actor | undefined;
  ctx!: Context;
  scoreCtx!: ScoreContext;
  queryCtx!: QueryContext;
  /** Set on a forecast's copy, which must stop at dice; if `'blind'`, also at declarations. */
  probe: boolean | 'blind' = false;

  constructor(readonly rules: Rulebook) {}
}

// Each record is born with all of its fields, so that every one of a kind has the same shape.

export const makeActor = (id: Id, side: Id, serial: number): Actor => ({
  prev: undefined,
  next: undefined,
  list: undefined,
  id,
  side,
  serial,
  actions: new IntrusiveList(),
  spent: 0,
  committed: false,
  auto: false,
  rank: undefined,
  turns: [],
  spare: undefined,
  played: 0,
  skip: false,
  gone: false,
  timedOut: false,
  secretId: 0,
  clock: undefined,
  request: undefined,
  asks: undefined,
  loose: undefined,
  deck: undefined,
  effects: undefined,
  watchers: undefined,
});

/** Stands in for an actor that has left but is still referred to. */
export const makeGhost = (id: Id, side: Id = id): Actor => ({
  ...makeActor(id, side, 0),
  gone: true,
});

export const makeTask = (
  id: number,
  actor: Actor,
  feat: FeatRecord,
  action: Action,
  source: Task['source'],
  cause: ActorAction | undefined,
): Task => ({
  prev: undefined,
  next: undefined,
  list: undefined,
  kind: 'action',
  id: id as ActionId,
  actor,
  feat,
  action,
  cause,
  source,
  cost: 0,
  credit: 0,
  stage: 'queued',
  due: 0,
});

export const makePrompt = (
  kind: Prompt['kind'],
  id: number,
  actor: Actor,
  options: Action[],
  cause: ActorAction | undefined,
): Prompt => ({
  prev: undefined,
  next: undefined,
  list: undefined,
  kind,
  id,
  actor,
  options,
  cause,
  actions: new IntrusiveList(),
  spent: 0,
  committed: false,
  auto: false,
  begun: false,
  request: 0,
});

export const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;
