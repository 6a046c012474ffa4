import { isObject, isSameData } from '../data/checks.js';
import { RefusedError } from '../model/errors.js';
import type { Action } from '../model/game.js';
import { show } from '../random/show.js';
import type { Core, Holding, RuleCall } from '../round/port.js';
import type { Session } from '../session/session.js';
import { StrictError } from './errors.js';
import { GameData } from './game-data.js';
import { watchingGlobals } from './globals.js';
import { LastSeen } from './last-seen.js';

/** Such a rule may run any number of times. */
const mustOnlyRead = ({ kind }: RuleCall) => kind === 'query' || kind === 'display';

const QUERY_ADVICE =
  'It may run any number of times, so it must only read. Make the change in a feat or a hook.';
const TARGET_ADVICE =
  'Leave an object alone once it is declared, or declare one that is in the state.';

const adviceForOutside = ({ group }: Holding) =>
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
    this.data = new GameData(session.core);
    this.revision = session.revision;
  }

  /** The battle goes on in another machine. */
  follow(core: Core): void {
    this.data = new GameData(core);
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
    const before = this.data.lastSeen;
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
    const isQuery = mustOnlyRead(call);
    // An action that is still being declared is not yet among the battle's data.
    const given =
      isQuery &&
      call.action &&
      new LastSeen(
        [{ group: 'actions', key: call.action.feat, value: call.action }],
        this.session.core.rules.frozen,
        undefined,
        this.data.lastSeen,
      );
    this.onRule?.(call);
    running.push(call);
    try {
      // What only feeds the display may read the clock.
      if (outer || call.kind === 'display') return run();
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
    const { kind } = this.running.at(-1)!;
    const { state } = this.session.core;
    // What other kinds return is an answer, so it is no attempt at a new state.
    if (!isObject(value) || !isObject(state) || (kind !== 'change' && kind !== 'roundHook')) return;
    const keys = Object.keys(state);
    if (!keys.length || !keys.every((key) => key in value) || this.data.lastSeen.spots.has(value))
      return;
    const key = keys.find((each) => !isSameData(state[each], value[each]));
    // An assignment gives the object that it has just stored.
    if (
      key === undefined ||
      new LastSeen([{ group: 'state', value: state }], undefined).spots.has(value)
    )
      return;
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
    const { number } = this.session.core.round;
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
    const isQuery = mustOnlyRead(call);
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
    const { frames } = this.session.core;
    // A save would first finish this feat, which may yet tidy up.
    if (frames.present?.generator && !frames.inWait) return;
    for (const { path, problem } of this.data.findLosses()) {
      if (!this.toldLosses.has(path))
        this.report(who, 'left data that history cannot keep', problem, path);
      this.toldLosses.add(path);
    }
  }
}
