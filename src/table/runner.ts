import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import { isPlayerInput, type Core } from '../round/port.js';
import type { Driver, Keeper, Turning } from '../session/roles.js';
import type { Session } from '../session/session.js';

/** After so many rounds in which nobody was asked, the battle may never end. */
const MOST_UNASKED = 100;

/** Errors in a row that leave the battle where it was. */
const MOST_STUCK = 3;

/** Who is told what happens to the battle. */
export interface Audience {
  step(events: AnyEvent[]): void;
  input(side: Id, actor: Id): void;
  turning(turning: Turning): void;
  /** There is more to store than countdowns. */
  changed(): void;
  /** Something was done straight to the battle. */
  wake(): void;
  error(error: unknown): void;
}

/** A table's hold on its battle: it is the driver, and hears of all that anyone else does to it. */
export class Runner implements Driver, Keeper {
  private readonly session: Session;
  /** Those of the step that is being handed out. */
  private events: AnyEvent[];
  /** Players' inputs that have been applied. An undo sends some again, and those are no news. */
  private inputs: [side: Id, actor: Id][] = [];
  /** How many more rounds it may start. */
  private rounds: number;
  private isPlaying = false;

  constructor(
    private readonly battle: Battle,
    private readonly audience: Audience,
    startsRound: boolean,
  ) {
    const session = (this.session = battle[INTERNALS].session);
    const { journal } = session.core;
    // A loaded battle may have events that listeners had, and no driver presented.
    this.events = journal.events.slice(journal.takenByDriver, journal.sentToListeners);
    this.rounds = startsRound && !this.isFree ? MOST_UNASKED : 0;
  }

  /** Nobody is asked to declare, so only the host knows when a round should start. */
  get isFree(): boolean {
    const { stages, pass } = this.session.core.rules;
    return (stages ?? [pass]).every(({ planning }) => planning.betweenRounds);
  }

  start(): void {
    this.session.driver = this;
    this.session.keepers.push(this);
    this.battle.on('event', this.hear);
  }

  stop(): void {
    const { session } = this;
    session.driver = undefined;
    session.keepers.splice(session.keepers.indexOf(this), 1);
    this.battle.off('event', this.hear);
  }

  allowRound(): void {
    if (this.battle.phase === 'idle') this.rounds = this.isFree ? 1 : MOST_UNASKED;
  }

  /** Plays to the next request, or to a rest between rounds. Returns `false` if it cannot be called now. */
  play(): boolean {
    const { session, battle } = this;
    if (this.isPlaying || session.notifying || session.core.calls.inRules) return false;
    this.isPlaying = true;
    session.core.noteOutside();
    if (session.core.journal.sentToListeners >= session.core.journal.events.length) this.endStep();
    for (let stuck = 0, at = battle.position; stuck < MOST_STUCK;) {
      try {
        while (!this.rests() && session.take(true));
        break;
      } catch (error) {
        this.audience.error(error);
        stuck = at === battle.position ? stuck + 1 : 0;
        at = battle.position;
      }
    }
    this.endStep();
    this.isPlaying = false;
    return true;
  }

  wake(): void {
    this.tellInputs();
    this.audience.wake();
  }

  fastForward(): void {}

  follow(turning: Turning): void {
    this.inputs = [];
    this.events = [];
    this.rounds = this.isFree ? 0 : MOST_UNASKED;
    this.audience.changed();
    this.audience.turning(turning);
  }

  beforeInput(core: Core, input: AnyInput): () => void {
    const actor = isPlayerInput(input) && core.roster.find(input.actor);
    const side = actor && actor.side;
    return () => {
      if (input.type !== 'tick') this.audience.changed();
      if (actor) this.inputs.push([side as Id, actor.id]);
    };
  }

  played(): void {
    this.audience.changed();
  }

  private rests(): boolean {
    const { journal, round } = this.session.core;
    const hasEvents = journal.takenByDriver < journal.countForDriver() || journal.error;
    return round.phase === 'idle' && !hasEvents && !this.rounds && !this.session.replaying;
  }

  private readonly hear = (heard: unknown): void => {
    const event = heard as AnyEvent;
    const { journal } = this.session.core;
    if (event.type === 'roundStart') this.rounds = Math.max(0, this.rounds - 1);
    else if (event.type === 'request' && !this.isFree) this.rounds = MOST_UNASKED;
    this.events.push(event);
    // The battle takes no further step until all of this one's events have been handed out.
    if (journal.sentToListeners >= journal.events.length) this.endStep();
  };

  private endStep(): void {
    this.tellInputs();
    if (!this.events.length) return;
    this.audience.changed();
    this.audience.step(this.events.splice(0));
  }

  private tellInputs(): void {
    for (const [side, actor] of this.inputs.splice(0)) this.audience.input(side, actor);
  }
}
