import { IntrusiveList, type ListNode } from '../../lists/intrusive-list.js';
import type { ReadonlyList } from '../../lists/readonly-list.js';
import type { Action, ActionId, ActorAction, Card, Effect, Id } from '../../model/game.js';
import type { EffectRules } from '../../model/rules.js';
import type { Contender, Slot } from '../../order/strategy.js';
import type { Deck } from '../../piles/deck.js';
import type { Amounts } from '../../rules/resources.js';
import type { FeatRecord, HookName, StageRecord } from '../../rules/rulebook.js';
import type { Countdown } from '../../turns/countdown.js';
import type { Own } from './sealed.js';

// The nodes of the machine's lists. Each is born with all of its fields, so that every one of a
// kind has the same shape. Only the part that owns a field writes it, through `Own`.

/** Where declarations go: an actor's own action list, or that of an `ask`. */
export interface Plan {
  readonly actions: ReadonlyList<Pending>;
  readonly spent: number;
  /** What `addBudget` has added. */
  readonly bonus: number;
  readonly committed: boolean;
  /** The `ai` has answered, and is asked again once those actions have played. */
  readonly aiGoesOn: boolean;
}

/** A node of the initiative list. Its fields are grouped by the part that writes them. */
export interface Actor extends ListNode<Actor>, Plan, Readonly<Contender> {
  // Roster
  readonly side: Id;
  readonly gone: boolean;
  readonly takesTurns: boolean;
  readonly deck: Deck<Card> | undefined;

  // Stages
  /** Its rank in each stage that has had it. The stage in progress uses `rank`. */
  readonly stageRanks: readonly [string, unknown][] | undefined;

  // Turns
  /** Its turns that have not ended. */
  readonly turns: readonly Turn[];
  /** The last round in which its regular turn came. */
  readonly playedInRound: number;
  readonly skipsNextTurn: boolean;

  // Planning
  readonly planner: Planner | undefined;
  /** What `addBudget` has added for the turn after a closing one. */
  readonly laterBonus: number;
  /** The last id given to one of its secret declarations. */
  readonly secretId: number;

  // Requests
  readonly request: Request | undefined;
  /** `'secret'`: it has since sent an input that other sides must not learn of. */
  readonly timedOut: boolean | 'secret';
  /** Its countdown while the battle's turn number `turn`, which is not its own, is running. */
  readonly offTurnClock: (Countdown & { turn: number }) | undefined;

  // Queue
  /** The asks that it is answering, innermost last. */
  readonly asks: readonly Prompt[] | undefined;
  /** What it has pending outside its action list, so that its leaving needs no search. */
  readonly pendingElsewhere: Set<Pending> | undefined;

  // Effects
  readonly effects: Set<EffectRecord> | undefined;
  /** Those of its effects that hear only its own turns and actions. */
  readonly hearers: Hearers | undefined;
  /** Effects that count its turns, or end when it leaves. */
  readonly dependentEffects: Set<EffectRecord> | undefined;

  // Resources
  /** What is left of each one that has been used. */
  readonly resources: Amounts | undefined;
}

/** A node of the turn list. The architecture guide draws its states. */
export interface Turn extends ListNode<Turn>, Readonly<Countdown>, Slot {
  readonly actor: Actor;
  /** `'starting'`: its start hooks are due. `'ending'`: its end hooks have run. */
  readonly state: 'fresh' | 'starting' | 'running' | 'ending';
  /** The battle's turn number when it started, or until then when it was made. */
  readonly serial: number;
  /** Placed by an edit, so a re-sort keeps it behind the turn before it. */
  readonly pinned: boolean;
  /** The round had it from the outset. No loop can have made it, so starting it is progress. */
  readonly original: boolean;
  readonly extra: boolean;
  /** It ends as soon as the machine returns to it, and its other actions are dropped. */
  readonly endsEarly: boolean;
  /** What was played in it. Kept only for a timeline. */
  readonly played: Action[] | undefined;
  /** In a lineup: turns with the same number, other than 0, open together. */
  readonly group: number;
  /** In a lineup: those from whom its side picks who takes it. */
  readonly pool: readonly Id[] | undefined;
  /** It has played one action of a plan that its actor's later turns share. */
  readonly used: boolean;
}

/** An actor that has yet to declare ahead of play. */
export interface Planner extends ListNode<Planner>, Readonly<Countdown> {
  readonly actor: Actor;
  /** It was there when planning began, so reaching it is progress. */
  readonly original: boolean;
}

/** An action that is queued or playing. */
export interface Task extends ListNode<Pending> {
  readonly kind: 'action';
  readonly id: ActionId;
  readonly actor: Actor;
  readonly feat: FeatRecord;
  readonly action: Action;
  readonly cause: ActorAction | undefined;
  readonly source: 'input' | 'ai' | 'rules';
  readonly cost: number;
  /** The resources that its actor would get back for it. */
  readonly refund: Amounts | undefined;
  /** `'prepared'`: its `beforeAction` hooks have run. `'ended'`: its `afterAction` hooks are due. */
  readonly state: 'queued' | 'prepared' | 'started' | 'ended';
  /**
   * How far the loop guard trusts it. 2: no loop can have made it, as with a player's action.
   * 1: such an action queued it. Starting either is progress. 0: it may be part of a loop.
   */
  readonly trust: number;
  /** How many actions in a row, each queued by the last, led to it. For the loop guard. */
  readonly depth: number;
  /** The stage in or for which it was queued, if the rules have stages. */
  readonly stage: StageRecord | undefined;
  /** When it lands, if it is scheduled. */
  readonly due: number;
}

/** An `offer` or an `ask` that waits on the agenda. */
export interface Prompt extends ListNode<Pending>, Plan, Readonly<Countdown> {
  readonly kind: 'offer' | 'ask';
  readonly id: number;
  readonly actor: Actor;
  readonly cause: ActorAction | undefined;
  readonly options: Action[];
  /** The ask has come up, and is among its actor's `asks`. */
  readonly begun: boolean;
}

export type Pending = Task | Prompt;

/** An action that has been taken up, with what belongs to this one run of it. */
export interface Frame {
  readonly task: Task;
  /** Its feat, if that is a generator in mid-run. */
  readonly generator: Iterator<unknown> | undefined;
  /** How many cues it has yielded. */
  readonly yields: number;
}

/** One actor's part in a choice. */
export interface Asker extends Readonly<Countdown> {
  readonly options: readonly unknown[];
  readonly min: number;
  readonly max: number;
  /** Nobody, if there was nobody to ask or nothing to pick. */
  readonly actor: Actor | undefined;
  readonly answer: number[] | undefined;
}

/** What the battle can wait for. */
export type Question =
  | { kind: 'plan'; planner: Planner }
  | { kind: 'turn'; turn: Turn }
  /** The side of `slot` picks which of its actors takes that place in the turn list. */
  | { kind: 'pick'; slot: Turn }
  | { kind: 'offer' | 'ask'; prompt: Prompt }
  | { kind: 'choice'; asker: Asker; prompt: string; cause: ActorAction };

/** An open question. For a pick, `actor` is who goes if the side does not answer. */
export type Request = Question & {
  readonly id: number;
  readonly actor: Actor;
  /** 0 while it is open, and then the last id that had been given out when it closed. */
  readonly closedAt?: number;
};

export type Hearers = Map<HookName, Set<EffectRecord>>;

export interface EffectRecord {
  readonly id: number;
  readonly effect: Effect;
  readonly rules: EffectRules;
  readonly bearer: Actor;
  /** The battle's turn number when it was added: only later turns count. */
  readonly since: number;
  /** The sets that it is in, so that ending it needs no search. */
  readonly filedIn: Set<EffectRecord>[];
}

export const makeActor = (id: Id, side: Id, serial: number): Own<Actor> => ({
  prev: undefined,
  next: undefined,
  list: undefined,
  id,
  side,
  serial,
  gone: false,
  takesTurns: true,
  rank: undefined,
  deck: undefined,
  actions: new IntrusiveList(),
  spent: 0,
  committed: false,
  aiGoesOn: false,
  turns: [],
  playedInRound: 0,
  skipsNextTurn: false,
  stageRanks: undefined,
  planner: undefined,
  bonus: 0,
  laterBonus: 0,
  secretId: 0,
  request: undefined,
  timedOut: false,
  offTurnClock: undefined,
  asks: undefined,
  pendingElsewhere: undefined,
  effects: undefined,
  hearers: undefined,
  dependentEffects: undefined,
  resources: undefined,
});

/** Stands in for an actor that has left but is still referred to. */
export function makeGhost(id: Id, side: Id): Actor {
  const ghost = makeActor(id, side, 0);
  ghost.gone = true;
  return ghost;
}

export const makeTask = (
  id: number,
  actor: Actor,
  feat: FeatRecord,
  action: Action,
  source: Task['source'],
  cause: ActorAction | undefined,
): Own<Task> => ({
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
  refund: undefined,
  state: 'queued',
  trust: 0,
  depth: 0,
  stage: undefined,
  due: 0,
});

export const makeTurn = (
  actor: Actor,
  serial: number,
  original: boolean,
  extra: boolean,
): Own<Turn> => ({
  prev: undefined,
  next: undefined,
  list: undefined,
  actor,
  state: 'fresh',
  serial,
  pinned: false,
  original,
  extra,
  endsEarly: false,
  elapsed: 0,
  played: undefined,
  group: 0,
  pool: undefined,
  used: false,
});

export const makeFrame = (task: Task): Frame => ({
  task,
  generator: undefined,
  yields: 0,
});

export const actorActionOf = ({ id, actor, action }: Task): ActorAction => ({
  id,
  actor: actor.id,
  action,
});

export const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;

export const bySerial = (x: { serial: number }, y: { serial: number }): number =>
  x.serial - y.serial;

export const hasNotStarted = ({ state }: Task): boolean =>
  state === 'queued' || state === 'prepared';

/** Where an actor's declarations go: to the ask that it is answering, or else to its own list. */
export const planOf = (actor: Actor): Plan => actor.asks?.at(-1) ?? actor;
