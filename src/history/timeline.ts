import { copyData } from '../data/json.js';
import type { Mark, RecordedInput, SavedRecording } from '../format/current.js';
import { logInput } from '../input/log.js';
import type { AnyInput } from '../model/any-game.js';
import { ReplayError } from '../model/errors.js';
import type { SavedBattle } from '../model/saves.js';
import { ALL_EVENTS } from '../round/event-types.js';
import type { Machine } from '../round/machine.js';
import { advance } from '../round/step.js';
import type { Rulebook } from '../rules/rulebook.js';
import type { Keeper, Session } from '../session/session.js';
import { Copies } from './copies.js';
import { open } from './load.js';
import type { Recorder } from './recorder.js';
import { indexAt, Player } from './replay.js';

export const openStart = (rules: Rulebook, start: SavedBattle): Machine =>
  open(rules, copyData(start, 'recording.start'), 'recording.start').machine;

/**
 * A battle's inputs and, if it is recorded, a few copies of it. Seek and rewind get to a moment in
 * one way: they open the last copy before it, and send the inputs between the two again.
 */
export class Timeline implements Keeper {
  readonly copies = new Copies();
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
    const { machine: m } = session;
    const { rules } = m;
    this.inputs = earlier?.inputs ?? [];
    this.hasGap = !!earlier;
    if (recorder) this.copies.add({ at: 0, open: () => openStart(rules, recorder.start) }, m);
  }

  /** The recording's end, while the battle has yet to get there. */
  get end(): Mark | undefined {
    return this.player?.replaying ? this.player.script.end : undefined;
  }

  beforeInput(m: Machine, input: AnyInput): () => void {
    return logInput(this.inputs, m, input);
  }

  played(m: Machine, _from: number, known: number): void {
    const { recorder } = this;
    if (!recorder) return;
    if (!this.end) recorder.noteRound(m);
    if (!this.hasGap) recorder.mark(m, known);
    if (!this.player?.isLate(m)) this.copies.offer(m);
  }

  /** Lets the session, which is at the start, play the recording. */
  replay(end: Mark): void {
    const player = new Player({ inputs: this.inputs, rounds: this.recorder!.rounds, end });
    this.hasGap = false;
    this.follow(player);
    player.finish(this.session.machine);
  }

  /** Finds the marks up to a moment, by playing what has not been played since it was loaded. */
  explore(moment: number): void {
    const { recorder, end, session } = this;
    const last = end?.at ?? session.machine.journal.moment;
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
  ): { m: Machine; player: Player } {
    const { inputs, recorder, copies } = this;
    const copy = copies.before(from);
    const m = copy.open();
    const { journal } = m;
    const player = new Player({ inputs, rounds: recorder?.rounds, end }, copy.at || undefined);
    const marks = recorder && (!this.hasGap || copy.at <= recorder.markedUntil);
    player.until = to;
    player.trustedUntil = recorder?.markedUntil ?? 0;
    player.beforeInput = beforeInput;
    player.finish(m);
    for (;;) {
      // All that the first run had to tell was told then.
      journal.clear();
      journal.error = undefined;
      if (!player.replaying || journal.moment >= to) break;
      journal.wanted = ALL_EVENTS;
      if (player.feed(m)) continue;
      const moved = advance(m, player.restsAt(m));
      if (marks) recorder.mark(m, 0);
      if (recorder && !player.isLate(m)) copies.offer(m);
      player.played(m, moved);
    }
    if (marks) recorder.markedUntil = Math.max(recorder.markedUntil, journal.moment);
    return { m, player };
  }

  /** Like `play`, for a moment at which the battle is known to have rested. */
  reach(to: number, end?: Mark): { m: Machine; player: Player } {
    const reached = this.play(to, end);
    const { journal, round } = reached.m;
    if (to && to < Infinity && journal.moment !== to) throw new ReplayError(round.number);
    return reached;
  }

  /** Puts the session at a moment, from where it plays the recording on to `end`. */
  seek(to: number, end: Mark): void {
    const { recorder } = this;
    // Inputs mark nothing, so the last ones lie beyond what is marked.
    if (!this.end && !this.hasGap) recorder!.markedUntil = end.at;
    const { m, player } = this.reach(to, end);
    player.until = Infinity;
    player.trustedUntil = 0;
    this.session.replace(m);
    this.follow(player);
  }

  /** Puts the session at an earlier machine, and forgets all that came after it. */
  turnBack(m: Machine): void {
    const { moment } = m.journal;
    if (m !== this.session.machine) this.session.replace(m);
    this.session.tape = this.player = undefined;
    this.inputs.length = indexAt(this.inputs, moment);
    // Also one at this very moment: a new tick might be merged into one from before it.
    this.copies.dropFrom(moment);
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
      const { machine: m } = this.session;
      this.turnBack(m);
      this.recorder!.rounds.length = indexAt(this.recorder!.rounds, m.journal.moment);
      this.recorder!.noteRound(m);
    };
  }
}
