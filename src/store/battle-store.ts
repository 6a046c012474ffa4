import type { Battle } from '../battle.js';
import { need, needKeys } from '../data/checks.js';
import type { ActorOf, GameTypes, QueuedAction } from '../model/game.js';
import { clone } from './clone.js';

/**
 * A battle's reads at one revision, detached from the battle.
 * @category Battle store
 */
export interface BattleSnapshot<G extends GameTypes = GameTypes, State = G['state']> {
  /** The revision at which it was taken. */
  readonly revision: number;
  /** A copy of the state, or of what `select` gave. */
  readonly state: State;
  /** The round in progress or last played. */
  readonly round: number;
  /** What the battle is doing. */
  readonly phase: Battle<G>['phase'];
  /** Whose turn it is. */
  readonly active: Battle<G>['active'];
  /** The action being played. */
  readonly currentAction: Battle<G>['currentAction'];
  /** The choices that the battle is waiting for. */
  readonly requests: Battle<G>['requests'];
  /** How the battle ended. */
  readonly result: Battle<G>['result'];
  /** Everyone in the battle, in the order of the initiative list. */
  readonly actors: {
    /** The actor. */
    readonly id: ActorOf<G>;
    /** Its action list. */
    readonly queued: QueuedAction<G>[];
  }[];
}

/**
 * The arguments of React's `useSyncExternalStore`. Neither needs binding.
 * @category Battle store
 */
export interface BattleStore<G extends GameTypes = GameTypes, State = G['state']> {
  /** Calls the listener whenever the revision moves. Returns a function that unsubscribes. */
  readonly subscribe: (listener: () => void) => () => void;
  /** The same object for as long as the revision stays the same. */
  readonly getSnapshot: () => BattleSnapshot<G, State>;
}

/**
 * Offers a battle as immutable snapshots. It only reads, and listens only while it has subscribers.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { battleStore } from 'roundkeeper/store';
 *
 * const rules = defineRules({ feats: { wait: { run() {} } } });
 * const battle = new Battle(rules, { state: {}, actors: ['ogre'] });
 * const { subscribe, getSnapshot } = battleStore(battle);
 * subscribe(() => console.log(getSnapshot().phase));
 * battle.runRound();
 * ```
 * @category Battle store
 */
export function battleStore<G extends GameTypes, State = G['state']>(
  battle: Battle<G>,
  options: {
    /**
     * Picks what the snapshot holds. Its result is copied, so leave out sprites: the copy would follow
     * one into the whole engine. Default: the whole state.
     */
    select?: (state: G['state']) => State;
    /**
     * Replaces the deep copy, as for `#private` fields. It may share only what never changes. The default
     * covers plain data, Maps, Sets, Dates, typed arrays, cycles and class instances with their
     * enumerable fields, and shares functions.
     */
    copy?: (state: NoInfer<State>) => NoInfer<State>;
  } = {},
): BattleStore<G, State> {
  need(typeof battle?.queued === 'function', 'The battle', 'a Battle', battle);
  needKeys('The options', options, ['select', 'copy']);
  const { select = (state: G['state']) => state as State, copy = clone } = options;
  need(typeof select === 'function', 'select', 'a function', select);
  need(typeof copy === 'function', 'copy', 'a function', copy);
  let snapshot: BattleSnapshot<G, State> | undefined;

  return {
    subscribe(listener) {
      need(typeof listener === 'function', 'A listener', 'a function', listener);
      // A wrapper each, so that one function can be subscribed twice and removed once.
      const changed = () => listener();
      battle.on('change', changed);
      return () => void battle.off('change', changed);
    },
    getSnapshot() {
      if (snapshot?.revision === battle.revision) return snapshot;
      const { revision, round, phase, active, currentAction, requests, result } = battle;
      const actors = battle.actors().map((id) => ({ id, queued: battle.queued(id) }));
      return (snapshot = {
        ...clone({ revision, round, phase, active, currentAction, requests, result, actors }),
        state: copy(select(battle.state)),
      });
    },
  };
}
