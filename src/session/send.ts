import { note, type Listing } from '../input/listed.js';
import { readInput } from '../input/untrusted.js';
import type { AnyInput } from '../model/any-game.js';
import { LimitError, refuse, RefusedError, RuleError } from '../model/errors.js';
import type { ActionId, Id } from '../model/game.js';
import type { ApplyOptions, ApplyResult } from '../model/inputs.js';
import { ALL_EVENTS, ENDINGS_ONLY } from '../round/port.js';
import { holdsObjects } from '../rules/actions.js';
import type { Session } from './session.js';

// The one way in for inputs, so that keepers, the driver and listeners miss none.

/** Applies an input, or throws. Gives the id of the action that it queued, if any. */
export function send(session: Session, input: AnyInput): ActionId | undefined {
  return session.supervisor ? sendSupervised(session, input) : sendNow(session, input);
}

function sendSupervised(session: Session, input: AnyInput): ActionId | undefined {
  const call = { name: `battle.${input.type}`, action: 'action' in input && input.action };
  return session.visit(call, () => sendNow(session, input));
}

function sendNow(session: Session, input: AnyInput): ActionId | undefined {
  const id = acceptOrCatchUp(session, input);
  afterInput(session);
  return id;
}

/** `send` for a declaration, with a short cut for one between rounds that nothing keeps or hears. */
export function sendDeclaration(session: Session, id: Id, action: unknown): ActionId {
  const { core, keepers, tape, listeners, supervisor } = session;
  const isUnheard = !keepers.length && !tape && !supervisor && !listeners?.wanted.declared;
  const queued = isUnheard ? core.declareUnheard(id, action) : undefined;
  if (!queued) return send(session, { type: 'declare', actor: id, action } as AnyInput)!;
  afterInput(session);
  return queued;
}

/** `send` for a value that nobody has checked. It answers instead of throwing. */
export function sendUntrusted(session: Session, value: unknown, sender: ApplyOptions): ApplyResult {
  const tellHost = (error: Error) => void session.listeners?.emit('error', error);
  try {
    acceptOrCatchUp(session, readInput(session.core, value, sender, tellHost, session.listed));
  } catch (error) {
    if (error instanceof RefusedError)
      return { ok: false, code: error.code, message: error.message };
    if (!(error instanceof RuleError || error instanceof LimitError)) throw error;
    // Only the host is told why, as a rule's error may quote secrets.
    tellHost(error);
    return {
      ok: false,
      code: 'notAllowed',
      message: 'The rules could not make sense of this action.',
    };
  }
  afterInput(session);
  return { ok: true };
}

/** Notes inputs that the battle offers, so that one that comes back still targets the same objects. */
export function noteListed(session: Session, inputs: AnyInput[]): AnyInput[] {
  let listing: Listing | undefined;
  for (const input of inputs) {
    if (input.type !== 'declare' || !holdsObjects(input.action)) continue;
    note((listing ??= new Map<object, object>()), input.action, session.core.rules.frozen);
    (session.listed ??= new WeakMap()).set(input.action, listing);
  }
  return inputs;
}

/** A host's input finishes the present action, and that stands even if the input is then refused. */
function acceptOrCatchUp(session: Session, input: AnyInput): ActionId | undefined {
  const { frames } = session.core;
  if (!frames.present) return accept(session, input);
  const { revision } = session;
  try {
    return accept(session, input);
  } catch (error) {
    if (!frames.present) {
      session.reviseAfter(revision);
      session.driver?.wake();
      // The caller gets the refusal, so what a listener throws is kept for the next call.
      session.notify(Infinity);
    }
    throw error;
  }
}

/** Applies an input and tells the keepers, but nobody else. */
export function accept(
  { core, tape, listeners, keepers }: Session,
  input: AnyInput,
): ActionId | undefined {
  if (tape?.replaying)
    refuse('busy', 'A replay is playing. Rewind or fork it to play on from here.');
  core.checkLive();
  // In a round, the input's events wait for a driver, which may want any.
  const wanted = core.round.phase === 'idle' ? (listeners?.wanted ?? ENDINGS_ONLY) : ALL_EVENTS;
  if (input.type === 'tick' && !core.tickCounts(input.count)) return;
  if (!keepers.length) return core.apply(input, wanted);
  const notes = keepers.map((keeper) => keeper.beforeInput(core, input));
  const id = core.apply(input, wanted);
  for (const noteAccepted of notes) noteAccepted();
  return id;
}

/** Wakes the driver, and tells listeners. */
export function afterInput(session: Session): void {
  session.driver?.wake();
  const { sentToListeners, events } = session.core.journal;
  if (sentToListeners < events.length || session.listeners?.wantChanges) session.announce(Infinity);
}
