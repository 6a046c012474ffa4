import type { Battle } from '../battle.js';
import { isId, isObject } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import { copyData } from '../data/json.js';
import { readInput } from '../input/untrusted.js';
import { refuse, RefusedError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { ApplyResult, PlayerInput } from '../model/inputs.js';
import { holdsObjects } from '../rules/actions.js';
import { refusing, type Reply } from '../seat/asks.js';
import type { Ask } from '../seat/protocol.js';
import type { Menus } from './menus.js';
import type { Story } from './story.js';
import type { TableOptions } from './types.js';

/** Deeper than any input that the battle takes. It keeps a comparison from running out of stack. */
const LIMITS = { depth: 24, size: Infinity };

/** Who asks. */
export interface Sitter {
  readonly story: Story;
  readonly actors: readonly Id[] | undefined;
}

/** Answers what seats ask. It trusts nothing in an ask but its shape. */
export class Judge {
  constructor(
    private readonly battle: Battle,
    private readonly menus: Menus,
    private readonly note: TableOptions['note'],
    private readonly onError: (error: unknown) => void,
  ) {}

  answer(sitter: Sitter, ask: Ask): Reply {
    try {
      if (ask.type === 'undo' || ask.type === 'redo') return this.turn(sitter, ask, ask.type);
      const { side } = sitter.story;
      const [input, isListed] = this.inputOf(sitter, ask);
      if (ask.type === 'look') return this.look(side, input, isListed);
      return replyTo(this.battle.apply(input, { side }));
    } catch (error) {
      if (error instanceof RefusedError) return refusing(error.code, error.message);
      // Only the host is told why, as an error may quote secrets.
      this.onError(error);
      return refusing('notAllowed', 'The table could not make sense of this input.');
    }
  }

  /** Whose input a side could undo or redo now. */
  turnable(way: 'undo' | 'redo', side: Id): Id | undefined {
    const { battle } = this;
    if (!(way === 'undo' ? battle.canUndo(side) : battle.canRedo(side))) return;
    const { stack, timeline } = battle[INTERNALS].history;
    if (way === 'redo') return (stack!.checkRedo(side).entry.input as PlayerInput).actor;
    const { at } = stack!.checkUndo(side);
    const { inputs } = timeline!;
    let index = inputs.length - 1;
    while (inputs[index]!.at > at) index--;
    return (inputs[index]!.input as PlayerInput).actor;
  }

  private turn({ story, actors }: Sitter, { seat, shown }: Ask, way: 'undo' | 'redo'): Reply {
    if (actors) {
      const actor = actors.length ? this.turnable(way, story.side) : null;
      if (actor !== undefined && !actors.includes(actor!))
        refuse('forbidden', `This seat may ${way} only the inputs of its own actors.`);
    }
    if (shown < Math.min(story.questions.neededToTurn(seat), story.steps.length))
      refuse('stale', `The side's last input has changed since this ${way} was sent.`);
    this.battle[way](story.side);
    return {};
  }

  /** The input to apply, and whether that is an entry of the menu. */
  private inputOf(
    { story, actors }: Sitter,
    { input: sent, seat, shown, twin = 0, type }: Ask,
  ): [unknown, boolean] {
    const input = shallowEnough(sent);
    if (!isObject(input) || !isId(input.actor)) return [input, false];
    const { actor, action } = input;
    if (actors && !actors.includes(actor))
      refuse('forbidden', 'This seat does not play that actor.');
    if (this.isStale(story, input.type, actor, seat, shown))
      refuse('stale', 'The question that this input answers has closed or changed.');
    const needsOwn = type === 'look' || (isObject(action) && holdsObjects(action));
    const own = needsOwn && this.menus.find(story.side, input, twin);
    return [own || input, !!own];
  }

  private isStale(
    { view, side, steps, questions }: Story,
    type: unknown,
    actor: Id,
    seat: string,
    shown: number,
  ): boolean {
    const { phase, actors, requests } = view!;
    // The battle has a better word for these.
    const isOthers = actors.some((each) => each.id === actor && each.side !== side);
    if (shown >= steps.length || phase === 'over' || isOthers) return false;
    const isAsked = requests.some((each) => each.side === side && (each.actor ?? actor) === actor);
    const needsNoRequest = phase === 'idle' || type === 'uncommit';
    return shown < questions.neededFor(type, actor, seat) || !(isAsked || needsNoRequest);
  }

  /** A note is only for what `apply` would take, and gets no field that `apply` would drop. */
  private look(side: Id, input: unknown, isListed: boolean): Reply {
    const { battle, note } = this;
    const { refusal } = isListed ? {} : replyTo(battle.fork().apply(input, { side }));
    if (refusal || !note) return refusal ? { refusal } : {};
    const read = isListed
      ? input
      : readInput(battle[INTERNALS].session.core, input, { side }, () => {}, undefined);
    try {
      return copyData({ note: note(battle, side, read as PlayerInput) }, 'look');
    } catch (error) {
      this.onError(error);
      return {};
    }
  }
}

const replyTo = (result: ApplyResult): Reply =>
  result.ok ? {} : refusing(result.code, result.message);

function shallowEnough(input: unknown): unknown {
  try {
    return copyData(input, 'input', false, LIMITS);
  } catch {
    refuse('malformed', `An input is JSON data, nested at most ${LIMITS.depth} deep.`);
  }
}
