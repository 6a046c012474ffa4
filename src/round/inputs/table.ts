import { isObject } from '../../data/checks.js';
import {
  aCount,
  anId,
  anything,
  fields,
  listOf,
  oneOf,
  optional,
  type Shape,
  type Shapes,
} from '../../data/shape.js';
import type { RecordedInput } from '../../format/current.js';
import type { AnyInput } from '../../model/any-game.js';
import { refuse } from '../../model/errors.js';
import type { ActionId } from '../../model/game.js';
import type { AllParts } from '../all-parts.js';
import type { Actor } from '../core/records.js';
import { inputFor, logInWait } from './log.js';
import * as host from './host.js';
import * as player from './player.js';

export type InputOf<T extends AnyInput['type']> = Extract<AnyInput, { type: T }>;

/** All that is known of one type of input. */
type InputKind<I> = {
  /** Its fields: `apply` lets no others through, and a recording is checked against them. */
  fields: Shapes<Omit<I, 'type'>>;
} & (
  | {
      from: 'player';
      /** Applies it for the actor that it names, or refuses it before anything has changed. */
      run: (m: AllParts, actor: Actor, input: I) => ActionId | void;
    }
  | {
      from: 'host';
      /** Refuses it, or gives the function that applies it. */
      check: (m: AllParts, input: I) => () => ActionId | void;
    }
);

const answer = { actor: anId, request: anything };
const entrant = /* @__PURE__ */ fields({ id: anId, side: /* @__PURE__ */ optional(anId) });
const indexOrPass: Shape = (index, path) => index === null || aCount(index, path);
const actorSpec: Shape = (spec, path) => (isObject(spec) ? entrant : anId)(spec, path);

export const INPUTS: { [T in AnyInput['type']]: InputKind<InputOf<T>> } = /* @__PURE__ */ (() => ({
  declare: { from: 'player', fields: { ...answer, action: anything }, run: player.declare },
  retract: { from: 'player', fields: { ...answer, id: optional(aCount) }, run: player.retract },
  commit: { from: 'player', fields: answer, run: player.commit },
  uncommit: { from: 'player', fields: answer, run: player.uncommit },
  react: { from: 'player', fields: { ...answer, index: indexOrPass }, run: player.react },
  choose: { from: 'player', fields: { ...answer, indices: listOf(aCount) }, run: player.choose },
  activate: { from: 'player', fields: answer, run: player.activate },
  tick: { from: 'host', fields: { count: optional(aCount) }, check: host.tick },
  join: {
    from: 'host',
    fields: { actor: actorSpec, late: optional(oneOf('next', 'nextRound')) },
    check: host.join,
  },
  leave: { from: 'host', fields: { actor: anId }, check: host.leave },
  perform: { from: 'host', fields: { actor: anId, action: anything }, check: host.perform },
}))();

export const isPlayerInput = (input: AnyInput): input is player.PlayerInput =>
  INPUTS[input.type].from === 'player';

export function checkOutside({ calls }: AllParts): void {
  if (calls.inRules) refuse('busy', 'A rule is running. Rules change the battle through ctx.');
}

export function checkLive(m: AllParts): void {
  checkOutside(m);
  if (m.round.phase === 'over') refuse('over', 'The battle is over.');
}

/**
 * Applies any input to a battle that has passed `checkLive`, or throws `RefusedError`. Gives the id
 * of the action that it queued, if any.
 */
export function applyInput(m: AllParts, input: AnyInput): ActionId | undefined {
  m.fog?.beforePlay();
  const kind = INPUTS[input.type] as InputKind<AnyInput>;
  const applyForHost = kind.from === 'host' ? host.land(m, input, kind.check) : undefined;
  const noteAccepted = m.waits.trail && logInWait(m.waits.trail, m, input);
  const known = m.journal.events.length;
  const id =
    kind.from === 'player'
      ? player.answer(m, input as player.PlayerInput, kind.run)
      : applyForHost!();
  m.journal.countMoment();
  m.calls.noteChange();
  m.fog?.judge(known);
  noteAccepted?.();
  return id ?? undefined;
}

/** Applies an input from a recording or a trail. */
export function sendAgain(m: AllParts, entry: RecordedInput): void {
  checkLive(m);
  const { trail } = m.waits;
  applyInput(m, inputFor(m, entry));
  const more = (entry.calls ?? 1) - 1;
  if (!more) return;
  m.journal.countMoment(more);
  const last = trail?.inputs.pop() as RecordedInput | undefined;
  if (last) trail!.inputs.push({ ...last, calls: (last.calls ?? 1) + more });
}
