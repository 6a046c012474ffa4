import { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import { pathTo } from '../data/json.js';
import { isReference } from '../data/paths.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { messageOf } from '../model/errors.js';
import type { Action } from '../model/game.js';
import type { Rules } from '../model/rules.js';
import type { Recording } from '../model/saves.js';
import { show } from '../random/show.js';
import { send } from '../session/send.js';
import { inputsOf } from './inputs-of.js';

/** One step or input of a game, with all that a twin needs to do the same. */
export interface Move {
  /** The battle just before, as a save and as `picture` gives it. */
  save: string;
  before: string;
  round: number;
  /** Nothing for a step. It is a copy. */
  input: AnyInput | undefined;
  /** For a declaration: the list that it came from. A twin must declare its own objects, not these. */
  listed: { text: string; index: number } | undefined;
  /** The rules that ran in it. */
  rules: Set<string>;
  /** The event that it gave, and the battle just after. Missing if it threw. */
  outcome?: { event: string; after: string };
}

/** All that decides how play goes on, as JSON text. Unlike a checksum, it can say what differs. */
export function picture(battle: Battle): string {
  return battle[INTERNALS].session.readSettled((core) => {
    const { state, parts, waits } = core.asData();
    const { heard, moment, stalled, guard, corrections, ready, fog, ...rest } = parts;
    return JSON.stringify({ state, ...rest, waits });
  });
}

/** Makes a move again, on another battle. */
function repeat(battle: Battle, { input, listed }: Move): AnyEvent | undefined {
  if (!input) return battle.step();
  const own =
    listed && input.type === 'declare' ? inputsOf(battle, input.actor)[listed.index] : input;
  send(battle[INTERNALS].session, own ?? input);
}

/**
 * Has a twin make each move from the save before it, and gives the first that went another way.
 * The last move goes first. In step with the battle, a twin would find the very value in a
 * closure that the battle had found there, and agree.
 */
export function findStray(rules: Rules, moves: Move[]): { at: number; fault: string } | undefined {
  let stray;
  for (let at = moves.length - 1; at >= 0; at--) {
    const fault = tryTwin(rules, moves[at]!);
    if (fault) stray = { at, fault };
  }
  return stray;
}

const MOST_SUSPECTS = 8;

const ADVICE =
  'Rules must keep their data in ctx.state, not in a closure or a module, and take their dice from ctx.random.';

function tryTwin(rules: Rules, move: Move): string | undefined {
  const { input, listed, outcome } = move;
  const suspects = move.rules.size
    ? `It came in ${[...move.rules].slice(-MOST_SUSPECTS).join(', or ')}. `
    : '';
  const strayed = (how: string) =>
    `A twin that was saved and loaded went another way: ${how}. ${suspects}${ADVICE}`;
  try {
    const twin = Battle.load(rules, move.save);
    const loaded = differ(move.before, picture(twin), '');
    const waiting = twin.rewound?.action ?? twin[INTERNALS].session.core.frames.waiting[0]?.task;
    if (loaded && waiting)
      return `Feat ${show(waiting.action.feat)} went another way when a load ran it again: ${loaded}. ${ADVICE}`;
    if (loaded)
      return `A save did not load as it was: ${loaded}.${rules.codec ? ' See to the codec.' : ''}`;
    if (listed && input?.type === 'declare') {
      const feat = featListedOtherwise(listed.text, inputsOf(twin, input.actor));
      if (feat !== undefined)
        return `A twin that was saved and loaded had other legal actions for actor ${show(input.actor)}. It came in the options, cost or canDeclare of feat ${show(feat)}, or in the budget. ${ADVICE}`;
    }
    const event = repeat(twin, move);
    const after = picture(twin);
    const other =
      differ(outcome!.after, after, '') ??
      differ(outcome!.event, JSON.stringify(event ?? null), 'event');
    return other && strayed(other);
  } catch (error) {
    return strayed(`only the twin threw (${messageOf(error)})`);
  }
}

function featListedOtherwise(text: string, twins: AnyInput[]): string | undefined {
  if (text === JSON.stringify(twins)) return;
  const actionsOf = (inputs: AnyInput[]) =>
    inputs.flatMap((input) => (input.type === 'declare' ? [input.action as Action] : []));
  const lists = [JSON.parse(text) as AnyInput[], twins].map(actionsOf);
  return [...new Set(lists.flat().map(({ feat }) => feat))].find((name) => {
    const [own, other] = lists.map((list) =>
      JSON.stringify(list.filter(({ feat }) => feat === name)),
    );
    return differ(own!, other!, 'actions');
  });
}

/** Where two JSON texts first differ in more than the order of their keys. */
export const differ = (own: string, twins: string, path: string): string | undefined =>
  own === twins ? undefined : differAt(JSON.parse(own), JSON.parse(twins), path);

function differAt(own: unknown, twins: unknown, path: string): string | undefined {
  if (own === twins) return;
  if (!isReference(own) || !isReference(twins) || Array.isArray(own) !== Array.isArray(twins))
    return `${path} was ${show(own)}, and then ${show(twins)}`;
  for (const key of Object.keys({ ...own, ...twins })) {
    const inner = path ? pathTo(path, Array.isArray(own) ? Number(key) : key) : key;
    const found = differAt(Reflect.get(own, key), Reflect.get(twins, key), inner);
    if (found) return found;
  }
}

/** A recording that ends just before a move, from the start of its round where that plays again. */
export function recordingUpTo(rules: Rules, moves: Move[], at: number): Recording | undefined {
  const last = moves[at];
  if (!last) return;
  const roundStart = moves.findIndex(({ round }) => round === last.round);
  for (const from of [roundStart, at]) {
    try {
      const battle = Battle.load(rules, moves[from]!.save, { record: true });
      for (const move of moves.slice(from, at)) {
        repeat(battle, move);
        // It finishes a running feat, as it did in the game.
        picture(battle);
      }
      if (from === at || !differ(last.before, picture(battle), '')) return battle.recording();
    } catch {
      // Rules that are not deterministic may fail anywhere, so a shorter one is tried.
    }
  }
}
