import { EventEmitter } from 'eventemitter3';
import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Ask } from '../seat/protocol.js';
import { reportUncaught } from '../seat/subscribers.js';
import type { Channel } from '../seat/types.js';
import { Bots } from './bots.js';
import { Chronicle } from './chronicle.js';
import { Connection, type Desk } from './connection.js';
import { TABLE_FORMAT, type Entry, type Frame, type Head, type Sender } from './format-1.js';
import { FrameWriter } from './frames.js';
import { Judge } from './judge.js';
import { groupsOf, Menus } from './menus.js';
import { Runner } from './runner.js';
import { Saver } from './saver.js';
import { Seating, type Report } from './seating.js';
import type { TableOptions } from './types.js';

/** What a table that is reopened carries on from. */
export interface Past {
  head: Head;
  entries: Entry[];
  /** The battle's save, as the frames have it. */
  save: unknown;
  /** The stored frames have the battle's recording. */
  hasRecording: boolean;
}

/** Wires a table's parts together. All that happens ends in `sync`: play, note the rest, store, and tell. */
export class Match {
  readonly events = new EventEmitter();
  readonly runner: Runner;
  readonly bots: Bots;
  readonly closing = new AbortController();
  private readonly chronicle: Chronicle;
  private readonly menus: Menus;
  private readonly judge: Judge;
  private readonly seating: Seating;
  private readonly saver: Saver;
  private readonly writer: FrameWriter;
  private readonly opened: number;
  /** Each side's report at the last rest, once a seat has needed it. */
  private readonly reports = new Map<Id, Report>();
  private restedAt = -1;
  private writtenAt = -1;
  /** The seat whose ask is being judged. */
  private sender: [Id, Sender] | undefined = undefined;
  private isWoken = false;
  private isClosed = false;

  constructor(
    private readonly battle: Battle,
    private readonly options: TableOptions,
    past?: Past,
  ) {
    const { rules } = battle[INTERNALS].session.core;
    const { bots = {}, refused = !rules.fog && !rules.view, note, store } = options;
    const { error } = this;
    this.opened = past ? past.head.opened + 1 : 0;
    this.chronicle = new Chronicle(battle, error);
    this.menus = new Menus(battle, refused, error);
    this.judge = new Judge(battle, this.menus, note, error);
    this.bots = new Bots(battle, bots, error, () => this.sync());
    this.seating = new Seating(past?.head.sat ?? [], this.opened, rules.version);
    this.writer = new FrameWriter(battle, past?.head.last, past?.save, past?.hasRecording);
    this.saver = new Saver(store, {
      sync: () => this.sync(),
      prepare: () => this.seating.prepare((side) => this.reportOf(side)),
      write: () => this.write(),
      error,
    });
    this.runner = new Runner(
      battle,
      {
        step: (events) => this.noteStep(events),
        input: (side, actor) => this.noteInput(side, actor),
        turning: (turning) => {
          this.bots.stop(turning.kind !== 'jump' && turning.secret ? turning.side : undefined);
          if (turning.kind === 'jump') this.bots.callOff();
          else this.noteInput(turning.side, undefined);
          this.chronicle.noteTurning(turning);
        },
        changed: () => (this.saver.isDirty = true),
        wake: () => this.wake(),
        error,
      },
      // A table is stored only at rest, so one that was between rounds was resting there.
      !past || battle.phase !== 'idle',
    );
    for (const entry of past?.entries ?? []) this.chronicle.restore(entry);
    if (past && (battle.patched ?? battle.rewound)) this.chronicle.noteJump(!!battle.rewound);
    const present = battle.actors().map((id) => battle[INTERNALS].session.core.roster.get(id).side);
    const usual = [...present, ...(rules.fog?.spectators ?? [])].filter(
      (side) => !this.bots.has(side),
    );
    for (const side of options.sides ?? usual) this.chronicle.storyOf(side);
    this.runner.start();
    battle.on('error', this.tellListeners);
    this.sync();
  }

  /** Later, so that a listener added right after opening has the first round's errors. */
  readonly error = (error: unknown): void =>
    void Promise.resolve().then(() => this.emit('error', error) || reportUncaught(error));

  /** Resolves once all that has happened so far is stored. */
  stored(): Promise<void> {
    return new Promise((resolve) => {
      this.saver.whenStored(resolve);
      this.sync();
    });
  }

  connect(
    side: Id,
    channel: Channel,
    actors: readonly Id[] | undefined,
    endsWithSeat: boolean,
  ): () => void {
    const { connections } = this.seating;
    const connection = new Connection(this.chronicle.storyOf(side), actors, channel);
    const disconnect = () => {
      if (!connections.delete(connection)) return;
      connection.close();
      connection.say({ type: 'bye', opened: this.opened });
      this.recount(side);
    };
    const setPresent = (isPresent: boolean) => {
      connection.isPresent = isPresent;
      this.recount(side);
    };
    const desk: Desk = {
      hello: () => {
        setPresent(true);
        // While the store is slow or down, a seat can still have what was stored before.
        this.seating.catchUp(connection);
      },
      ask: (_, ask) => this.answer(connection, ask),
      leave: () => (endsWithSeat ? disconnect() : setPresent(false)),
    };
    if (!this.seating.presence.has(side)) this.saver.isDirty = true;
    connections.add(connection);
    this.recount(side);
    connection.open(desk);
    return disconnect;
  }

  close(): Promise<void> {
    this.closing.abort();
    this.bots.callOff();
    this.bots.stop();
    // Ticks that only ran a countdown have had no save.
    if (this.writtenAt !== this.battle.revision) this.saver.isDirty = true;
    return new Promise((resolve) => {
      this.saver.whenStored(() => {
        this.isClosed = true;
        this.runner.stop();
        this.battle.off('error', this.tellListeners);
        for (const connection of this.seating.connections) {
          connection.close();
          connection.say({ type: 'bye', opened: this.opened });
        }
        this.seating.connections.clear();
        resolve();
      });
      this.sync();
    });
  }

  /** Any seat can set these off, by an action that makes a rule throw, so they are never uncaught. */
  private readonly tellListeners = (error: unknown): void => void this.emit('error', error);

  private emit(type: 'error' | 'presence', value: unknown): boolean {
    const listeners = this.events.listeners(type);
    for (const listener of listeners) {
      try {
        listener(value);
      } catch (error) {
        if (type === 'error') reportUncaught(error);
        else this.error(error);
      }
    }
    return listeners.length > 0;
  }

  /** Later, so that several inputs can be sent straight to the battle at once. */
  private wake(): void {
    if (this.isWoken) return;
    this.isWoken = true;
    void Promise.resolve().then(() => this.isWoken && this.sync());
  }

  private sync(): void {
    if (this.isClosed) return;
    this.isWoken = false;
    if (!this.runner.play()) return this.wake();
    if (this.restedAt !== this.battle.revision) {
      this.restedAt = this.battle.revision;
      this.reports.clear();
      this.chronicle.noteRest();
    }
    if (!this.options.store) this.chronicle.unsaved = [];
    else if (this.chronicle.unsaved.length) this.saver.isDirty = true;
    if (!this.closing.signal.aborted) this.bots.update();
    this.saver.flush();
  }

  private recount(side: Id): void {
    const { seating } = this;
    const hasChanged = seating.recount(side);
    this.sync();
    if (hasChanged) this.emit('presence', { side, connected: seating.presence.get(side) });
  }

  private answer(connection: Connection, ask: Ask): void {
    const { story } = connection;
    const { id, seat, count, type } = ask;
    if (ask.opened !== this.opened || this.closing.signal.aborted) return;
    if (this.isWoken) this.sync();
    const last = type === 'look' ? undefined : story.lastOf(seat);
    if (last && count < last.count) return;
    if (last?.count === count) connection.answer({ id, refusal: last.refusal });
    else {
      this.sender = [story.side, [seat, count]];
      const reply = this.judge.answer(connection, ask);
      this.sender = undefined;
      if (type !== 'look') story.remember([seat, count], reply.refusal);
      connection.answer({ id, ...reply });
    }
    this.sync();
  }

  private noteStep(events: AnyEvent[]): void {
    for (const event of events) {
      // A side that has joined since, and that a person is to play.
      if (event.type !== 'request' || this.options.sides || this.bots.has(event.side)) continue;
      this.chronicle.storyOf(event.side);
    }
    this.chronicle.noteStep(events);
  }

  private noteInput(side: Id, actor: Id | undefined): void {
    const by = this.sender?.[0] === side ? this.sender[1] : undefined;
    this.sender = undefined;
    this.bots.stop(side);
    this.chronicle.noteInput(side, actor, by);
  }

  private reportOf(side: Id): Report {
    const { reports, judge } = this;
    if (!reports.has(side)) {
      const report: Report = { menu: [], clocks: this.chronicle.clocks.get(side) };
      reports.set(side, report);
      try {
        report.menu = groupsOf(this.menus.of(side));
        report.undo = judge.turnable('undo', side);
        report.redo = judge.turnable('redo', side);
      } catch (error) {
        this.error(error);
      }
    }
    return reports.get(side)!;
  }

  private write(): [Head, Frame | undefined] {
    const { battle, chronicle, writer, opened } = this;
    const { stack, timeline } = battle[INTERNALS].history;
    const frame = writer.next(chronicle.unsaved);
    chronicle.unsaved = [];
    this.writtenAt = battle.revision;
    const sat = [...this.seating.presence.keys()];
    const kept = { undo: !!stack, record: !!timeline?.recorder };
    return [{ format: TABLE_FORMAT, opened, last: writer.last, ...kept, sat }, frame];
  }
}
