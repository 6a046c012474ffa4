import { isId, isObject } from '../model/checks.js';
import { emit, emitActor } from '../model/emit.js';
import { refuse, suggest } from '../model/errors.js';
import type { Card, Id } from '../model/game.js';
import { grow } from '../model/progress.js';
import { byId, makeActor, type Actor, type BattleRecord } from '../model/record.js';
import { makeTurn, place, removeTurn } from '../model/turn-list.js';
import { show } from '../random/show.js';
import { checkDeck, dealDeck } from './cards.js';
import { releaseEffects } from './effects.js';
import { addPlanner, planTurnOf } from './planning.js';
import { drop, dropAll } from './queue.js';
import { closeRequest } from './requests.js';

export interface Entrant {
  id: Id;
  side: Id;
  deck: readonly Card[] | undefined;
  late: boolean;
}

export function actorOf(b: BattleRecord, id: unknown): Actor {
  const { recent } = b;
  if (recent && recent.id === id && !recent.gone) return recent;
  return (b.recent = b.byId.get(id as Id) ?? unknownActor(b, id));
}

function unknownActor(b: BattleRecord, id: unknown): never {
  if (!isId(id)) refuse('malformed', `An actor is named by its id, but got ${show(id)}.`);
  const names = [...b.byId.keys()].filter((each) => typeof each === 'string');
  const hint = names.length && names.length <= 12 ? ` ${suggest(id, names)}` : '';
  refuse('unknownActor', `Actor ${show(id)} is not in the battle.${hint}`);
}

/** Checks a newcomer and changes nothing. */
export function checkEntrant(b: BattleRecord, spec: unknown, late: unknown = 'nextRound'): Entrant {
  const { id, side = id, deck }: Record<string, unknown> = isObject(spec) ? spec : { id: spec };
  if (!isId(id) || !isId(side)) {
    refuse(
      'malformed',
      `An actor's id and side are strings or numbers, but got ${show(isId(id) ? side : id)}.`,
    );
  }
  if (b.byId.has(id)) refuse('duplicateActor', `Actor ${show(id)} is already in the battle.`);
  if (late !== 'next' && late !== 'nextRound') {
    refuse('malformed', `late must be "nextRound" or "next", but got ${show(late)}.`);
  }
  if (deck !== undefined) checkDeck(b, id, deck);
  return { id, side, deck: deck as Card[] | undefined, late: late === 'next' };
}

export function join(b: BattleRecord, { id, side, deck, late }: Entrant): void {
  const actor = makeActor(id, side, ++b.lastActor);
  b.actors.push(actor);
  b.byId.set(id, actor);
  b.order.enter?.(actor);
  if (deck) dealDeck(b, actor, deck);
  emit(b, 'joined', { actor: id, side });
  if (b.acted?.has(id)) actor.played = b.round;
  if (b.dealt) {
    const wantsTurn = b.stage !== 'closing' && actor.played !== b.round;
    if (!b.order.join(actor, wantsTurn) && wantsTurn && late) addLateTurn(b, actor);
  }
  if (b.stage === 'planning') {
    // Declaring goes against the order of play: just before whoever plays just before it.
    const before = b.rules.planning === 'ahead' && actor.turns[0]?.prev?.actor;
    const anchor = before && planTurnOf(before);
    addPlanner(
      b,
      actor,
      false,
      before ? (anchor && anchor.list === b.open ? anchor : b.open.first) : undefined,
    );
  }
  if (b.inRule) grow(b);
}

/** Next, but behind others who came late in this same turn. */
function addLateTurn(b: BattleRecord, actor: Actor): void {
  let anchor = b.turns.first;
  while (
    anchor?.pinned &&
    !anchor.dealt &&
    !anchor.extra &&
    anchor.serial === b.lastTurn &&
    anchor.stage === 'fresh'
  ) {
    anchor = anchor.next;
  }
  const turn = makeTurn(b, actor, false);
  turn.pinned = true;
  place(b.turns, turn, anchor);
}

export function leave(b: BattleRecord, actor: Actor): void {
  actor.gone = true;
  b.actors.remove(actor);
  b.byId.delete(actor.id);
  if (b.dealt && actor.played === b.round) (b.acted ??= new Set()).add(actor.id);
  emitActor(b, 'left', actor);
  const { current } = b;
  if (current?.actor === actor && (current.stage === 'queued' || current.stage === 'prepared')) {
    drop(b, current, 'left');
  }
  for (const pending of [...(actor.loose ?? [])].sort(byId)) {
    if (pending.list) drop(b, pending, 'left');
  }
  dropAll(b, actor.actions, 'left');
  for (const turn of [...actor.turns].sort((x, y) => x.serial - y.serial)) {
    closeRequest(b, turn);
    if (turn.stage === 'plan' || turn.stage === 'fresh') removeTurn(turn);
    else {
      // A turn that has started is owed its `turnEnd`, even if it is delayed or waiting.
      turn.cut = true;
      if (turn.list !== b.open) place(b.open, turn);
    }
  }
  if (actor.effects || actor.watchers) releaseEffects(b, actor);
}
