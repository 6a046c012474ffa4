// What the player has chosen apart from any one battle.
import { useState } from 'react';
import { z } from 'zod';

const KEY = 'roundkeeper-squad-preferences';

export const SPEEDS = { Normal: 1, Fast: 3, Instant: Infinity };

const schema = z.object({
  speed: z.enum(['Normal', 'Fast', 'Instant']).default('Normal'),
  isMuted: z.boolean().default(false),
  /** The hints that have been dismissed. */
  learnt: z.array(z.string()).default([]),
});

export type Preferences = z.infer<typeof schema>;

function read(): Preferences {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    return schema.parse({});
  }
}

export function usePreferences() {
  const [preferences, setPreferences] = useState(read);
  function prefer(changes: Partial<Preferences>) {
    const next = { ...preferences, ...changes };
    setPreferences(next);
    try {
      localStorage.setItem(KEY, JSON.stringify(next));
    } catch {
      // They last for this visit, and the save slot says that nothing is being stored.
    }
  }
  return [preferences, prefer] as const;
}
