import type { Id } from '../model/game.js';
import type { ChargeRank } from '../order/charge.js';
import type { InitiativeRank } from '../order/initiative.js';
import { compareScores } from '../order/score.js';
import type { Actor, Core, Turn } from '../round/port.js';
import { brief } from './values.js';
import type { ChangeEntry } from './notes.js';
import { plain } from './words.js';

/** What the order knows of an actor: its score, or its charge and speed. */
export function rankText({ round: { order } }: Core, actor: Actor): string {
  const { initiative, charge } = order.describe?.(actor) ?? {};
  if (charge !== undefined && actor.rank)
    return `${charge}, speed ${(actor.rank as ChargeRank).speed}`;
  return initiative === undefined ? '' : brief(initiative);
}

/** Whether turns that are open at once play in the order of their inputs. */
export const opensTogether = ({ round }: Core): boolean =>
  !!round.mode.playsAtOnce && !round.order.beats;

/** Why a turn stands where it does. `ahead` has the last turn before it that no edit placed. */
export function reasonFor(
  core: Core,
  turn: Turn,
  ahead: Id | undefined,
  changes: ChangeEntry[],
): string {
  if (!turn.pinned)
    return byOrder(core, turn, ahead === undefined ? ahead : core.roster.find(ahead));
  for (let at = changes.length - 1; at >= 0; at--) {
    const { round, stage, turnsTo, placed, edit, rule } = changes[at]!;
    // What came before a repeat was about the last time that this stage was played.
    if (round !== core.round.number || stage !== core.round.stage.name || turnsTo === 'again')
      break;
    if (placed.includes(turn.actor.id)) return `${edit} by ${rule}`;
  }
  return 'placed by an edit, a pick or a late join';
}

/** What becomes of a turn in a round that was cut short. */
export function cutText({ round }: Core, turn: Turn, changes: ChangeEntry[]): string {
  const cut = changes
    .filter((each) => each.turnsTo === 'end' && each.round === round.number)
    .at(-1);
  const fate = turn.state === 'fresh' ? 'will not be played' : 'is to end';
  return `${fate}: endRound()${cut ? ` by ${cut.rule}` : ''}`;
}

function byOrder(core: Core, turn: Turn, ahead: Actor | undefined): string {
  const { order } = core.round;
  const { actor } = turn;
  switch (order.name) {
    case 'byInitiative':
      return byScore(actor, ahead);
    case 'byCharge':
      return `charged at time ${core.round.time}${ahead ? `, but ${plain(ahead.id)} has waited longer` : ''}`;
    case 'bySides':
      return bySide(core, actor, ahead);
    case 'byLineup':
      if (turn.pool) return `the lineup lets its side pick from ${brief(turn.pool)}`;
      if (!turn.group) return 'its place in the lineup';
      return opensTogether(core) ? 'opens together with its group' : 'in a group of the lineup';
    case 'byBeats':
      return 'everyone acts at once';
  }
}

function bySide(core: Core, { side, serial }: Actor, ahead: Actor | undefined): string {
  if (!ahead) return `side ${plain(side)} is up`;
  if (ahead.side !== side) return `side ${plain(side)} follows side ${plain(ahead.side)}`;
  const name = plain(ahead.id);
  if (core.round.order.sides === 'picks') return `side ${plain(side)} goes again, after ${name}`;
  if (opensTogether(core)) return `opens together with the rest of side ${plain(side)}`;
  return `${name} ${ahead.serial < serial ? 'joined' : 'was on'} side ${plain(side)} first`;
}

function byScore(actor: Actor, ahead: Actor | undefined): string {
  const [own, other] = [actor.rank, ahead?.rank] as (InitiativeRank | undefined)[];
  if (!own) return 'no score yet';
  const score = brief(own.score);
  if (!ahead || !other) return `scores ${score}`;
  const name = plain(ahead.id);
  const lead = compareScores(other.score, own.score) || other.tie! - own.tie!;
  if (lead > 0) return `scores ${score}, but ${name} had already begun`;
  if (compareScores(other.score, own.score))
    return `scores ${score}, below ${name}’s ${brief(other.score)}`;
  const byJoining = own.tie === actor.serial && other.tie === ahead.serial;
  return `ties at ${score}; ${name} ${byJoining ? 'joined first' : 'won the draw'}`;
}
