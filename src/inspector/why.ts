import type { Id } from '../model/game.js';
import type { ChargeRank } from '../order/charge.js';
import type { InitiativeRank } from '../order/initiative.js';
import { compareScores } from '../order/score.js';
import type { Actor, Core, Turn } from '../round/port.js';
import { brief } from './values.js';
import type { ChangeEntry } from './watch.js';
import { plain } from './words.js';

/** What the order knows of an actor: its score, or its charge and speed. */
export function rankText({ round: { order } }: Core, actor: Actor): string {
  const { initiative, charge } = order.describe?.(actor) ?? {};
  if (charge !== undefined && actor.rank)
    return `${charge}, speed ${(actor.rank as ChargeRank).speed}`;
  return initiative === undefined ? '' : brief(initiative);
}

/** Why each of these turns stands where it does. They come in order. */
export function reasons(
  core: Core,
  turns: Turn[],
  changes: ChangeEntry[],
): Map<Turn, () => string> {
  const placers = new Map<Id, ChangeEntry>();
  for (let at = changes.length - 1; at >= 0; at--) {
    const change = changes[at]!;
    if (change.round !== core.round.number || change.stage !== core.round.stage.name) break;
    // What came before was about the last time that this stage was played.
    if (change.turnsTo === 'again') break;
    for (const id of change.placed) if (!placers.has(id)) placers.set(id, change);
  }
  const found = new Map<Turn, () => string>();
  let last: Actor | undefined;
  for (const turn of turns) {
    const ahead = last;
    const placer = turn.pinned && placers.get(turn.actor.id);
    if (core.round.cutShort) found.set(turn, () => cutText(core, turn, changes));
    else if (placer) found.set(turn, () => `${placer.edit} by ${placer.rule}`);
    else if (turn.pinned) found.set(turn, () => 'placed by an edit, a pick or a late join');
    else {
      found.set(turn, () => byOrder(core, turn, ahead));
      last = turn.actor;
    }
  }
  return found;
}

function cutText({ round }: Core, turn: Turn, changes: ChangeEntry[]): string {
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
      if (!ahead) return `side ${plain(actor.side)} is up`;
      return ahead.side === actor.side
        ? `same side as ${plain(ahead.id)}`
        : `side ${plain(actor.side)} follows side ${plain(ahead.side)}`;
    case 'byLineup':
      if (turn.pool) return `the lineup lets its side pick from ${brief(turn.pool)}`;
      return turn.group ? 'in a group of the lineup' : 'its place in the lineup';
    case 'byBeats':
      return 'everyone acts at once';
  }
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
