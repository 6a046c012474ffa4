export type CardName = 'poke' | 'shutter' | 'soot' | 'stoke' | 'flare' | 'rummage';
export type Condition = 'smoulder' | 'fury';
export type Relic = 'abacus' | 'teapot';

/** What a foe will do on its next turn. */
export type Intent = { feat: 'bite'; damage: number } | { feat: 'seethe' };

export interface Unit {
  hp: number;
  block: number;
  intent?: Intent;
}

export interface Game {
  state: { units: Record<string, Unit>; energy: number; relics: Relic[] };
  actor: string;
  action:
    | { feat: 'play'; card: string; target?: string }
    | { feat: 'hit'; target: string; damage: number }
    | { feat: 'burst' }
    | Intent;
  card: { id: string; name: CardName };
  /** A condition's data is its stacks, and the abacus counts draws. */
  effect:
    | { kind: 'smoulder'; data: number }
    | { kind: 'fury'; data: number }
    | { kind: 'abacus'; data: number }
    | 'teapot';
  choice: { discard: Game['card'] };
  trigger: { drew: Game['card']; battleEnded: undefined };
  stat: { damage: undefined };
  cue: string;
  result: 'won' | 'lost';
}

export const HERO = 'lamplighter';
