import type { Context, QueryContext } from 'roundkeeper';

/** The pool is the wyrm's lair. It takes a turn, but is no creature: nothing can aim at it. */
export type Name = 'Brannoc' | 'Ysolde' | 'Pell' | 'Mirewyrm' | 'Fenwitch' | 'Gnawer' | 'Pool';

export interface Square {
  x: number;
  y: number;
}

export interface Unit {
  at: Square;
  hp: number;
  maxHp: number;
  armour: number;
  /** Added to its attack rolls. */
  aim: number;
  /** Added to its initiative and its saving throws. */
  wits: number;
  /** The dice of its weapon. */
  damage: string;
  /** How many attacks one action gives it. */
  attacks: number;
  speed: number;
  slots: number;
  legendary: number;
  /** What it may declare or be offered. */
  feats: Game['action']['feat'][];
}

export interface Game {
  state: Record<Name, Unit>;
  actor: Name;
  action:
    | { feat: 'step'; target: Square }
    | { feat: 'attack' | 'opportunityAttack' | 'readiedAttack' | 'tail' | 'mend'; target: Name }
    | { feat: 'ready' | 'embers' | 'bless' | 'shield' | 'counterspell' | 'moult' | 'surge' };
  resource: 'bonus' | 'reaction' | 'move' | 'attacks' | 'slots' | 'legendary';
  effect:
    | 'readied'
    | 'shielded'
    | 'blessed'
    | 'concentrating'
    | { kind: 'dying'; data: { successes: number; failures: number } };
  choice: { targets: Name };
  trigger: { hurt: { amount: number } };
  stat: { armour: undefined; d20: undefined };
  cue: string;
  result: 'heroes' | 'monsters';
}

export type Ctx = Context<Game>;
export type Query = QueryContext<Game>;
