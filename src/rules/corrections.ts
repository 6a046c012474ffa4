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
] as const;

export type Correction = (typeof CORRECTIONS)[number];
