import type { FeatRecord, Rulebook } from '../model/define-rules.js';
import type { Action, ActorOf, GameTypes } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { place, removeTurn } from '../model/turn-list.js';
import { advance } from './machine.js';
import { restore } from './restore.js';
import { reveal } from './rounds.js';
import { snapshot } from './snapshot.js';

/**
 * A coming turn, or with `action` a scheduled action.
 * @category Battle
 */
export interface ForecastEntry<G extends GameTypes = GameTypes> {
  /** Who acts. */
  actor: ActorOf<G>;
  /** In which round. */
  round: number;
  /** At what `ctx.time`. */
  time: number;
  /** The action, if this is a scheduled one. */
  action?: Action<G>;
}

/** After this many rounds in a row without a turn, none is taken to be coming. */
const EMPTY_ROUNDS = 10_000;

/**
 * Plays a copy of the battle in which feats and hooks do nothing. The real machine and order thus
 * make the forecast, and it cannot drift from what they later do.
 */
export function forecast(real: BattleRecord, count: number): ForecastEntry[] {
  if (real.ending) return [];
  const { planning } = real.rules;
  const idle = { current: undefined, agenda: [], spawned: [], urgent: [], events: [] };
  const b = restore(inert(real.rules), { ...snapshot(real), ...idle }, real.state);
  const undeclared = planning === 'simultaneous' && (b.stage === 'idle' || b.stage === 'planning');
  b.probe = undeclared ? 'blind' : true;
  b.requests.clear();

  const entries: ForecastEntry[] = [];
  const add = (entry: Pick<ForecastEntry, 'actor' | 'action'>) =>
    entries.push({ ...entry, round: b.round, time: b.time });
  if (b.active && b.active.list !== b.turns) place(b.open, b.active, b.open.first);
  for (const turn of [...b.open.toArray(), ...b.parked.toArray()]) {
    if (turn.stage === 'plan') removeTurn(turn);
    else {
      place(b.open, turn);
      if (!turn.actor.gone) add({ actor: turn.actor.id });
    }
  }
  if (b.stage === 'planning') {
    b.stage = 'playing';
    if (undeclared) reveal(b);
  }

  const scheduled = new Set(b.later.toArray().map(({ id }) => id));
  while (
    entries.length < count &&
    b.actors.size &&
    b.round < (entries.at(-1) ?? real).round + EMPTY_ROUNDS
  ) {
    // An error here is a rule that reached for dice, or for declarations not yet made.
    if (b.error || !advance(b) || b.error) break;
    for (const event of b.events.splice(0)) {
      if (event.type === 'turnStart' || event.type === 'turnResumed') add({ actor: event.actor });
      else if (event.type === 'actionStart' && scheduled.has(event.id))
        add({ actor: event.actor, action: event.action });
      else if (event.type === 'roundEnd' && (planning === 'free' || planning === 'simultaneous'))
        b.probe = 'blind';
    }
  }
  return entries.slice(0, count);
}

/** Effects keep their durations, since a score or a speed may read them. */
function inert(rules: Rulebook): Rulebook {
  const feats = new Map<string, FeatRecord>();
  for (const { name, targeted } of rules.feats.values())
    feats.set(name, { name, targeted, cost: 0, run() {} });
  const effects = new Map([...rules.effects.keys()].map((kind) => [kind, {}]));
  return { ...rules, feats, effects, planning: 'free', hooks: {}, ai: undefined, deck: undefined };
}
