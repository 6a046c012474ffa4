import type { Input } from '../model/inputs.js';
import type { SavedBattle } from '../model/saves.js';
import type { Entry2, Recording2 } from './format-2.js';

// The format that this release writes. It only adds optional fields, so it reads format 1 as it is.

export const FORMAT = 2;

export type {
  Actor1 as SavedActor,
  ActorRef1 as ActorRef,
  Effect1 as SavedEffect,
  Mark1 as Mark,
  Prompt1 as SavedPrompt,
  Task1 as SavedTask,
  Turn1 as SavedTurn,
} from './format-1.js';

export type {
  Anchor2 as Anchor,
  EarlyEdit2 as EarlyEdit,
  Guard2 as SavedGuard,
  Head2 as SavedHead,
  Position2 as Position,
  Vacancy2 as SavedVacancy,
} from './format-2.js';

export type RecordedInput = Entry2<Input>;

export type SavedRecording = Recording2<SavedBattle, Input>;
