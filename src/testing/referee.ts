import { isObject, isSameData } from '../data/checks.js';
import { RefusedError } from '../model/errors.js';
import type { Action, Id } from '../model/game.js';
import { show } from '../random/show.js';
import type { Machine } from '../round/machine.js';
import type { Session } from '../session/session.js';
import { StrictError } from './errors.js';
import { GameData } from './game-data.js';
import { watchingGlobals } from './globals.js';
import { Photo } from './photo.js';
import type { Root } from './roots.js';

/** One call of one of the game's rules. */
export interface RuleCall {
  rule: string;
  actor: Id | undefined;
  action: Action | undefined;
}

/** The rules that may run any number of times, by the names under which they are called. */
const QUERY =
  /^((rules\.)?canDeclare|canCommit|canRun|cost|budget|score|speed|spend|lineup|effectOrder|fog|view|query|feats\..*\.options|stages\..*\.when|effects\..*\.modify\..*)$/s;

/** What these return is an answer, so it is no attempt at a new state. */
const ANSWERS = ['ai', 'aiChoose', 'retarget'];

/** These only feed the display, so they may read the clock. */
const DISPLAY = ['view', 'query'];

const QUERY_ADVICE =
  'It may run any number of times, so it must only read. Make the change in a feat or a hook.';
const TARGET_ADVICE =
  'Leave an object alone once it is declared, or declare one that is in the state.';

const adviceForOutside = ({ group }: Root) =>
  group === 'events'
    ? 'Others get the same event, so edit a copy.'
    : group === 'actions'
      ? TARGET_ADVICE
      : 'Replays and undo would miss that. Change it in a feat, which battle.perform plays at any time.';

export function describeCall({ rule, actor, action }: RuleCall): string {
  const feat = action ? ` of feat ${show(action.feat)}` : '';
  return `${rule}${feat}${actor === undefined ? '' : ` for actor ${show(actor)}`}`;
}

/**
 * Judges each change to the game's data by who was running: a query, another rule, the library, or
 * code outside. A breach is kept until the battle is whole, so play goes as it would have.
 */
export class Referee {
  /** Told of each rule that is about to run. */
  onRule: ((call: RuleCall) => void) | undefined = undefined;
  private data: GameData;
  private breach: StrictError | undefined = undefined;
  /** A loss stays in the data, and is told only once. */
  private readonly toldLosses = new Set<string>();
  /** Innermost last. */
  private readonly running: RuleCall[] = [];
  /** The call to the battle that is under way, if any. */
  private visit: { name: string; onlyReads: boolean } | undefined = undefined;
  /** The revision at which the battle was last left to the outside. */
  private revision: number | undefined;

  constructor(private readonly session: Session) {
    this.data = new GameData(session.machine);
    this.revision = session.revision;
  }

  /** The battle goes on in another machine. */
  follow(m: Machine): void {
    this.data = new GameData(m);
  }

  /** Runs a call to the battle. Only the outermost throws a breach, so none is left half done. */
  enter<T>(name: string, onlyReads: boolean, run: () => T): T {
    if (this.visit) return run();
    this.arrive();
    this.throwBreach();
    let result;
    try {
      result = this.host(name, onlyReads, run);
    } catch (error) {
      // Any other error is news too, so the breach waits for the next call.
      if (error instanceof RefusedError) this.throwBreach();
      throw error;
    }
    this.throwBreach();
    return result;
  }

  /** Runs an input that may bring an action with it. */
  admit<T>(action: unknown, run: () => T): T {
    const before = this.data.photo;
    const result = run();
    if (isObject(action)) this.data.admit(action as Action, before);
    return result;
  }

  /** Runs listeners, which are outside code even in the middle of a call to the battle. */
  letOut<T>(who: string, run: () => T): T {
    const { visit } = this;
    if (visit) this.depart(visit.name);
    else this.arrive();
    // A call that a listener makes must not take a breach that is the driver's to throw.
    const { breach } = this;
    this.visit = this.breach = undefined;
    try {
      return run();
    } finally {
      this.arrive(who);
      this.visit = visit;
      this.breach = breach ?? this.breach;
    }
  }

  /** Runs a rule, or a stretch of a generator feat. */
  rule<T>(call: RuleCall, run: () => T): T {
    if (!this.visit) return this.unhosted(call, run);
    const { running } = this;
    const outer = running.at(-1);
    if (outer) this.judge(outer);
    else if (!this.visit.onlyReads) this.data.accept();
    const isQuery = QUERY.test(call.rule);
    // An action that is still being declared is not yet among the battle's data.
    const given =
      isQuery &&
      call.action &&
      new Photo(
        [{ group: 'actions', key: call.action.feat, value: call.action }],
        undefined,
        this.data.photo,
      );
    this.onRule?.(call);
    running.push(call);
    try {
      if (outer || DISPLAY.includes(call.rule)) return run();
      return watchingGlobals(run, (deed, advice) => this.blame(deed, advice));
    } finally {
      const edit = given && given.findChange();
      if (edit) this.blame(`changed ${edit.path}`, QUERY_ADVICE, edit.path);
      this.judge(call);
      if (!outer && !isQuery) this.searchForLosses(describeCall(call));
      running.pop();
    }
  }

  /** Looks at what the running rule has returned. */
  returned(value: unknown): void {
    const { rule } = this.running.at(-1)!;
    const { state } = this.session.machine;
    if (!isObject(value) || !isObject(state) || QUERY.test(rule) || ANSWERS.includes(rule)) return;
    const keys = Object.keys(state);
    if (!keys.length || !keys.every((key) => key in value) || this.data.photo.spots.has(value))
      return;
    const key = keys.find((each) => !isSameData(state[each], value[each]));
    // An assignment gives the object that it has just stored.
    if (key === undefined || new Photo([{ group: 'state', value: state }]).spots.has(value)) return;
    this.blame(
      `returned a new state, with another ${show(key)},`,
      'What it returns is ignored. Change ctx.state in place.',
    );
  }

  /** Lays a breach to the rule that is running. */
  blame(deed: string, advice: string, path?: string): void {
    const call = this.running.at(-1);
    this.report(call ? describeCall(call) : 'A rule', deed, advice, path);
  }

  private report(who: string, deed: string, advice: string, path?: string): void {
    const { number } = this.session.machine.round;
    this.breach ??= new StrictError(`${who} ${deed} in round ${number}. ${advice}`, path);
  }

  private throwBreach(): void {
    const { breach } = this;
    this.breach = undefined;
    if (breach) throw breach;
  }

  private host<T>(name: string, onlyReads: boolean, run: () => T): T {
    this.visit = { name, onlyReads };
    try {
      return run();
    } finally {
      // A forecast runs its rules on a machine of its own, but on the battle's state.
      const change = onlyReads && this.data.findChange();
      if (change)
        this.report(`A rule that ${name} ran`, `changed ${change.path}`, QUERY_ADVICE, change.path);
      this.visit = undefined;
      this.depart(name);
    }
  }

  /** A rig drives the machine itself, so what changes around its rules is not the outside's doing. */
  private unhosted<T>(call: RuleCall, run: () => T): T {
    try {
      return this.host(call.rule, false, () => this.rule(call, run));
    } finally {
      this.revision = undefined;
    }
  }

  private arrive(who = 'Code outside the rules'): void {
    const hasPlayedUnseen = this.revision !== this.session.revision;
    const change = !hasPlayedUnseen && this.data.findChange();
    if (change)
      this.report(who, `changed ${change.path}`, adviceForOutside(change.root), change.path);
    if (change || hasPlayedUnseen) this.data.accept();
    this.revision = this.session.revision;
  }

  private depart(name: string): void {
    this.data.accept();
    this.searchForLosses(name);
    this.revision = this.session.revision;
  }

  /** Judges what has changed while this rule was the innermost. */
  private judge(call: RuleCall): void {
    const isQuery = QUERY.test(call.rule);
    const path = isQuery ? this.data.findChange()?.path : this.data.findEditedGuest();
    if (path)
      this.report(
        describeCall(call),
        `changed ${path}`,
        isQuery ? QUERY_ADVICE : TARGET_ADVICE,
        path,
      );
    if (path || !isQuery) this.data.accept();
  }

  private searchForLosses(who: string): void {
    const { actions, waits } = this.session.machine;
    // A save would first finish this feat, which may yet tidy up.
    if (actions.frame?.generator && !waits.trail) return;
    for (const { path, problem } of this.data.findLosses()) {
      if (!this.toldLosses.has(path))
        this.report(who, 'left data that history cannot keep', problem, path);
      this.toldLosses.add(path);
    }
  }
}
