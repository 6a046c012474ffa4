import { Battle } from '../battle.js';
import { need } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { GameTypes } from '../model/game.js';
import type { Core } from '../round/port.js';
import { observe } from '../session/observe.js';
import type { BattleCall, Supervisor } from '../session/roles.js';
import { StrictError } from './errors.js';
import { ignoredIn } from './ignored-options.js';
import { Referee } from './referee.js';
import { RuleWatch } from './rule-watch.js';

/**
 * Makes a battle check that the game keeps its side of the contract, and returns it. It plays as
 * before, and the call that comes upon a breach throws {@link StrictError}. It is for development,
 * since it compares all of the game's data around every rule. Forks are not strict.
 *
 * A call, even `apply`, finishes its work and then throws for the first breach in it. The battle can
 * play on. A change from outside the rules is noticed by the next driver, input, save or view, which
 * throws and does nothing else.
 *
 * With a `codec`, the state has changed only if `codec.save` gives something else, so you may change a
 * cache that it leaves out. If an actor left before this call, `addEffect` is not checked for ids
 * that never joined. `Math.random` and `Date.now` are wrapped only while a rule is running.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { strict, StrictError } from 'roundkeeper/testing';
 *
 * const rules = defineRules<{ state: { gold: number }; action: { feat: 'wait' } }>({
 *   feats: { wait: { run() {} } },
 * });
 * const battle = strict(new Battle(rules, { state: { gold: 0 }, actors: ['imp'] }));
 * battle.state.gold = 100;
 * try {
 *   battle.runRound();
 * } catch (error) {
 *   if (!(error instanceof StrictError)) throw error;
 *   console.log(error.path); // state.gold
 * }
 * ```
 * @category Testing
 */
export function strict<G extends GameTypes>(battle: Battle<G>): Battle<G> {
  need(battle instanceof Battle, 'What strict is given', 'a Battle', battle);
  refereeOf(battle);
  return battle;
}

/** The referee of a battle, which is strict from here on. */
export function refereeOf<G extends GameTypes>(battle: Battle<G>): Referee {
  const { session } = battle[INTERNALS];
  if (session.supervisor instanceof Strictness) return session.supervisor.referee;
  session.core.checkOutside();
  const referee = new Referee(session);
  referee.enter('The setup', true, () => {});
  const rules = new RuleWatch(session, referee);
  const supervisor = (session.supervisor = new Strictness(referee, rules));
  supervisor.follow(session.core);
  observe(session, rules);
  return referee;
}

/** Shows the referee each call to a battle and to its listeners. */
class Strictness implements Supervisor {
  constructor(
    readonly referee: Referee,
    private readonly rules: RuleWatch,
  ) {}

  enter<T>({ name, onlyReads = false, action }: BattleCall, run: () => T): T {
    return this.referee.enter(name, onlyReads, () => this.referee.admit(action, run));
  }

  letOut<T>(type: string, run: () => T): T {
    return this.referee.letOut(`A listener of ${type}`, run);
  }

  gaveOptions(call: 'battle.join' | 'battle.playback', options: unknown): void {
    const ignored = ignoredIn(call, options);
    if (ignored)
      throw new StrictError(`Code outside the rules ${ignored.deed}. ${ignored.advice}`, undefined);
  }

  follow(core: Core): void {
    this.referee.follow(core);
    for (const actor of core.roster.list) this.rules.joined(actor);
  }
}
