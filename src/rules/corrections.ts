/**
 * The corrections that change play. A new battle has them all. One that comes from a save has those
 * that the save names, and format 1 names none, so that its recordings replay as they were played.
 * Saves hold these names: add to the list, and never rename.
 */
export const CORRECTIONS = [
  /** An actor that leaves and rejoins before its turn would have come still gets it. */
  'rejoin',
  /** An edit that comes before the order is worked out applies once it has been. */
  'earlyEdits',
  /** A side with no actors keeps its place for its next wave. */
  'emptySides',
  /** The loop guard weighs how much each step adds, and not only the number of steps. */
  'heavyLoops',
  /** The deck functions shuffle an actor's deck with the battle's dice when `rand` is left out. */
  'seededDecks',
  /** In secret planning a side can undo its own last input, whatever other sides have sent since. */
  'secretUndo',
  /** A lineup's pick that times out goes to the actor who holds the place by then. */
  'lentPicks',
  /** An actor with several places in a lineup gets them back, and ends them, in the order of play. */
  'lineupOrder',
  /** Moves in several decks are told in the order in which the actors joined. */
  'cardOrder',
  /** `cardsMoved` and `actionDropped` hooks run within the action or turn that set them off. */
  'promptNotices',
  /** `addBudget` adds to the budget of the ask that an actor is answering. */
  'askBudget',
  /** Undo is refused where it would give time back, and redo puts ticks back where they ran. */
  'undoClocks',
  /** An object that an action names twice is found again in both places when the input is sent anew. */
  'repeatedObjects',
  /** Under fog, other sides do not see that picking an actor has cleared its `timedOut`. */
  'unseenPicks',
] as const;

export type Correction = (typeof CORRECTIONS)[number];
