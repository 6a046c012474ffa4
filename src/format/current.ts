import type { AnyInput } from '../model/any-game.js';
import type { SavedBattle } from '../model/saves.js';
import type {
  Anchor2,
  Entry2,
  Head2,
  Position2,
  Recording2,
  Wait2,
  WaitEntry2,
} from './format-2.js';

// The format that this release writes. It only adds optional fields, so it reads format 1 as it is.

export const FORMAT = 2;

export type { ActorRef1 as ActorRef } from './format-1.js';

export type {
  Actor2 as SavedActor,
  Mark2 as Mark,
  Beat2 as SavedBeat,
  Effect2 as SavedEffect,
  Prompt2 as SavedPrompt,
  Sight2 as SavedSight,
  Stages2 as SavedStages,
  Task2 as SavedTask,
  Turn2 as SavedTurn,
  Anchor2 as Anchor,
  EarlyEdit2 as EarlyEdit,
  Guard2 as SavedGuard,
  Position2 as SavedParts,
  Vacancy2 as SavedVacancy,
} from './format-2.js';

export type SavedHead = Head2<AnyInput>;

export type SavedWait = Wait2<AnyInput>;

export type WaitEntry = WaitEntry2<AnyInput>;

export type RecordedInput = Entry2<AnyInput>;

export type SavedRecording = Recording2<SavedBattle, AnyInput>;

/** A whole battle as data. An object that is one in the battle is one here too. */
export interface Snapshot {
  /** The game's state, after `codec.save`. */
  state: unknown;
  parts: Position2;
  /** Where actions, effects and cards refer to objects of the state, if a codec will build those anew. */
  anchors: Anchor2[] | undefined;
}
