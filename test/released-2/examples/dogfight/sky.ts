// A square sky whose edges wrap round.
export const SIZE = 7;
export const RANGE = 3;

const HEADINGS = ['north', 'east', 'south', 'west'] as const;
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;
const QUARTERS = { ahead: 0, right: 1, left: 3 } as const;

export type Bank = keyof typeof QUARTERS;

export interface Pose {
  x: number;
  y: number;
  heading: (typeof HEADINGS)[number];
}

export const sameCell = (a: Pose, b: Pose): boolean => a.x === b.x && a.y === b.y;

/** Where a plane gets to if it turns, and then flies straight. */
export function flown(from: Pose, bank: Bank, cells: number): Pose {
  const heading = HEADINGS[(HEADINGS.indexOf(from.heading) + QUARTERS[bank]) % HEADINGS.length]!;
  const [dx, dy] = STEPS[heading];
  return {
    x: (from.x + dx * cells + SIZE) % SIZE,
    y: (from.y + dy * cells + SIZE) % SIZE,
    heading,
  };
}
