import type { Input } from '../model/inputs.js';
import type { SavedBattle } from '../model/saves.js';
import type { Recording1 } from './format-1.js';

// The format that this release writes.

export const FORMAT = 1;

export type {
  Actor1 as SavedActor,
  ActorRef1 as ActorRef,
  Effect1 as SavedEffect,
  Head1 as SavedHead,
  Mark1 as Mark,
  Position1 as Position,
  Prompt1 as SavedPrompt,
  Task1 as SavedTask,
  Turn1 as SavedTurn,
} from './format-1.js';

export type SavedRecording = Recording1<SavedBattle, Input>;
