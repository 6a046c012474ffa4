import { Battle } from '../battle.js';
import { isObject, need } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { GameTypes } from '../model/game.js';
import { checkOutside } from '../input/table.js';
import type { Session } from '../session/session.js';
import { StrictError } from './errors.js';
import { watchOptions } from './ignored-options.js';
import { intercept } from './intercept.js';
import { Referee } from './referee.js';
import { watchMachine, type Joined } from './watch-machine.js';

const REFEREE = /* @__PURE__ */ Symbol('referee');

/** Methods that run rules or hand out data, and change nothing. */
const READS = ['legalActions', 'legalInputs', 'actorInfo', 'forecast', 'view', 'query'];

/** Drivers are watched in the session, since a presenter runs inside them. The rest run no rule. */
const UNWATCHED = [
  ...['constructor', 'step', 'runRound', 'playRound', 'playback', 'fastForward'],
  ...['on', 'once', 'off', 'actors', 'queued', 'viewEvent'],
];

/**
 * Makes a battle check that the game keeps its side of the contract, and returns it. It plays as
 * before, and the call that comes upon a breach throws {@link StrictError}. It is for development,
 * since it compares all of the game's data around every rule. Forks are not strict.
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
  const session: Session & { [REFEREE]?: Referee } = battle[INTERNALS].session;
  if (session[REFEREE]) return session[REFEREE];
  checkOutside(session.machine);
  const referee = new Referee(session);
  referee.enter('The setup', true, () => {});
  watchSession(session, referee);
  watchMethods(battle, referee);
  watchOptions('battle', battle, (deed, advice) => {
    throw new StrictError(`Code outside the rules ${deed}. ${advice}`, undefined);
  });
  return (session[REFEREE] = referee);
}

function watchSession(session: Session, referee: Referee): void {
  const joined: Joined = { serials: new Set(), ids: new Set() };
  const watched = new WeakSet([session.machine]);
  watchMachine(session.machine, referee, joined);
  intercept(session, 'replace', (replace, ...args) => {
    replace(...args);
    const { machine } = session;
    referee.follow(machine);
    if (!watched.has(machine)) watchMachine(machine, referee, joined);
    watched.add(machine);
  });
  for (const name of ['play', 'readSettled', 'announce'] as const) {
    intercept<typeof name, Record<typeof name, (...args: never[]) => unknown>>(
      session,
      name,
      (proceed, ...args) => referee.enter('A step', false, () => proceed(...args)),
    );
  }
  intercept(session, 'take', (take, ...args) => {
    const { machine } = session;
    let event;
    try {
      return referee.enter('A step', false, () => (event = take(...args)));
    } catch (error) {
      // The breach takes the event's place, so that is left for the next driver.
      if (event && machine === session.machine) machine.journal.putBack();
      throw error;
    }
  });
  intercept(session.listen(), 'emit', (emit, type, argument) =>
    referee.letOut(`A listener of ${type}`, () => emit(type, argument)),
  );
}

function watchMethods(battle: object, referee: Referee): void {
  const methods = battle as Record<string, (...args: unknown[]) => unknown>;
  for (const [name, { value }] of Object.entries(
    Object.getOwnPropertyDescriptors(Battle.prototype),
  )) {
    if (typeof value !== 'function' || UNWATCHED.includes(name)) continue;
    intercept(methods, name, (proceed, ...args) =>
      referee.enter(`battle.${name}`, READS.includes(name), () =>
        referee.admit(actionIn(name, args), () => proceed(...args)),
      ),
    );
  }
}

/** `apply` is not among these, since it copies whatever the battle has not listed itself. */
const actionIn = (method: string, [, action]: unknown[]) =>
  (method === 'declare' || method === 'perform') && isObject(action) ? action : undefined;
