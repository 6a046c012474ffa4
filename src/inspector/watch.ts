import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { Core } from '../round/port.js';
import { observe } from '../session/observe.js';
import type { Keeper } from '../session/roles.js';
import type { Session } from '../session/session.js';
import { catchUp } from './catch-up.js';
import { Notes } from './notes.js';
import { errorText } from './words.js';

/**
 * Keeps the notes in step with a battle, wherever it goes. It is a keeper as well as a listener,
 * since listeners get no events of what redo plays.
 */
export class Watch implements Keeper {
  readonly notes = new Notes();
  /** Why a part of the recording is missing from the notes, if one is. */
  gap = '';
  private readonly session: Session;
  private watched: Core;
  /** The position that the notes have got to. */
  private reached = 0;
  private readonly unobserve: () => void;

  constructor(
    private readonly battle: Battle,
    private readonly changed: () => void,
  ) {
    const session = (this.session = battle[INTERNALS].session);
    const { events, sentToListeners, moment } = (this.watched = session.core).journal;
    const isFilledIn = this.moveTo(moment);
    this.notes.passOver(isFilledIn ? events : events.slice(0, sentToListeners));
    battle.on('event', this.onNews).on('change', this.onNews);
    session.keepers.push(this);
    this.unobserve = observe(session, this.notes.observerOf(session));
  }

  stop(): void {
    const { keepers } = this.session;
    this.battle.off('event', this.onNews).off('change', this.onNews);
    keepers.splice(keepers.indexOf(this), 1);
    this.unobserve();
  }

  beforeInput(core: Core): () => void {
    this.follow(core.journal.moment);
    return () => this.take(core);
  }

  played(core: Core, from: number): void {
    this.follow(from);
    this.take(core);
  }

  private readonly onNews = (): void => {
    const { core } = this.session;
    this.follow(core.journal.moment);
    this.take(core);
    this.changed();
  };

  private take(core: Core): void {
    this.notes.takeEvents(core);
    this.reached = core.journal.moment;
  }

  /** Undo and seek put another machine in the battle, which began at this position. */
  private follow(position: number): void {
    if (this.watched === this.session.core) return;
    this.watched = this.session.core;
    this.moveTo(position);
  }

  /** Returns whether it has filled the notes in from the recording. */
  private moveTo(position: number): boolean {
    const { notes } = this;
    const { timeline } = this.battle[INTERNALS].history;
    notes.cutAt(position);
    const isBeforeNotes = notes.events.isTrimmed && !notes.events.past.length;
    const from = isBeforeNotes ? 0 : this.reached;
    this.reached = position;
    if (!timeline?.recorder || position <= from) return false;
    try {
      return catchUp(notes, timeline, from, position);
    } catch (error) {
      this.gap = errorText(error);
      return false;
    }
  }
}
