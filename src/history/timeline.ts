import { copyData } from '../data/json.js';
import type { Mark, RecordedInput, SavedRecording } from '../format/current.js';
import type { AnyInput } from '../model/any-game.js';
import { ReplayError } from '../model/errors.js';
import type { SavedBattle } from '../model/saves.js';
import { ALL_EVENTS, type Core } from '../round/port.js';
import type { Rulebook } from '../rules/rulebook.js';
import type { Keeper } from '../session/roles.js';
import type { Session } from '../session/session.js';
import { Bookmarks } from './bookmarks.js';
import { open } from './load.js';
import type { Recorder } from './recorder.js';
import { indexAt, Player } from './replay.js';

export const openStart = (rules: Rulebook, start: SavedBattle): Core =>
  open(rules, copyData(start, 'recording.start'), 'recording.start').core;

/**
 * A battle's inputs and, if it is recorded, a few copies of it. Seek and rewind get to a moment in
 * one way: they open the last copy before it, and send the inputs between the two again.
 */
export class Timeline implements Keeper {
  readonly bookmarks = new Bookmarks();
  readonly inputs: RecordedInput[];
  /** Told when all from a moment on has been dropped. */
  onCut: ((moment: number) => void) | undefined = undefined;
  /** It carries on a recording whose marks have not been found yet. */
  private hasGap: boolean;
  private player: Player | undefined = undefined;

  constructor(
    private readonly session: Session,
    readonly recorder: Recorder | undefined,
    earlier: SavedRecording | undefined,
  ) {
    const { core } = session;
    const { rules } = core;
    this.inputs = earlier?.inputs ?? [];
    this.hasGap = !!earlier;
    if (recorder) this.bookmarks.add({ at: 0, open: () => openStart(rules, recorder.start) }, core);
  }

  /** The recording's end, while the battle has yet to get there. */
  get end(): Mark | undefined {
    return this.player?.replaying ? this.player.script.end : undefined;
  }

  beforeInput(core: Core, input: AnyInput): () => void {
    return core.logInput(this.inputs, input);
  }

  played(core: Core, _from: number, known: number): void {
    const { recorder } = this;
    if (!recorder) return;
    if (!this.end) recorder.noteRound(core);
    if (!this.hasGap) recorder.mark(core, known);
    if (!this.player?.isLate(core)) this.bookmarks.offer(core);
  }

  /** Lets the session, which is at the start, play the recording. */
  replay(end: Mark): void {
    const player = new Player({ inputs: this.inputs, rounds: this.recorder!.rounds, end });
    this.hasGap = false;
    this.follow(player);
    player.finish(this.session.core);
  }

  /** Finds the marks up to a moment, by playing what has not been played since it was loaded. */
  explore(moment: number): void {
    const { recorder, end, session } = this;
    const last = end?.at ?? session.core.journal.moment;
    const to = Math.min(moment, last);
    if (!(end ?? this.hasGap) || recorder!.markedUntil >= to) return;
    this.play(to, end, recorder!.markedUntil);
    if (to === last) this.hasGap = false;
  }

  /** A new machine at a moment. It starts from the last copy before `from`. */
  play(
    to: number,
    end?: Mark,
    from = to,
    beforeInput?: Player['beforeInput'],
  ): { core: Core; player: Player } {
    const { inputs, recorder, bookmarks } = this;
    const copy = bookmarks.before(from);
    const core = copy.open();
    const { journal } = core;
    const player = new Player({ inputs, rounds: recorder?.rounds, end }, copy.at || undefined);
    const marks = recorder && (!this.hasGap || copy.at <= recorder.markedUntil);
    player.until = to;
    player.trustedUntil = recorder?.markedUntil ?? 0;
    player.beforeInput = beforeInput;
    player.finish(core);
    for (;;) {
      // All that the first run had to tell was told then.
      journal.forget();
      if (!player.replaying || journal.moment >= to) break;
      if (player.feed(core, ALL_EVENTS)) continue;
      const moved = core.play(ALL_EVENTS, player.restsAt(core));
      if (marks) recorder.mark(core, 0);
      if (recorder && !player.isLate(core)) bookmarks.offer(core);
      player.played(core, moved);
    }
    if (marks) recorder.markedUntil = Math.max(recorder.markedUntil, journal.moment);
    return { core, player };
  }

  /** Like `play`, for a moment at which the battle is known to have rested. */
  reach(to: number, end?: Mark): { core: Core; player: Player } {
    const reached = this.play(to, end);
    const { journal, round } = reached.core;
    if (to && to < Infinity && journal.moment !== to) throw new ReplayError(round.number);
    return reached;
  }

  /** Puts the session at a moment, from where it plays the recording on to `end`. */
  seek(to: number, end: Mark): void {
    const { recorder } = this;
    // Inputs mark nothing, so the last ones lie beyond what is marked.
    if (!this.end && !this.hasGap) recorder!.markedUntil = end.at;
    const { core, player } = this.reach(to, end);
    player.until = Infinity;
    player.trustedUntil = 0;
    this.session.replace(core);
    this.follow(player);
  }

  /** Puts the session at an earlier machine, and forgets all that came after it. */
  turnBack(core: Core): void {
    const { moment } = core.journal;
    if (core !== this.session.core) this.session.replace(core);
    this.session.tape = this.player = undefined;
    this.inputs.length = indexAt(this.inputs, moment);
    // Also one at this very moment: a new tick might be merged into one from before it.
    this.bookmarks.dropFrom(moment);
    this.recorder?.cut(moment);
    this.onCut?.(moment);
  }

  /** Without a recording, nothing from before the oldest undo point is needed. */
  forgetBefore(moment: number): void {
    const { recorder, inputs } = this;
    if (!recorder && inputs[0] && inputs[0].at < moment) inputs.splice(0, indexAt(inputs, moment));
  }

  private follow(player: Player): void {
    this.session.tape = this.player = player;
    // From there on it is an ordinary battle, whose recording is of what it has played.
    player.onLost = () => {
      const { core } = this.session;
      this.turnBack(core);
      this.recorder!.rounds.length = indexAt(this.recorder!.rounds, core.journal.moment);
      this.recorder!.noteRound(core);
    };
  }
}
