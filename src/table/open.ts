import { Battle } from '../battle.js';
import { isId, isList, isObject, need, needKeys, needOneOf } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import { refuse } from '../model/errors.js';
import type { GameTypes, Id } from '../model/game.js';
import { checkOptions as checkSeatOptions } from '../seat/subscribers.js';
import { takeSeat } from '../seat/take-seat.js';
import { localChannel } from './local.js';
import { Match, type Past } from './match.js';
import type { Table, TableOptions } from './types.js';

const CLOSED = 'The table is closed.';

/**
 * Makes a table the driver of a battle, and plays to the first request. Views, cues and targets must
 * be plain JSON data. See [Tables and seats](../../docs/tables.md).
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { openTable } from 'roundkeeper/table';
 *
 * const rules = defineRules({ planning: 'onTurn', feats: { wait: { run() {} } } });
 * const table = openTable(new Battle(rules, { state: {}, actors: ['imp'] }));
 * const seat = table.seat('imp', { present: (event) => console.log(event.type) });
 * await seat.send({ type: 'commit', actor: 'imp' });
 * ```
 * @category Tables
 */
export function openTable<G extends GameTypes, Note = unknown>(
  battle: Battle<G>,
  options: TableOptions<NoInfer<G>, Note> = {},
): Table<G, Note> {
  need(battle instanceof Battle, 'The first argument of openTable', 'a Battle', battle);
  checkOptions(options as TableOptions);
  battle[INTERNALS].session.checkFree();
  // A state that cannot be saved is best found now, not by a store that fails for ever.
  if (options.store) battle.save();
  return tableFor(battle as never, options as TableOptions) as never;
}

export function checkOptions(options: TableOptions): void {
  needKeys('The options', options, ['bots', 'note', 'refused', 'sides', 'store']);
  const { bots = {}, note, refused = false, sides = [], store } = options;
  need(isObject(bots), 'bots', 'an object with a function for each side', bots);
  for (const [side, decide] of Object.entries(bots))
    need(
      typeof decide === 'function',
      `bots.${side}`,
      "a function, such as a bot's decideAsync",
      decide,
    );
  need(note === undefined || typeof note === 'function', 'note', 'a function', note);
  need(typeof refused === 'boolean', 'refused', 'true or false', refused);
  needIds('sides', sides);
  need(
    store === undefined || typeof store?.save === 'function',
    'store',
    'an object with save(head, frames)',
    store,
  );
}

function needIds(name: string, ids: unknown): void {
  need(isList(ids) && ids.every(isId), name, 'an array of strings or numbers', ids);
}

export function tableFor(battle: Battle, options: TableOptions, past?: Past): Table {
  const match = new Match(battle, options, past);
  const { signal } = match.closing;
  let closed: Promise<void> | undefined;
  const checkOpen = () => signal.aborted && refuse('over', CLOSED);

  function checkSitter(side: Id, actors: readonly Id[] | undefined) {
    checkOpen();
    need(isId(side), 'side', 'a string or a number', side);
    needIds('actors', actors ?? []);
    return actors && [...actors];
  }

  return {
    battle,
    seat(side, given = {}) {
      checkSeatOptions(given, 'actors');
      const { actors, ...rest } = given;
      const [near, far] = localChannel();
      match.connect(side, near, checkSitter(side, actors), true);
      // Nothing is lost in the page, and a timer would keep Node running.
      return takeSeat(far, { ...rest, heartbeat: Infinity });
    },
    connect(side, channel, given = {}) {
      needKeys('The options', given, ['actors']);
      return match.connect(side, channel, checkSitter(side, given.actors), false);
    },
    async apply(input) {
      if (signal.aborted) return { ok: false, code: 'over', message: CLOSED };
      const result = battle.apply(input);
      await match.stored();
      return result;
    },
    async playRound() {
      checkOpen();
      if (battle.phase === 'idle' && match.runner.isFree && options.bots) {
        // A second call meanwhile is for the same round.
        const { round } = battle;
        const isStillOn = await match.bots.declare();
        checkOpen();
        if (!isStillOn || round !== battle.round) return match.stored();
      }
      match.runner.allowRound();
      await match.stored();
    },
    async rewind(at) {
      checkOpen();
      battle.rewind(at);
      await match.stored();
    },
    close: () => (closed ??= match.close()),
    on(type: 'presence' | 'error', listener: (value: never) => unknown) {
      needOneOf('An event name', type, ['presence', 'error']);
      need(typeof listener === 'function', 'A listener', 'a function', listener);
      const own = (value: unknown) => void listener(value as never);
      match.events.on(type, own);
      return () => void match.events.off(type, own);
    },
  };
}
